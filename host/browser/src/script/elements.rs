//! Jobs that take more than a plain call of the page script.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::types::AdoptedInput;
use crate::cdp::commands::dom::GetFrameOwner;
use crate::cdp::ids::NodeId;
use crate::error::Result;
use crate::frame::Frame;

impl Frame {
    /// The name that the browser gives an element in its accessibility tree.
    pub async fn accessible_name(&self, element: u32) -> Result<String> {
        self.element_of(element).await?.accessible_name().await
    }

    /// The number in this document of the `iframe` element that shows `child`.
    pub async fn frame_element(&self, child: &Self) -> Result<u32> {
        let command = GetFrameOwner {
            frame_id: &child.id,
        };
        let owner = self.send(&command).reply().await?;
        self.resolve(owner.backend_node_id).await?.number().await
    }

    /// Numbers and describes the input that opened a file chooser.
    pub async fn adopt_node(&self, node: NodeId) -> Result<AdoptedInput> {
        // The handle keeps an input that is in no document alive between the two calls.
        let handle = self.resolve(node).await?;
        self.adopt_input(handle.number().await?).await
    }

    /// Appends bytes to the file at `index`, for a browser that cannot see this machine's disk.
    pub fn receive_chunk(
        &self,
        index: usize,
        bytes: &[u8],
    ) -> impl Future<Output = Result<()>> + Send + use<> {
        self.receive_base64(index, &BASE64.encode(bytes))
    }
}
