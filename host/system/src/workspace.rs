//! Which of the user's files an agent may send away.

use std::path::{Component, Path, PathBuf};

#[derive(Debug, thiserror::Error, PartialEq)]
pub enum WorkspaceError {
    #[error("Files can't be sent while the working folder is the home or the root. Work in a project's folder.")]
    FolderTooWide,
    #[error("{0:?} is outside the working folder. Copy it there first.")]
    Outside(String),
    #[error("{0:?} is hidden, or in a hidden folder. Such files are never sent.")]
    Hidden(String),
    #[error("{0:?} is not a file in the working folder. Check the path.")]
    Missing(String),
}

/// The real path of a file under `folder`, with links resolved.
pub fn workspace_file(folder: &Path, path: &str) -> Result<PathBuf, WorkspaceError> {
    let missing = || WorkspaceError::Missing(path.to_owned());
    let root = folder.canonicalize().map_err(|_| missing())?;
    let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
    if root.parent().is_none() || home.is_some_and(|home| home.starts_with(&root)) {
        return Err(WorkspaceError::FolderTooWide);
    }

    // Judge the part that exists first, so that the answer never tells whether a forbidden file is there.
    let wanted = root.join(path);
    let (existing, real) =
        wanted.ancestors().find_map(|part| Some((part, part.canonicalize().ok()?))).ok_or_else(missing)?;
    let rest = wanted.strip_prefix(existing).map_err(|_| missing())?;
    let inside = real.strip_prefix(&root).map_err(|_| WorkspaceError::Outside(path.to_owned()))?;
    if [inside, rest, wanted.strip_prefix(&root).unwrap_or(rest)].into_iter().any(is_hidden) {
        return Err(WorkspaceError::Hidden(path.to_owned()));
    }
    if existing == wanted && real.is_file() { Ok(real) } else { Err(missing()) }
}

fn is_hidden(path: &Path) -> bool {
    path.components().any(|part| matches!(part, Component::Normal(name) if name.as_encoded_bytes().starts_with(b".")))
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn only_plain_files_under_the_folder_pass() {
        let outer = tempfile::tempdir().unwrap();
        let folder = outer.path().join("project");
        fs::create_dir_all(folder.join("docs")).unwrap();
        for file in ["../outside.txt", "docs/a.txt", ".env"] {
            fs::write(folder.join(file), "").unwrap();
        }
        symlink("../outside.txt", folder.join("way-out")).unwrap();
        symlink(".env", folder.join("plain")).unwrap();

        let real = folder.join("docs/a.txt").canonicalize().unwrap();
        for path in ["docs/a.txt", "./docs/../docs/a.txt", real.to_str().unwrap()] {
            assert_eq!(workspace_file(&folder, path), Ok(real.clone()));
        }
        for path in ["../outside.txt", "../absent.txt", "way-out"] {
            assert_eq!(workspace_file(&folder, path), Err(WorkspaceError::Outside(path.into())));
        }
        for path in [".env", "plain", ".git/config"] {
            assert_eq!(workspace_file(&folder, path), Err(WorkspaceError::Hidden(path.into())));
        }
        for path in ["docs", "docs/b.txt"] {
            assert_eq!(workspace_file(&folder, path), Err(WorkspaceError::Missing(path.into())));
        }
        assert_eq!(workspace_file(Path::new("/"), "a"), Err(WorkspaceError::FolderTooWide));
        assert_eq!(workspace_file(&std::env::home_dir().unwrap(), "a"), Err(WorkspaceError::FolderTooWide));
    }
}
