//! The desktop. Dialogs and the disk work on threads of their own, so that no frame waits for them.

mod dialogs;
mod folder;
mod launch;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Sender, channel};

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use super::Mailbox;
use crate::app::{Actions, FrameSystems};
use crate::host;
use crate::sandbox::saving::{Chore, Vault};
use crate::sandbox::{Action, OpenAs, Receipt, Source};
use folder::Folder;
pub use launch::{prepare, window};

const STARTING_LIBRARY: &str = "life.lib";

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (open_dropped_files.in_set(FrameSystems::Input), launch::set_icon));
}

type DiskJob = Box<dyn FnOnce(&mut Vault<Folder>) -> Option<Action> + Send>;

pub struct System {
    mailbox: Mailbox,
    disk: Sender<DiskJob>,
    has_dialog_open: Arc<AtomicBool>,
}

impl System {
    pub fn start(mailbox: Mailbox, opening: Option<Source>) -> Self {
        let ((disk, jobs), outbox) = (channel::<DiskJob>(), mailbox.clone());
        let mut vault = Vault::new(Folder::of_this_user());
        vault.open().into_iter().for_each(|report| mailbox.post(Action::Stored(report)));
        if Path::new(STARTING_LIBRARY).exists() {
            mailbox.post(Action::Open(Source::Path(STARTING_LIBRARY.into()), OpenAs::StartingLibrary));
        }
        opening.into_iter().for_each(|source| mailbox.post(Action::Open(source, OpenAs::World)));
        std::thread::spawn(move || {
            jobs.iter().filter_map(|job| job(&mut vault)).for_each(|action| outbox.post(action))
        });
        Self { mailbox, disk, has_dialog_open: Arc::default() }
    }

    fn on_disk_thread(&self, job: impl FnOnce(&mut Vault<Folder>) -> Option<Action> + Send + 'static) {
        self.disk.send(Box::new(job)).expect("the disk thread lives as long as its channel");
    }

    pub fn write(&self, bytes: Vec<u8>, receipt: Box<Receipt>) {
        self.on_disk_thread(move |_| {
            let outcome = host::write_atomically(&receipt.path, &bytes).map_err(|error| host::describe(&error));
            Some(Action::Written(receipt, outcome))
        });
    }

    pub fn ask_vault(&mut self, chore: Chore) {
        self.on_disk_thread(|vault| vault.handle(chore).map(Action::Stored));
    }

    pub fn finish_writing(&self) {
        let (done, wait) = channel::<()>();
        self.on_disk_thread(move |_| done.send(()).ok().and(None));
        // An error means that the job was dropped, and then there is nothing to wait for.
        let _ = wait.recv();
    }

    pub fn copy(&self, text: &str, clipboard: &mut EguiClipboard) {
        clipboard.set_text(text);
    }

    pub fn paste(&self, clipboard: &mut EguiClipboard) {
        self.mailbox
            .post(clipboard.get_text().map_or(Action::Fail("The clipboard cannot be read.".into()), Action::Paste));
    }
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut actions: ResMut<Actions>) {
    let path_of = |drop: &FileDragAndDrop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(PathBuf::clone(path_buf)),
        _ => None,
    };
    actions.extend(drops.read().filter_map(path_of).map(|path| Action::Open(Source::Path(path), OpenAs::World)));
}
