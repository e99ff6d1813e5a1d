//! A flag for each of Kimi's settings but the key, which must never be on a command line.

use bridge_kimi::SETTINGS;
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, Command};
use serde_json::Value;

use super::Chosen;

#[derive(Default)]
pub struct SettingFlags(pub Chosen);

fn public_settings() -> impl Iterator<Item = (&'static str, &'static Value)> {
    let fields = SETTINGS["properties"].as_object().into_iter().flatten();
    fields.filter(|(_, field)| field["writeOnly"] != true).map(|(name, field)| (name.as_str(), field))
}

fn flag(name: &'static str, field: &'static Value) -> Arg {
    let default = field["default"].to_string();
    let help =
        format!("{} [default: {}]", field["description"].as_str().unwrap_or_default(), default.trim_matches('"'));
    let long: &'static str = heck::ToKebabCase::to_kebab_case(name).leak();
    let flag = Arg::new(name).long(long).value_name("VALUE").help(help).help_heading("Settings").global(true);
    match field["enum"].as_array() {
        Some(choices) => flag.value_parser(PossibleValuesParser::new(choices.iter().filter_map(Value::as_str))),
        None => flag,
    }
}

impl clap::Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        command.args(public_settings().map(|(name, field)| flag(name, field)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SettingFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for (name, field) in public_settings() {
            let Some(text) = matches.get_one::<String>(name) else { continue };
            // What does not parse stays text, and is refused with the rest of the wrong settings.
            let parsed = serde_json::from_str(text).ok().filter(|_| field["type"] != "string");
            self.0.insert(name.to_owned(), parsed.unwrap_or_else(|| text.as_str().into()));
        }
        Ok(())
    }
}
