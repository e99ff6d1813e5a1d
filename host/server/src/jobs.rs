//! Runs one tool call: finds its page, waits its turn there, and links the tool to the core.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use bridge_core::{Fault, Lease, Settlement, ToolJob, origin};
use bridge_protocol::{BridgeError, CallResult, ErrorCode, MAX_UPLOAD_BYTES, Operation, ToolResponse, UploadFile};
use bridge_system::{WorkspaceError, workspace_file};
use bridge_tools::{NEW_PAGE, PageLink};

use crate::host::{Host, OnDrop};
use crate::scratch;

/// Clients give up at 60 s. A tool keeps its own, shorter deadline; this one also covers the wait for its turn.
const LONGEST_CALL: Duration = Duration::from_secs(59);

pub async fn run(host: Arc<Host>, job: ToolJob) {
    let caller = job.caller.clone();
    let late = || {
        BridgeError::new(
            ErrorCode::Timeout,
            "The call waited too long behind others on this page; steps of it may have run.",
        )
    };
    let result = tokio::time::timeout(LONGEST_CALL, perform(&host, job)).await.unwrap_or_else(|_| Err(late()));
    let response = result.unwrap_or_else(bridge_tools::refusal);
    host.with(|state| {
        state.jobs.remove(&caller);
        state.hub.respond(&caller, Ok(response.into()));
    });
}

async fn perform(host: &Arc<Host>, job: ToolJob) -> Result<ToolResponse, BridgeError> {
    let ToolJob { agent, folder, request, .. } = job;
    bridge_tools::check_arguments(&request.call, &host.with(|state| state.hub.forbidden_ports()))?;
    let named = bridge_tools::page_argument(&request.call);
    let opened = match named {
        Some(NEW_PAGE) => Some(scratch::open_page(host, &agent, request.launch.unwrap_or_default()).await?),
        _ => None,
    };
    // A new page that fails to load, or is cancelled, would only make the next call ambiguous.
    let blank_page_removal = OnDrop::new(host, |state| {
        opened.iter().for_each(|alias| _ = state.hub.close_scratch_pages(&agent, Some(alias)));
    });
    let (lease, (turn, memory)) = host.with(|state| {
        let lease = state.hub.lease(&agent, opened.as_deref().or(named))?;
        let workspace = state.workspace(&agent, &lease);
        Ok::<_, BridgeError>((lease, workspace))
    })?;
    let _lease_end = OnDrop::new(host, |state| state.hub.end_lease(&lease.grant));
    let _turn = turn.lock().await;
    let link = Link { host, lease: &lease, folder: folder.as_deref() };
    let response = bridge_tools::run(request.call, &lease, &link, &mut *memory.lock().await, request.with_data).await;
    if response.error.as_ref().is_none_or(|error| error.code == ErrorCode::DialogOpen) {
        blank_page_removal.call_off();
    }
    Ok(response)
}

struct Link<'a> {
    host: &'a Arc<Host>,
    lease: &'a Lease,
    folder: Option<&'a str>,
}

impl PageLink for Link<'_> {
    async fn run(&self, operation: Operation, next: Vec<Operation>, timeout_ms: u32) -> Result<CallResult, Fault> {
        // A recording must replay on any provider, and how far one runs ahead is its own choice.
        let next = if self.host.recorder.is_some() { Vec::new() } else { next };
        match self.host.exchange(|state| state.hub.call(&self.lease.grant, operation, next, timeout_ms)).await? {
            Settlement::Called(result) => Ok(*result),
            other => unreachable!("a call settled as {other:?}"),
        }
    }

    fn read_files(&self, paths: &[String]) -> Result<Vec<UploadFile>, BridgeError> {
        let refused = |code, message: String| BridgeError::new(code, message).with_hint("");
        let folder = self.folder.ok_or_else(|| {
            refused(ErrorCode::PermissionDenied, "This agent has no working folder to take files from.".into())
        })?;
        let mut total = 0;
        let read = |given: &String| {
            let path = workspace_file(Path::new(folder), given).map_err(|error| match error {
                WorkspaceError::Missing(_) => refused(ErrorCode::InvalidValue, error.to_string()),
                _ => refused(ErrorCode::PermissionDenied, error.to_string()),
            })?;
            let unreadable = |error| {
                refused(ErrorCode::InvalidValue, format!("{given:?} can't be read: {error}. Check its permissions."))
            };
            total += path.metadata().map_err(unreadable)?.len();
            if total > MAX_UPLOAD_BYTES.into() {
                return Err(refused(
                    ErrorCode::LimitExceeded,
                    format!("An upload may hold {} MiB. Use smaller files.", MAX_UPLOAD_BYTES >> 20),
                ));
            }
            Ok(UploadFile {
                name: Path::new(given).file_name().unwrap_or_default().to_string_lossy().into_owned(),
                media_type: mime_guess::from_path(given).first_or_octet_stream().to_string(),
                data: BASE64_STANDARD.encode(std::fs::read(path).map_err(unreadable)?),
            })
        };
        paths.iter().map(read).collect()
    }

    async fn upload_origins(&self, page_url: &str, paths: &[String]) -> Result<Vec<String>, BridgeError> {
        let mut origins: Vec<String> =
            self.host.settings.upload_origins.iter().map(|origin| origin.0.clone()).collect();
        let remote = origin::web_url(page_url)
            .filter(|url| !origin::is_loopback(url))
            .map(|url| url.origin().ascii_serialization());
        if let Some(remote) = remote.filter(|remote| !origins.contains(remote)) {
            let asked =
                self.host.exchange(|state| state.hub.ask_to_upload(&self.lease.grant, remote.clone(), paths.to_vec()));
            asked.await.map_err(|fault| fault.error)?;
            origins.push(remote);
        }
        Ok(origins)
    }

    fn popup_alias(&self, page: &str) -> Option<String> {
        self.host.with(|state| state.hub.sibling_alias(self.lease, page))
    }
}
