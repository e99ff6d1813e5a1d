//! Hands work to a running DSH and gets the answer back.
