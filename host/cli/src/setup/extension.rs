//! `dsh-bridge setup extension`.

use std::path::PathBuf;

use anyhow::Context;
use bridge_assets::Bundle;
use bridge_system::Home;

use crate::output::print;

/// Writes the extension to its lasting folder.
pub fn write(home: &Home) -> anyhow::Result<PathBuf> {
    let folder = home.prepare(Bundle::Extension.name())?;
    Bundle::Extension.write_to(&folder).with_context(|| format!("could not write {}", folder.display()))?;
    home.record_binary()?;
    Ok(folder)
}

pub fn run(home: &Home) -> anyhow::Result<()> {
    let folder = write(home)?;
    print(format!(
        "Wrote the extension to {}

1. Open chrome://extensions and turn on Developer mode.
2. Press \"Load unpacked\" and choose that folder. If it is loaded already, press its reload button instead.
3. Press the dsh-bridge toolbar icon to open the side panel.
4. Run `dsh-bridge pair`, and paste the code into the panel. This is needed once.",
        folder.display()
    ));
    Ok(())
}
