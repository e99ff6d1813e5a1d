//! `dsh-bridge schema`: the JSON Schemas of the shapes that start in Rust.

use bridge_system::Settings;

use crate::output::print;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Shape {
    /// settings.json in the state folder
    Settings,
    /// The output of `doctor --json`
    Doctor,
}

pub fn run(shape: Shape) {
    match shape {
        Shape::Settings => print(Settings::json_schema().trim_end()),
        Shape::Doctor => print(format!("{:#}", schemars::schema_for!(crate::doctor::Report).as_value())),
    }
}
