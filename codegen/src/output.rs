//! Brings the files on disk in line with what was generated, or says how they differ.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs, io};

/// Each file's text, by its path from the repository's root.
pub type Files = BTreeMap<String, String>;

const FOLDER: &str = "generated";
/// Other tools write these.
const NOT_OURS: &[&str] = &["bundles", "node_modules", "dist"];

#[derive(Debug, PartialEq)]
pub enum Difference {
    Stale(String),
    Leftover(String),
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Difference::Stale(path) => write!(f, "stale: {path}"),
            Difference::Leftover(path) => write!(f, "leftover: {path}"),
        }
    }
}

pub fn compare(root: &Path, files: &Files) -> io::Result<Vec<Difference>> {
    let is_fresh = |path: &str, text: &str| {
        fs::read_to_string(root.join(path)).is_ok_and(|found| found.replace("\r\n", "\n") == text)
    };
    let stale =
        files.iter().filter(|(path, text)| !is_fresh(path, text)).map(|(path, _)| Difference::Stale(path.clone()));
    let mut present = Vec::new();
    if root.join(FOLDER).exists() {
        list(root, FOLDER, &mut present)?;
    }
    present.sort();
    Ok(stale.chain(present.into_iter().filter(|path| !files.contains_key(path)).map(Difference::Leftover)).collect())
}

/// Touches only what differs, so that nothing is rebuilt without need.
pub fn write(root: &Path, files: &Files) -> io::Result<Vec<Difference>> {
    let differences = compare(root, files)?;
    for difference in &differences {
        match difference {
            Difference::Stale(path) => {
                let file = root.join(path);
                fs::create_dir_all(file.parent().unwrap_or(root))?;
                fs::write(file, &files[path])?;
            }
            Difference::Leftover(path) => fs::remove_file(root.join(path))?,
        }
    }
    Ok(differences)
}

fn list(root: &Path, folder: &str, found: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(root.join(folder))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !entry.file_type()?.is_dir() {
            found.push(format!("{folder}/{name}"));
        } else if !NOT_OURS.contains(&name.as_str()) {
            list(root, &format!("{folder}/{name}"), found)?;
        }
    }
    Ok(())
}
