//! The real host under much traffic and bad traffic, with providers that only echo.

mod abuse;
mod load;
mod older_host;
mod peers;
