//! Reading and replacing small files, with errors that name them.

use std::fs::{self, DirBuilder};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use jsonc_parser::ParseOptions;
use serde::de::DeserializeOwned;

/// Comments and trailing commas, as editors allow. The parser's other liberties would hide a broken file.
pub const JSON_DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub problem: String,
}

impl FileError {
    pub fn new(path: &Path, problem: impl ToString) -> Self {
        Self { path: path.to_owned(), problem: problem.to_string() }
    }
}

/// The file's text without a byte order mark, or nothing if there is no such file.
pub fn read_text(path: &Path) -> Result<Option<String>, FileError> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(Some(text.trim_start_matches('\u{feff}').to_owned())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            Err(FileError::new(path, "the file is not UTF-8. Save it as UTF-8."))
        }
        Err(error) => Err(FileError::new(path, error)),
    }
}

/// A blank file counts as a missing one.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, FileError> {
    jsonc_parser::parse_to_serde_value(&read_text(path)?.unwrap_or_default(), &JSON_DIALECT)
        .map_err(|error| FileError::new(path, format!("{error}. Correct or remove the file.")))
}

/// Replaces a file in one step, through any link and keeping its permissions. A new file is private to the user.
pub fn replace_file(path: &Path, content: &[u8]) -> Result<(), FileError> {
    let replace = || -> io::Result<()> {
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(content)?;
        if let Ok(existing) = fs::metadata(&path) {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.persist(&path)?;
        Ok(())
    };
    replace().map_err(|error| FileError::new(path, error))
}

/// On Windows a folder under the user's profile inherits rules that already keep others out.
pub(crate) fn create_private_folder(path: &Path) -> Result<(), FileError> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(|error| FileError::new(path, error))
}
