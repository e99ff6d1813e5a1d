//! `pairings.json` in the state folder.

use bridge_core::StoredPairing;
use bridge_system::{FileError, Home};
use serde::{Deserialize, Serialize};

const FILE: &str = "pairings.json";
const FORMAT: u32 = 1;

#[derive(Deserialize, Serialize)]
struct PairingsFile {
    version: u32,
    pairings: Vec<StoredPairing>,
}

/// A file that can't be read stops the host, which would otherwise write over it.
pub fn load(home: &Home) -> Result<Vec<StoredPairing>, FileError> {
    match home.read::<PairingsFile>(FILE)? {
        Some(file) if file.version > FORMAT => {
            Err(FileError::new(&home.path().join(FILE), "a newer dsh-bridge wrote this file. Upgrade this one."))
        }
        file => Ok(file.map(|file| file.pairings).unwrap_or_default()),
    }
}

pub fn save(home: &Home, pairings: Vec<StoredPairing>) -> Result<(), FileError> {
    home.write(FILE, &PairingsFile { version: FORMAT, pairings })
}
