//! What is kept between starts, under what names. A window only ever replaces the autosave it wrote
//! itself, so neither a second window nor an opened file destroys a world.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::autosave_file::{summary, without_view};

const OPTIONS: &str = "options.json";
const SHAPE: &str = "shape-";
/// Worlds with edits that no file holds, and worlds without.
const KEPT: [(&str, usize); 2] = [("edited-", 20), ("opened-", 3)];
const SURE_VERSIONS: usize = 3;
/// Enough of an autosave for its first line.
const PEEK_BYTES: usize = 1024;

/// Named blobs: files in a folder, or a browser's storage. Errors are causes in plain words.
pub trait Storage {
    fn names(&self) -> Vec<String>;
    /// Reads at least `enough` bytes, if there are so many.
    fn read(&self, name: &str, enough: usize) -> Result<Vec<u8>, String>;
    /// Either writes all of it, or leaves what was there.
    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), String>;
    fn rename(&mut self, name: &str, new_name: &str) -> Result<(), String>;
    fn remove(&mut self, name: &str);
    /// Milliseconds since 1970.
    fn time(&self) -> u64;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Chore {
    /// The newest world, apart from those named.
    Recover(Vec<String>),
    SaveWorld {
        bytes: Vec<u8>,
        is_edited: bool,
        /// The last one saved was another world with edits, so this does not replace it.
        keeps_last: bool,
        /// It carries on from the world that the start recovered.
        is_recovered: bool,
    },
    SaveOptions(Vec<u8>),
    /// Moves what could not be read out of the way, whole. The second part says why.
    SetAside(Option<String>, String),
    List,
    Fetch(String),
    Delete(String),
    KeepShape(Vec<u8>),
    ListShapes,
    DeleteShape(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    Options(Vec<u8>),
    /// A world's name and bytes, and the names passed over.
    Recovered(Option<(String, Result<Vec<u8>, String>)>, Vec<String>),
    Fetched(Result<Vec<u8>, String>),
    Listed(Vec<Entry>),
    /// Their names and bytes, the newest first.
    Shapes(Vec<(String, Result<Vec<u8>, String>)>),
    Saved(Result<(), String>),
    Warning(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: String,
    pub summary: String,
    pub minutes_old: u64,
}

pub struct Vault<S> {
    pub storage: S,
    own: Option<String>,
    recovered_origin: Option<u64>,
    /// Options that could be neither read nor moved are never overwritten.
    guards_options: bool,
}

/// One of the times in a world's name, which is `edited-<saved>-<origin>-<digest>`.
fn time_in(name: &str, field: usize) -> Option<u64> {
    KEPT.iter().find_map(|(kind, _)| name.strip_prefix(kind))?.split('-').nth(field)?.parse().ok()
}

fn time_of(name: &str) -> Option<u64> {
    time_in(name, 0)
}

/// The same for all versions of one world, from start to start.
fn origin_of(name: &str) -> Option<u64> {
    time_in(name, 1)
}

fn digest(contents: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(contents))
}

impl<S: Storage> Vault<S> {
    pub fn new(storage: S) -> Self {
        Self { storage, own: None, recovered_origin: None, guards_options: false }
    }

    /// What a start needs: the options, then the newest world.
    pub fn open(&mut self) -> Vec<Report> {
        let options =
            self.storage.names().contains(&OPTIONS.into()).then(|| match self.storage.read(OPTIONS, usize::MAX) {
                Ok(bytes) => Report::Options(bytes),
                Err(cause) => self.set_aside(None, &cause),
            });
        options.into_iter().chain(self.handle(Chore::Recover(Vec::new()))).collect()
    }

    pub fn handle(&mut self, chore: Chore) -> Option<Report> {
        Some(match chore {
            Chore::SaveWorld { bytes, is_edited, keeps_last, is_recovered } => {
                self.own = self.own.take().filter(|_| !keeps_last);
                Report::Saved(self.save_world(&bytes, is_edited, self.recovered_origin.filter(|_| is_recovered)))
            }
            Chore::SaveOptions(_) if self.guards_options => return None,
            Chore::SaveOptions(bytes) => {
                Report::Warning(format!("The options were not saved: {}.", self.storage.write(OPTIONS, &bytes).err()?))
            }
            Chore::Recover(tried) => {
                let name = self.worlds().into_iter().find(|name| !tried.contains(name));
                self.recovered_origin = name.as_deref().and_then(origin_of);
                Report::Recovered(name.map(|name| self.with_bytes(name)), tried)
            }
            Chore::SetAside(name, cause) => self.set_aside(name.as_deref(), &cause),
            Chore::Fetch(name) if !self.storage.names().contains(&name) => {
                Report::Fetched(Err("it is still changing in another window. Pause it there first".into()))
            }
            Chore::Fetch(name) => Report::Fetched(self.storage.read(&name, usize::MAX)),
            Chore::Delete(name) => {
                self.storage.remove(&name);
                self.list()
            }
            Chore::List => self.list(),
            Chore::KeepShape(bytes) => {
                let name = format!("{SHAPE}{:015}-{}.mc.gz", self.storage.time(), digest(&bytes));
                let cause = self.storage.write(&name, &bytes).err()?;
                Report::Warning(format!("The shape could not be kept for next time: {cause}."))
            }
            Chore::ListShapes => self.shapes(),
            Chore::DeleteShape(name) => {
                self.storage.remove(&name);
                self.shapes()
            }
        })
    }

    fn shapes(&self) -> Report {
        let names: BTreeSet<_> = self.storage.names().into_iter().filter(|name| name.starts_with(SHAPE)).collect();
        Report::Shapes(names.into_iter().rev().map(|name| self.with_bytes(name)).collect())
    }

    fn with_bytes(&self, name: String) -> (String, Result<Vec<u8>, String>) {
        let bytes = self.storage.read(&name, usize::MAX);
        (name, bytes)
    }

    /// The newest first.
    fn worlds(&self) -> Vec<String> {
        let mut names: Vec<String> = self.storage.names().into_iter().filter(|name| time_of(name).is_some()).collect();
        names.sort_by_key(|name| std::cmp::Reverse(time_of(name)));
        names
    }

    fn save_world(&mut self, bytes: &[u8], is_edited: bool, origin: Option<u64>) -> Result<(), String> {
        let (kind, kept) = KEPT[usize::from(!is_edited)];
        let others = self.worlds();
        // Later than all the rest, even if the clock has been set back.
        let time = self
            .storage
            .time()
            .max(others.first().and_then(|name| time_of(name)).map_or(0, |time| time.saturating_add(1)));
        let digest = format!("-{}.autosave", digest(without_view(bytes)));
        let name = format!("{kind}{time}-{}{digest}", origin.unwrap_or(time));
        self.storage.write(&name, bytes)?;
        let own = self.own.take();
        let (outdated, others): (Vec<_>, Vec<_>) =
            others.iter().partition(|name| Some(*name) == own.as_ref() || name.ends_with(&digest));
        // Having taken the place of another window's copy, this file is not ours alone to replace.
        self.own = outdated.iter().all(|name| Some(*name) == own.as_ref()).then(|| name.clone());
        let mut rivals: Vec<_> = std::iter::once(&name).chain(others).filter(|name| name.starts_with(kind)).collect();
        // Old versions go first, or many sittings at one world would push out all the rest.
        let mut versions = BTreeMap::<_, usize>::new();
        rivals.sort_by_cached_key(|name| {
            let count = versions.entry(origin_of(name).or(time_of(name))).or_default();
            *count += 1;
            *count > SURE_VERSIONS
        });
        outdated.into_iter().chain(rivals.into_iter().skip(kept)).for_each(|name| self.storage.remove(name));
        Ok(())
    }

    /// Without a name, it is the options.
    fn set_aside(&mut self, name: Option<&str>, cause: &str) -> Report {
        let (what, old_name) = match name {
            None => ("The options", OPTIONS),
            Some(name) if name.starts_with(SHAPE) => ("One of My shapes", name),
            Some(name) => ("An autosave", name),
        };
        let new_name = format!("set-aside-{}-{old_name}", self.storage.time());
        let is_moved = self.storage.rename(old_name, &new_name).is_ok();
        self.guards_options |= name.is_none() && !is_moved;
        let kept_as = if is_moved { &new_name } else { old_name };
        Report::Warning(format!("{what} could not be read: {cause}. Set aside untouched as {kept_as}."))
    }

    fn list(&self) -> Report {
        let entry = |name: String| {
            let summary = summary(&self.storage.read(&name, PEEK_BYTES).ok()?);
            Some(Entry { minutes_old: self.storage.time().saturating_sub(time_of(&name)?) / 60_000, name, summary })
        };
        Report::Listed(
            self.worlds().into_iter().filter(|name| Some(name) != self.own.as_ref()).filter_map(entry).collect(),
        )
    }
}
