//! The player's preferences, and their stored form.

mod speed;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::engine::{Engine, Settings};
use crate::picture::{Palette, Scheme, Theme};
use crate::rule::Rule;
pub use speed::Speed;

const VERSION: u32 = 1;
const MAX_RECENT: usize = 10;
const RECENT_KEY: &str = "recent_files";
const SCORES_KEY: &str = "scores";

/// The field names are a stored format. A field that is added needs only a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub theme: Theme,
    pub palette: Palette,
    pub calm: bool,
    pub interface_scale: f32,
    pub speed: Speed,
    pub runs_while_drawing: bool,
    pub pauses_when_settled: bool,
    pub shows_hint: bool,
    pub engine: Engine,
    /// By default, what suits the machine.
    pub memory_mb: Option<u32>,
    /// Where the web game is, for links.
    pub site: String,
    pub recent_files: Vec<String>,
    /// The latest first, each without its world.
    pub recent_rules: Vec<String>,
    pub scheme: Scheme,
    /// The line with the zoom, the rule and the engine.
    pub shows_details: bool,
    /// Shown beneath the board while presenting.
    pub caption: String,
    pub scrolling: Scrolling,
    /// The shortcuts that the player has chosen, by command. Only the window knows what they mean.
    pub keys: BTreeMap<String, Value>,
    /// The player's records, which are the lowest scores, by what they were made at.
    pub scores: BTreeMap<String, u32>,
    /// The features' keys, and any that only a later release knows.
    #[serde(flatten)]
    pub others: Map<String, Value>,
}

/// A feature's own option, which is on or off.
#[derive(Clone, Copy)]
pub struct Preference {
    /// A stored format.
    pub key: &'static str,
    pub default: bool,
}

impl Preference {
    pub fn get(self, options: &Options) -> bool {
        options.others.get(self.key).and_then(Value::as_bool).unwrap_or(self.default)
    }

    pub fn toggle(self, options: &mut Options) {
        options.others.insert(self.key.into(), (!self.get(options)).into());
    }
}

/// What a wheel or two fingers on a trackpad do. The names are a stored format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scrolling {
    Zooms,
    Pans,
    /// A wheel zooms, and a trackpad pans.
    #[default]
    #[serde(other)]
    Automatic,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            theme: Theme::default(),
            palette: Theme::default().palette(),
            calm: false,
            interface_scale: 1.0,
            speed: Speed::default(),
            runs_while_drawing: false,
            pauses_when_settled: false,
            shows_hint: true,
            engine: Engine::Auto,
            memory_mb: None,
            site: String::new(),
            recent_files: Vec::new(),
            recent_rules: Vec::new(),
            scheme: Scheme::default(),
            shows_details: false,
            caption: String::new(),
            scrolling: Scrolling::default(),
            keys: BTreeMap::new(),
            scores: BTreeMap::new(),
            others: Map::new(),
        }
    }
}

/// Why stored options cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum OptionsError {
    #[error("the file is damaged ({0})")]
    Damaged(#[from] serde_json::Error),
    #[error("a newer Vivarium wrote them")]
    Newer,
}

/// The options file, with any keys that this version does not know.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    #[serde(flatten)]
    keys: Map<String, Value>,
}

impl Stored {
    fn decode(bytes: &[u8]) -> Result<Self, OptionsError> {
        let stored: Self = serde_json::from_slice(bytes)?;
        if stored.version == VERSION { Ok(stored) } else { Err(OptionsError::Newer) }
    }
}

impl Options {
    pub const SCALES: RangeInclusive<f32> = 0.75..=3.0;
    pub const MIN_MEMORY_MB: u32 = 16;
    pub const MAX_CAPTION_CHARS: usize = 120;

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, OptionsError> {
        Ok(serde_json::from_value(Stored::decode(bytes)?.keys.into())?)
    }

    /// The same options, with every number in its range.
    pub(super) fn within_limits(self) -> Self {
        Self {
            interface_scale: self.interface_scale.clamp(*Self::SCALES.start(), *Self::SCALES.end()),
            memory_mb: self.memory_mb.map(|megabytes| megabytes.max(Self::MIN_MEMORY_MB)),
            caption: self.caption.chars().take(Self::MAX_CAPTION_CHARS).collect(),
            ..self
        }
    }

    pub fn board_palette(&self) -> Palette {
        self.calmed(self.palette)
    }

    pub fn calmed(&self, palette: Palette) -> Palette {
        if self.calm && self.scheme == Scheme::Changes { palette.calm() } else { palette }
    }

    /// The machine's own settings, with the player's choices.
    pub(super) fn engine_settings(&self, usual: Settings) -> Settings {
        let chosen = self.memory_mb.map(|megabytes| (megabytes as usize).saturating_mul(1 << 20));
        let max_memory = chosen.unwrap_or(usual.max_memory);
        // The board, undo and the autosave take about as much as the engines. Those keep some share of any limit.
        let for_engines = (max_memory.saturating_sub(usual.taken_memory) / 2).max(max_memory / 8);
        Settings { engine: self.engine, max_memory, taken_memory: max_memory - for_engines, ..usual }
    }

    pub(super) fn remember_file(&mut self, path: &Path) {
        if let Some(path) = path.to_str() {
            put_first(path.into(), &mut self.recent_files);
        }
    }

    pub(super) fn remember_rule(&mut self, rule: &Rule) {
        put_first(rule.unbounded().to_string(), &mut self.recent_rules);
    }

    pub fn note_score(&mut self, key: &str, score: u32) {
        if self.scores.get(key).is_none_or(|&best| score < best) {
            self.scores.insert(key.into(), score);
        }
    }

    pub(super) fn changes_since(&self, earlier: &Self) -> OptionChanges {
        let earlier = earlier.fields();
        let mut changed = self.fields();
        changed.retain(|key, value| earlier.get(key) != Some(value));
        if let Some(Value::Array(files)) = changed.get_mut(RECENT_KEY) {
            let known = earlier[RECENT_KEY].as_array().map_or(&[][..], Vec::as_slice);
            files.truncate(newly_used(files, known));
        }
        OptionChanges(changed)
    }

    fn fields(&self) -> Map<String, Value> {
        match serde_json::to_value(self) {
            Ok(Value::Object(keys)) => keys,
            _ => unreachable!("options are a struct of plain data"),
        }
    }
}

fn put_first(latest: String, recent: &mut Vec<String>) {
    recent.retain(|each| *each != latest);
    recent.insert(0, latest);
    recent.truncate(MAX_RECENT);
}

/// How many of the recent files were used since the list was `known`. The rest only follow in their old order.
fn newly_used(files: &[Value], known: &[Value]) -> usize {
    let follows_old_order = |&count: &usize| {
        let (used, rest) = files.split_at(count);
        known.iter().filter(|file| !used.contains(file)).take(rest.len()).eq(rest)
    };
    (0..files.len()).find(follows_old_order).unwrap_or(files.len())
}

/// The options that one window has changed. Only these are written, so that it undoes no other window's.
#[derive(Clone, Debug, PartialEq)]
pub struct OptionChanges(Map<String, Value>);

impl OptionChanges {
    /// The options file with these changes made. Recent files go before those that it has, and the lower of two scores stays.
    pub(super) fn merged_into(&self, file: Option<&[u8]>) -> Result<Vec<u8>, OptionsError> {
        let mut stored = match file {
            Some(bytes) => Stored::decode(bytes)?,
            None => Stored { version: VERSION, keys: Options::default().fields() },
        };
        for (key, value) in &self.0 {
            let old = stored.keys.insert(key.clone(), value.clone());
            match (key.as_str(), old, stored.keys.get_mut(key)) {
                (RECENT_KEY, Some(Value::Array(old)), Some(Value::Array(files))) => {
                    let others: Vec<Value> = old.into_iter().filter(|file| !files.contains(file)).collect();
                    files.extend(others);
                    files.truncate(MAX_RECENT);
                }
                (SCORES_KEY, Some(Value::Object(old)), Some(Value::Object(scores))) => {
                    for (name, best) in old {
                        if scores.get(&name).is_none_or(|score| best.as_u64() < score.as_u64()) {
                            scores.insert(name, best);
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(serde_json::to_vec_pretty(&stored)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_windows_keep_each_others_changes_and_recent_files() {
        let start = Options { recent_files: vec!["old".into(), "older".into()], ..Options::default() };
        let mut first = Options { theme: Theme::Light, ..start.clone() };
        first.remember_file(Path::new("one"));
        let mut second = Options { calm: true, ..start.clone() };
        second.remember_file(Path::new("older"));
        let mut file = start.changes_since(&Options::default()).merged_into(None).unwrap();
        for window in [first, second] {
            file = window.changes_since(&start).merged_into(Some(&file)).unwrap();
        }
        let merged = Options::decode(&file).unwrap();
        assert_eq!((merged.theme, merged.calm), (Theme::Light, true));
        assert_eq!(merged.recent_files, ["older", "one", "old"]);
    }

    #[test]
    fn keys_of_a_later_release_are_kept_and_a_later_version_is_not_touched() {
        let changes = Options { calm: true, ..Options::default() }.changes_since(&Options::default());
        let merged = changes.merged_into(Some(br#"{"version": 1, "trails": 7}"#)).unwrap();
        assert!(String::from_utf8(merged).unwrap().contains(r#""trails": 7"#));
        assert!(matches!(changes.merged_into(Some(br#"{"version": 2}"#)), Err(OptionsError::Newer)));
    }
}
