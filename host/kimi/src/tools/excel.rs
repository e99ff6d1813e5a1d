//! `kimi_excel`: one tool for the formula's many functions, and the life of a local file's upload.

use std::path::Path;

use bridge_system::{WorkspaceError, workspace_file};
use reqwest::Method;
use reqwest::multipart::{Form, Part};
use serde::Deserialize;
use serde_json::{Map, Value};
use tokio::io::AsyncReadExt;

use super::Tool;
use crate::api::{Api, Backoff, Repeat};
use crate::budget::Budget;
use crate::error::quote;
use crate::{Code, Error, Kimi, Result};

const LARGEST_FILE_MB: u64 = 100;
/// Keeps an agent from sending away source code or keys as a "spreadsheet".
const ENDINGS: [&str; 5] = ["csv", "tsv", "xls", "xlsx", "xlsm"];

#[derive(Deserialize)]
struct Call {
    function: String,
    #[serde(default)]
    arguments: Map<String, Value>,
    file: Option<String>,
}

struct Sheet {
    name: String,
    bytes: Vec<u8>,
}

#[derive(Deserialize)]
struct Uploaded {
    id: String,
}

pub(super) async fn call(
    kimi: &Kimi,
    tool: &Tool,
    call: Map<String, Value>,
    folder: &Path,
    budget: &Budget,
) -> Result<String> {
    let Call { function, mut arguments, file } =
        serde_json::from_value(call.into()).map_err(|problem| tool.invalid(&problem.to_string()))?;
    let function = format!("{}.{function}", tool.function);
    let path = match (file, arguments.get("file_id").is_some_and(|id| !id.is_null())) {
        (Some(path), false) => path,
        (None, true) => return tool.run(kimi.api().await?, &function, arguments, budget).await,
        _ => return Err(tool.invalid("exactly one of file and arguments.file_id is needed")),
    };
    let sheet = budget.run(read(tool, folder, &path)).await??;
    let api = kimi.api().await?;
    let id = upload(api, &sheet, budget).await?;
    arguments.insert("file_id".into(), id.as_str().into());
    let outcome = tool.run(api, &function, arguments, budget).await;
    match (outcome, remove(api, &id, budget).await) {
        (outcome, None) => outcome,
        (Ok(text), Some(warning)) => Ok(format!("{text}\n\n{warning}")),
        (Err(error), Some(warning)) => Err(Error { hint: format!("{} {warning}", error.hint), ..error }),
    }
}

async fn read(tool: &Tool, folder: &Path, path: &str) -> Result<Sheet> {
    let file = workspace_file(folder, path).map_err(|problem| {
        let code =
            if matches!(problem, WorkspaceError::Missing(_)) { Code::InvalidValue } else { Code::PermissionDenied };
        Error::new(code, problem.to_string(), "Nothing was uploaded.")
    })?;
    if !file.extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known))) {
        return Err(tool.invalid(&format!("file must end in .{}", ENDINGS.join(", ."))));
    }
    let unreadable = |problem: std::io::Error| tool.invalid(&format!("{} cannot be read: {problem}", quote(path)));
    let mut source = tokio::fs::File::open(&file).await.map_err(unreadable)?;
    let size = source.metadata().await.map_err(unreadable)?.len();
    if !(1..=LARGEST_FILE_MB << 20).contains(&size) {
        return Err(tool.invalid(&format!("file must have from 1 byte to {LARGEST_FILE_MB} MB, and has {size} bytes")));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    source.read_to_end(&mut bytes).await.map_err(unreadable)?;
    Ok(Sheet { name: file.file_name().unwrap_or_default().to_string_lossy().into_owned(), bytes })
}

async fn upload(api: &Api, sheet: &Sheet, budget: &Budget) -> Result<String> {
    let request = || {
        let file = Part::bytes(sheet.bytes.clone()).file_name(sheet.name.clone());
        api.request(Method::POST, "files").multipart(Form::new().text("purpose", "file-extract").part("file", file))
    };
    let mut backoff = Backoff::new(Repeat::OnlyIfRefused);
    loop {
        // Nothing is sent for a call that has ended already.
        budget.run(async {}).await?;
        let mut attempt = std::pin::pin!(api.attempt::<Uploaded>(request()));
        let mut stopped = match budget.run(&mut attempt).await {
            Ok(Ok(Uploaded { id })) => return Ok(id),
            Ok(Err(failure)) => {
                backoff.pause(failure, budget).await?;
                continue;
            }
            Err(stopped) => stopped,
        };
        // The service may hold the file by now, and only its reply says what to remove.
        let warning = match budget.grace().run(attempt).await {
            Ok(Ok(Uploaded { id })) => remove(api, &id, budget).await,
            Ok(Err(_)) => None,
            Err(_) => {
                Some(format!("The upload of {} was broken off; look for it in Kimi's console.", quote(&sheet.name)))
            }
        };
        stopped.hint.extend(warning.map(|warning| format!(" {warning}")));
        return Err(stopped);
    }
}

/// A warning, if the upload is still there.
async fn remove(api: &Api, id: &str, budget: &Budget) -> Option<String> {
    let path = format!("files/{}", url::form_urlencoded::byte_serialize(id.as_bytes()).collect::<String>());
    let removal = api.send::<Value>(|| api.request(Method::DELETE, &path), Repeat::Freely, &budget.grace()).await;
    let problem = removal.err()?.message;
    Some(format!("Warning: the upload {} could not be removed, so delete it in Kimi's console. {problem}", quote(id)))
}
