//! The player's preferences, and their stored form.

use std::ops::RangeInclusive;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Sandbox, Speed};
use crate::engine::Engine;
use crate::picture::{Palette, Theme};

const VERSION: u32 = 1;
const MAX_RECENT: usize = 10;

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
    pub names_on_hover: bool,
    pub shows_hint: bool,
    pub engine: Engine,
    /// By default, what suits the machine.
    pub memory_mb: Option<u32>,
    /// Where the web game is, for links.
    pub site: String,
    pub recent_files: Vec<String>,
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
            names_on_hover: true,
            shows_hint: true,
            engine: Engine::Auto,
            memory_mb: None,
            site: String::new(),
            recent_files: Vec::new(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: u32,
    #[serde(flatten)]
    options: T,
}

impl Options {
    pub const SCALES: RangeInclusive<f32> = 0.75..=3.0;
    pub const MIN_MEMORY_MB: u32 = 16;

    pub(super) fn encode(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(&Stored { version: VERSION, options: self }).expect("options are plain data")
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |error| format!("the file is damaged ({error})");
        match serde_json::from_slice::<Stored<serde_json::Value>>(bytes).map_err(damaged)? {
            Stored { version: VERSION, options } => serde_json::from_value(options).map_err(damaged),
            _ => Err("a newer Vivarium wrote them".into()),
        }
    }

    pub(super) fn remember_file(&mut self, path: &Path) {
        let Some(path) = path.to_str() else { return };
        self.recent_files.retain(|recent| recent != path);
        self.recent_files.insert(0, path.into());
        self.recent_files.truncate(MAX_RECENT);
    }
}

impl Sandbox {
    pub(super) fn set_options(&mut self, mut options: Options) {
        options.interface_scale = options.interface_scale.clamp(*Options::SCALES.start(), *Options::SCALES.end());
        options.memory_mb = options.memory_mb.map(|megabytes| megabytes.max(Options::MIN_MEMORY_MB));
        self.options = options;
        self.desk.set_memory(self.engine_settings().max_memory);
    }
}
