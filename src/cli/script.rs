//! `script`: runs one of Golly's Python scripts.

use std::io::{self, IsTerminal, Write};
use std::slice::Iter;

use super::arguments::{ScriptArgs, is_standard_stream};
use super::error::CliError;
use super::input::{self, Output};
use super::interrupt;
use super::output::PatternOutput;
use crate::api::Cancel;
use crate::format::Document;
use crate::host;
use crate::picture::View;
use crate::script::{self, Content, Frontend, Layers, Question, ScriptError};
use crate::world::World;

/// The size of the view, for scripts that ask.
const VIEW_PIXELS: [i64; 2] = [1000, 700];

pub fn script(options: &ScriptArgs) -> Result<(), CliError> {
    let output = options.output.as_deref().map(PatternOutput::checked).transpose()?;
    let mut content = match options.input() {
        Some(input) => {
            let destination =
                output.as_ref().map(|output| Output { path: output.path, format: Some(output.target.format) });
            let name = input.path().file_name().unwrap_or_default().to_string_lossy().into();
            let mut content = Content::new(input::open_one(&input, destination)?, name);
            content.path = std::path::absolute(input.path()).ok().filter(|path| path.is_file());
            content
        }
        None => {
            let rule = host::installed_rules().rule(options.rule.as_deref().unwrap_or("B3/S23"))?;
            Content::new(
                Document { world: World { rule, ..World::default() }, ..Document::default() },
                "untitled".into(),
            )
        }
    };
    content.selection = options.select;
    let mut layers = Layers::default();
    layers.drawing_state = 1;
    layers.add(Some(content), View::new(VIEW_PIXELS));
    let mut terminal = Terminal {
        answers: options.answer.iter(),
        clipboard: String::new(),
        is_output_taken: options.output.as_deref().is_some_and(is_standard_stream),
    };
    let cancel = Cancel::new();
    interrupt::stop_gently(cancel.0.clone());
    script::run(&options.script, options.python.as_deref(), &mut layers, &mut terminal, &cancel)?;
    let document = layers.content_of(layers.layer()).universe.document.clone();
    output.map_or(Ok(()), |output| output.save_or_rescue(document))
}

struct Terminal<'a> {
    answers: Iter<'a, String>,
    /// The script's own, and not the desktop's.
    clipboard: String,
    /// The pattern goes to standard output, so the script's words must not.
    is_output_taken: bool,
}

impl Terminal<'_> {
    fn answer(&mut self, prompt: &str, usual: &str) -> Result<Option<String>, ScriptError> {
        if let Some(answer) = self.answers.next() {
            return Ok(Some(answer.clone()));
        }
        if !io::stdin().is_terminal() {
            return Err(ScriptError::Unanswered(format!(
                "the script asks {prompt:?}; give --answer for each question"
            )));
        }
        // If the terminal has gone, reading from it says so.
        let _ = write!(io::stderr(), "{prompt} [{usual}] ");
        let line = io::stdin().lines().next().and_then(Result::ok);
        Ok(line.map(|line| if line.is_empty() { usual.into() } else { line }))
    }
}

impl Frontend for Terminal<'_> {
    fn show(&mut self, message: &str) {
        if !message.trim().is_empty() {
            self.print(&format!("{message}\n"));
        }
    }

    fn print(&mut self, text: &str) {
        // A reader that has all it wants does not end the script, whose result may still be saved.
        let _ = if self.is_output_taken {
            io::stderr().write_all(text.as_bytes())
        } else {
            io::stdout().write_all(text.as_bytes())
        };
    }

    fn ask(&mut self, question: Question) -> Result<Option<String>, ScriptError> {
        match question {
            Question::Note { words, .. } => {
                self.show(&words);
                Ok(Some(String::new()))
            }
            Question::Text { prompt, initial } => self.answer(&prompt, &initial),
            Question::Choice { words, labels } => {
                let Some(answer) = self.answer(&format!("{words} ({})", labels.join(", ")), &labels[0])? else {
                    return Ok(None);
                };
                let label = labels.iter().find(|label| label.eq_ignore_ascii_case(answer.trim())).cloned();
                label
                    .map(Some)
                    .ok_or_else(|| ScriptError::Unanswered(format!("{answer:?} is none of {}", labels.join(", "))))
            }
            // The script runs in its own folder, and the user means this one.
            Question::Path { title, name, .. } => Ok(self
                .answer(&title, &name)?
                .and_then(|path| std::path::absolute(path).ok())
                .map(|path| path.display().to_string())),
        }
    }

    fn clipboard(&mut self) -> String {
        self.clipboard.clone()
    }

    fn set_clipboard(&mut self, text: String) {
        self.clipboard = text;
    }
}
