//! The host: drives the core over WebSocket and gRPC, and runs scratch browsers.
