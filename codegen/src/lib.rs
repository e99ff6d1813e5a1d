//! Schema in, every generated file out. Nothing here depends on generated code, so it runs even when that is broken.

pub mod breaking;
pub mod emit;
pub mod output;
pub mod schema;
