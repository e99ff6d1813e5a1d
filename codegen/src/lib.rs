//! Writes every generated file from the schema.
