//! The script that is running: its start, its card, and its end.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use egui::{Label, Ui};

use super::bridge::{Bridge, Errand};
use super::mirror::Mirror;
use super::{dialogs, events, name_of};
use crate::format::printable;
use crate::number::shortened;
use crate::sandbox::{Action, Command, PathQuestion, Request, Tool};
use crate::script::{self, Layers, Question, ScriptError};
use crate::shell::{Canvas, PanelContext, Shell, widgets};

const MAX_STATUS_CHARS: usize = 400;

pub struct Running {
    pub bridge: Bridge,
    name: String,
    mirror: Mirror,
    thread: Option<JoinHandle<(Layers, Result<(), ScriptError>)>>,
    /// The player's, which comes back afterward.
    tool: Tool,
}

/// Closing the game ends the script.
impl Drop for Running {
    fn drop(&mut self) {
        self.bridge.cancel.cancel();
    }
}

pub fn of(shell: &Shell) -> Option<&Running> {
    shell.state.get::<Option<Running>>()?.as_ref()
}

pub fn start(shell: &mut Shell, path: &Path, python: Option<PathBuf>) {
    let tool = shell.tools.tool();
    // With the hand, a press would pan and never reach the script.
    shell.take_up_tool(Tool::DRAW);
    let (mirror, mut layers) = Mirror::of(shell);
    let bridge = Bridge::default();
    let (script, mut frontend) = (path.to_owned(), bridge.clone());
    let thread = std::thread::spawn(move || {
        let cancel = frontend.cancel.clone();
        let outcome = script::run(&script, python.as_deref(), &mut layers, &mut frontend, &cancel);
        (layers, outcome)
    });
    shell.state.insert(Some(Running { bridge, name: name_of(path), mirror, thread: Some(thread), tool }));
}

pub fn update(shell: &mut Shell) {
    let Some(mut running) = shell.state.remove::<Option<Running>>().flatten() else { return };
    let mut shared = running.bridge.lock();
    if let Some(layers) = shared.layers.take() {
        running.mirror.follow(shell, &layers);
        running.bridge.taken.notify_one();
    }
    shared.views = running.mirror.views(shell).collect();
    shared.pointer = shell.tools.pointer().cloned();
    shared.errands.drain(..).for_each(|errand| run_errand(shell, errand, &running.bridge));
    drop(shared);
    let Some(thread) = running.thread.take_if(|thread| thread.is_finished()) else {
        shell.state.insert(Some(running));
        return;
    };
    shell.take_up_tool(running.tool);
    let Ok((layers, outcome)) = thread.join() else {
        return shell.outbox.notices.fail("Running the script failed, through a fault in Vivarium.");
    };
    running.mirror.follow(shell, &layers);
    let shared = std::mem::take(&mut *running.bridge.lock());
    shared.errands.into_iter().for_each(|errand| run_errand(shell, errand, &running.bridge));
    match outcome {
        Err(ScriptError::Traceback(text)) => {
            shell.queue_dialog(dialogs::text("The script failed", shared.printed + &text))
        }

        Ok(()) | Err(ScriptError::Stopped) if !shared.printed.trim().is_empty() => {
            shell.queue_dialog(dialogs::text("What the script printed", shared.printed))
        }
        Err(ScriptError::Stopped) => shell.outbox.notices.tell("The script was stopped."),
        Err(error) => shell.outbox.notices.fail(widgets::capitalised(&format!("{error}."))),

        Ok(()) if !shared.status.trim().is_empty() => shell.outbox.notices.tell(status_line(&shared.status)),
        Ok(()) => {}
    }
}

fn run_errand(shell: &mut Shell, errand: Errand, bridge: &Bridge) {
    match errand {
        Errand::Copy(text) => shell.apply(Action::CopyText(text)),
        Errand::ReadClipboard(reply) => shell.outbox.requests.push(Request::ReadClipboard(reply.into())),
        Errand::Ask(Question::Path { title, kind, folder, name }, reply) => {
            shell.outbox.requests.push(Request::ChoosePath(PathQuestion { title, kind, folder, name }, reply.into()));
        }
        Errand::Ask(question, reply) => shell.queue_dialog(dialogs::question(question, reply, bridge.cancel.clone())),
    }
}

fn status_line(status: &str) -> String {
    shortened(&printable(status), MAX_STATUS_CHARS).to_string()
}

pub fn overlay(ui: &Ui, context: &mut PanelContext, canvas: &Canvas) {
    context.with_state(|running: &mut Option<Running>, context| {
        let Some(running) = running else { return };
        // The script's thread cannot wake the window.
        context.is_animated = true;
        if context.has_dialog {
            return;
        }
        events::report_keys(ui, &running.bridge);
        let shared = running.bridge.lock();
        let said = [shared.status.trim(), shared.printed.lines().next_back().unwrap_or_default()]
            .into_iter()
            .find(|line| !line.is_empty());
        let words = said.map_or_else(|| format!("Running {}…", running.name), status_line);
        drop(shared);
        let width = canvas.cards.room_beside(70.0);
        canvas.cards.add(ui, "script", |ui| {
            context.act_on_click(ui.button("Stop"), Command::Escape);
            ui.scope(|ui| {
                ui.set_max_width(width);
                ui.add(Label::new(words).wrap());
            });
        });
    });
}
