//! The tabs, files and other things that a tool holds during one call.

use std::any::Any;

use miette::{Diagnostic, IntoDiagnostic};
use scout_model::error::Result;
use wasmtime::component::{Resource, ResourceTable};

const MOST_RESOURCES: usize = 256;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("the plugin holds {MOST_RESOURCES} resources")]
#[diagnostic(help("drop tabs and files that are no longer needed"))]
struct TooManyResources;

/// A resource of the WIT, and what the host keeps behind a handle to it.
pub trait Backed: 'static {
    type Value: Any + Send;
}

pub struct Resources(ResourceTable);

impl Resources {
    pub fn new() -> Self {
        let mut table = ResourceTable::new();
        table.set_max_capacity(MOST_RESOURCES);
        Self(table)
    }

    pub fn keep<R: Backed>(&mut self, value: R::Value) -> Result<Resource<R>> {
        let kept = self.0.push(value).map_err(|_| TooManyResources)?;
        Ok(Resource::new_own(kept.rep()))
    }

    pub fn get<R: Backed>(&mut self, handle: &Resource<R>) -> Result<&mut R::Value> {
        self.0
            .get_mut(&Resource::new_borrow(handle.rep()))
            .into_diagnostic()
    }

    /// For a function that cannot refuse. Wasmtime has checked the handle and its type, so this
    /// traps only through a mistake of Scout's.
    pub fn get_or_trap<R: Backed>(&self, handle: &Resource<R>) -> wasmtime::Result<&R::Value> {
        Ok(self.0.get(&Resource::new_borrow(handle.rep()))?)
    }

    pub fn all<T: Any>(&mut self) -> impl Iterator<Item = &T> {
        self.0.iter_mut().filter_map(|value| value.downcast_ref())
    }

    pub fn release<R: Backed>(&mut self, handle: Resource<R>) -> wasmtime::Result<()> {
        self.0.delete::<R::Value>(Resource::new_own(handle.rep()))?;
        Ok(())
    }
}
