//! Waiting for the page's scripts.

use js_sys::futures::JsFuture;
use js_sys::{Error, Promise};
use wasm_bindgen::prelude::*;

use crate::sandbox::PlatformError;

/// The scripts fail with the browser's own errors for lack of room, and otherwise with a cause in plain words.
pub async fn outcome_of(promise: Promise) -> Result<JsValue, PlatformError> {
    JsFuture::from(promise).await.map_err(|error: JsValue| match error.dyn_ref::<Error>() {
        Some(error) if error.name() == "QuotaExceededError" => PlatformError::Full,
        Some(error) => PlatformError::Other(error.message().into()),
        None => PlatformError::Other("the browser gave no reason".into()),
    })
}
