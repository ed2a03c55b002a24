//! The platform's side of storage. A window claims its tabs, and never writes or deletes another window's.

use std::cmp::Reverse;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Deserialize, Serialize};

use super::autosave_file::PREVIEW_BYTES;
use super::blobs::Blobs;
use super::names::{self, EarlierName, LAYOUT, OPTIONS};
use crate::sandbox::options::OptionChanges;
use crate::sandbox::platform::{
    Blob, ClosedTab, Listing, PlatformError, Reply, Save, StorageReply, StorageRequest, Worth,
};

/// Hand-made worlds have no such limit: only the player deletes one.
const MAX_REPLACEABLE: usize = 10;
/// A larger version 1 autosave is listed without a picture.
const VERSION_1_PREVIEW_BYTES: usize = 1 << 20;
const WHOLE: usize = usize::MAX;

/// The order of all windows' tabs. Losing it loses no work. The field names are a stored format.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Layout {
    version: u32,
    order: Vec<String>,
    /// The tab that each window was showing, the latest first.
    shown: Vec<String>,
}

/// Meets one window's storage requests.
pub struct Store<B> {
    blobs: B,
    /// The tabs that this window has claimed.
    own: Vec<String>,
    /// Options that could be neither read nor moved are never overwritten.
    guards_options: bool,
    replies: Vec<StorageReply>,
}

impl<B: Blobs> Store<B> {
    pub fn new(blobs: B) -> Self {
        Self { blobs, own: Vec::new(), guards_options: false, replies: Vec::new() }
    }

    /// Requests must come one at a time, in the order they were made.
    pub async fn handle(&mut self, request: StorageRequest) -> Vec<Reply> {
        let reply = match request {
            StorageRequest::Start => self.start().await,
            StorageRequest::Save(save) => StorageReply::Saved(self.save(save).await),
            StorageRequest::SetAside { name, cause } => self.set_aside(name, cause).await,
            StorageRequest::ListEarlier => self.list_earlier().await,
            StorageRequest::FetchEarlier(name) => StorageReply::Fetched(self.blob(name).await),
            StorageRequest::DeleteEarlier(name) => {
                if EarlierName::parse(name.clone()).is_some() {
                    self.remove(&name).await;
                }
                self.list_earlier().await
            }
            StorageRequest::KeepShape(bytes) => {
                let name =
                    names::shape(self.blobs.time(), BuildHasherDefault::<DefaultHasher>::default().hash_one(&bytes));
                StorageReply::ShapeKept(self.write(&name, &bytes).await)
            }
            StorageRequest::ListShapes => self.list_shapes().await,
            StorageRequest::DeleteShape(name) => {
                self.remove(&name).await;
                self.list_shapes().await
            }
        };
        self.replies.drain(..).chain([reply]).map(Reply::Storage).collect()
    }

    /// A reloaded page takes only the tabs it had, since other pages may be reloading too.
    async fn start(&mut self) -> StorageReply {
        let stored = self.names().await;
        if stored.iter().any(|name| name == OPTIONS) {
            let options = self.blob(OPTIONS.into()).await;
            self.replies.push(StorageReply::Options(options));
        }
        if !stored.iter().any(|name| name == LAYOUT || names::is_tab(name)) {
            let mut autosaves = Vec::new();
            for world in self.earlier().await.into_iter().filter(|world| world.is_version_1) {
                autosaves.push(self.blob(world.name).await);
            }
            self.blobs.remember_for_reload(&self.own);
            return StorageReply::FirstStart(autosaves);
        }
        let layout = self.layout().await;
        let before_reload = self.blobs.names_before_reload();
        let is_wanted = |name: &String| before_reload.as_ref().is_none_or(|own| own.contains(name));
        let mut wanted: Vec<String> =
            stored.into_iter().filter(|name| names::is_tab(name) && is_wanted(name)).collect();
        wanted.sort_by_key(|name| layout.order.iter().position(|known| known == name).unwrap_or(usize::MAX));
        let mut tabs = Vec::new();
        for name in wanted {
            if self.blobs.claim(&name).await {
                self.own.push(name.clone());
                tabs.push(self.blob(name).await);
            }
        }
        // Its own window may have closed a tab just now.
        tabs.retain(|tab| tab.bytes != Err(PlatformError::Missing));
        self.blobs.remember_for_reload(&self.own);
        let shown = layout.shown.into_iter().find(|name| self.own.contains(name));
        StorageReply::Tabs { tabs, shown }
    }

    async fn save(&mut self, save: Save) -> Result<(), PlatformError> {
        match save {
            Save::Tab { name, bytes, .. } => {
                if !self.own.contains(&name) {
                    // No other window can have a name that this one made up.
                    self.blobs.claim(&name).await;
                    self.own.push(name.clone());
                    self.blobs.remember_for_reload(&self.own);
                }
                self.write(&name, &bytes).await
            }
            Save::Earlier { bytes, digest, worth, closed_tab } => {
                self.save_earlier(&bytes, digest, worth, closed_tab).await
            }
            Save::Layout { names, shown } => self.save_layout(names, shown).await,
            Save::Options(changes) => self.save_options(&changes).await,
        }
    }

    async fn save_earlier(
        &mut self,
        bytes: &[u8],
        digest: u64,
        worth: Worth,
        closed_tab: Option<ClosedTab>,
    ) -> Result<(), PlatformError> {
        let (copies, others): (Vec<_>, Vec<_>) =
            self.earlier().await.into_iter().partition(|world| world.has_digest(digest));
        let worth = if copies.iter().any(|copy| copy.worth == Worth::HandMade) { Worth::HandMade } else { worth };
        // Later than all the rest, even if the clock has been set back.
        let latest = copies.iter().chain(&others).map(|world| world.time).max().unwrap_or(0);
        let name = names::earlier(worth, self.blobs.time().max(latest.saturating_add(1)), digest);
        match &closed_tab {
            Some(tab) if tab.is_up_to_date && self.blobs.write(&name, bytes).await.is_err() => {
                self.blobs.rename(&tab.name, &name).await?;
            }
            Some(tab) if tab.is_up_to_date => {}
            _ => self.write(&name, bytes).await?,
        }
        if let Some(tab) = closed_tab {
            self.delete_tab(&tab.name).await;
        }
        let kept = MAX_REPLACEABLE - usize::from(worth == Worth::Replaceable);
        let too_old = others.iter().filter(|world| world.worth == Worth::Replaceable).skip(kept);
        for world in copies.iter().chain(too_old) {
            self.remove(&world.name).await;
        }
        Ok(())
    }

    async fn save_layout(&mut self, names: Vec<String>, shown: Option<String>) -> Result<(), PlatformError> {
        for name in self.own.clone() {
            if !names.contains(&name) {
                self.delete_tab(&name).await;
            }
        }
        let stored = self.names().await;
        let is_of_another_window = |name: &String| stored.contains(name) && !names.contains(name);
        let mut layout = Layout { version: 1, ..self.layout().await };
        layout.order.retain(is_of_another_window);
        layout.shown.retain(is_of_another_window);
        layout.order.extend(names);
        layout.shown.splice(..0, shown);
        self.write(LAYOUT, &serde_json::to_vec(&layout).expect("the layout is plain data")).await
    }

    async fn save_options(&mut self, changes: &OptionChanges) -> Result<(), PlatformError> {
        if self.guards_options {
            return Ok(());
        }
        let old = match self.blobs.read(OPTIONS, WHOLE).await {
            Err(PlatformError::Missing) => None,
            bytes => Some(bytes?),
        };
        let merged = changes.merged_into(old.as_deref()).map_err(|cause| PlatformError::Other(cause.to_string()))?;
        self.write(OPTIONS, &merged).await
    }

    /// If the storage is full, it deletes earlier worlds that the player never edited, the oldest first.
    async fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), PlatformError> {
        let mut outcome = self.blobs.write(name, bytes).await;
        if outcome != Err(PlatformError::Full) {
            return outcome;
        }
        let mut replaceable = self.earlier().await;
        replaceable.retain(|world| world.worth == Worth::Replaceable);
        let mut deleted = 0;
        while outcome == Err(PlatformError::Full)
            && let Some(oldest) = replaceable.pop()
        {
            deleted += usize::from(self.blobs.remove(&oldest.name).await.is_ok());
            outcome = self.blobs.write(name, bytes).await;
        }
        if deleted > 0 {
            self.replies.push(StorageReply::MadeRoom(deleted));
        }
        outcome
    }

    async fn set_aside(&mut self, name: String, cause: String) -> StorageReply {
        let new_name = names::set_aside(self.blobs.time(), &name);
        let is_moved = self.blobs.rename(&name, &new_name).await.is_ok();
        self.guards_options |= name == OPTIONS && !is_moved;
        self.disown(&name);
        StorageReply::SetAside { name, cause, new_name: is_moved.then_some(new_name) }
    }

    async fn list_earlier(&self) -> StorageReply {
        let mut listings = Vec::new();
        for name in self.names().await {
            if names::is_tab(&name)
                && !self.own.contains(&name)
                && let Ok(start) = self.blobs.read(&name, PREVIEW_BYTES).await
            {
                listings.push(Listing { name, start, minutes_old: None });
            }
        }
        for EarlierName { name, time, is_version_1, .. } in self.earlier().await {
            let enough = if is_version_1 { VERSION_1_PREVIEW_BYTES } else { PREVIEW_BYTES };
            if let Ok(start) = self.blobs.read(&name, enough).await {
                let minutes_old = Some(self.blobs.time().saturating_sub(time) / 60_000);
                listings.push(Listing { name, start, minutes_old });
            }
        }
        StorageReply::Earlier(listings)
    }

    async fn list_shapes(&self) -> StorageReply {
        let mut shapes = Vec::new();
        for name in self.names().await.into_iter().rev().filter(|name| names::is_shape(name)) {
            shapes.push(self.blob(name).await);
        }
        StorageReply::Shapes(shapes)
    }

    async fn delete_tab(&mut self, name: &str) {
        if self.blobs.remove(name).await.is_ok() {
            self.disown(name);
        }
    }

    fn disown(&mut self, name: &str) {
        if let Some(place) = self.own.iter().position(|own| own == name) {
            self.own.remove(place);
            self.blobs.release(name);
            self.blobs.remember_for_reload(&self.own);
        }
    }

    /// What cannot be removed stays in its list, where the player sees it.
    async fn remove(&mut self, name: &str) {
        let _ = self.blobs.remove(name).await;
    }

    /// In order. Storage that cannot be listed cannot be written either, and the first save says why.
    async fn names(&self) -> Vec<String> {
        let mut names = self.blobs.names().await.unwrap_or_default();
        names.sort();
        names
    }

    /// The newest first.
    async fn earlier(&self) -> Vec<EarlierName> {
        let mut worlds: Vec<_> = self.names().await.into_iter().filter_map(EarlierName::parse).collect();
        worlds.sort_by_key(|world| Reverse(world.time));
        worlds
    }

    async fn layout(&self) -> Layout {
        let bytes = self.blobs.read(LAYOUT, WHOLE).await.unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    async fn blob(&self, name: String) -> Blob {
        Blob { bytes: self.blobs.read(&name, WHOLE).await, name }
    }
}
