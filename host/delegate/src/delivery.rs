//! Gets a prompt into DSH's inbox exactly once.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use tokio::time::{sleep, timeout};

use crate::connection::CALL_TIMEOUT;
use crate::feed::{Feed, cause};
use crate::{Client, Error, Mode, Prompt, Result, Route};

pub const MAX_ATTEMPTS: u32 = 3;
/// Time for a prompt whose answer was lost to show in the log, if DSH did take it.
const ADMISSION_GRACE: Duration = Duration::from_secs(1);

pub fn no_such_prompt(request_id: Option<&str>) -> Error {
    Error::Invalid(match request_id {
        Some(id) => format!("This conversation has no prompt with the request id {id:?}. Check the id, or send it."),
        None => "This conversation has no prompt yet. Send one first.".to_owned(),
    })
}

pub struct Request<'a> {
    pub id: String,
    /// Absent when an earlier process sent it.
    pub prompt: Option<&'a Prompt>,
    pub mode: Mode,
}

pub fn lost_touch(feed: &Feed<'_>, request_id: &str, cause: String) -> Error {
    Error::LostTouch { session_id: feed.session_id.to_owned(), request_id: request_id.to_owned(), cause }
}

/// DSH ignores a repeated id only while the prompt is queued or has become a message, and not in between. So after
/// a lost answer the log is read first.
pub async fn deliver(feed: &mut Feed<'_>, request: &Request<'_>) -> Result<()> {
    let prompt = request.prompt.ok_or_else(|| no_such_prompt(Some(&request.id)))?;
    let times_before = feed.times_queued(&request.id);
    let mut problem = String::new();
    for _ in 0..MAX_ATTEMPTS {
        feed.is_current = false;
        match feed.client.post_prompt(feed.session_id, &request.id, prompt, request.mode).await {
            Err(error @ (Error::Unreachable { .. } | Error::NotDsh(_))) => problem = cause(error),
            outcome => return outcome,
        }
        sleep(ADMISSION_GRACE).await;
        if !matches!(timeout(CALL_TIMEOUT, feed.catch_up()).await, Ok(Ok(()))) {
            break;
        }
        if feed.times_queued(&request.id) > times_before {
            return Ok(());
        }
    }
    Err(lost_touch(feed, &request.id, problem))
}

impl Client {
    /// False when a turn took the prompt first.
    pub(crate) async fn unqueue(&self, session_id: &str, item_id: &str) -> Result<bool> {
        let request = json!({ "sessionId": session_id, "itemId": item_id, "action": { "kind": "remove" } });
        match self.request("session/updateQueue", request).await {
            Err(error) if error.has_code("session/queue-item-not-found") => Ok(false),
            outcome => outcome.map(|_| true),
        }
    }

    async fn post_prompt(&self, session_id: &str, id: &str, prompt: &Prompt, mode: Mode) -> Result<()> {
        let mut request = json!({ "requestId": id, "sessionId": session_id, "mode": mode });
        request["content"] = prompt.content();
        match self.request("session/prompt", request).await {
            Err(Error::Refused { details, .. }) if details["reason"] == "MODEL_DOES_NOT_SUPPORT_IMAGES" => {
                let chosen =
                    Route::deserialize(&self.projections(session_id).await?["values"]["modelSelection"]["next"]);
                let route = chosen.ok().or_else(|| self.default_route().cloned());
                Err(Error::NoVision(route.map_or_else(|| "in use".to_owned(), |route| route.to_string())))
            }
            outcome => outcome.map(drop),
        }
    }
}
