//! Pairing, grants and routing, with no I/O and no clock.
