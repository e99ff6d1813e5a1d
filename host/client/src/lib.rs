//! An agent's connection to the host, which it starts if needed.
