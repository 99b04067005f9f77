//! One document of a tab, and the objects in it that Scout holds on to.
//!
//! `script` adds the calls of the page script to these types, and `input` the mouse and keyboard.

use std::path::PathBuf;

use crate::cdp::commands::Command;
use crate::cdp::commands::dom::{GetPartialAxTree, ResolveNode, SetFileInputFiles};
use crate::cdp::commands::runtime::{CallFunctionOn, Evaluate, Evaluated, ReleaseObject};
use crate::cdp::connection::{Connection, Sent};
use crate::cdp::ids::{NodeId, Session};
use crate::error::{BrowserError, Result};

/// A frame with the document that it had when this was made. Once that document has gone, calls
/// to it fail with [`BrowserError::Gone`].
#[derive(Debug, Clone)]
pub struct Frame {
    pub id: String,
    /// The ID of the frame around it. The main frame has none.
    pub parent: Option<String>,
    pub url: String,
    /// Names the document. No other document ever has the same name.
    pub document: String,
    /// As the browser sees it, which a page cannot forge.
    pub origin: String,
    pub(crate) context_id: i64,
    pub(crate) session: Session,
    pub(crate) connection: Connection,
}

/// An object in a frame, which stays alive until this is dropped.
#[derive(Debug)]
pub struct Handle {
    connection: Connection,
    session: Session,
    object_id: String,
}

impl Frame {
    /// Whether points in the two frames are measured by one process. Input goes to that process
    /// directly, since the browser's own routing between processes lags behind the page by a frame.
    pub fn shares_process_with(&self, other: &Self) -> bool {
        self.session == other.session
    }

    pub(crate) fn send<C: Command>(&self, command: &C) -> Sent<C::Reply> {
        self.connection.send(&self.session, command)
    }

    /// The command that evaluates an expression in this document, and awaits its value.
    pub(crate) fn evaluation<'a>(&'a self, expression: &'a str) -> Evaluate<'a> {
        Evaluate {
            expression,
            unique_context_id: Some(&self.document),
            await_promise: true,
        }
    }

    pub(crate) async fn resolve(&self, node: NodeId) -> Result<Handle> {
        let resolve = ResolveNode {
            backend_node_id: node,
            execution_context_id: self.context_id,
        };
        let resolved = self.send(&resolve).reply().await?;
        let object_id = resolved.object.object_id.ok_or(BrowserError::Gone)?;
        Ok(self.hold(object_id))
    }

    pub(crate) fn hold(&self, object_id: String) -> Handle {
        Handle {
            connection: self.connection.clone(),
            session: self.session.clone(),
            object_id,
        }
    }
}

impl Handle {
    /// Gives files to this file input, as a person's choice would.
    pub async fn set_files(&self, paths: &[PathBuf]) -> Result<()> {
        let command = SetFileInputFiles {
            files: path_texts(paths),
            object_id: &self.object_id,
        };
        self.send(&command).done().await
    }

    /// The name that the browser gives this element in its accessibility tree.
    pub(crate) async fn accessible_name(&self) -> Result<String> {
        let command = GetPartialAxTree {
            object_id: &self.object_id,
            fetch_relatives: false,
        };
        let tree = self.send(&command).reply().await?;
        let name = tree.nodes.into_iter().next().and_then(|node| node.name);
        Ok(name.and_then(|name| name.value).unwrap_or_default())
    }

    /// Calls a function with this object as its `this`.
    pub(crate) fn apply(&self, function: &str) -> Sent<Evaluated> {
        self.send(&CallFunctionOn {
            function_declaration: function,
            object_id: &self.object_id,
            await_promise: true,
        })
    }

    fn send<C: Command>(&self, command: &C) -> Sent<C::Reply> {
        self.connection.send(&self.session, command)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.send(&ReleaseObject {
            object_id: &self.object_id,
        });
    }
}

/// Paths as the protocol takes them.
pub fn path_texts(paths: &[PathBuf]) -> Vec<String> {
    let texts = paths.iter().map(|path| path.to_string_lossy().into_owned());
    texts.collect()
}
