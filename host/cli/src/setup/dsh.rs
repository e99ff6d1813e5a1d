//! `dsh-bridge setup dsh`: installs the plugins that the binary carries, through DSH's own command.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use bridge_assets::Bundle;
use bridge_system::{Home, replace_file};
use serde_json::{Value, json};

use crate::output::print;

#[derive(clap::Args)]
pub struct Arguments {
    /// The DSH profile to change
    #[arg(long, value_name = "NAME", default_value = "web", value_parser = profile_name)]
    profile: String,
    /// Also make Kimi DSH's web search; with --remove, remove only that
    #[arg(long)]
    kimi: bool,
    /// Take the plugins out of the profile again
    #[arg(long)]
    remove: bool,
}

pub fn run(Arguments { profile, kimi, remove }: Arguments, home: &Home) -> anyhow::Result<()> {
    let profile = Profile::find(profile)?;
    if remove {
        return uninstall(&profile, if kimi { &[Bundle::DshKimi] } else { &[Bundle::DshPlugin, Bundle::DshKimi] });
    }
    let extension = super::extension::write(home)?;
    for &plugin in [Bundle::DshPlugin].iter().chain(kimi.then_some(&Bundle::DshKimi)) {
        let folder = write_plugin(plugin, home)?;
        profile.plugin_command("add", folder.as_os_str())?;
        print(format!("Installed {} in DSH's profile {}.", package_name(plugin), profile.name));
    }
    print(format!(
        "\nWhat remains:\n  \
         1. In Chrome, open chrome://extensions, turn on Developer mode, press Load unpacked and choose\n     {}\n  \
         2. Start DSH, or restart it if it runs.\n  \
         3. Click the dsh-bridge icon in Chrome's toolbar, and press Pair above DSH.",
        extension.display()
    ));
    Ok(())
}

/// The folders stay, since other profiles may link to them.
fn uninstall(profile: &Profile, plugins: &[Bundle]) -> anyhow::Result<()> {
    let listing = profile.plugin_command("list", OsStr::new("--json"))?;
    let listing: Value = serde_json::from_slice(&listing).context("could not read DSH's list of plugins")?;
    for package in plugins.iter().map(|&plugin| package_name(plugin)) {
        if listing[0]["dependencies"].get(&package).is_some() {
            profile.plugin_command("remove", OsStr::new(&package))?;
            print(format!("Removed {package} from DSH's profile {}. Restart DSH if it runs.", profile.name));
        } else {
            print(format!("{package} is not in DSH's profile {}.", profile.name));
        }
    }
    Ok(())
}

fn package_name(plugin: Bundle) -> String {
    format!("@dsh-bridge/{}", plugin.name())
}

/// DSH links the folder, so it must last.
fn write_plugin(plugin: Bundle, home: &Home) -> anyhow::Result<PathBuf> {
    let folder = home.prepare(plugin.name())?;
    plugin.write_to(&folder).with_context(|| format!("could not write {}", folder.display()))?;
    // DSH may run with another PATH and environment than this command.
    let location =
        json!({ "binary": std::env::current_exe()?.to_string_lossy(), "home": home.path().to_string_lossy() });
    replace_file(&folder.join("bridge.json"), format!("{location:#}\n").as_bytes())?;
    Ok(folder)
}

fn profile_name(name: &str) -> Result<String, &'static str> {
    let is_plain = name.starts_with(char::is_alphanumeric) && !name.contains(['/', '\\']);
    if is_plain { Ok(name.to_owned()) } else { Err("give a profile's name, such as web, and not a path") }
}

struct Profile {
    dsh: PathBuf,
    name: String,
}

impl Profile {
    fn find(name: String) -> anyhow::Result<Self> {
        let dsh = which::which("dsh").ok().context("dsh is not on PATH. Install DSH 0.2.1, then run this again.")?;
        Ok(Self { dsh, name })
    }

    /// Gives the command's output, which is shown only if it fails.
    fn plugin_command(&self, verb: &str, argument: &OsStr) -> anyhow::Result<Vec<u8>> {
        let output = Command::new(&self.dsh)
            .args(["plugin", "--profile", &self.name, verb])
            .arg(argument)
            .stdin(Stdio::null())
            .output()
            .with_context(|| format!("could not run {}", self.dsh.display()))?;
        ensure!(
            output.status.success(),
            "`dsh plugin {verb}` failed. It needs DSH 0.2.1-rc.2 or later, and pnpm on PATH. It said:\n{}",
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).trim_end()
        );
        Ok(output.stdout)
    }
}
