//! Hands work to a running DSH and gets the answer back.
//!
//! The conversation is a real one, in a real workspace: the person sees it in DSH's sidebar and can join in. Only
//! loopback is ever contacted, and no credential is sent before the other end has said that it is DSH.
//!
//! ```no_run
//! use bridge_delegate::{Client, ConnectOptions, Mode, Prompt, WaitOptions};
//!
//! # async fn example() -> bridge_delegate::Result<()> {
//! let dsh = Client::connect(ConnectOptions::from_environment()).await?;
//! let session = dsh.create_session("/home/ada/shop".as_ref(), None).await?.session_id;
//! let prompt = Prompt::new("Explain the build script", Vec::new())?;
//! let reply = dsh.send(&session, &prompt, Mode::Queue, &WaitOptions::default()).await?;
//! println!("{}: {}", reply.status, reply.text);
//! # Ok(()) }
//! ```
//!
//! | to | call |
//! |---|---|
//! | find DSH and sign in | [`Client::connect`] |
//! | start a conversation | [`Client::create_session`] |
//! | send, wait, and join truncated parts | [`Client::send`] |
//! | steer if DSH is busy | [`Client::send_by_state`] |
//! | send now, collect later | [`Client::submit`], [`Client::wait`] |
//! | read | [`Client::messages`], [`Client::status`], [`Client::sessions`] |
//! | follow every event | [`Client::follow`] |
//! | stop work | [`Client::cancel`], [`Client::cancel_prompt`] |

mod ask;
mod auth;
mod client;
mod connection;
mod delivery;
mod discovery;
mod error;
mod feed;
mod follow;
mod history;
mod json;
mod prompt;
mod reply;
mod sessions;
mod tracker;
mod wait;

pub use ask::{DEFAULT_MAX_CONTINUES, DEFAULT_TIMEOUT, Mode, Progress, ProgressListener, WaitOptions};
pub use auth::SignIn;
pub use client::{Client, ConnectOptions, Route};
pub use discovery::Endpoint;
pub use error::{Error, Result};
pub use follow::{Subscription, Update};
pub use history::{Event, Message, Role};
pub use prompt::{Image, Prompt, read_text};
pub use reply::{Permission, PermissionKind, Reply, Status, Via};
pub use sessions::{NewSession, Session};
