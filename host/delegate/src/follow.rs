//! A conversation's events, pushed over DSH's WebSocket.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;

use crate::client::refusal;
use crate::connection::Origin;
use crate::history::{address, events_of};
use crate::{Client, Event, Result, json};

const METHOD: &str = "session/follow";
const OPEN_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(10);

#[derive(Clone, Debug)]
pub enum Update {
    Event(Event),
    /// A piece of the answer that is being written. Reasoning is left out.
    Delta(String),
}

/// Dropping it closes the connection.
pub struct Subscription {
    /// The log from its last message on, as it was when the subscription began. Updates go on from there.
    pub recent: Vec<Event>,
    updates: mpsc::UnboundedReceiver<Result<Update>>,
    reader: JoinHandle<()>,
}

impl Subscription {
    /// The next update. A cut connection is one error, then `None`.
    pub async fn next(&mut self) -> Option<Result<Update>> {
        self.updates.recv().await
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.reader.abort();
    }
}

impl Client {
    /// Subscribes to everything that happens in a conversation, and with `deltas` to its text as it is written.
    ///
    /// ```no_run
    /// # use bridge_delegate::Update;
    /// # async fn example(dsh: bridge_delegate::Client, session: &str) -> bridge_delegate::Result<()> {
    /// let mut subscription = dsh.follow(session, true).await?;
    /// while let Some(update) = subscription.next().await {
    ///     match update? {
    ///         Update::Delta(text) => eprint!("{text}"),
    ///         Update::Event(event) if event.kind == "turn/end" => break,
    ///         Update::Event(_) => {}
    ///     }
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn follow(&self, session_id: &str, deltas: bool) -> Result<Subscription> {
        let opened = tokio::time::timeout(OPEN_TIMEOUT, self.open_stream(session_id, deltas)).await;
        let (mut stream, recent) = opened.map_err(|_| self.origin.unreachable("the event stream did not open"))??;
        let (sender, updates) = mpsc::unbounded_channel();
        // DSH drops a client that leaves its pings unanswered, so reading cannot wait for the subscriber.
        let reader = tokio::spawn(async move {
            loop {
                let Some(update) = stream.item().await.and_then(update_of).transpose() else { continue };
                let failed = update.is_err();
                if sender.send(update).is_err() || failed {
                    return;
                }
            }
        });
        Ok(Subscription { recent, updates, reader })
    }

    async fn open_stream(&self, session_id: &str, deltas: bool) -> Result<(Stream, Vec<Event>)> {
        let failed = |error| self.origin.unreachable(format_args!("the event stream did not open: {error}"));
        let (tcp, cookie) = self.raw_stream().await?;
        let mut upgrade =
            format!("ws://{}/api/remote.mux", self.origin.authority).into_client_request().map_err(failed)?;
        upgrade.headers_mut().insert(hyper::header::COOKIE, cookie);
        let (mut socket, _) = tokio_tungstenite::client_async(upgrade, tcp).await.map_err(failed)?;
        let mut request = json!({ "address": address(session_id), "maxMessages": 1 });
        if deltas {
            request["assistantStream"] = true.into();
        }
        let payload = json!({ "args": { "request": request } });
        let open = json!({ "type": "open", "streamId": "follow", "endpoint": METHOD, "payload": payload });
        socket.send(Message::text(open.to_string())).await.map_err(failed)?;
        let mut stream = Stream { socket, origin: self.origin.clone() };
        let recent = events_of(stream.item().await?)?;
        Ok((stream, recent))
    }
}

struct Stream {
    socket: WebSocketStream<TcpStream>,
    origin: Origin,
}

impl Stream {
    async fn item(&mut self) -> Result<Value> {
        while let Some(Ok(message)) = self.socket.next().await {
            let Message::Text(text) = message else { continue };
            let mut frame = json::parse(text.as_bytes(), METHOD)?;
            match json::text(&frame["type"]) {
                "item" if frame["value"].is_object() => return Ok(frame["value"].take()),
                "error" => return Err(refusal(METHOD, &frame["error"])),
                "end" => break,
                _ => {}
            }
        }
        Err(self.origin.unreachable("the event stream was cut"))
    }
}

fn update_of(mut item: Value) -> Result<Option<Update>> {
    if item["type"] == "event" {
        return json::shape(item["event"].take(), METHOD).map(|event| Some(Update::Event(event)));
    }
    let chunk = &item["frame"]["chunk"];
    Ok((chunk["type"] == "text-delta").then(|| Update::Delta(json::text(&chunk["text"]).to_owned())))
}
