//! Files that are chosen, dropped or downloaded. `web/files.js` is the other side.

use js_sys::futures::spawn_local;
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;

use super::promise::outcome_of;
use crate::app::platform::mail::{Mailbox, purpose_of_drop};
use crate::sandbox::{Action, OpenAs, Reply, Source};

#[wasm_bindgen]
extern "C" {
    /// The browser's `File`.
    type File;
    #[wasm_bindgen(method, getter)]
    fn name(this: &File) -> String;
}

#[wasm_bindgen(js_namespace = vivariumFiles)]
extern "C" {
    #[wasm_bindgen(js_name = onDrop)]
    fn listen_for_drops(listener: &Closure<dyn Fn(Vec<File>)>);
    #[wasm_bindgen(js_name = read)]
    fn read_file(file: &File) -> Promise;
    pub fn download(name: &str, bytes: &[u8]);
}

pub fn choose_source(purpose: OpenAs, mailbox: Mailbox) {
    spawn_local(async move {
        if let Some(chosen) = rfd::AsyncFileDialog::new().pick_file().await {
            // rfd 0.18 panics if its own reading fails.
            let file: File = chosen.inner().clone().unchecked_into();
            open(&file, purpose, &mailbox).await;
        }
    });
}

/// From now on, opens whatever is dropped on the page.
pub fn open_drops(mailbox: Mailbox) {
    let listener = Closure::<dyn Fn(Vec<File>)>::new(move |files: Vec<File>| {
        let mailbox = mailbox.clone();
        spawn_local(async move {
            for (index, file) in files.iter().enumerate() {
                open(file, purpose_of_drop(index), &mailbox).await;
            }
        });
    });
    listen_for_drops(&listener);
    listener.forget();
}

async fn open(file: &File, purpose: OpenAs, mailbox: &Mailbox) {
    let name = file.name();
    match outcome_of(read_file(file)).await {
        Ok(bytes) => {
            let bytes = bytes.unchecked_into::<Uint8Array>().to_vec();
            mailbox.post(Action::Open(Source::Bytes { name, bytes }, purpose));
        }
        Err(cause) => mailbox.reply(Reply::Unreadable { name, cause }),
    }
}
