//! A copy of the end of a conversation's log, with no gap and no repeat, kept up by the stream or else by polling.

use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};

use crate::{Client, Error, Event, Result, Subscription, Update, Via};

const SHORTEST_POLL: Duration = Duration::from_millis(25);
const LONGEST_POLL: Duration = Duration::from_millis(400);
/// A stream can die without a word, so a silence is checked by asking.
const STREAM_SILENCE: Duration = Duration::from_secs(4);
/// How long DSH may take to come back.
const MAX_OUTAGE: Duration = Duration::from_secs(60);

pub struct Feed<'a> {
    pub client: &'a Client,
    pub session_id: &'a str,
    pub events: Vec<Event>,
    /// Counts the times that `events` was replaced: a killed DSH loses what it had not saved, and reuses the numbers.
    pub rewrites: u32,
    /// Whether DSH has just been asked, and had nothing newer.
    pub is_current: bool,
    pub stream_error: Option<String>,
    stream: Option<Subscription>,
    stream_is_behind: bool,
    poll_interval: Duration,
}

impl<'a> Feed<'a> {
    /// Starts at the conversation's last message, which is early enough to show an approval that is waiting.
    pub async fn open(client: &'a Client, session_id: &'a str, via: Via, deltas: bool) -> Result<Self> {
        let (mut stream, stream_error) = match via {
            Via::Poll => (None, None),
            Via::Stream => match client.follow(session_id, deltas).await {
                Ok(stream) => (Some(stream), None),
                Err(error) => (None, Some(cause(error))),
            },
        };
        let events = match &mut stream {
            Some(stream) => std::mem::take(&mut stream.recent),
            None => client.read_back(session_id, client.head(session_id).await?, 1, |_| true).await?,
        };
        Ok(Self {
            client,
            session_id,
            events,
            rewrites: 0,
            is_current: false,
            stream_error,
            stream,
            stream_is_behind: false,
            poll_interval: SHORTEST_POLL,
        })
    }

    pub fn via(&self) -> Via {
        if self.stream.is_some() { Via::Stream } else { Via::Poll }
    }

    pub fn times_queued(&self, request_id: &str) -> usize {
        self.events.iter().flat_map(Event::request_ids).filter(|id| *id == request_id).count()
    }

    /// Reads further back, until it holds a prompt whose id is `wanted`, and gives the newest such id.
    pub async fn reach_back(&mut self, wanted: impl Fn(&str) -> bool) -> Result<Option<String>> {
        let newest = |events: &[Event]| {
            events.iter().rev().flat_map(|event| event.request_ids().rev()).find(|id| wanted(id)).map(str::to_owned)
        };
        if newest(&self.events).is_none()
            && let Some(through) = self.events.first().and_then(|first| first.seq.checked_sub(1))
        {
            let older = self.client.read_back(self.session_id, through, 8, |page| newest(page).is_some()).await?;
            self.events.splice(..0, older);
        }
        Ok(newest(&self.events))
    }

    /// Waits for news. Events are added to `events`; a piece of the answer being written is returned.
    pub async fn advance(&mut self) -> Result<Option<String>> {
        let Some(stream) = &mut self.stream else {
            sleep(self.poll_interval).await;
            self.poll_interval = (self.poll_interval * 5 / 4).min(LONGEST_POLL);
            return self.catch_up().await.map(|()| None);
        };
        let update = timeout(STREAM_SILENCE, stream.next()).await;
        let was_behind = std::mem::take(&mut self.stream_is_behind);
        match update {
            Ok(Some(Ok(Update::Delta(text)))) => return Ok(Some(text)),
            Ok(Some(Ok(Update::Event(event)))) if event.seq < self.next_seq() => {}
            Ok(Some(Ok(Update::Event(event)))) if event.seq == self.next_seq() => {
                self.events.push(event);
                self.is_current = false;
            }
            Ok(Some(Err(error))) => self.give_up_stream(error),
            Err(_) if !was_behind => {
                let head = self.client.head(self.session_id).await;
                self.stream_is_behind = !head.is_ok_and(|head| head < self.next_seq());
            }
            _ => self.give_up_stream(self.client.origin.unreachable("the event stream missed events")),
        }
        Ok(None)
    }

    /// Asks for all that is new, waiting for a DSH that is restarting.
    pub async fn catch_up(&mut self) -> Result<()> {
        let patience = Instant::now() + MAX_OUTAGE;
        loop {
            match self.read_news().await {
                Err(error @ (Error::NoSuchSession(_) | Error::SignedOut { .. })) => return Err(error),
                Err(error) if Instant::now() < patience => self.give_up_stream(error),
                outcome => return outcome,
            }
            sleep(LONGEST_POLL).await;
        }
    }

    fn give_up_stream(&mut self, error: Error) {
        if self.stream.take().is_some() {
            self.stream_error = Some(cause(error));
        }
    }

    fn next_seq(&self) -> u64 {
        self.events.last().map_or(0, |last| last.seq + 1)
    }

    async fn read_news(&mut self) -> Result<()> {
        let head = self.client.head(self.session_id).await?;
        let known = self.next_seq().saturating_sub(1);
        let news = self.read_from(known, head).await?;
        let same =
            |ours: &Event, theirs: &Event| (ours.seq, ours.time, &ours.kind) == (theirs.seq, theirs.time, &theirs.kind);
        match news.iter().position(|theirs| self.events.last().is_some_and(|ours| same(ours, theirs))) {
            Some(overlap) => {
                self.is_current = overlap + 1 == news.len();
                self.events.extend(news.into_iter().skip(overlap + 1));
            }
            None => {
                self.events = self.read_from(self.events.first().map_or(0, |first| first.seq), head).await?;
                self.rewrites += 1;
                self.is_current = false;
            }
        }
        Ok(())
    }

    async fn read_from(&self, seq: u64, head: u64) -> Result<Vec<Event>> {
        self.client.read_back(self.session_id, head, 1, |page| page[0].seq <= seq).await
    }
}

pub fn cause(error: Error) -> String {
    match error {
        Error::Unreachable { cause, .. } => cause,
        other => other.to_string(),
    }
}
