//! The built extension and plugins that the binary carries.

use std::path::{Path, PathBuf};
use std::{fs, io};

use include_dir::{Dir, DirEntry, include_dir};

static BUNDLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../generated/bundles");
static VITE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../vite/dist");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bundle {
    Extension,
    Vite,
    DshPlugin,
    DshKimi,
}

type Files = Vec<(PathBuf, Vec<u8>)>;

impl Bundle {
    pub fn name(self) -> &'static str {
        match self {
            Self::Extension => "extension",
            Self::Vite => "vite",
            Self::DshPlugin => "dsh-plugin",
            Self::DshKimi => "dsh-kimi",
        }
    }

    /// Writes the bundle's files into `folder`, over any of the same name.
    pub fn write_to(self, folder: &Path) -> io::Result<()> {
        for (name, content) in self.files()? {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, content)?;
        }
        Ok(())
    }

    /// Whether `folder` holds this build's copy.
    pub fn is_current_in(self, folder: &Path) -> bool {
        let same =
            |(name, content): &(PathBuf, Vec<u8>)| fs::read(folder.join(name)).is_ok_and(|copy| copy == *content);
        self.files().is_ok_and(|files| files.iter().all(same))
    }

    /// `DSH_BRIDGE_BUNDLES` lets someone who works on the TypeScript try it without building the binary again.
    fn files(self) -> io::Result<Files> {
        let mut files = Files::new();
        match std::env::var_os("DSH_BRIDGE_BUNDLES") {
            Some(folder) => collect_from_disk(&Path::new(&folder).join(self.name()), Path::new(""), &mut files)?,
            None if self == Self::Vite => collect_carried(&VITE, 0, &mut files),
            None => collect_carried(BUNDLES.get_dir(self.name()).ok_or(io::ErrorKind::NotFound)?, 1, &mut files),
        }
        Ok(files)
    }
}

/// `depth` is how many leading folders of each path are not part of the bundle.
fn collect_carried(folder: &Dir, depth: usize, files: &mut Files) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => collect_carried(inner, depth, files),
            DirEntry::File(file) => files.push((file.path().iter().skip(depth).collect(), file.contents().to_vec())),
        }
    }
}

fn collect_from_disk(root: &Path, folder: &Path, files: &mut Files) -> io::Result<()> {
    for entry in fs::read_dir(root.join(folder))? {
        let entry = entry?;
        let name = folder.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            collect_from_disk(root, &name, files)?;
        } else {
            files.push((name, fs::read(entry.path())?));
        }
    }
    Ok(())
}
