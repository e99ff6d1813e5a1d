//! `dsh-bridge setup vite`: installs the plugin that the binary carries into a project.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, bail, ensure};
use bridge_assets::Bundle;
use bridge_system::Home;

use crate::output::print;

const MANIFEST: &str = include_str!("../../../../vite/package.json");
/// Inside the project, so that its `file:` dependency works in every clone.
pub const FOLDER: &str = ".dsh-bridge/vite";

const LOCK_FILES: [(&str, &str); 5] = [
    ("pnpm-lock.yaml", "pnpm"),
    ("yarn.lock", "yarn"),
    ("bun.lock", "bun"),
    ("bun.lockb", "bun"),
    ("package-lock.json", "npm"),
];

const NEXT_STEPS: &str = "\
Add it to your Vite config, then restart the dev server:

  import { dshBrowserBridge } from 'dsh-bridge-vite';
  export default defineConfig({ plugins: [dshBrowserBridge()] });

With a framework that writes its own HTML, such as SvelteKit, also add this to its client entry:

  import 'dsh-bridge-vite/client';";

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that holds the project's package.json
    #[arg(default_value = ".")]
    project: PathBuf,
}

pub fn run(Arguments { project }: Arguments, home: &Home) -> anyhow::Result<()> {
    let project = std::path::absolute(project)?;
    ensure!(
        project.join("package.json").is_file(),
        "{} has no package.json. Run this in your Vite project's folder.",
        project.display()
    );
    // The plugin starts the host from this record.
    home.record_binary()?;
    let package = project.join(FOLDER);
    write_package(&package).with_context(|| format!("could not write {}", package.display()))?;
    install(&project)?;
    print(format!("Installed dsh-bridge-vite from {FOLDER}. Commit that folder with package.json.\n\n{NEXT_STEPS}"));
    Ok(())
}

fn write_package(folder: &Path) -> std::io::Result<()> {
    let dist = folder.join("dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    Bundle::Vite.write_to(&dist)?;
    fs::write(folder.join("package.json"), MANIFEST)?;
    // Most projects ignore every folder of that name.
    fs::write(folder.join(".gitignore"), "!dist\n")
}

fn install(project: &Path) -> anyhow::Result<()> {
    let manager = package_manager(project);
    let dependency = format!("dsh-bridge-vite@file:{FOLDER}");
    let by_hand = format!("The package is in {FOLDER}; add it with `{manager} add -D {dependency}`.");
    // On Windows the managers are scripts, which only a search of PATH finds.
    let Ok(program) = which::which(manager) else { bail!("{manager} is not on PATH. {by_hand}") };
    let status = Command::new(program).args(["add", "-D", &dependency]).current_dir(project).status()?;
    ensure!(status.success(), "{manager} failed, as it says above. {by_hand}");
    Ok(())
}

/// The one whose lock file is nearest; a workspace keeps it in a folder above.
fn package_manager(project: &Path) -> &'static str {
    let locked = |folder: &Path| LOCK_FILES.iter().find(|(lock, _)| folder.join(lock).is_file());
    project.ancestors().find_map(locked).map_or("npm", |(_, manager)| manager)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_lock_file_chooses_the_manager() {
        let workspace = tempfile::tempdir().unwrap();
        let app = workspace.path().join("apps/shop");
        fs::create_dir_all(&app).unwrap();
        fs::write(workspace.path().join("pnpm-lock.yaml"), "").unwrap();
        assert_eq!(package_manager(&app), "pnpm");
        fs::write(app.join("package-lock.json"), "").unwrap();
        assert_eq!(package_manager(&app), "npm");
    }
}
