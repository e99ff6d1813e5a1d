//! The ways to send a prompt, collect its answer or withdraw it.

use std::sync::Arc;
use std::time::Duration;

use bridge_system::random_id;
use serde::Serialize;

use crate::delivery::{MAX_ATTEMPTS, Request, deliver, no_such_prompt};
use crate::feed::Feed;
use crate::history::blocks;
use crate::tracker::{Stage, Tracker};
use crate::wait::{CONTINUATION, Wait};
use crate::{Client, Event, Permission, Prompt, Reply, Result, Via};

pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(180);
pub const DEFAULT_MAX_CONTINUES: u32 = 3;

/// What a prompt does while DSH is busy. When it is idle, both start a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Waits for a turn of its own.
    Queue,
    /// Joins the running turn at its next step.
    Steer,
}

/// News from a wait.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// What the model is writing for this prompt.
    Text(&'a str),
    /// A denied action, or what is being waited for under [`WaitOptions::wait_for_person`].
    Permission(&'a Permission),
    /// The answer was truncated, and the model is asked to go on for the nth time.
    Continuing(u32),
}

pub type ProgressListener = Arc<dyn Fn(Progress<'_>) + Send + Sync>;

#[derive(Clone)]
pub struct WaitOptions {
    /// For the whole answer, continuations included. It never stops DSH.
    pub timeout: Duration,
    /// How many times to ask for the rest of a truncated answer.
    pub max_continues: u32,
    /// [`Via::Stream`] falls back to polling by itself.
    pub via: Via,
    /// Goes on waiting while DSH waits for the person, rather than returning [`crate::Status::Blocked`].
    pub wait_for_person: bool,
    /// Whether to take the prompt out and put it back when DSH has paused its queue after a failure, which wakes it.
    pub wake_queue: bool,
    /// Whether the listener gets [`Progress::Text`].
    pub live_text: bool,
    pub listener: Option<ProgressListener>,
}

impl Default for WaitOptions {
    fn default() -> Self {
        Self {
            timeout: DEFAULT_TIMEOUT,
            max_continues: DEFAULT_MAX_CONTINUES,
            via: Via::Stream,
            wait_for_person: false,
            wake_queue: true,
            live_text: false,
            listener: None,
        }
    }
}

impl Client {
    /// Sends a prompt and waits for its answer. A truncated answer is continued and joined.
    ///
    /// ```no_run
    /// # use bridge_delegate::{Image, Mode, Progress, Prompt, WaitOptions};
    /// # async fn example(dsh: bridge_delegate::Client, session: &str) -> bridge_delegate::Result<()> {
    /// let prompt = Prompt::new("Write a long review of this design", vec![Image::read("shot.png".as_ref())?])?;
    /// let options = WaitOptions {
    ///     max_continues: 5,
    ///     live_text: true,
    ///     listener: Some(std::sync::Arc::new(|progress| {
    ///         if let Progress::Text(text) = progress {
    ///             eprint!("{text}");
    ///         }
    ///     })),
    ///     ..WaitOptions::default()
    /// };
    /// let reply = dsh.send(session, &prompt, Mode::Queue, &options).await?;
    /// assert!(reply.continued <= 5);
    /// # Ok(()) }
    /// ```
    pub async fn send(&self, session_id: &str, prompt: &Prompt, mode: Mode, options: &WaitOptions) -> Result<Reply> {
        let mut wait = Wait::open(self, session_id, options).await?;
        let request = Request { id: random_id(), prompt: Some(prompt), mode };
        deliver(&mut wait.feed, &request).await?;
        wait.answer(request, prompt.image_count()).await
    }

    /// Like [`Self::send`], steering if DSH is busy and `prefer_steer` is set, and queueing otherwise.
    ///
    /// ```no_run
    /// # use bridge_delegate::{Prompt, WaitOptions};
    /// # async fn example(dsh: bridge_delegate::Client, session: &str) -> bridge_delegate::Result<()> {
    /// let prompt = Prompt::new("Leave the tests alone", Vec::new())?;
    /// let reply = dsh.send_by_state(session, &prompt, true, &WaitOptions::default()).await?;
    /// println!("sent as {:?}", reply.mode);
    /// # Ok(()) }
    /// ```
    pub async fn send_by_state(
        &self,
        session_id: &str,
        prompt: &Prompt,
        prefer_steer: bool,
        options: &WaitOptions,
    ) -> Result<Reply> {
        let running = self.status(session_id).await?.running;
        let mode = if running && prefer_steer { Mode::Steer } else { Mode::Queue };
        Ok(Reply { running_when_sent: Some(running), ..self.send(session_id, prompt, mode, options).await? })
    }

    /// Sends a prompt without waiting, and gives its request id.
    ///
    /// ```no_run
    /// # use bridge_delegate::{Mode, Prompt, WaitOptions};
    /// # async fn example(dsh: bridge_delegate::Client, session: &str) -> bridge_delegate::Result<()> {
    /// let request = dsh.submit(session, &Prompt::new("Port the tests", Vec::new())?, Mode::Queue).await?;
    /// let reply = dsh.wait(session, Some(&request), &WaitOptions::default()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn submit(&self, session_id: &str, prompt: &Prompt, mode: Mode) -> Result<String> {
        let request = Request { id: random_id(), prompt: Some(prompt), mode };
        deliver(&mut Feed::open(self, session_id, Via::Poll, false).await?, &request).await?;
        Ok(request.id)
    }

    /// The answer to an earlier prompt, finished or not. Without an id, to the conversation's newest.
    pub async fn wait(&self, session_id: &str, request_id: Option<&str>, options: &WaitOptions) -> Result<Reply> {
        let mut wait = Wait::open(self, session_id, options).await?;
        let wanted = |id: &str| request_id.map_or(!id.contains(CONTINUATION), |wanted| id == wanted);
        let id = wait.feed.reach_back(wanted).await?.ok_or_else(|| no_such_prompt(request_id))?;
        let (splice, message) = (wait.feed.events.iter())
            .find_map(|event| Some((event, event.inserted().iter().find(|sent| sent["source"]["rpcId"] == *id)?)))
            .expect("the prompt was just found");
        let mode = if splice.data["target"] == "next-step" { Mode::Steer } else { Mode::Queue };
        let image_count = blocks(&message["content"], "image").count();
        wait.answer(Request { id, prompt: None, mode }, image_count).await
    }

    /// Stops one prompt, queued or running, and leaves the others alone. Says whether there was anything to stop.
    pub async fn cancel_prompt(&self, session_id: &str, request_id: &str) -> Result<bool> {
        let mut feed = Feed::open(self, session_id, Via::Poll, false).await?;
        feed.reach_back(|id| id == request_id).await?.ok_or_else(|| no_such_prompt(Some(request_id)))?;
        for _ in 0..MAX_ATTEMPTS {
            let ids = feed.events.iter().flat_map(Event::request_ids);
            let mut tracker = Tracker::new(ids.rev().find(|id| id.starts_with(request_id)).unwrap_or(request_id));
            feed.events.iter().for_each(|event| tracker.read(event));
            match &tracker.stage {
                Stage::Running => return self.cancel(session_id).await,
                Stage::Queued { item_id, .. } if self.unqueue(session_id, item_id).await? => return Ok(true),
                Stage::Queued { .. } => feed.catch_up().await?,
                _ => break,
            }
        }
        Ok(false)
    }
}
