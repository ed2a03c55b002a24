//! Runs the binary in a scratch folder, and reads its RLE without the library's help.

#![allow(dead_code, reason = "each test binary uses only some of this")]

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// Live cells as (x, y).
pub type Cells = BTreeSet<(i64, i64)>;

/// A scratch folder, in which the binary runs.
pub struct Folder(tempfile::TempDir);

/// How a run of the binary ended.
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Folder {
    /// A new folder that holds these texts under these names.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().expect("a scratch folder"));
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a folder")).expect(name);
        fs::write(path, contents).expect(name);
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).expect(name)
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).expect(name)
    }

    /// The names of what lies directly in it, hidden files too.
    pub fn names(&self) -> BTreeSet<String> {
        let entries = fs::read_dir(self.root()).expect("the scratch folder");
        entries.map(|entry| entry.expect("an entry").file_name().to_string_lossy().into_owned()).collect()
    }

    /// Runs `vivarium` with arguments that are apart by spaces.
    pub fn vivarium(&self, arguments: &str) -> Outcome {
        self.piped(arguments, "")
    }

    /// The same, with bytes on standard input.
    pub fn piped(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Outcome {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        command.write_stdin(input).output().expect("vivarium starts").into()
    }

    /// The command, for a test that starts it in its own way.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_vivarium"));
        command.args(arguments.split(' ')).current_dir(self.root());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        Self { code: output.status.code(), stdout: output.stdout, stderr }
    }
}

impl Outcome {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn text(&self) -> &str {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        str::from_utf8(&self.stdout).expect("text")
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(self.text()).expect("JSON")
    }

    /// Asserts the exit code, a part of the message, and that no result was printed.
    #[track_caller]
    pub fn fails(&self, code: i32, message: &str) {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        assert!(self.stderr.contains(message), "{:?} lacks {message:?}", self.stderr);
        assert!(self.stdout.is_empty());
    }
}

/// The cells of clean two-state RLE, placed by its `#CXRLE` line.
pub fn cells_in_rle(text: &str) -> Cells {
    let position = text.strip_prefix("#CXRLE Pos=").and_then(|rest| rest.split_whitespace().next()?.split_once(','));
    let (left, top) = position.map_or((0, 0), |(x, y)| (x.parse().expect("x"), y.parse().expect("y")));
    let mut cells = Cells::new();
    let mut x = left;
    let mut y = top;
    let mut count = 0;
    for symbol in text.lines().filter(|line| !line.starts_with(['#', 'x'])).flat_map(str::chars) {
        if let Some(digit) = symbol.to_digit(10) {
            count = 10 * count + i64::from(digit);
            continue;
        }
        let length = std::mem::take(&mut count).max(1);
        match symbol {
            'o' => cells.extend((x..x + length).map(|x| (x, y))),
            'b' | '$' => {}
            '!' => return cells,
            _ => panic!("{symbol:?} in {text}"),
        }
        if symbol == '$' {
            x = left;
            y += length;
        } else {
            x += length;
        }
    }
    panic!("no closing ! in {text}")
}

/// The cells, moved so that their bounding box starts at (0, 0).
pub fn at_origin(cells: &Cells) -> Cells {
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    cells.iter().map(|(x, y)| (x - left, y - top)).collect()
}
