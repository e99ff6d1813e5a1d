//! Workspaces and conversations.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use crate::{Client, Error, Result, json};

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NewSession {
    pub session_id: String,
    pub workspace_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent_preset: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Session {
    pub session_id: String,
    /// A turn is under way, if only waiting for the person.
    pub running: bool,
    pub agent_available: bool,
    /// Nothing has been said yet.
    pub blank: bool,
    pub title: Option<String>,
    pub cwd: Option<String>,
    /// Milliseconds since 1970.
    pub updated_at: Option<u64>,
    /// How many prompts wait for a turn.
    pub queued: usize,
}

impl Session {
    fn from_row(row: &Value) -> Self {
        let values = &row["projections"]["values"];
        Self {
            session_id: json::text(&row["sessionId"]).to_owned(),
            running: row["running"] == true,
            agent_available: row["agentAvailable"] == true,
            blank: row["blank"] == true,
            title: values["title"].as_str().map(str::to_owned),
            cwd: row["cwd"].as_str().map(str::to_owned),
            updated_at: row["updatedAt"].as_u64(),
            queued: json::items(&values["inbox"]["next-turn"]).len(),
        }
    }
}

impl Client {
    /// The id of a folder's workspace, which is registered if it is new to DSH.
    pub async fn workspace_id(&self, folder: &Path) -> Result<String> {
        const METHOD: &str = "workspace/create";
        let absolute = std::path::absolute(folder).ok().filter(|path| path.is_dir());
        let path = absolute.as_deref().and_then(Path::to_str).ok_or_else(|| {
            Error::Invalid(format!("{folder:?} is not a folder. Give --cwd the folder that DSH should work in."))
        })?;
        let created = self.request(METHOD, json!({ "path": path })).await?;
        json::shape(created["workspace"]["workspaceId"].clone(), METHOD)
    }

    /// Starts a conversation in a folder's workspace, where DSH's sidebar shows it.
    ///
    /// ```no_run
    /// # async fn example(dsh: bridge_delegate::Client) -> bridge_delegate::Result<()> {
    /// let session = dsh.create_session(".".as_ref(), Some("minimal")).await?;
    /// assert!(dsh.status(&session.session_id).await?.blank);
    /// # Ok(()) }
    /// ```
    pub async fn create_session(&self, folder: &Path, preset: Option<&str>) -> Result<NewSession> {
        const METHOD: &str = "session/create";
        let workspace_id = self.workspace_id(folder).await?;
        let mut request = json!({ "workspaceId": workspace_id });
        if let Some(preset) = preset {
            request["agentPreset"] = preset.into();
        }
        let created = self.request(METHOD, request).await.map_err(|error| match &error {
            Error::Refused { details, .. } if error.has_code("agent-preset/not-found") => {
                Error::Invalid(format!("DSH has no preset {}. It has {}.", json!(preset), details["available"]))
            }
            _ => error,
        })?;
        Ok(NewSession {
            session_id: json::shape(created["sessionId"].clone(), METHOD)?,
            workspace_id,
            agent_preset: created["agentPreset"].as_str().map(str::to_owned),
        })
    }

    /// Every conversation but those of subagents, the most recently used first.
    pub async fn sessions(&self) -> Result<Vec<Session>> {
        let list = self.call("session/list", json!({ "_request": {} })).await?;
        let rows = json::items(&list["items"]).iter().filter(|row| row["origin"] != "subagent");
        let mut sessions: Vec<Session> = rows.map(Session::from_row).collect();
        sessions.sort_by_key(|session| std::cmp::Reverse(session.updated_at));
        Ok(sessions)
    }

    pub async fn status(&self, session_id: &str) -> Result<Session> {
        let found = self.sessions().await?.into_iter().find(|session| session.session_id == session_id);
        found.ok_or_else(|| Error::NoSuchSession(session_id.to_owned()))
    }

    /// Stops the running turn, whoever started it, and says whether there was one. Queued prompts stay, paused.
    pub async fn cancel(&self, session_id: &str) -> Result<bool> {
        let running = self.status(session_id).await?.running;
        if running {
            self.request("session/cancel", json!({ "sessionId": session_id })).await?;
        }
        Ok(running)
    }
}
