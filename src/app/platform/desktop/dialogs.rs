//! The system's file dialogs, through rfd.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use bevy::winit::WINIT_WINDOWS;
use rfd::{AsyncFileDialog, FileHandle};

use crate::app::platform::mail::Mailbox;
use crate::sandbox::{Action, Answerer, OpenAs, PathKind, PathQuestion, Saving, Source};
use crate::shell::{Intent, paths};

/// rfd 0.18 answers alike for Cancel and for having no dialog service. No person cancels this fast.
const TOO_QUICK: Duration = Duration::from_millis(600);

/// Shows one dialog at a time, and posts what was chosen.
pub struct Dialogs {
    mailbox: Mailbox,
    is_open: Arc<AtomicBool>,
}

impl Dialogs {
    pub fn new(mailbox: Mailbox) -> Self {
        Self { mailbox, is_open: Arc::default() }
    }

    /// It begins beside the file that was last opened or saved.
    pub fn choose_source(&self, purpose: OpenAs, last_file: Option<&Path>) {
        let dialog = match last_file.and_then(Path::parent).filter(|folder| folder.is_dir()) {
            Some(folder) => dialog_over_window().set_directory(folder),
            None => dialog_over_window(),
        };
        let fallback = paths::ask_to_open(purpose);
        let chosen = move |path| Action::Open(Source::Path(path), purpose).into();
        if purpose == OpenAs::Folder {
            self.ask(|| dialog.set_title("Load a folder of patterns").pick_folder(), fallback, chosen);
        } else {
            self.ask(|| dialog.set_title("Open a pattern file").pick_file(), fallback, chosen);
        }
    }

    pub fn choose_destination(&self, saving: Saving, name: String) {
        let endings: Vec<String> = saving.what.extensions().iter().map(|ending| format!(".{ending}")).collect();
        let dialog = dialog_over_window().set_title(format!("Save as {}", endings.join(" "))).set_file_name(&name);
        self.ask(|| dialog.save_file(), paths::ask_to_save(saving.clone(), name), move |path| save_at(&path, saving));
    }

    pub fn choose_path(&self, question: PathQuestion, answerer: Answerer) {
        let dialog = dialog_over_window()
            .set_title(&question.title)
            .set_directory(&question.folder)
            .set_file_name(&question.name);
        let kind = question.kind;
        let fallback = paths::ask_for_path(question, answerer.clone());
        let chosen = move |path| paths::answering(&answerer, path);
        match kind {
            PathKind::File => self.ask(|| dialog.pick_file(), fallback, chosen),
            PathKind::Folder => self.ask(|| dialog.pick_folder(), fallback, chosen),
            PathKind::New => self.ask(|| dialog.save_file(), fallback, chosen),
        }
    }

    /// macOS needs the dialog made on the main thread; only the waiting is done elsewhere.
    fn ask<F: Future<Output = Option<FileHandle>> + Send + 'static>(
        &self,
        show: impl FnOnce() -> F,
        fallback: Intent,
        chosen: impl FnOnce(PathBuf) -> Intent + Send + 'static,
    ) {
        if self.is_open.swap(true, Ordering::Relaxed) {
            return;
        }
        let start = Instant::now();
        let answer = show();
        let mailbox = self.mailbox.clone();
        let is_open = self.is_open.clone();
        std::thread::spawn(move || {
            match bevy::tasks::block_on(answer) {
                Some(file) => mailbox.post(chosen(file.path().into())),
                None if start.elapsed() < TOO_QUICK => mailbox.post(fallback),
                None => {}
            }
            is_open.store(false, Ordering::Relaxed);
        });
    }
}

/// Without a parent, a dialog can open behind the game or on another screen. This must run on the main thread.
fn dialog_over_window() -> AsyncFileDialog {
    WINIT_WINDOWS.with_borrow(|windows| match windows.windows.values().next() {
        Some(window) => AsyncFileDialog::new().set_parent(&**window),
        None => AsyncFileDialog::new(),
    })
}

/// The system's dialog asked about replacing only the name that was typed, not that name with an ending.
fn save_at(typed: &Path, saving: Saving) -> Intent {
    let path = saving.what.completed(typed);
    if path != typed && path.exists() {
        paths::ask_to_save(saving, path.display().to_string())
    } else {
        Action::Save(path, saving).into()
    }
}
