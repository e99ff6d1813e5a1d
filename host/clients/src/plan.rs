//! Edits that are held in memory until all of them are known to work.

use std::fs;
use std::path::{Path, PathBuf};

use bridge_system::{FileError, read_text, replace_file};

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Create,
    Edit,
    Delete,
}

pub struct Change {
    pub path: PathBuf,
    /// What of ours the change is about. Empty for bookkeeping.
    pub parts: Vec<&'static str>,
    existed: bool,
    /// Nothing to delete the file.
    text: Option<String>,
}

#[derive(Default)]
pub struct Plan {
    pub changes: Vec<Change>,
    /// What is left as it is on purpose, and why.
    pub kept: Vec<(PathBuf, String)>,
}

impl Plan {
    /// Runs `edit` on the file's text as the plan has it so far. A missing file is an empty one.
    pub(crate) fn edit<T>(
        &mut self,
        path: &Path,
        part: &'static str,
        edit: impl FnOnce(&mut String) -> Result<T, String>,
    ) -> Result<T, FileError> {
        let planned = self.changes.iter().position(|change| change.path == path);
        let before = match planned {
            Some(index) => self.changes[index].text.clone(),
            None => read_text(path)?,
        };
        let before = before.unwrap_or_default();
        let mut text = before.clone();
        let outcome = edit(&mut text).map_err(|problem| FileError::new(path, problem))?;
        match planned {
            _ if text == before => {}
            Some(index) => {
                self.changes[index].text = Some(text);
                self.changes[index].parts.push(part);
            }
            None => self.set(path, Some(part), Some(text))?,
        }
        Ok(outcome)
    }

    pub(crate) fn set(
        &mut self,
        path: &Path,
        part: Option<&'static str>,
        text: Option<String>,
    ) -> Result<(), FileError> {
        let existing = fs::metadata(path).ok();
        if existing.is_none() && path.is_symlink() {
            return Err(FileError::new(path, "this link leads nowhere. Mend or remove it."));
        }
        if existing.as_ref().is_some_and(|file| file.permissions().readonly()) {
            return Err(FileError::new(path, "the file is read-only. Make it writable, or edit it by hand."));
        }
        self.changes.push(Change {
            path: path.to_owned(),
            parts: Vec::from_iter(part),
            existed: existing.is_some(),
            text,
        });
        Ok(())
    }

    pub(crate) fn delete_if_emptied(&mut self, path: &Path) {
        for change in self.changes.iter_mut().filter(|change| change.path == path && !path.is_symlink()) {
            change.text.take_if(|text| text.trim() == "{}");
        }
    }

    pub(crate) fn keep(&mut self, path: &Path, reason: String) {
        self.kept.push((path.to_owned(), reason));
    }
}

impl Change {
    pub fn verb(&self) -> Verb {
        match (self.existed, &self.text) {
            (_, None) => Verb::Delete,
            (true, _) => Verb::Edit,
            (false, _) => Verb::Create,
        }
    }

    pub fn apply(&self) -> Result<(), FileError> {
        let Some(text) = &self.text else {
            fs::remove_file(&self.path).map_err(|error| FileError::new(&self.path, error))?;
            // This fails, as it should, while the folder holds anything else.
            let _ = self.path.parent().map(fs::remove_dir);
            return Ok(());
        };
        let has_mark = fs::read(&self.path).is_ok_and(|bytes| bytes.starts_with(BYTE_ORDER_MARK.as_bytes()));
        replace_file(&self.path, [if has_mark { BYTE_ORDER_MARK } else { "" }, text].concat().as_bytes())
    }
}
