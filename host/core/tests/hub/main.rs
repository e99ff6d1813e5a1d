//! The core on a simulated clock, with no sockets.

mod bench;
mod calls;
mod grants;
mod pairing;
mod random_events;
