//! The thread that does all the writing, one job at a time and in order.

use std::sync::mpsc::{Receiver, Sender, channel};

use bevy::tasks::block_on;

use super::files;
use super::folder::Folder;
use crate::app::platform::mail::Mailbox;
use crate::sandbox::{Reply, StorageRequest, Store, WriteReceipt};

/// Something for the disk thread to do.
enum Job {
    Write(Vec<u8>, Box<WriteReceipt>),
    Store(StorageRequest),
    /// Says when all the jobs before it are done.
    Report(Sender<()>),
    End,
}

/// The game's end of the disk thread. Replies come by the mailbox.
pub struct Disk {
    jobs: Sender<Job>,
    thread: Option<std::thread::JoinHandle<()>>,
}

impl Disk {
    pub fn start(mailbox: Mailbox) -> Self {
        let (jobs, receiver) = channel();
        let thread = std::thread::spawn(move || work(&receiver, &mailbox));
        Self { jobs, thread: Some(thread) }
    }

    pub fn write(&self, bytes: Vec<u8>, receipt: Box<WriteReceipt>) {
        self.send(Job::Write(bytes, receipt));
    }

    pub fn ask_store(&self, request: StorageRequest) {
        self.send(Job::Store(request));
    }

    /// Returns once every job so far has been answered.
    pub fn wait(&self) {
        let (done, report) = channel();
        self.send(Job::Report(done));
        // An error means that the thread has gone, and then there is nothing to wait for.
        let _ = report.recv();
    }

    fn send(&self, job: Job) {
        self.jobs.send(job).expect("the disk thread lives until it is told to end");
    }
}

/// The thread gives up its claims as it ends.
impl Drop for Disk {
    fn drop(&mut self) {
        let _ = self.jobs.send(Job::End);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

fn work(jobs: &Receiver<Job>, mailbox: &Mailbox) {
    let mut store = Store::new(Folder::of_this_user());
    for job in jobs {
        match job {
            Job::Write(bytes, receipt) => {
                let outcome = files::write(&receipt.path, &bytes, receipt.overwrite);
                mailbox.reply(Reply::Written(receipt, outcome));
            }
            Job::Store(request) => {
                for reply in block_on(store.handle(request)) {
                    mailbox.reply(reply);
                }
            }
            Job::Report(done) => {
                let _ = done.send(());
            }
            Job::End => return,
        }
    }
}
