//! The state folder. Two folders are two independent hosts.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Settings;
use crate::files::{FileError, create_private_folder, read_json, replace_file};

const HOST_FILE: &str = "host.json";

#[derive(Clone, Debug)]
pub struct Home {
    folder: PathBuf,
}

/// How local programs reach the running host. It may be left over from one that was killed.
#[derive(Clone, Serialize, Deserialize, PartialEq)]
pub struct HostFile {
    pub pid: u32,
    pub port: u16,
    pub token: String,
}

impl Home {
    /// `DSH_BRIDGE_HOME`, or `.dsh-bridge` in the user's home.
    pub fn locate() -> Result<Self, FileError> {
        let chosen = std::env::var_os("DSH_BRIDGE_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(std::env::home_dir()?.join(".dsh-bridge")));
        let folder = folder.ok_or_else(|| FileError::new(Path::new("~"), "no home folder. Set DSH_BRIDGE_HOME."))?;
        Ok(Self { folder: std::path::absolute(&folder).map_err(|error| FileError::new(&folder, error))? })
    }

    pub fn at(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// Makes sure that the folder exists, and gives the path of `name` in it.
    pub fn prepare(&self, name: &str) -> Result<PathBuf, FileError> {
        create_private_folder(&self.folder)?;
        Ok(self.folder.join(name))
    }

    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, FileError> {
        read_json(&self.folder.join(name))
    }

    pub fn write(&self, name: &str, value: &impl Serialize) -> Result<(), FileError> {
        let path = self.prepare(name)?;
        replace_file(&path, &serde_json::to_vec_pretty(value).map_err(|error| FileError::new(&path, error))?)
    }

    pub fn settings(&self) -> Result<Settings, FileError> {
        Settings::load(&self.folder.join("settings.json"))
    }

    pub fn host_file(&self) -> Option<HostFile> {
        self.read(HOST_FILE).ok().flatten()
    }

    pub fn announce_host(&self, host: &HostFile) -> Result<(), FileError> {
        self.write(HOST_FILE, host)?;
        self.record_binary()
    }

    pub fn retract_host(&self) {
        let _ = fs::remove_file(self.folder.join(HOST_FILE));
    }

    /// Tells the Vite and DSH plugins which program starts the host.
    pub fn record_binary(&self) -> Result<(), FileError> {
        let path = self.prepare("binary")?;
        let binary = std::env::current_exe().map_err(|error| FileError::new(&path, error))?;
        replace_file(&path, binary.to_string_lossy().as_bytes())
    }

    /// The lock that a host holds for its whole life, or nothing if one does. The system frees it when a host dies.
    pub fn claim_host(&self) -> Result<Option<File>, FileError> {
        let (path, lock) = self.open_private("host.lock")?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(FileError::new(&path, error)),
        }
    }

    /// Whether a host is alive for this folder. A sandbox that keeps us from the lock leaves it in doubt.
    pub fn host_may_run(&self) -> bool {
        match File::open(self.folder.join("host.lock")) {
            Ok(lock) => lock.try_lock_shared().is_err(),
            Err(error) => error.kind() != std::io::ErrorKind::NotFound,
        }
    }

    /// Blocks until no other process is starting the host.
    pub fn await_turn_to_start(&self) -> Result<File, FileError> {
        self.await_lock("start.lock")
    }

    /// Blocks until no host runs.
    pub fn await_host_exit(&self) -> Result<(), FileError> {
        self.await_lock("host.lock").map(drop)
    }

    /// An emptied log for a new host's standard error.
    pub fn fresh_log(&self) -> Result<(PathBuf, File), FileError> {
        let (path, log) = self.open_private("host.log")?;
        log.set_len(0).map_err(|error| FileError::new(&path, error))?;
        Ok((path, log))
    }

    /// Where scratch browsers keep their profiles.
    pub fn scratch_folder(&self) -> Result<PathBuf, FileError> {
        let folder = self.prepare("scratch")?;
        create_private_folder(&folder)?;
        Ok(folder)
    }

    fn await_lock(&self, name: &str) -> Result<File, FileError> {
        let (path, lock) = self.open_private(name)?;
        lock.lock().map_err(|error| FileError::new(&path, error))?;
        Ok(lock)
    }

    fn open_private(&self, name: &str) -> Result<(PathBuf, File), FileError> {
        let path = self.prepare(name)?;
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.create(true).write(true).open(&path).map_err(|error| FileError::new(&path, error))?;
        Ok((path, file))
    }
}
