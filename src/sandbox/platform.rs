//! What the sandbox needs of the machine: a [`Host`], and [`Reply`]s to its [`Request`]s.

use std::path::PathBuf;
use std::pin::Pin;

use super::action::OpenAs;
use super::options::OptionChanges;
use super::saving::Saving;
use super::tab::{FileStamp, TabId, Version};
use crate::engine::Settings;
use crate::format::{ReadError, Reading};
use crate::job::{Clock, Pace};
use crate::pattern::Pattern;
use crate::rule::RuleBook;

/// The facts about the machine, which never change.
#[derive(Clone)]
pub struct Host {
    pub clock: Clock,
    pub settings: Settings,
    /// The bytes that the process has resident, or 0 where that is unknown.
    pub memory_in_use: fn() -> usize,
    pub has_engine_thread: bool,
    /// Different at every start, so that two windows never give their tabs the same name.
    pub seed: u64,
    /// The page's address, when this is the web game.
    pub own_site: Option<String>,
    /// Absent where there are no paths.
    pub open_path: Option<fn(PathBuf, RuleBook, Pace) -> Opening>,
    /// Fetches one of the web game's own files.
    pub fetch_file: Option<fn(&'static str) -> Fetching>,
    /// The rule files that are installed.
    pub rules: RuleBook,
    /// Lists the pattern files of Golly, where that is installed.
    pub list_collection: fn() -> Vec<PathBuf>,
}

pub type Fetching = Pin<Box<dyn Future<Output = Result<Vec<u8>, PlatformError>>>>;

/// A file being read. Its stamp is from before the reading.
pub type Opening = Pin<Box<dyn Future<Output = Result<(Reading, Option<FileStamp>), PlatformError>>>>;

/// Why the platform could not do something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlatformError {
    #[error("there is no space left")]
    Full,
    #[error("it is no longer there")]
    Missing,
    #[error("the file has changed on disk")]
    Changed,
    #[error(transparent)]
    Format(ReadError),
    /// Any other cause, in the system's words, fit to follow a colon.
    #[error("{0}")]
    Other(String),
}

/// What a file dialog is to choose.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PathKind {
    File,
    Folder,
    /// A file that need not exist yet.
    New,
}

/// A file dialog for a feature, with the folder and the name that it starts at.
#[derive(Clone, Debug, PartialEq)]
pub struct PathQuestion {
    pub title: String,
    pub kind: PathKind,
    pub folder: std::path::PathBuf,
    pub name: String,
}

/// Takes an answer to whoever waits for it, on any thread. Dropping it says that there is none.
#[derive(Clone, Debug, derive_more::From)]
pub struct Answerer(std::sync::mpsc::Sender<String>);

impl Answerer {
    pub fn answer(&self, text: String) {
        // Whoever asked may have gone.
        let _ = self.0.send(text);
    }
}

/// Requests are compared by what they ask.
impl PartialEq for Answerer {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// What the sandbox asks of the platform.
#[derive(Debug, PartialEq)]
pub enum Request {
    /// The player's choice comes back as [`Action::Open`](super::Action::Open), or not at all.
    ChooseSource(OpenAs),
    /// With a suggested name. The player's choice comes back as [`Action::Save`](super::Action::Save), or not at all.
    ChooseDestination(Saving, String),
    Write(Vec<u8>, Box<WriteReceipt>),
    Copy(String, CopyReceipt),
    Paste(PasteAs),
    /// Only the desktop answers these two.
    ChoosePath(PathQuestion, Answerer),
    ReadClipboard(Answerer),
    /// For the platform's [`Store`](super::Store).
    Storage(StorageRequest),
    /// All that can be saved has been.
    Exit,
}

/// The platform's answer. Every write, copy and paste gets exactly one.
#[derive(Debug, PartialEq)]
pub enum Reply {
    Written(Box<WriteReceipt>, Result<Delivery, PlatformError>),
    Copied(CopyReceipt, Result<(), PlatformError>),
    Pasted(PasteAs, Result<String, PlatformError>),
    Storage(StorageReply),
    /// A file that was chosen or dropped could not be read, so it never became an action.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "the desktop reads its files by their paths"))]
    Unreadable {
        name: String,
        cause: PlatformError,
    },
}

/// What is being written. It comes back with the reply, so that a late one cannot mark the wrong thing saved.
#[derive(Clone, Debug, PartialEq)]
pub struct WriteReceipt {
    pub path: PathBuf,
    pub overwrite: Overwrite,
    pub(super) saving: Saving,
    pub(super) version: Version,
    /// What the format could not hold.
    pub(super) notes: Vec<String>,
}

/// When a file that exists may be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Always,
    /// Only if it still has this stamp. Otherwise the answer is [`PlatformError::Changed`].
    IfStill(Option<FileStamp>),
}

/// Where written bytes went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "the browser has only downloads"))]
    File(Option<FileStamp>),
    /// Handed to the browser, which never says whether the player then cancelled it.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the browser and tests download"))]
    Download,
}

/// What follows once the clipboard has the text.
#[derive(Clone, Debug, PartialEq)]
pub enum CopyReceipt {
    Tell(String),
    Warn(String),
    Cut { news: String, tab: TabId, version: Version, rest: Box<Pattern> },
}

/// What the clipboard's text is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteAs {
    Shape,
    NewTab,
    /// For a feature, which intercepts the opening of it.
    Text,
}

/// A job for the store. Names are those of stored blobs.
#[derive(Clone, Debug, PartialEq)]
pub enum StorageRequest {
    /// The options, and the tabs that no other window has.
    Start,
    Save(Save),
    /// Moves what could not be read out of the way, whole.
    SetAside {
        name: String,
        cause: String,
    },
    ListEarlier,
    FetchEarlier(String),
    DeleteEarlier(String),
    KeepShape(Vec<u8>),
    ListShapes,
    DeleteShape(String),
}

/// One write of the autosave. Each is answered by [`StorageReply::Saved`], in order.
#[derive(Clone, Debug, PartialEq)]
pub enum Save {
    Tab {
        name: String,
        bytes: Vec<u8>,
        worth: Worth,
    },
    /// A world for Earlier worlds. The digest is the same for all copies of one world.
    Earlier {
        bytes: Vec<u8>,
        digest: u64,
        worth: Worth,
        closed_tab: Option<ClosedTab>,
    },
    /// This window's tabs in order. Any that it had before are deleted.
    Layout {
        names: Vec<String>,
        shown: Option<String>,
    },
    Options(OptionChanges),
}

/// The autosave of a tab that has been closed. It is deleted once its world is among the earlier ones.
#[derive(Clone, Debug, PartialEq)]
pub struct ClosedTab {
    pub name: String,
    /// It has all the edits, so it can itself become the earlier world if there is no room for a copy.
    pub is_up_to_date: bool,
}

/// How hard a world would be to get back, which decides what goes first when room is short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worth {
    /// It can be opened, or filled at random, again.
    Replaceable,
    HandMade,
}

/// The store's answer.
#[derive(Clone, Debug, PartialEq)]
pub enum StorageReply {
    Options(Blob),
    Tabs {
        tabs: Vec<Blob>,
        shown: Option<String>,
    },
    /// Instead of tabs, if no release with tabs has stored anything yet: version 1 autosaves, the newest first.
    FirstStart(Vec<Blob>),
    Saved(Result<(), PlatformError>),
    /// So many earlier worlds were deleted, because the storage was full.
    MadeRoom(usize),
    SetAside {
        name: String,
        cause: String,
        new_name: Option<String>,
    },
    /// The newest first.
    Earlier(Vec<Listing>),
    Fetched(Blob),
    ShapeKept(Result<(), PlatformError>),
    /// The newest first.
    Shapes(Vec<Blob>),
}

/// Something stored, or why it cannot be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Blob {
    pub name: String,
    pub bytes: Result<Vec<u8>, PlatformError>,
}

/// An earlier world as the store lists it.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub name: String,
    /// Enough of it for its summary and its picture.
    pub start: Vec<u8>,
    /// Absent for a tab of another window.
    pub minutes_old: Option<u64>,
}
