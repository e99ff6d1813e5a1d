//! Answers a repeated request id without running the request again.

use std::collections::{BTreeMap, VecDeque};

use bridge_protocol::{BridgeError, ErrorCode, MAX_REQUESTS_IN_FLIGHT, REMEMBERED_RESULTS, ResponseBody, ToAgent};

use crate::failure;

/// Past this, the oldest answers give way to a note that they were answered.
const REMEMBERED_BYTES: usize = 2 << 20;

#[derive(Default)]
pub(crate) struct Replay {
    /// How many answers each running request is owed.
    running: BTreeMap<String, usize>,
    answered: VecDeque<(String, Option<ToAgent>)>,
}

pub(crate) enum Arrival {
    New,
    StillRunning,
    Answered(Box<ToAgent>),
}

impl Replay {
    pub fn arrive(&mut self, id: &str) -> Arrival {
        let refuse = |message: &str| {
            let error = BridgeError::new(ErrorCode::LimitExceeded, message);
            Arrival::Answered(Box::new(failure(Some(id.to_owned()), error).into()))
        };
        if let Some((_, answer)) = self.answered.iter().find(|(known, _)| known == id) {
            return match answer {
                Some(answer) => Arrival::Answered(Box::new(answer.clone())),
                None => refuse("This id was answered, and the answer is no longer kept. Nothing ran again."),
            };
        }
        if self.running.values().sum::<usize>() >= MAX_REQUESTS_IN_FLIGHT as usize {
            return refuse(&format!("{MAX_REQUESTS_IN_FLIGHT} requests are already running on this connection."));
        }
        let owed = self.running.entry(id.to_owned()).or_default();
        *owed += 1;
        if *owed == 1 { Arrival::New } else { Arrival::StillRunning }
    }

    pub fn is_running(&self, id: &str) -> bool {
        self.running.contains_key(id)
    }

    /// Returns how many times to send the answer.
    pub fn answer(&mut self, id: &str, answer: &ToAgent) -> usize {
        let Some(owed) = self.running.remove(id) else { return 0 };
        self.answered.push_front((id.to_owned(), Some(answer.clone())));
        self.answered.truncate(REMEMBERED_RESULTS as usize);
        let mut total = 0;
        for (index, (_, kept)) in self.answered.iter_mut().enumerate() {
            total += kept.as_ref().map_or(0, weight);
            if total > REMEMBERED_BYTES && index > 0 {
                *kept = None;
            }
        }
        owed
    }

    pub fn into_unanswered(self) -> impl Iterator<Item = String> {
        self.running.into_keys()
    }
}

fn weight(answer: &ToAgent) -> usize {
    match answer {
        ToAgent::Response(bridge_protocol::AgentResponse { body: ResponseBody::Tool(result), .. }) => {
            result.text.len() + result.picture.as_ref().map_or(0, |picture| picture.data.len())
        }
        _ => 0,
    }
}
