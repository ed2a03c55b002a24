//! The system's file dialogs, through rfd.

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};

use super::System;
use crate::sandbox::{Action, Dialog, OpenAs, SaveAs, Source};

/// rfd 0.18 answers alike for Cancel and for having no dialog service. No person cancels this fast.
const TOO_QUICK: Duration = Duration::from_millis(600);

impl System {
    pub fn choose_source(&self, purpose: OpenAs) {
        let (dialog, fallback) = (AsyncFileDialog::new(), Dialog::PathToOpen(purpose));
        let chosen = move |path| Action::Open(Source::Path(path), purpose);
        match purpose {
            OpenAs::Folder => {
                self.ask(|| dialog.set_title("Load a folder of patterns").pick_folder(), fallback, chosen)
            }
            _ => self.ask(|| dialog.set_title("Open a pattern file").pick_file(), fallback, chosen),
        }
    }

    pub fn choose_destination(&self, what: SaveAs, name: String) {
        let endings = what.extensions().iter().map(|ending| format!(".{ending}")).collect::<Vec<_>>().join(" ");
        let dialog = AsyncFileDialog::new().set_title(format!("Save as {endings}")).set_file_name(&name);
        self.ask(
            || dialog.save_file(),
            Dialog::PathToSave(what, name),
            move |path| {
                let completed = what.completed(&path);
                // The dialog asked about replacing only the name that was typed.
                match completed != path && completed.exists() {
                    true => Action::ShowDialog(Some(Dialog::PathToSave(what, completed.display().to_string()))),
                    false => Action::Save(completed, what),
                }
            },
        );
    }

    /// macOS needs the dialog made on the main thread; only the waiting is done elsewhere.
    fn ask<F: Future<Output = Option<FileHandle>> + Send + 'static>(
        &self,
        show: impl FnOnce() -> F,
        fallback: Dialog,
        chosen: impl FnOnce(PathBuf) -> Action + Send + 'static,
    ) {
        if self.has_dialog_open.swap(true, Ordering::Relaxed) {
            return;
        }
        let (start, answer, mailbox, is_open) =
            (Instant::now(), show(), self.mailbox.clone(), self.has_dialog_open.clone());
        std::thread::spawn(move || {
            match bevy::tasks::block_on(answer) {
                Some(file) => mailbox.post(chosen(file.path().into())),
                None if start.elapsed() < TOO_QUICK => mailbox.post(Action::ShowDialog(Some(fallback))),
                None => {}
            }
            is_open.store(false, Ordering::Relaxed);
        });
    }
}
