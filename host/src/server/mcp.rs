//! Serves the tools over MCP on standard input and output. No other module knows rmcp.

use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use miette::IntoDiagnostic;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ListToolsResult,
    PaginatedRequestParams, ServerConfig, SubscriptionFilter,
};
use rmcp::service::{NotificationContext, RequestContext, SubscriptionContext};
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use scout_model::error::{Explanation, Result};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::checks::OnProgress;
use super::loaded::UnknownTool;
use super::reply::Reply;
use super::toolbox::Toolbox;
use crate::plugins::ToolInfo;

pub const INSTRUCTIONS: &str = include_str!("instructions.md");
const LONGEST_MESSAGE: usize = 8 << 20;
/// How often the project is looked at for plugins that were added or rebuilt.
const WATCH_EVERY: Duration = Duration::from_secs(1);

struct Server {
    toolbox: Arc<Toolbox>,
    /// The tools as they were last seen.
    tools: watch::Sender<Option<Vec<ToolInfo>>>,
    stop: CancellationToken,
}

/// Serves until standard input closes or `stop` is cancelled.
pub async fn serve(toolbox: Arc<Toolbox>, stop: CancellationToken) -> Result<()> {
    let server = Arc::new(Server {
        toolbox: toolbox.clone(),
        tools: watch::Sender::new(None),
        stop: stop.clone(),
    });
    let served = tokio::select! {
        served = answer_client(server.clone()) => served,
        () = stop.cancelled() => Ok(()),
        never = server.watch_project() => never,
    };
    stop.cancel();
    toolbox.close().await;
    served
}

async fn answer_client(server: Arc<Server>) -> Result<()> {
    let transport = AsyncRwTransport::new_server(tokio::io::stdin(), tokio::io::stdout())
        .with_max_line_length(LONGEST_MESSAGE);
    match server.serve(transport).await {
        Ok(running) => _ = running.waiting().await.into_diagnostic()?,
        // A client that leaves before its first message is no error.
        Err(error) => tracing::debug!("{error}"),
    }
    Ok(())
}

impl Server {
    async fn watch_project(&self) -> ! {
        loop {
            tokio::time::sleep(WATCH_EVERY).await;
            self.toolbox.close_if_idle().await;
            // A broken config is reported by the next call.
            _ = self.list().await;
        }
    }

    /// Subscribers hear of it if the tools differ from the last time.
    async fn list(&self) -> Result<Vec<ToolInfo>> {
        let tools = self.toolbox.list().await?;
        self.tools.send_if_modified(|known| {
            let before = known.replace(tools.clone());
            before.is_some_and(|before| before != tools)
        });
        Ok(tools)
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let mut info = ServerConfig::default();
        info.server_info.name = "scout".into();
        info.server_info.version = env!("CARGO_PKG_VERSION").into();
        info.capabilities = typed(json!({ "tools": { "listChanged": true } })).unwrap_or_default();
        info.instructions = Some(INSTRUCTIONS.into());
        info
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tools = self
            .list()
            .await
            .map_err(|error| ErrorData::internal_error(Explanation::from(error).to_text(), None))?;
        Ok(ListToolsResult::with_all_items(typed(
            tools.iter().map(describe).collect(),
        )?))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let cancel = self.stop.child_token();
        let _cancel_if_dropped = cancel.clone().drop_guard();
        let input = request.arguments.unwrap_or_default().into();
        let call = self
            .toolbox
            .call(&request.name, input, cancel, progress_sender(&context));
        let result = match context.ct.run_until_cancelled(call).await {
            Some(Ok(reply)) => result_of(reply)?,
            // The specification counts this among the protocol's errors, and not the tool's.
            Some(Err(error)) if error.is::<UnknownTool>() => {
                return Err(ErrorData::invalid_params(
                    Explanation::from(error).to_text(),
                    None,
                ));
            }
            Some(Err(refusal)) => {
                CallToolResult::error(text(&Explanation::from(refusal).to_text())?)
            }
            None => CallToolResult::error(text("the call was cancelled")?),
        };
        Ok(result.into())
    }

    /// A client of the older revisions hears of changes once it has initialised.
    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        let mut tools = self.tools.subscribe();
        tokio::spawn(async move {
            while tools.changed().await.is_ok() {
                if context.peer.notify_tool_list_changed().await.is_err() {
                    break;
                }
            }
        });
    }

    /// A client of the newest revision hears of changes by subscribing.
    fn accepted_subscription_filter(&self, _: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        typed(json!({ "toolsListChanged": true })).ok()
    }

    async fn listen(&self, context: SubscriptionContext) -> Result<(), ErrorData> {
        let mut tools = self.tools.subscribe();
        let notify = async {
            while tools.changed().await.is_ok() {
                if context.sink().notify_tool_list_changed().await.is_err() {
                    break;
                }
            }
        };
        tokio::select! {
            () = notify => {}
            () = context.cancelled() => {}
        }
        Ok(())
    }
}

/// A tool as `tools/list` gives it.
fn describe(tool: &ToolInfo) -> Value {
    json!({
        "name": tool.name,
        "description": tool.description,
        "inputSchema": tool.schema,
        "annotations": {
            "readOnlyHint": tool.read_only,
            "destructiveHint": tool.destructive,
            "idempotentHint": tool.idempotent,
            "openWorldHint": tool.open_world,
        },
    })
}

/// Tells the client how far its call has come, if it asked for that.
fn progress_sender(context: &RequestContext<RoleServer>) -> OnProgress {
    let Some(token) = context.meta.get_progress_token() else {
        return Box::new(|_, _| {});
    };
    let peer = context.peer.clone();
    let runtime = tokio::runtime::Handle::current();
    Box::new(move |done, total| {
        let progress = json!({ "progressToken": token, "progress": done, "total": total });
        if let Ok(progress) = typed(progress) {
            let peer = peer.clone();
            runtime.spawn(async move { peer.notify_progress(progress).await });
        }
    })
}

fn result_of(reply: Reply) -> Result<CallToolResult, ErrorData> {
    Ok(match reply {
        Reply::Json(value) => CallToolResult::structured(value),
        Reply::Text(reply) => CallToolResult::success(text(&reply)?),
        Reply::Png { bytes, note } => {
            let data = BASE64.encode(bytes);
            let image = json!({ "type": "image", "mimeType": "image/png", "data": data });
            let mut content = vec![typed(image)?];
            if let Some(note) = note {
                content.extend(text(&note)?);
            }
            CallToolResult::success(content)
        }
    })
}

fn text<T: DeserializeOwned>(text: &str) -> Result<Vec<T>, ErrorData> {
    typed(json!([{ "type": "text", "text": text }]))
}

/// One of rmcp's types, from the JSON that the MCP specification gives for it.
fn typed<T: DeserializeOwned>(value: Value) -> Result<T, ErrorData> {
    serde_json::from_value(value)
        .map_err(|error| ErrorData::internal_error(error.to_string(), None))
}
