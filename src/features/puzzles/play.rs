//! What the player does with a puzzle, and how the usual actions differ in one.

use std::time::Duration;

use super::attempt::{self, Attempt};
use super::course::{Track, course};
use super::{MAKE, class_comments, draft};
use crate::format::{self, About, Document, Target};
use crate::pattern::{Blend, Pattern};
use crate::sandbox::{
    Action, Change, Command, FileExport, Gesture, NewWorld, OpenTab, Piece, Sandbox, StepKind, TabId, Tool,
};
use crate::shell::Shell;

/// For so long after a level has opened or a verdict has come, a press is taken for the second half of a double tap.
const DOUBLE_TAP_TIME: Duration = Duration::from_millis(450);

/// When the latest level opened.
struct LevelOpened(Duration);

/// The tab to go back to from the course.
struct CameFrom(TabId);

pub fn update(shell: &mut Shell) {
    let Sandbox { tabs, options, .. } = &mut shell.sandbox;
    let shown = tabs.shown().id();
    let mut has_opened = false;
    for tab in tabs.all_mut() {
        has_opened |= attempt::update(tab, options) && tab.id() == shown;
    }
    if has_opened {
        shell.close_panels();
    }
}

pub fn intercept(shell: &mut Shell, action: &Action) -> bool {
    let tab = shell.tab();
    match (action, Attempt::of(tab)) {
        (&Action::CloseTab(id), _) => return close_level(shell, id),
        (_, None) => return false,
        (Action::Do(Command::CloseTab), _) => return close_level(shell, tab.id()),
        // After a run, a press brings the start back, and draws nothing.
        (Action::Pointer(Gesture::Press(_)), _) => {
            return !shell.has_hand() && (is_too_soon(shell) || rewind(shell.tab_mut()));
        }
        (Action::Pointer(Gesture::Release { .. }) | Action::Do(Command::PlaceInMiddle), _)
            if shell.library.held().is_some() =>
        {
            let beneath = tab.world().cells.clone();
            shell.apply(action.clone());
            float_laid_shape(shell, beneath);
        }
        (Action::Screen(..), Some(attempt)) => {
            let stage = attempt.puzzle().visible_area();
            shell.apply(action.clone());
            shell.tab_mut().fit_area(&stage);
        }
        (Action::Do(Command::Clear), Some(attempt)) => {
            let fixed = attempt.puzzle().fixed.clone();
            rewind(shell.tab_mut());
            shell.tab_mut().apply(Change::Cells(StepKind::Erase, fixed));
            shell.tab_mut().select(None);
        }
        (Action::Do(Command::CopyLink), Some(attempt)) => {
            let proved = attempt.hand_out(tab).filter(|_| attempt.puzzle().par.is_none());
            let document = proved.unwrap_or_else(|| tab.shared_document());
            copy_link(shell, document);
        }
        _ => return false,
    }
    true
}

/// In the tab that the course has, else in a new one.
pub fn open_level(shell: &mut Shell, index: usize) {
    let Some(level) = course().get(index).filter(|_| !is_too_soon(shell)) else { return };
    if level_of(shell.tab()).is_none() {
        shell.state.insert(CameFrom(shell.tab().id()));
        if let Some(id) = shell.tabs.all().iter().find(|tab| level_of(tab).is_some()).map(|tab| tab.id()) {
            shell.tabs.show(id);
            shell.close_panels();
        } else if let Err(cause) = shell.tabs.add() {
            return shell.outbox.notices.fail(cause.to_string());
        }
    }
    if level_of(shell.tab()) != Some(index) {
        shell.tab_mut().apply(Change::Begin(Box::new(NewWorld { document: level.unsolved(), ..NewWorld::default() })));
    }
    note_opening(shell);
}

pub fn note_opening(shell: &mut Shell) {
    shell.state.insert(LevelOpened((shell.host.clock)()));
}

/// Goes on with the lesson that is open, or else with the first that is not done.
pub fn learn(shell: &mut Shell) {
    let is_lesson = |&index: &usize| course()[index].track == Track::Lessons;
    let open = shell.tabs.all().iter().filter_map(level_of).find(is_lesson);
    let undone =
        (0..course().len()).filter(is_lesson).find(|&index| !shell.options.scores.contains_key(&course()[index].key));
    open_level(shell, open.or(undone).unwrap_or(0));
}

pub fn check(shell: &mut Shell) {
    if !is_too_soon(shell) {
        rewind(shell.tab_mut());
        shell.library.put_down();
        shell.outbox.notices.change_world();
        shell.tab_mut().run();
    }
}

pub fn try_again(shell: &mut Shell) {
    if !is_too_soon(shell) {
        shell.act(Command::Rewind);
    }
}

/// From trying a puzzle, back to the tab in which it is being made.
pub fn edit(shell: &mut Shell) {
    let trial = shell.tab().id();
    let Some(question) = Attempt::of(shell.tab()).map(|attempt| attempt.puzzle().question.clone()) else { return };
    let makes_it = |tab: &&OpenTab| {
        tab.id() != trial && draft::load(tab).is_some_and(|draft| draft.puzzle.question.trim() == question)
    };
    if let Some(maker) = shell.tabs.all().iter().find(makes_it).map(|tab| tab.id()) {
        shell.apply(Action::CloseTab(trial));
        shell.tabs.show(maker);
    }
    if !shell.is_on(MAKE) {
        shell.act(MAKE);
    }
}

pub fn answer(shell: &mut Shell, choice: usize) {
    if !is_too_soon(shell)
        && shell.tab_mut().state.get_mut().is_some_and(|attempt: &mut Attempt| attempt.give_answer(choice))
    {
        check(shell);
    }
}

/// With the select tool, so that the shape can be dragged once it has been laid.
pub fn take_up_shape(sandbox: &mut Sandbox, index: usize) {
    let Some(shape) = Attempt::of(sandbox.tab()).and_then(|attempt| attempt.puzzle().shapes.get(index)).cloned() else {
        return;
    };
    sandbox.take_up_tool(Tool::SELECT);
    let tab = sandbox.tabs.shown_mut();
    rewind(tab);
    tab.select(None);
    let document = Document { world: tab.world().with_cells(&shape.cells), about: About::named(&shape.name) };
    sandbox.library.pick_unlisted(&document, tab, &mut sandbox.outbox.notices);
}

pub fn copy_puzzle_link(shell: &mut Shell) {
    if let Some(document) = hand_out(shell.tab()) {
        copy_link(shell, document);
    }
}

pub fn save(shell: &mut Shell) {
    let Some(documents) = hand_out(shell.tab()).map(|document| [document]) else { return };
    let file = FileExport::new(shell.tab().title(), "rle", async move |path, pace| {
        Ok(format::write(&documents, Target::for_name(&path.to_string_lossy())?, pace).await?)
    });
    let request = file.request(shell.tab());
    shell.apply(request);
}

pub fn hand_out(tab: &OpenTab) -> Option<Document> {
    Attempt::of(tab)?.hand_out(tab)
}

fn copy_link(shell: &mut Shell, document: Document) {
    let has_attempt =
        Attempt::of(shell.tab()).is_some_and(|attempt| !attempt.puzzle().added_in(&document.world.cells).is_empty());
    let holds = if has_attempt {
        "the puzzle with your solution, as far as you have built it"
    } else {
        "the puzzle, without a solution"
    };
    shell.copy_link(document, holds);
}

/// The tab's place in the course, if it is one of the game's own levels.
fn level_of(tab: &OpenTab) -> Option<usize> {
    Attempt::of(tab)?.level().filter(|_| !class_comments::is_for_class(tab.about()))
}

/// Whether a press now was meant for what was on the screen before.
pub fn is_too_soon(shell: &Shell) -> bool {
    let opened = shell.state.get().map(|&LevelOpened(opened)| opened);
    let judged = Attempt::of(shell.tab()).and_then(Attempt::judged_at);
    opened.max(judged).is_some_and(|time| (shell.host.clock)() < time + DOUBLE_TAP_TIME)
}

/// Brings back the cells that the player built, at once. Says whether the puzzle had been run.
fn rewind(tab: &mut OpenTab) -> bool {
    let world = tab.timeline().first_world().clone();
    let has_run = world.generation != tab.world().generation;
    if has_run {
        tab.runner.cancel();
        tab.apply(Change::Show { previous: world.cells.clone(), world, step: Some(StepKind::Rewind) });
    }
    has_run
}

/// A shape that has been laid floats, since it will hardly be right at the first try.
fn float_laid_shape(sandbox: &mut Sandbox, beneath: Pattern) {
    let tab = sandbox.tabs.shown_mut();
    let cells = tab.world().cells.blend(Blend::Subtract, &beneath);
    if sandbox.library.held().is_some() || beneath.blend(Blend::Or, &cells) != tab.world().cells {
        return;
    }
    match cells.bounds() {
        Some(area) => tab.float(Piece { cells, beneath, area, is_picked: true, lasso: None }),
        // It was refused, so it stays in hand.
        None => sandbox.library.take_up_again(),
    }
}

/// Goes back to the player's own tab. Says whether this one was a level. One that was only looked at leaves nothing
/// behind.
fn close_level(shell: &mut Shell, id: TabId) -> bool {
    let Some(tab) = shell.tabs.find(id).filter(|tab| level_of(tab).is_some()) else { return false };
    let holds_work = tab.is_edited() || tab.has_attachments();
    if let Some(&CameFrom(own)) = shell.state.get().filter(|_| shell.tab().id() == id) {
        shell.tabs.show(own);
    }
    if holds_work {
        shell.apply(Action::CloseTab(id))
    } else {
        shell.forget_tab(id)
    }
    true
}
