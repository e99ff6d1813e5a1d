//! Checks frames against the schema and converts between JSON and protobuf.
