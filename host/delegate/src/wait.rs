//! Waits for the answer to one prompt, and for the rest of it when it is truncated.

use serde_json::json;
use tokio::time::{Instant, timeout};

use crate::delivery::{MAX_ATTEMPTS, Request, deliver, lost_touch};
use crate::feed::{Feed, cause};
use crate::history::tidy;
use crate::reply::Outcome;
use crate::tracker::{Stage, Tracker};
use crate::{Client, Event, Mode, Permission, Progress, Prompt, Reply, Result, Role, Status, Via, WaitOptions};

/// A continuation's id is made from its prompt's, so whoever waits later finds it and does not ask again.
pub const CONTINUATION: &str = "-continue-";
const QUOTED_TAIL_CHARS: usize = 80;

/// Quotes the end of the text, since other prompts may have been answered meanwhile.
fn continuation(text: &str) -> Prompt {
    let tail = &text[text.char_indices().rev().take(QUOTED_TAIL_CHARS).last().map_or(0, |(start, _)| start)..];
    let request = format!(
        "Continue your answer that was cut off by the output limit after {}. Start with the very next character, in \
         the same language, and repeat nothing.",
        json!(tail)
    );
    Prompt::new(&request, Vec::new()).expect("the text is not blank")
}

pub struct Wait<'a> {
    pub feed: Feed<'a>,
    options: &'a WaitOptions,
    started: Instant,
}

impl<'a> Wait<'a> {
    pub async fn open(client: &'a Client, session_id: &'a str, options: &'a WaitOptions) -> Result<Self> {
        let started = Instant::now();
        Ok(Self { feed: Feed::open(client, session_id, options.via, options.live_text).await?, options, started })
    }

    fn report(&self, progress: Progress<'_>) {
        if let Some(listener) = &self.options.listener {
            listener(progress);
        }
    }

    pub async fn answer(mut self, first: Request<'_>, image_count: usize) -> Result<Reply> {
        let (mut outcome, mut tracker) = self.outcome(&first, &first.id).await?;
        let mut text = outcome.said.text.clone();
        let mut denials = std::mem::take(&mut tracker.denials);
        let after_steer =
            tracker.before_steer.as_ref().and(tracker.last.as_ref()).map(|said| tidy(&said.text).to_owned());
        let mut continued = 0;
        while outcome.status == Status::Done && outcome.said.truncated && continued < self.options.max_continues {
            continued += 1;
            let prompt = continuation(&text);
            let id = format!("{}{CONTINUATION}{continued}", first.id);
            let request = Request { id, prompt: Some(&prompt), mode: Mode::Queue };
            self.report(Progress::Continuing(continued));
            if self.feed.times_queued(&request.id) == 0 {
                deliver(&mut self.feed, &request).await?;
            }
            (outcome, tracker) = self.outcome(&request, &first.id).await?;
            text += &outcome.said.text;
            denials.append(&mut tracker.denials);
        }
        let text = tidy(&text).to_owned();
        let truncated = outcome.said.truncated || (continued > 0 && outcome.status != Status::Done);
        if outcome.status == Status::Done && text.is_empty() {
            (outcome.status, outcome.note) = (Status::Empty, Some("The turn ended with no text.".to_owned()));
        }
        let awaited = tracker.awaited().filter(|_| tracker.stage != Stage::Removed);
        let count = denials.len() + usize::from(awaited.is_some());
        Ok(Reply {
            request_id: first.id,
            status: outcome.status,
            text,
            turn: tracker.turn,
            reason: if let Stage::Ended { reason } = tracker.stage { Some(reason) } else { None },
            elapsed_ms: self.started.elapsed().as_millis() as u64,
            via: self.feed.via(),
            mode: first.mode,
            running_when_sent: None,
            image_count,
            continued,
            truncated,
            after_steer,
            note: outcome.note,
            permission: awaited.or(denials.into_iter().next()).map(|first| Permission { count, ..first }),
            stream_error: self.feed.stream_error,
        })
    }

    async fn outcome(&mut self, request: &Request<'_>, first_id: &str) -> Result<(Outcome, Tracker)> {
        let mut tracker = Tracker::new(&request.id);
        let left = self.options.timeout.saturating_sub(self.started.elapsed());
        match timeout(left, self.settle(request, &mut tracker)).await {
            Ok(Ok(())) => Ok((Outcome::of(&tracker), tracker)),
            Ok(Err(error)) if error.is_usage() => Err(error),
            Ok(Err(error)) => Err(lost_touch(&self.feed, first_id, cause(error))),
            Err(_) => Ok((Outcome::timeout(), tracker)),
        }
    }

    /// Returns when the prompt has ended or cannot go on by itself.
    async fn settle(&mut self, request: &Request<'_>, tracker: &mut Tracker) -> Result<()> {
        let (mut read, mut rewrites) = (0, self.feed.rewrites);
        let (mut denials_told, mut awaited_told) = (0, None);
        let mut resends = 0;
        loop {
            if rewrites != self.feed.rewrites {
                (*tracker, read, rewrites) = (Tracker::new(&request.id), 0, self.feed.rewrites);
            }
            self.feed.events[read..].iter().for_each(|event| self.read(event, tracker));
            read = self.feed.events.len();
            for denial in tracker.denials.iter().skip(denials_told) {
                self.report(Progress::Permission(denial));
                denials_told += 1;
            }
            let awaited = tracker.awaited().filter(|_| tracker.stage != Stage::Unseen);
            let paused = matches!(tracker.stage, Stage::Queued { paused_by: Some(_), .. });
            let stuck = paused || awaited.is_some() || tracker.stage == Stage::Removed;
            let may_resend = resends < MAX_ATTEMPTS && request.prompt.is_some() && self.options.wake_queue;
            match &tracker.stage {
                Stage::Ended { .. } => return Ok(()),
                // DSH's very next event may undo any of these: a policy's decision, a move, the next turn's start.
                _ if stuck && !self.feed.is_current => self.feed.catch_up().await?,
                Stage::Removed => return Ok(()),
                // DSH was killed before it had saved the prompt, which it does before it calls the model.
                Stage::Unseen if self.feed.is_current && resends < MAX_ATTEMPTS => {
                    resends += 1;
                    deliver(&mut self.feed, request).await?;
                }
                // After the person's own cancel, the queue stays paused.
                Stage::Queued { item_id, paused_by: Some(reason), .. }
                    if may_resend && reason["reason"]["kind"] != "user" =>
                {
                    resends += 1;
                    self.feed.is_current = false;
                    if self.feed.client.unqueue(self.feed.session_id, item_id).await? {
                        deliver(&mut self.feed, request).await?;
                    }
                }
                _ if stuck && !self.options.wait_for_person => return Ok(()),
                stage => {
                    if let Some(news) = awaited.as_ref().filter(|_| awaited != awaited_told) {
                        self.report(Progress::Permission(news));
                    }
                    awaited_told = awaited;
                    if let Some(text) = self.feed.advance().await?.filter(|_| *stage == Stage::Running) {
                        self.report(Progress::Text(&text));
                    }
                }
            }
        }
    }

    fn read(&self, event: &Event, tracker: &mut Tracker) {
        if self.options.live_text
            && self.feed.via() == Via::Poll
            && tracker.stage == Stage::Running
            && let Some(message) = event.message().filter(|message| message.role == Role::Assistant)
        {
            self.report(Progress::Text(&message.text));
        }
        tracker.read(event);
    }
}
