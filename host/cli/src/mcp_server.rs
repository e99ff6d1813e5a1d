//! Serves a fixed list of tools over MCP on standard input and output. No rmcp type gets past this file.

use std::sync::Arc;
use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Map, Value};
use tokio_util::io::InspectReader;
use tokio_util::sync::CancellationToken;

/// Long enough to answer a call that was piped in, and shorter than clients wait before they kill a server.
const AFTER_INPUT_ENDS: Duration = Duration::from_millis(1500);

pub trait Toolbox: Send + Sync + 'static {
    fn instructions(&self) -> &str;
    fn tools(&self) -> Vec<ToolListing>;
    /// Runs a listed tool. The future is dropped when the client cancels the call or closes standard input.
    fn call(&self, call: Invocation) -> impl Future<Output = Reply> + Send;
    /// Hears the client's name, once it has given one.
    fn greet(&self, _client: &str) {}
}

pub struct ToolListing {
    pub name: String,
    pub description: String,
    pub input_schema: Value,
    pub read_only: bool,
}

pub struct Invocation {
    pub tool: String,
    pub arguments: Map<String, Value>,
    /// Names the prompt, for the clients that send such an id.
    pub turn: Option<String>,
}

/// Text and images only: several clients drop the text of a result that also has structured content.
pub struct Reply {
    pub text: String,
    pub image: Option<Image>,
    pub failed: bool,
}

pub struct Image {
    pub base64: String,
    pub media_type: String,
}

impl From<Result<String, String>> for Reply {
    fn from(result: Result<String, String>) -> Self {
        let failed = result.is_err();
        Self { text: result.unwrap_or_else(|problem| problem), image: None, failed }
    }
}

/// Returns when the client closes standard input.
pub async fn serve(name: &'static str, toolbox: impl Toolbox) -> anyhow::Result<()> {
    let tools = toolbox.tools().into_iter().map(describe).collect();
    let (input, output) = rmcp::transport::io::stdio_pipes();
    // rmcp would let running calls go on for seconds, acting on a page for a client that has left.
    let client_left = CancellationToken::new();
    let at_end = client_left.clone();
    let input = InspectReader::new(input, move |bytes| {
        if bytes.is_empty() {
            at_end.cancel();
        }
    });
    match (Server { name, tools, toolbox, client_left }).serve((input, output)).await {
        Ok(running) => drop(running.waiting().await?),
        Err(ServerInitializeError::ConnectionClosed(_)) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(())
}

fn describe(listing: ToolListing) -> Tool {
    let schema = listing.input_schema.as_object().cloned().unwrap_or_default();
    Tool::new(listing.name, listing.description, Arc::new(schema))
        .annotate(ToolAnnotations::new().read_only(listing.read_only))
}

struct Server<T> {
    name: &'static str,
    tools: Vec<Tool>,
    toolbox: T,
    client_left: CancellationToken,
}

impl<T: Toolbox> Server<T> {
    fn greet(&self, context: &RequestContext<RoleServer>) {
        if let Some(client) = context.client_info() {
            self.toolbox.greet(&client.name);
        }
    }
}

impl<T: Toolbox> ServerHandler for Server<T> {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(self.name, env!("CARGO_PKG_VERSION")))
            .with_instructions(self.toolbox.instructions())
    }

    async fn on_initialized(&self, context: rmcp::service::NotificationContext<RoleServer>) {
        if let Some(info) = context.peer.peer_info() {
            self.toolbox.greet(&info.client_info.name);
        }
    }

    async fn list_tools(
        &self,
        _request: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        self.greet(&context);
        Ok(ListToolsResult::with_all_items(self.tools.clone()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        self.greet(&context);
        if !self.tools.iter().any(|tool| tool.name == request.name) {
            let known: Vec<&str> = self.tools.iter().map(|tool| &*tool.name).collect();
            let message = format!("There is no tool {:?}. The tools are {}.", request.name, known.join(", "));
            return Err(ErrorData::invalid_params(message, None));
        }
        let call = Invocation {
            tool: request.name.into_owned(),
            arguments: request.arguments.unwrap_or_default(),
            turn: turn_id(&context),
        };
        let abandoned = async {
            self.client_left.cancelled().await;
            tokio::time::sleep(AFTER_INPUT_ENDS).await;
        };
        let reply = tokio::select! {
            biased;
            reply = self.toolbox.call(call) => reply,
            () = abandoned => Err("cancelled: The client closed standard input.".to_owned()).into(),
            () = context.ct.cancelled() => Err("cancelled: The client cancelled the call.".to_owned()).into(),
        };
        let mut content = vec![ContentBlock::text(reply.text)];
        content.extend(reply.image.map(|image| ContentBlock::image(image.base64, image.media_type)));
        Ok(if reply.failed { CallToolResult::error(content) } else { CallToolResult::success(content) }.into())
    }
}

/// Codex and VS Code each name the prompt in a call's `_meta`.
fn turn_id(context: &RequestContext<RoleServer>) -> Option<String> {
    let codex = context.meta.get("x-codex-turn-metadata").and_then(|metadata| metadata.get("turn_id"));
    Some(codex.or(context.meta.get("vscode.requestId"))?.as_str()?.to_owned())
}
