//! All that depends on the operating system, and the files in the state folder.
