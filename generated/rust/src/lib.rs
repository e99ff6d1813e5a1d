//! The protocol's types.
