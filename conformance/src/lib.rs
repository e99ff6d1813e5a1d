//! The conformance runner. Cases are data; it plays every side of a case but the one under test.

pub mod cases;
pub mod coverage;
pub mod faults;
mod pattern;
pub mod play;
mod process;
pub mod project;
pub mod record;
mod replay;
pub mod report;
pub mod suite;
pub mod transport;
pub mod vectors;
