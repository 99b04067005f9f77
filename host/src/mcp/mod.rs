//! Serves the tools over MCP on stdio. No other module knows rmcp.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use base64::Engine;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ListToolsResult,
    PaginatedRequestParams, ServerConfig, SubscriptionFilter,
};
use rmcp::service::{NotificationContext, RequestContext, SubscriptionContext};
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::sandbox::plugin::ToolInfo;
use crate::tools::{OnProgress, Reply, Toolbox};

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
    let transport = AsyncRwTransport::new_server(tokio::io::stdin(), tokio::io::stdout())
        .with_max_line_length(LONGEST_MESSAGE);
    let serving = async {
        // A client that leaves before its first message is no error.
        if let Ok(running) = server
            .clone()
            .serve(transport)
            .await
            .inspect_err(|error| tracing::debug!("{error}"))
        {
            running.waiting().await?;
        }
        anyhow::Ok(())
    };
    let watching = async {
        loop {
            tokio::time::sleep(WATCH_EVERY).await;
            toolbox.close_if_idle().await;
            _ = server.list().await;
        }
    };
    let served = tokio::select! { served = serving => served, () = stop.cancelled() => Ok(()), never = watching => never };
    stop.cancel();
    toolbox.close().await;
    served
}

/// A tool as `tools/list` gives it.
pub fn describe(tool: &ToolInfo) -> Value {
    let ToolInfo {
        name,
        description,
        schema,
        read_only,
        destructive,
        idempotent,
        open_world,
    } = tool;
    let hints = json!({ "readOnlyHint": read_only, "destructiveHint": destructive, "idempotentHint": idempotent, "openWorldHint": open_world });
    json!({ "name": name, "description": description, "inputSchema": schema, "annotations": hints })
}

impl Server {
    async fn list(&self) -> Result<Vec<ToolInfo>> {
        let tools = self.toolbox.list().await?;
        self.tools.send_if_modified(|known| {
            known
                .replace(tools.clone())
                .is_some_and(|before| before != tools)
        });
        Ok(tools)
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let mut info = ServerConfig::default();
        (info.server_info.name, info.server_info.version) =
            ("scout".into(), env!("CARGO_PKG_VERSION").into());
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
            .map_err(|error| ErrorData::internal_error(error.to_string(), None))?;
        Ok(ListToolsResult::with_all_items(typed(
            tools.iter().map(describe).collect(),
        )?))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (token, peer, runtime) = (
            context.meta.get_progress_token(),
            context.peer.clone(),
            tokio::runtime::Handle::current(),
        );
        let on_progress: OnProgress = Box::new(move |done, total| {
            let Some(token) = &token else { return };
            let (peer, progress) = (
                peer.clone(),
                typed(json!({ "progressToken": token, "progress": done, "total": total })),
            );
            progress
                .into_iter()
                .next()
                .map(|progress| runtime.spawn(async move { peer.notify_progress(progress).await }));
        });
        let cancel = self.stop.child_token();
        let _cancel_if_dropped = cancel.clone().drop_guard();
        let call = self.toolbox.call(
            &request.name,
            request.arguments.unwrap_or_default().into(),
            cancel,
            on_progress,
        );
        let text = |text: String| typed(json!([{ "type": "text", "text": text }]));
        let result = match context
            .ct
            .run_until_cancelled(call)
            .await
            .unwrap_or_else(|| Err(anyhow::anyhow!("the call was cancelled")))
        {
            Ok(Reply::Json(value)) => CallToolResult::structured(value),
            Ok(Reply::Text(reply)) => CallToolResult::success(text(reply)?),
            Ok(Reply::Png(bytes)) => {
                let data = base64::engine::general_purpose::STANDARD.encode(bytes);
                CallToolResult::success(typed(
                    json!([{ "type": "image", "mimeType": "image/png", "data": data }]),
                )?)
            }
            Err(refusal) => CallToolResult::error(text(refusal.to_string())?),
        };
        Ok(result.into())
    }

    // A client of the older revisions hears of changes once it has initialised, and one of the newest by subscribing.
    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        let mut tools = self.tools.subscribe();
        tokio::spawn(async move {
            while tools.changed().await.is_ok()
                && context.peer.notify_tool_list_changed().await.is_ok()
            {}
        });
    }

    fn accepted_subscription_filter(&self, _: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        typed(json!({ "toolsListChanged": true })).ok()
    }

    async fn listen(&self, context: SubscriptionContext) -> Result<(), ErrorData> {
        let mut tools = self.tools.subscribe();
        let notify = async {
            while tools.changed().await.is_ok()
                && context.sink().notify_tool_list_changed().await.is_ok()
            {}
        };
        tokio::select! { () = notify => {}, () = context.cancelled() => {} }
        Ok(())
    }
}

fn typed<T: DeserializeOwned>(value: Value) -> Result<T, ErrorData> {
    serde_json::from_value(value)
        .map_err(|error| ErrorData::internal_error(error.to_string(), None))
}
