//! What a tab's pages have stored, and starting afresh with other storage.

use url::Url;

use super::Driver;
use crate::step::error::Result;
use crate::step::settle::Settler;
use crate::step::storage::{self, DatabasesByOrigin, StorageByOrigin};
use crate::step::upload::Uploader;

impl Driver {
    /// What the current page's origin has stored.
    pub async fn read_storage(&self) -> Result<StorageByOrigin> {
        storage::read(&self.tab).await
    }

    /// The IndexedDB databases of the current page's origin.
    pub async fn read_databases(&self) -> Result<DatabasesByOrigin> {
        storage::read_databases(&self.tab).await
    }

    /// Stops the app, and replaces the local and session storage of its origins.
    pub async fn replace_storage(&mut self, storage: &StorageByOrigin) -> Result<()> {
        let visited = self.observer.start_over();
        storage::replace(&self.setup, &self.tab, visited, storage).await
    }

    /// Forgets all but cookies, and puts a sign-in's storage in its place. `next` will be loaded then.
    pub async fn start_over(
        &mut self,
        storage: &StorageByOrigin,
        databases: &DatabasesByOrigin,
        next: &Url,
    ) -> Result<()> {
        // Changing only the fragment loads nothing, and an open database cannot be cleared.
        let must_leave =
            next.fragment().is_some() || self.tab.context().browser().uses_deep_storage();
        if let Ok(frame) = self.tab.main_frame() {
            frame.park_mouse();
        }
        self.replace_storage(storage).await?;
        if must_leave {
            let origin = next.origin().ascii_serialization();
            storage::open_blank_page(&self.setup, &self.tab, &origin).await?;
            self.tab
                .clear_deep_storage(&self.setup.site.origins)
                .await?;
        }
        storage::write_databases(&self.setup, &self.tab, databases).await?;
        self.tab.take_popups();
        self.uploader = Uploader::default();
        self.settler = Settler::new();
        Ok(())
    }
}
