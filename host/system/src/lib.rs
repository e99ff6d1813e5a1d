//! All that depends on the operating system, and the files in the state folder.

pub mod browser;
mod files;
mod home;
pub mod process;
mod settings;
pub mod user;
mod workspace;

pub use files::{FileError, JSON_DIALECT, read_text, replace_file};
pub use home::{Home, HostFile};
pub use settings::Settings;
pub use workspace::{WorkspaceError, workspace_file};

/// The name and version that this build gives its peers.
pub const SOFTWARE: &str = concat!("dsh-bridge ", env!("CARGO_PKG_VERSION"));

pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

/// 128 random bits, as hex.
pub fn random_id() -> String {
    hex::encode(random_bytes::<16>())
}
