//! Which autosaves are kept, under what names. A window only ever replaces the one it wrote itself,
//! so neither a second window nor an opened file destroys a world.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::autosave::without_view;

const OPTIONS: &str = "options.json";
/// Worlds with edits that no file holds, and worlds without.
const KEPT: [(&str, usize); 2] = [("edited-", 20), ("opened-", 3)];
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
        keeps_last: bool,
    },
    SaveOptions(Vec<u8>),
    /// Moves what could not be read out of the way, whole. The second part says why.
    SetAside(Option<String>, String),
    List,
    Fetch(String),
    Delete(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    Options(Vec<u8>),
    /// A world's name and bytes, and the names passed over.
    Recovered(Option<(String, Result<Vec<u8>, String>)>, Vec<String>),
    Fetched(Result<Vec<u8>, String>),
    Listed(Vec<Entry>),
    Saved(Result<(), String>),
    Warning(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: String,
    pub first_line: String,
    pub minutes_old: u64,
}

pub struct Vault<S> {
    pub storage: S,
    own: Option<String>,
    /// Options that could be neither read nor moved are never overwritten.
    guards_options: bool,
}

/// When a world was saved, from its name: `edited-<time>-<digest>`.
fn time_of(name: &str) -> Option<u64> {
    KEPT.iter().find_map(|(kind, _)| name.strip_prefix(kind))?.split('-').next()?.parse().ok()
}

impl<S: Storage> Vault<S> {
    pub fn new(storage: S) -> Self {
        Self { storage, own: None, guards_options: false }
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
            Chore::SaveWorld { bytes, is_edited, keeps_last } => {
                self.own = self.own.take().filter(|_| !keeps_last);
                Report::Saved(self.save_world(&bytes, is_edited))
            }
            Chore::SaveOptions(_) if self.guards_options => return None,
            Chore::SaveOptions(bytes) => {
                Report::Warning(format!("The options were not saved: {}.", self.storage.write(OPTIONS, &bytes).err()?))
            }
            Chore::Recover(tried) => {
                let name = self.worlds().into_iter().find(|name| !tried.contains(name));
                Report::Recovered(name.map(|name| (name.clone(), self.storage.read(&name, usize::MAX))), tried)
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
        })
    }

    /// The newest first.
    fn worlds(&self) -> Vec<String> {
        let mut names: Vec<String> = self.storage.names().into_iter().filter(|name| time_of(name).is_some()).collect();
        names.sort_by_key(|name| std::cmp::Reverse(time_of(name)));
        names
    }

    fn save_world(&mut self, bytes: &[u8], is_edited: bool) -> Result<(), String> {
        let (kind, kept) = KEPT[usize::from(!is_edited)];
        let others = self.worlds();
        // Later than all the rest, even if the clock has been set back.
        let time = self
            .storage
            .time()
            .max(others.first().and_then(|name| time_of(name)).map_or(0, |time| time.saturating_add(1)));
        let digest =
            format!("-{:016x}.autosave", BuildHasherDefault::<DefaultHasher>::default().hash_one(without_view(bytes)));
        let name = format!("{kind}{time}{digest}");
        self.storage.write(&name, bytes)?;
        let own = self.own.take();
        let (outdated, others): (Vec<_>, Vec<_>) =
            others.iter().partition(|name| Some(*name) == own.as_ref() || name.ends_with(&digest));
        // Having taken the place of another window's copy, this file is not ours alone to replace.
        self.own = outdated.iter().all(|name| Some(*name) == own.as_ref()).then_some(name);
        let surplus = others.into_iter().filter(|name| name.starts_with(kind)).skip(kept - 1);
        outdated.into_iter().chain(surplus).for_each(|name| self.storage.remove(name));
        Ok(())
    }

    /// Without a name, it is the options.
    fn set_aside(&mut self, name: Option<&str>, cause: &str) -> Report {
        let (what, old_name) = name.map_or(("The options", OPTIONS), |name| ("An autosave", name));
        let new_name = format!("set-aside-{}-{old_name}", self.storage.time());
        let is_moved = self.storage.rename(old_name, &new_name).is_ok();
        self.guards_options |= name.is_none() && !is_moved;
        let kept_as = if is_moved { &new_name } else { old_name };
        Report::Warning(format!("{what} could not be read: {cause}. Set aside untouched as {kept_as}."))
    }

    fn list(&self) -> Report {
        let entry = |name: String| {
            let start = self.storage.read(&name, PEEK_BYTES).ok()?;
            let first_line = String::from_utf8_lossy(start.split(|&byte| byte == b'\n').next()?).into_owned();
            Some(Entry { minutes_old: self.storage.time().saturating_sub(time_of(&name)?) / 60_000, name, first_line })
        };
        Report::Listed(
            self.worlds().into_iter().filter(|name| Some(name) != self.own.as_ref()).filter_map(entry).collect(),
        )
    }
}
