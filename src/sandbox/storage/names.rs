//! What is stored under which name. The names are a stored format.

use crate::sandbox::platform::Worth;

pub const OPTIONS: &str = "options.json";
pub const LAYOUT: &str = "tabs.layout";
const TAB: &str = "tab-";
const SHAPE: &str = "shape-";
const AUTOSAVE: &str = ".autosave";

/// How the name of an earlier world begins. The time it was left comes next.
struct Kind {
    prefix: &'static str,
    worth: Worth,
    is_version_1: bool,
}

/// The first release would set version 2 aside as damaged, so that has names which it does not look at.
const KINDS: [Kind; 4] = [
    Kind { prefix: "drawn-", worth: Worth::HandMade, is_version_1: false },
    Kind { prefix: "left-", worth: Worth::Replaceable, is_version_1: false },
    Kind { prefix: "edited-", worth: Worth::HandMade, is_version_1: true },
    Kind { prefix: "opened-", worth: Worth::Replaceable, is_version_1: true },
];

/// What the name of an earlier world says of it.
pub struct EarlierName {
    pub name: String,
    /// In milliseconds since 1970.
    pub time: u64,
    pub worth: Worth,
    pub is_version_1: bool,
}

impl EarlierName {
    pub fn parse(name: String) -> Option<Self> {
        let kind = KINDS.iter().find(|kind| name.starts_with(kind.prefix))?;
        let time = name[kind.prefix.len()..].split('-').next()?.parse().ok()?;
        Some(Self { name, time, worth: kind.worth, is_version_1: kind.is_version_1 })
    }

    pub fn has_digest(&self, digest: u64) -> bool {
        self.name.ends_with(&format!("-{digest:016x}{AUTOSAVE}"))
    }
}

pub fn earlier(worth: Worth, time: u64, digest: u64) -> String {
    let prefix = KINDS[usize::from(worth == Worth::Replaceable)].prefix;
    format!("{prefix}{time}-{digest:016x}{AUTOSAVE}")
}

/// The seed is the window's that first stored it.
pub fn tab(seed: u64, number: u64) -> String {
    format!("{TAB}{seed:016x}-{number}{AUTOSAVE}")
}

pub fn is_tab(name: &str) -> bool {
    name.starts_with(TAB) && name.ends_with(AUTOSAVE)
}

/// Shapes sort by age.
pub fn shape(time: u64, digest: u64) -> String {
    format!("{SHAPE}{time:015}-{digest:016x}.mc.gz")
}

pub fn is_shape(name: &str) -> bool {
    name.starts_with(SHAPE)
}

pub fn set_aside(time: u64, name: &str) -> String {
    format!("set-aside-{time}-{name}")
}

/// What a blob is, to start a sentence with.
pub fn describe(name: &str) -> &'static str {
    match name {
        OPTIONS => "The options",
        _ if is_shape(name) => "One of My shapes",
        _ => "An autosave",
    }
}
