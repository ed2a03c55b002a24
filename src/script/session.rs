//! Reads a script's calls from the pipe, and writes the answers.

use std::collections::BTreeMap;
use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::call::Call;
use super::commands::{self, Clip, CommandError};
use super::layer::Content;
use super::process::Stopping;
use super::{Frontend, Layers, ScriptError};
use crate::api::{Cancel, Universe};
use crate::format::Document;

/// One run of a script.
pub struct Session<'a> {
    pub layers: &'a mut Layers,
    pub frontend: &'a mut dyn Frontend,
    pub cancel: Cancel,
    /// It ends the time in which a script that was stopped may tidy up.
    kill: Cancel,
    /// By Golly's names for them.
    pub folders: BTreeMap<&'static str, PathBuf>,
    /// What was last copied, which unlike its text has its empty borders.
    pub clip: Option<Clip>,
    /// For `evolve`, whose engine stays warm in it.
    pub scratch: Universe,
}

impl<'a> Session<'a> {
    pub fn new(
        layers: &'a mut Layers,
        frontend: &'a mut dyn Frontend,
        script: &Path,
        temporary: &Path,
        stopping: &Stopping,
    ) -> Self {
        let scratch = Universe::of(Document::default());
        let folders = commands::usual_folders(script, temporary);
        let mut session =
            Self { layers, frontend, cancel: Cancel::new(), kill: stopping.kill.clone(), folders, clip: None, scratch };
        session.set_cancel(stopping.request.clone());
        session
    }

    fn set_cancel(&mut self, cancel: Cancel) {
        self.scratch.set_cancel(&cancel);
        (0..self.layers.all.len()).for_each(|index| self.layers.content_at(index).universe.set_cancel(&cancel));
        self.cancel = cancel;
    }

    /// That of the current layer.
    pub fn content(&mut self) -> &mut Content {
        self.layers.content_at(self.layers.current)
    }

    pub fn universe(&mut self) -> &mut Universe {
        &mut self.content().universe
    }

    /// A call after `?` gets a line back: `=` and its value, `!` and an error, or `.` if the script is to end. If a call
    /// after `!` fails, the next that waits gets its error.
    pub fn serve(&mut self, calls: &mut impl BufRead, answers: &mut impl Write) -> Result<(), ScriptError> {
        let mut line = Vec::new();
        let mut failure = None;
        let mut unanswered = None;
        while !self.kill.is_cancelled() {
            line.clear();
            // A pipe that fails has been closed.
            let _ = calls.read_until(b'\n', &mut line);
            let Some((&mark, json)) = line.split_first() else { break };
            let outcome = match serde_json::from_slice(json) {
                Ok(Call::Finished) => return unanswered.or(failure.map(ScriptError::Traceback)).map_or(Ok(()), Err),
                Ok(Call::Failed(traceback)) => return Err(unanswered.unwrap_or(ScriptError::Traceback(traceback))),
                _ if failure.is_some() => Ok(Value::Null),
                Ok(call) => commands::carry_out(self, call),
                Err(error) => Err(CommandError::Arguments(error)),
            };
            let answer = match outcome {
                // The script ends by an exception, and its `finally` blocks can still make calls.
                _ if mark == b'?' && self.cancel.is_cancelled() => {
                    self.set_cancel(self.kill.clone());
                    failure = None;
                    ".\n".into()
                }
                Ok(_) if mark != b'?' => continue,
                Ok(value) => failure.take().map_or_else(|| format!("={value}\n"), refusal),
                Err(CommandError::Cancelled) => ".\n".into(),
                Err(CommandError::Frontend(error)) => {
                    // Whether or not the script catches this, it has failed.
                    unanswered = Some(error);
                    ".\n".into()
                }
                Err(error) => {
                    let name = String::from_utf8_lossy(json.split(|&byte| byte == b'"').nth(1).unwrap_or_default());
                    let message = format!("{name}: {error}");
                    if mark != b'?' {
                        failure = Some(message);
                        continue;
                    }
                    refusal(message)
                }
            };
            if answers.write_all(answer.as_bytes()).is_err() {
                break;
            }
        }
        Err(ScriptError::Vanished)
    }
}

fn refusal(message: String) -> String {
    format!("!{}\n", Value::from(message))
}
