//! What a model reads, given a provider's answers. Real pages are in `tests/` at the root.

mod paging;
mod replies;
mod script;
