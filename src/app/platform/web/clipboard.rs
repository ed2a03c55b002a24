//! The browser's clipboard. `web/clipboard.js` is the other side.

use js_sys::Promise;
use js_sys::futures::spawn_local;
use wasm_bindgen::prelude::*;

use super::promise::outcome_of;
use crate::app::platform::mail::Mailbox;
use crate::sandbox::{CopyReceipt, PasteAs, Reply};

#[wasm_bindgen(js_namespace = vivariumClipboard)]
extern "C" {
    #[wasm_bindgen(js_name = write)]
    fn write_clipboard(text: &str) -> Promise;
    #[wasm_bindgen(js_name = read)]
    fn read_clipboard() -> Promise;
}

pub fn copy(text: &str, receipt: CopyReceipt, mailbox: Mailbox) {
    let writing = write_clipboard(text);
    spawn_local(async move {
        let outcome = outcome_of(writing).await.map(drop);
        mailbox.reply(Reply::Copied(receipt, outcome));
    });
}

pub fn paste(purpose: PasteAs, mailbox: Mailbox) {
    spawn_local(async move {
        let text = outcome_of(read_clipboard()).await.map(|text| text.as_string().unwrap_or_default());
        mailbox.reply(Reply::Pasted(purpose, text));
    });
}
