//! The text that agents read. Whatever came from a page passes through [`text::quote`] or its kin.

pub mod diff;
pub mod element;
pub mod evidence;
pub mod lines;
pub mod mask;
pub mod page;
pub mod text;
pub mod tokens;
