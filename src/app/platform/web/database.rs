//! Autosaves and options, in IndexedDB. `web/storage.js` and `web/claims.js` are the other side.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;

use super::promise::outcome_of;
use crate::sandbox::{Blobs, PlatformError};

#[wasm_bindgen(js_namespace = vivariumStorage)]
extern "C" {
    #[wasm_bindgen(js_name = names)]
    fn blob_names() -> Promise;
    /// Gives null for a name that is not there.
    #[wasm_bindgen(js_name = read)]
    fn read_blob(name: &str, enough: f64) -> Promise;
    #[wasm_bindgen(js_name = write)]
    fn write_blob(name: &str, bytes: &Uint8Array) -> Promise;
    /// Gives whether the name was there.
    #[wasm_bindgen(js_name = rename)]
    fn rename_blob(name: &str, new_name: &str) -> Promise;
    #[wasm_bindgen(js_name = remove)]
    fn remove_blob(name: &str) -> Promise;
    /// Keeps a small blob at once, for a page that may end before the database has it. Says whether it could.
    pub fn reserve(name: &str, bytes: &[u8]) -> bool;
    /// Asks the browser, once, not to clear the storage when it wants room.
    #[wasm_bindgen(js_name = askToPersist)]
    pub fn ask_to_persist();
}

#[wasm_bindgen(js_namespace = vivariumClaims)]
extern "C" {
    #[wasm_bindgen(js_name = claim)]
    fn claim_name(name: &str) -> Promise;
    #[wasm_bindgen(js_name = release)]
    fn release_name(name: &str);
    #[wasm_bindgen(js_name = namesBeforeReload)]
    fn remembered_names() -> Option<Vec<String>>;
    #[wasm_bindgen(js_name = rememberForReload)]
    fn remember_names(names: Vec<String>);
}

/// Blobs in the browser's database.
pub struct Database;

impl Blobs for Database {
    async fn names(&self) -> Result<Vec<String>, PlatformError> {
        let names: Array = outcome_of(blob_names()).await?.unchecked_into();
        Ok(names.iter().filter_map(|name| name.as_string()).collect())
    }

    async fn read(&self, name: &str, enough: usize) -> Result<Vec<u8>, PlatformError> {
        let bytes = outcome_of(read_blob(name, enough as f64)).await?;
        bytes.dyn_ref::<Uint8Array>().map(Uint8Array::to_vec).ok_or(PlatformError::Missing)
    }

    async fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), PlatformError> {
        // A copy, since the database would store all the memory that lies behind a view.
        outcome_of(write_blob(name, &Uint8Array::from(bytes))).await.map(drop)
    }

    async fn rename(&mut self, name: &str, new_name: &str) -> Result<(), PlatformError> {
        let was_there = outcome_of(rename_blob(name, new_name)).await?.is_truthy();
        if was_there { Ok(()) } else { Err(PlatformError::Missing) }
    }

    async fn remove(&mut self, name: &str) -> Result<(), PlatformError> {
        outcome_of(remove_blob(name)).await.map(drop)
    }

    async fn claim(&mut self, name: &str) -> bool {
        // Where nothing can be locked, work must still be saved.
        outcome_of(claim_name(name)).await.map_or(true, |is_ours| is_ours.is_truthy())
    }

    fn release(&mut self, name: &str) {
        release_name(name);
    }

    fn names_before_reload(&self) -> Option<Vec<String>> {
        remembered_names()
    }

    fn remember_for_reload(&mut self, names: &[String]) {
        remember_names(names.to_vec());
    }

    fn time(&self) -> u64 {
        js_sys::Date::now() as u64
    }
}
