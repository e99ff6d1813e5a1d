//! The skills that the binary carries. A copy that the user has edited is theirs.

use std::path::Path;

use bridge_system::{FileError, read_text};
use sha2::{Digest, Sha256};

use crate::Plan;

const PART: &str = "skill";
const SKILLS: [(&str, &str); 2] = [
    ("dsh-browser", include_str!("../../../skills/dsh-browser/SKILL.md")),
    ("dsh-delegation", include_str!("../../../skills/dsh-delegation/SKILL.md")),
];
/// Beside each skill: the hash of what was written, which tells an older version from an edit.
const RECEIPT: &str = ".dsh-bridge.sha256";

pub fn add(plan: &mut Plan, folder: &Path) -> Result<(), FileError> {
    SKILLS.iter().try_for_each(|&(name, text)| replace(plan, &folder.join(name), text, Some(text)))
}

pub fn remove(plan: &mut Plan, folder: &Path) -> Result<(), FileError> {
    SKILLS.iter().try_for_each(|&(name, text)| replace(plan, &folder.join(name), text, None))
}

fn replace(plan: &mut Plan, folder: &Path, carried: &str, wanted: Option<&str>) -> Result<(), FileError> {
    let (skill, receipt) = (folder.join("SKILL.md"), folder.join(RECEIPT));
    let (present, recorded) = (read_text(&skill)?, read_text(&receipt)?);
    if present.as_deref() == wanted {
        return Ok(());
    }
    // A link leads to a copy that the user keeps, such as a clone's.
    let is_linked = folder.is_symlink() || skill.is_symlink();
    if is_linked || present.is_some_and(|text| text != carried && Some(hash(&text)) != recorded) {
        plan.keep(&skill, "it is your own version".to_owned());
        return Ok(());
    }
    plan.set(&skill, Some(PART), wanted.map(str::to_owned))?;
    if wanted.is_some() || recorded.is_some() {
        plan.set(&receipt, None, wanted.map(hash))?;
    }
    Ok(())
}

fn hash(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}
