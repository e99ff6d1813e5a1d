//! Kimi's official search and tools.
