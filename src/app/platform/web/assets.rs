//! Fetching the catalogue and the gallery, which would only hold up the first frame.

use js_sys::futures::spawn_local;
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;

use super::promise::outcome_of;
use crate::app::platform::mail::Mailbox;
use crate::builtin::fetched::{CATALOGUE, GALLERY};
use crate::sandbox::{PlatformError, Reply};

#[wasm_bindgen(js_namespace = vivariumHost)]
extern "C" {
    #[wasm_bindgen(js_name = fetchText)]
    fn fetch_text(path: &str) -> Promise;
    #[wasm_bindgen(js_name = fetchBytes)]
    fn fetch_bytes(path: &str) -> Promise;
}

#[wasm_bindgen(js_namespace = vivariumOffline)]
extern "C" {
    fn keep();
}

/// They are asked for all at once, and only the first failure is told. With them the game is whole, and is kept for use
/// without a connection.
pub fn fetch(mailbox: Mailbox) {
    let assets = std::iter::once(&CATALOGUE).chain(&GALLERY);
    let requests: Vec<_> = assets.map(|asset| (asset, outcome_of(fetch_text(asset.path)))).collect();
    spawn_local(async move {
        let mut failure = None;
        for (asset, request) in requests {
            match request.await {
                Ok(text) => asset.supply(text.as_string().unwrap_or_default()),
                Err(cause) => failure = failure.or(Some(cause)),
            }
        }
        match failure {
            Some(cause) => mailbox.reply(Reply::Unreadable { name: "the gallery and the catalogue".into(), cause }),
            None => keep(),
        }
        mailbox.wake();
    });
}

pub async fn fetch_file(path: &str) -> Result<Vec<u8>, PlatformError> {
    Ok(Uint8Array::new(&outcome_of(fetch_bytes(path)).await?).to_vec())
}
