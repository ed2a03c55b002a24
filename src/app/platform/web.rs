//! The browser. What needs the page is done by `web/host.js`.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD as BASE64;
use bevy::prelude::*;
use bevy_egui::EguiClipboard;
use wasm_bindgen::prelude::*;

use super::Mailbox;
use crate::engine::Settings;
use crate::sandbox::saving::{Chore, Storage, Vault};
use crate::sandbox::{Action, Dialog, Host, OpenAs, Receipt, Sandbox, SaveAs, Source};

/// Takes a kind of message, its text, and its bytes.
type Listener = Closure<dyn Fn(String, String, Vec<u8>)>;

#[wasm_bindgen(js_namespace = vivariumHost)]
extern "C" {
    fn listen(listener: &Listener);
    #[wasm_bindgen(js_name = showGame)]
    fn show_game();
    #[wasm_bindgen(js_name = showCrash)]
    fn show_crash(details: &str);
    #[wasm_bindgen(js_name = isTouchOnly)]
    fn is_touch_only() -> bool;
    #[wasm_bindgen(js_name = showTitle)]
    fn show_title(title: &str);
    fn address() -> String;
    /// Whether a file is small enough to read. If not, the page says so.
    fn admit(name: &str, size: f64) -> bool;
    fn download(name: &str, bytes: &[u8]);
    fn copy(text: &str);
    fn paste();
    #[wasm_bindgen(js_name = storedNames)]
    fn stored_names() -> Vec<String>;
    fn load(name: &str) -> Option<String>;
    /// Gives the cause if it fails.
    fn store(name: &str, text: &str) -> Option<String>;
    fn forget(name: &str);
}

pub fn prepare() -> Result<Host, String> {
    fn clock() -> Duration {
        use bevy::platform::time::Instant;
        static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
        START.elapsed()
    }
    Ok(Host { clock, settings: Settings::default(), open_path: None })
}

pub fn window() -> Window {
    // Cancelling key events stops the browser's paste and reload, but a phone's keyboard needs it.
    let prevent_default_event_handling = is_touch_only();
    Window { canvas: Some("#board".into()), fit_canvas_to_parent: true, prevent_default_event_handling, ..default() }
}

pub fn plugin(app: &mut App) {
    // After Bevy's own hook is in place, so that the console still gets the details.
    let log_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        log_panic(panic);
        show_crash(&panic.to_string());
    }));
    let copy_title = |window: Single<&Window, Changed<Window>>| show_title(&window.title);
    app.add_systems(Last, (show_game.run_if(run_once), copy_title));
    app.world_mut().non_send_mut::<Sandbox>().own_site = Some(address());
}

pub struct System {
    mailbox: Mailbox,
    vault: Vault<LocalStorage>,
}

impl System {
    pub fn start(mailbox: Mailbox, _opening: Option<Source>) -> Self {
        let (mut vault, outbox) = (Vault::new(LocalStorage), mailbox.clone());
        vault.open().into_iter().for_each(|report| mailbox.post(Action::Stored(report)));
        let listener = Listener::new(move |kind: String, text, bytes| {
            outbox.post(match kind.as_str() {
                "file" => Action::Open(Source::Bytes { name: text, bytes }, OpenAs::World),
                "link" => Action::Open(Source::Link(text), OpenAs::World),
                "paste" => Action::Paste(text),
                _ => Action::Fail(text),
            });
        });
        listen(&listener);
        listener.forget();
        Self { mailbox, vault }
    }

    pub fn choose_source(&self, purpose: OpenAs) {
        let mailbox = self.mailbox.clone();
        let choose = async move {
            let Some(file) = rfd::AsyncFileDialog::new().pick_file().await else { return };
            let name = file.file_name();
            if admit(&name, file.inner().size()) {
                mailbox.post(Action::Open(Source::Bytes { name, bytes: file.read().await }, purpose));
            }
        };
        bevy::tasks::IoTaskPool::get().spawn_local(choose).detach();
    }

    /// A download has no dialog for its name and format, so the game's own asks.
    pub fn choose_destination(&self, what: SaveAs, name: String) {
        self.mailbox.post(match what.extensions()[..] {
            [_] => Action::Save(name.into(), what),
            _ => Action::ShowDialog(Some(Dialog::PathToSave(what, name))),
        });
    }

    pub fn write(&self, bytes: Vec<u8>, receipt: Box<Receipt>) {
        download(&receipt.path.to_string_lossy(), &bytes);
        self.mailbox.post(Action::Written(receipt, Ok(())));
    }

    pub fn ask_vault(&mut self, chore: Chore) {
        self.vault.handle(chore).into_iter().for_each(|report| self.mailbox.post(Action::Stored(report)));
    }

    /// Every write here is finished by the time it returns.
    pub fn finish_writing(&self) {}

    pub fn copy(&self, text: &str, _: &mut EguiClipboard) {
        copy(text);
    }

    pub fn paste(&self, _: &mut EguiClipboard) {
        paste();
    }
}

/// It holds only text, so blobs are in base64.
struct LocalStorage;

impl Storage for LocalStorage {
    fn names(&self) -> Vec<String> {
        stored_names()
    }

    fn read(&self, name: &str, _enough: usize) -> Result<Vec<u8>, String> {
        BASE64.decode(load(name).ok_or("it is no longer there")?).map_err(|_| "it is damaged".into())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        store(name, &BASE64.encode(bytes)).map_or(Ok(()), Err)
    }

    fn rename(&mut self, name: &str, new_name: &str) -> Result<(), String> {
        store(new_name, &load(name).ok_or("it is no longer there")?).map_or(Ok(()), Err)?;
        forget(name);
        Ok(())
    }

    fn remove(&mut self, name: &str) {
        forget(name);
    }

    fn time(&self) -> u64 {
        js_sys::Date::now() as u64
    }
}
