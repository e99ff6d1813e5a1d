//! Performs one operation, for the command line and for MCP alike.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bridge_delegate::{
    Client, ConnectOptions, Error, Image, Mode, NewSession, ProgressListener, Prompt, Via, WaitOptions, read_text,
};

use super::arguments::{Conversation, Limit, Operation, Sending, Waiting};
use super::loan::Loan;
use super::report::{Failure, Report};

pub struct Context {
    pub cwd: Option<PathBuf>,
    pub origin: Option<String>,
    pub listener: Option<ProgressListener>,
}

impl Context {
    async fn connect(&self) -> Result<Client, Error> {
        Client::connect(ConnectOptions { origin: self.origin.clone(), ..ConnectOptions::from_environment() }).await
    }

    fn folder(&self) -> &Path {
        self.cwd.as_deref().unwrap_or(Path::new("."))
    }
}

pub async fn perform(operation: Operation, context: Context) -> Result<Report, Failure> {
    // Awaited only once the input has been checked.
    let dsh = context.connect();
    Ok(match operation {
        Operation::Doctor => {
            let dsh = dsh.await?;
            Report::doctor(&dsh, &dsh.workspace_id(context.folder()).await?)
        }
        Operation::New { preset, sending } => match sending.read_prompt()? {
            Some(prompt) => send(&dsh.await?, Target::New { preset }, prompt, &sending, &context).await?,
            None => Report::created(&dsh.await?.create_session(context.folder(), preset.as_deref()).await?),
        },
        Operation::Send { conversation: Conversation { session }, sending } => {
            let prompt = sending.read_prompt()?.ok_or_else(no_prompt)?;
            send(&dsh.await?, Target::Existing(session), prompt, &sending, &context).await?
        }
        Operation::Wait { conversation: Conversation { session }, request, waiting } => {
            let reply = dsh.await?.wait(&session, request.as_deref(), &waiting.options(&context)).await?;
            Report::reply(&session, None, &reply)
        }
        Operation::Status(Conversation { session }) => match dsh.await?.status(&session).await {
            Err(Error::NoSuchSession(_)) => Report::not_found(&session),
            found => Report::status(&found?),
        },
        Operation::Messages { conversation: Conversation { session }, limit: Limit { limit } } => {
            Report::messages(&session, &dsh.await?.messages(&session, limit).await?)
        }
        Operation::Cancel { conversation: Conversation { session }, request } => match request {
            Some(request) => Report::cancel(&session, dsh.await?.cancel_prompt(&session, &request).await?),
            None => Report::cancel(&session, dsh.await?.cancel(&session).await?),
        },
        Operation::List(Limit { limit }) => {
            let mut sessions = dsh.await?.sessions().await?;
            if let Some(folder) = &context.cwd {
                let wanted = folder.canonicalize().map_err(|error| Error::Invalid(format!("{folder:?}: {error}")))?;
                let is_wanted = |cwd: &String| Path::new(cwd).canonicalize().is_ok_and(|cwd| cwd == wanted);
                sessions.retain(|session| session.cwd.as_ref().is_some_and(is_wanted));
            }
            Report::list(&sessions, limit)
        }
    })
}

fn no_prompt() -> Error {
    Error::Invalid("There is nothing to send. Give --prompt, --prompt-file or --image.".to_owned())
}

enum Target {
    New { preset: Option<String> },
    Existing(String),
}

/// The page is lent first, so that a refusal leaves no empty conversation behind.
async fn send(
    dsh: &Client,
    target: Target,
    prompt: Prompt,
    sending: &Sending,
    context: &Context,
) -> Result<Report, Failure> {
    let loan = match &sending.page {
        Some(page) => Some(Loan::make(page, sending.agent.as_deref()).await?),
        None => None,
    };
    let errand = Errand { dsh, prompt, ticket: loan.as_ref().map(|loan| loan.ticket.as_str()), sending, context };
    let outcome = match target {
        Target::New { preset } => errand.in_new_conversation(preset.as_deref()).await,
        Target::Existing(session) => errand.run(&session, None).await.map_err(Failure::from),
    };
    if let Some(loan) = loan.filter(|_| !outcome.as_ref().is_ok_and(|report| report.pending)) {
        loan.end().await;
    }
    outcome
}

struct Errand<'a> {
    dsh: &'a Client,
    prompt: Prompt,
    ticket: Option<&'a str>,
    sending: &'a Sending,
    context: &'a Context,
}

impl Errand<'_> {
    async fn in_new_conversation(self, preset: Option<&str>) -> Result<Report, Failure> {
        let new = self.dsh.create_session(self.context.folder(), preset).await?;
        self.run(&new.session_id, Some(&new)).await.map_err(|error| {
            let message = format!("{error} The new conversation is {}.", new.session_id);
            Failure { message, ..error.into() }
        })
    }

    async fn run(self, session_id: &str, new: Option<&NewSession>) -> Result<Report, Error> {
        let Self { dsh, mut prompt, ticket, sending, context } = self;
        if let Some(ticket) = ticket {
            prompt.append(&dsh.page_marker(session_id, ticket).await?);
        }
        let mode = if sending.steer { Mode::Steer } else { Mode::Queue };
        if sending.no_wait {
            let request_id = dsh.submit(session_id, &prompt, mode).await?;
            return Ok(Report::sent(session_id, new, &request_id, mode, prompt.image_count()));
        }
        // Taking the prompt out of the queue, even to put it back, would end the loan.
        let options = WaitOptions { wake_queue: ticket.is_none(), ..sending.waiting.options(context) };
        Ok(Report::reply(session_id, new, &dsh.send(session_id, &prompt, mode, &options).await?))
    }
}

impl Sending {
    fn read_prompt(&self) -> Result<Option<Prompt>, Error> {
        let text = self.prompt_file.as_deref().map(read_text).transpose()?.or_else(|| self.prompt.clone());
        if text.is_none() && self.image.is_empty() {
            return if self.page.is_some() { Err(no_prompt()) } else { Ok(None) };
        }
        let images = self.image.iter().map(|path| Image::read(path)).collect::<Result<_, _>>()?;
        Prompt::new(&text.unwrap_or_default(), images).map(Some)
    }
}

impl Waiting {
    fn options(&self, context: &Context) -> WaitOptions {
        WaitOptions {
            timeout: Duration::from_millis(self.timeout_ms),
            max_continues: if self.no_auto_continue { 0 } else { self.max_continues },
            via: if self.poll { Via::Poll } else { Via::Stream },
            wait_for_person: self.wait_for_person,
            live_text: self.progress,
            listener: context.listener.clone(),
            ..WaitOptions::default()
        }
    }
}
