//! Performs one operation, for the command line and for MCP alike.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bridge_delegate::{
    Client, ConnectOptions, Error, Image, Mode, NewSession, ProgressListener, Prompt, Via,
    WaitOptions, read_text,
};

use super::arguments::{Conversation, Limit, Operation, Sending, Waiting};
use super::report::{Failure, Report};

pub struct Context {
    pub cwd: Option<PathBuf>,
    pub origin: Option<String>,
    pub listener: Option<ProgressListener>,
}

pub async fn perform(operation: Operation, context: Context) -> Result<Report, Failure> {
    // Input is checked before DSH is contacted, so that a mistake leaves no empty conversation behind.
    let prompt = match &operation {
        Operation::New { sending, .. } => sending.read_prompt()?,
        Operation::Send { sending, .. } => Some(sending.read_prompt()?.ok_or_else(no_prompt)?),
        _ => None,
    };
    let dsh = Client::connect(ConnectOptions {
        origin: context.origin.clone(),
        ..ConnectOptions::from_environment()
    })
    .await?;
    let folder = context.cwd.as_deref().unwrap_or(Path::new("."));
    Ok(match operation {
        Operation::Doctor => Report::doctor(&dsh, &dsh.workspace_id(folder).await?),
        Operation::New { preset, sending } => {
            let new = dsh.create_session(folder, preset.as_deref()).await?;
            let Some(prompt) = prompt else {
                return Ok(Report::created(&new));
            };
            let sent = send(
                &dsh,
                &new.session_id,
                Some(&new),
                prompt,
                &sending,
                &context,
            )
            .await;
            sent.map_err(|failure| {
                let message = format!(
                    "{} The new conversation is {}.",
                    failure.message, new.session_id
                );
                Failure { message, ..failure }
            })?
        }
        Operation::Send {
            conversation: Conversation { session },
            sending,
        } => {
            send(
                &dsh,
                &session,
                None,
                prompt.ok_or_else(no_prompt)?,
                &sending,
                &context,
            )
            .await?
        }
        Operation::Wait {
            conversation: Conversation { session },
            request,
            waiting,
        } => Report::reply(
            &session,
            None,
            &dsh.wait(&session, request.as_deref(), &waiting.options(&context))
                .await?,
        ),
        Operation::Status(Conversation { session }) => match dsh.status(&session).await {
            Err(Error::NoSuchSession(_)) => Report::not_found(&session),
            found => Report::status(&found?),
        },
        Operation::Messages {
            conversation: Conversation { session },
            limit: Limit { limit },
        } => Report::messages(&session, &dsh.messages(&session, limit).await?),
        Operation::Cancel {
            conversation: Conversation { session },
            request,
        } => match request {
            Some(request) => Report::cancel(&session, dsh.cancel_prompt(&session, &request).await?),
            None => Report::cancel(&session, dsh.cancel(&session).await?),
        },
        Operation::List(Limit { limit }) => {
            let mut sessions = dsh.sessions().await?;
            if let Some(folder) = &context.cwd {
                let wanted = folder
                    .canonicalize()
                    .map_err(|error| Error::Invalid(format!("{folder:?}: {error}")))?;
                let is_wanted =
                    |cwd: &String| Path::new(cwd).canonicalize().is_ok_and(|cwd| cwd == wanted);
                sessions.retain(|session| session.cwd.as_ref().is_some_and(is_wanted));
            }
            Report::list(&sessions, limit)
        }
    })
}

fn no_prompt() -> Error {
    Error::Invalid("There is nothing to send. Give --prompt, --prompt-file or --image.".to_owned())
}

async fn send(
    dsh: &Client,
    session_id: &str,
    new: Option<&NewSession>,
    prompt: Prompt,
    sending: &Sending,
    context: &Context,
) -> Result<Report, Failure> {
    let mode = if sending.steer {
        Mode::Steer
    } else {
        Mode::Queue
    };
    if sending.no_wait {
        let request_id = dsh.submit(session_id, &prompt, mode).await?;
        return Ok(Report::sent(
            session_id,
            new,
            &request_id,
            mode,
            prompt.image_count(),
        ));
    }
    Ok(Report::reply(
        session_id,
        new,
        &dsh.send(session_id, &prompt, mode, &sending.waiting.options(context))
            .await?,
    ))
}

impl Sending {
    fn read_prompt(&self) -> Result<Option<Prompt>, Error> {
        let text = self
            .prompt_file
            .as_deref()
            .map(read_text)
            .transpose()?
            .or_else(|| self.prompt.clone());
        if text.is_none() && self.image.is_empty() {
            return Ok(None);
        }
        let images = self
            .image
            .iter()
            .map(|path| Image::read(path))
            .collect::<Result<_, _>>()?;
        Prompt::new(&text.unwrap_or_default(), images).map(Some)
    }
}

impl Waiting {
    fn options(&self, context: &Context) -> WaitOptions {
        WaitOptions {
            timeout: Duration::from_millis(self.timeout_ms),
            max_continues: if self.no_auto_continue {
                0
            } else {
                self.max_continues
            },
            via: if self.poll { Via::Poll } else { Via::Stream },
            wait_for_person: self.wait_for_person,
            live_text: self.progress,
            listener: context.listener.clone(),
            ..WaitOptions::default()
        }
    }
}
