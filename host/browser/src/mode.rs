//! A temporary change in how a tab or a context behaves.

/// Keeps a mode on. The mode ends when this is dropped, as it is when the future that holds it is
/// cancelled, so no mode outlasts the call that wanted it.
#[must_use = "the mode ends as soon as this is dropped"]
pub struct Mode {
    end: Option<Box<dyn FnOnce() + Send + Sync>>,
}

impl Mode {
    pub(crate) fn ending_with(end: impl FnOnce() + Send + Sync + 'static) -> Self {
        Self {
            end: Some(Box::new(end)),
        }
    }
}

impl Drop for Mode {
    fn drop(&mut self) {
        if let Some(end) = self.end.take() {
            end();
        }
    }
}
