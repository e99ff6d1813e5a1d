//! A conversation's log, read from its end so that the cost follows what is asked for and not the log's length.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Client, Error, Result, json};

const MAX_PAGE_MESSAGES: usize = 256;

/// One entry of a conversation's log, as DSH wrote it.
#[derive(Clone, Debug, Deserialize)]
pub struct Event {
    /// Such as `user/message`, `tool/call` or `turn/end`.
    #[serde(rename = "type")]
    pub kind: String,
    pub seq: u64,
    /// Milliseconds since 1970.
    pub time: u64,
    #[serde(default)]
    pub data: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    User,
    Assistant,
}

/// Something said in a conversation. Reasoning, tool traffic and the context that DSH adds are not messages.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    pub role: Role,
    pub text: String,
    pub seq: u64,
    pub time: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image_count: Option<usize>,
}

impl Event {
    pub fn message(&self) -> Option<Message> {
        let (role, content) = match self.kind.as_str() {
            "user/message" if self.data["source"]["kind"] == "user" => (Role::User, &self.data["content"]),
            "assistant/message" => (Role::Assistant, &self.data["message"]["content"]),
            _ => return None,
        };
        let text = tidy(&text_of(content)).to_owned();
        let image_count = Some(blocks(content, "image").count()).filter(|&count| count > 0);
        let message = Message { role, text, seq: self.seq, time: self.time, image_count };
        (!message.text.is_empty() || image_count.is_some()).then_some(message)
    }

    /// The prompts that this event puts in DSH's inbox.
    pub(crate) fn inserted(&self) -> &[Value] {
        if self.kind == "agent/inbox/spliced" { json::items(&self.data["inserted"]) } else { &[] }
    }

    pub(crate) fn request_ids(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.inserted().iter().filter_map(|message| message["source"]["rpcId"].as_str())
    }
}

pub(crate) fn blocks<'a>(content: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    json::items(content).iter().filter(move |block| block["type"] == kind)
}

pub(crate) fn text_of(content: &Value) -> String {
    blocks(content, "text").map(|block| json::text(&block["text"])).collect::<Vec<_>>().join("\n")
}

/// Drops blank lines and spaces around a text, but not its first line's indentation.
pub(crate) fn tidy(text: &str) -> &str {
    let text = text.trim_end();
    let blank = &text[..text.len() - text.trim_start().len()];
    &text[blank.rfind('\n').map_or(0, |newline| newline + 1)..]
}

pub(crate) fn address(session_id: &str) -> Value {
    json!({ "kind": "session", "sessionId": session_id })
}

pub(crate) fn events_of(mut window: Value) -> Result<Vec<Event>> {
    #[derive(Deserialize)]
    struct Record {
        event: Event,
    }
    let records: Vec<Record> = json::shape(window["records"].take(), "a request for history")?;
    Ok(records.into_iter().map(|record| record.event).collect())
}

impl Client {
    /// The last `limit` messages, oldest first.
    ///
    /// ```no_run
    /// # async fn example(dsh: bridge_delegate::Client, session: &str) -> bridge_delegate::Result<()> {
    /// for message in dsh.messages(session, 20).await? {
    ///     println!("{:?}: {}", message.role, message.text);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn messages(&self, session_id: &str, limit: usize) -> Result<Vec<Message>> {
        let mut found = 0;
        let enough = |page: &[Event]| {
            found += page.iter().filter_map(Event::message).count();
            found >= limit
        };
        // DSH counts its own context as messages too: a little room saves a second call.
        let page_size = limit.saturating_add(limit / 4 + 2);
        let events = self.read_back(session_id, self.head(session_id).await?, page_size, enough).await?;
        let mut messages: Vec<Message> = events.iter().filter_map(Event::message).collect();
        Ok(messages.split_off(messages.len().saturating_sub(limit)))
    }

    pub(crate) async fn projections(&self, session_id: &str) -> Result<Value> {
        match self.request("session/projections", json!({ "sessionId": session_id })).await? {
            Value::Null => Err(Error::NoSuchSession(session_id.to_owned())),
            projections => Ok(projections),
        }
    }

    /// The `seq` of the newest event.
    pub(crate) async fn head(&self, session_id: &str) -> Result<u64> {
        self.projections(session_id).await?["asOfSeq"].as_u64().ok_or_else(|| {
            Error::Invalid(format!("The conversation {session_id:?} is in an older format. Open it once in DSH."))
        })
    }

    /// The events up to `through`, oldest first, read a page at a time until `enough` is content with one.
    pub(crate) async fn read_back(
        &self,
        session_id: &str,
        through: u64,
        mut page_size: usize,
        mut enough: impl FnMut(&[Event]) -> bool,
    ) -> Result<Vec<Event>> {
        let mut pages = Vec::new();
        let mut through = Some(through);
        while let Some(last) = through {
            page_size = page_size.clamp(1, MAX_PAGE_MESSAGES);
            let request = json!({ "address": address(session_id), "throughSeq": last, "maxMessages": page_size });
            let page = events_of(self.request("session/page", request).await?)?;
            through = page.first().and_then(|first| first.seq.checked_sub(1)).filter(|_| !enough(&page));
            pages.push(page);
            page_size *= 2;
        }
        Ok(pages.into_iter().rev().flatten().collect())
    }
}
