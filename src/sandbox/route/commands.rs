//! Where each command goes, and when it can be given.

use dashu_int::UBig;

use super::Finished;
use crate::builtin::{self, Builtin, catalogue};
use crate::format::Document;
use crate::pattern::{Cell, Point, Turn};
use crate::picture::{Scheme, Zoom};
use crate::sandbox::action::{Direction, Gesture, Handling, OpenAs};
use crate::sandbox::command::Command;
use crate::sandbox::saving::{SaveAs, Saving};
use crate::sandbox::tabs::OpenTab;

use crate::sandbox::files::Files;
use crate::sandbox::outbox::Prompt;
use crate::sandbox::platform::{PasteAs, Request, StorageRequest};
use crate::sandbox::tab::{Change, Framing, NewWorld, StepKind};

use crate::sandbox::tools::selection::{self, Rewrite};
use crate::sandbox::tools::{GestureState, Tool, rule};
use crate::sandbox::{Sandbox, clipboard, library};
use crate::world::World;

impl Sandbox {
    /// Whether the command exists on this platform.
    pub fn offers(&self, command: Command) -> bool {
        self.host.open_path.is_some() || !matches!(command, Command::Exit | Command::LoadFolder)
    }

    /// Whether the command would do anything now.
    pub fn allows(&self, command: Command) -> bool {
        use Command::*;
        let tab = self.tab();
        let world = tab.world();
        let has_selection = tab.selection().is_some();
        let has_shape = self.library.shape().is_some();
        match command {
            SaveArea | Cut | Shrink | Erase | EraseOutside | Invert => has_selection,

            AdvanceArea | TakeAreaBack => has_selection || self.library.held().is_some(),
            NudgeLeft | NudgeRight | NudgeUp | NudgeDown => self.handles_selection(),
            RotateRight | RotateLeft | MirrorLeftRight | MirrorTopBottom => has_selection || has_shape,
            TakeShape => has_shape,
            LoadCatalogue => !catalogue::entries().is_empty(),

            PickState | NextState | PreviousState => world.rule.states() > 2,
            KeepHistory => world.rule.unmarked().or(world.rule.with_history()).is_some(),
            MarkSelection => has_selection && self.allows(KeepHistory),
            Undo => tab.next_undo().is_some() || self.is_changing_world(),
            Redo => tab.next_redo().is_some(),
            StepBack | StrideBack if self.tab().can_run_backward() => true,
            StepBack | StrideBack | Rewind => self.tab().heading() > tab.timeline().start(),
            RunBackward => self.tab().can_run_backward(),
            Latest => &world.generation < tab.timeline().end(),
            MoveEditToStart => tab.timeline().latest_edit_by(&world.generation).is_some(),
            ResetGeneration => !world.generation.is_zero(),
            LiftWalls => world.rule.topology.is_bounded(),
            CloseTab => self.tabs.all().len() > 1 || !tab.is_blank(),
            ReopenTab => self.tabs.can_reopen() || self.storage.reopening.may_have_more(),
            NextTab | PreviousTab => self.tabs.all().len() > 1,
            MoveTabLeft => self.tabs.shown_place() > 0,
            MoveTabRight => self.tabs.shown_place() + 1 < self.tabs.all().len(),
            _ => self.offers(command),
        }
    }

    /// Whether a command that switches something has it on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        match command {
            Command::KeepHistory => Some(self.world().rule.unmarked().is_some()),

            Command::Follow => Some(self.tab().is_following()),
            _ if scheme_of(command).is_some() => Some(scheme_of(command) == Some(self.options.scheme)),
            _ => Some(self.tools.tool() == Tool::taken_up_by(command)?),
        }
    }

    pub(super) fn obey(&mut self, command: Command) {
        use Command::*;
        if !self.allows(command) {
            return;
        }
        let tab = self.tabs.shown_mut();
        let id = tab.id();
        match command {
            Run if tab.runner.is_running() || tab.runner.jump_progress().is_some() => tab.runner.stop(),
            Run => tab.run(),
            RunBackward if tab.runner.is_running_backward() => tab.runner.stop(),
            RunBackward => tab.run_backward(None),
            Pause => tab.runner.stop(),
            Step => self.go_to(self.tab().heading() + 1u8, Some(StepKind::Step)),
            StepBack => self.step_back(UBig::ONE),
            Stride => self.go_to(self.tab().heading() + self.speed().step(), Some(StepKind::Step)),
            StrideBack => self.step_back(self.speed().step()),
            Rewind => self.go_to(self.tab().timeline().start().clone(), Some(StepKind::Rewind)),
            Latest => self.go_to(self.tab().timeline().end().clone(), Some(StepKind::Jump)),
            Faster => self.set_speed(self.speed().stepped(1)),
            Slower => self.set_speed(self.speed().stepped(-1)),
            ResetGeneration => tab.apply(Change::ResetGeneration),
            LiftWalls => tab.tab.apply(Change::Rule(tab.world().rule.unbounded())),
            KeepHistory => match tab.world().rule.unmarked() {
                Some(base) => self.set_rule(base, rule::IfTooSmall::Ask),
                None => rule::keep_history(tab),
            },

            NewTab => {
                if let Err(cause) = self.tabs.add() {
                    self.outbox.notices.fail(cause.to_string());
                }
            }
            CloseTab => self.close_tab(id),
            ReopenTab => {
                if !self.tabs.can_reopen() {
                    self.storage.reopen(&mut self.outbox);
                } else if let Err(cause) = self.tabs.reopen() {
                    self.outbox.notices.fail(cause.to_string());
                }
            }
            NextTab => self.tabs.show_neighbour(1),
            PreviousTab => self.tabs.show_neighbour(-1),
            MoveTabLeft => self.tabs.move_shown(-1),
            MoveTabRight => self.tabs.move_shown(1),
            OpenClipboard => self.outbox.requests.push(Request::Paste(PasteAs::NewTab)),

            Open => self.outbox.requests.push(Request::ChooseSource(OpenAs::World)),
            LoadLibrary => self.outbox.requests.push(Request::ChooseSource(OpenAs::Library)),
            LoadFolder => self.outbox.requests.push(Request::ChooseSource(OpenAs::Folder)),
            LoadShape => self.outbox.requests.push(Request::ChooseSource(OpenAs::Shape)),
            Save => {
                if let Some((path, overwrite)) = Files::place_to_save(tab, &self.library, &mut self.outbox) {
                    self.save(path, Saving { tab: id, what: self::SaveAs::World }, overwrite);
                }
            }
            SaveAs => self.ask_where(Saving { tab: id, what: self::SaveAs::World }),
            SaveArea => self.ask_where(Saving { tab: id, what: self::SaveAs::Area }),
            SaveLibrary => self.ask_where(Saving { tab: id, what: self::SaveAs::Library }),

            CopyLink => self.copy_link(self.tab().shared_document(), "the whole pattern"),
            CopyForForum => self.copy(clipboard::copy_for_forum(self.tab())),
            Clear => self.clear(),
            Exit => self.begin_exit(),

            Undo => self.undo(),
            Redo => {
                tab.apply(Change::Redo);
                self.cancel_work_on_world();
            }
            Copy => self.copy(clipboard::copy(self.tab())),
            Cut => {
                tab.runner.cancel();
                if let Some(task) = clipboard::cut(tab) {
                    self.start_change(task.map(Finished::Copied));
                }
            }
            Paste => self.outbox.requests.push(Request::Paste(PasteAs::Shape)),
            SelectAll => selection::select_all(tab),
            Shrink => selection::shrink(tab),
            Erase => self.rewrite(Rewrite::Erase),
            EraseOutside => self.rewrite(Rewrite::EraseOutside),
            Invert => self.rewrite(Rewrite::Invert),
            MarkSelection => rule::mark_selection(tab),
            AdvanceArea => self.step_alone(Direction::Forward),
            TakeAreaBack => self.step_alone(Direction::Back),
            NudgeLeft => self.handle(Handling::Shift(Point::new(-1, 0))),
            NudgeRight => self.handle(Handling::Shift(Point::new(1, 0))),
            NudgeUp => self.handle(Handling::Shift(Point::new(0, -1))),
            NudgeDown => self.handle(Handling::Shift(Point::new(0, 1))),

            RotateRight => self.turn(Turn::CLOCKWISE),
            RotateLeft => self.turn(Turn::ANTICLOCKWISE),
            MirrorLeftRight => self.turn(Turn::MIRROR_LEFT_RIGHT),
            MirrorTopBottom => self.turn(Turn::MIRROR_TOP_BOTTOM),
            MoveEditToStart => {
                if let Some(edit) = tab.timeline().latest_edit_by(&tab.world().generation) {
                    self.change_the_past(Change::MoveEditToStart(edit));
                }
            }
            Escape => self.escape(),
            OutlineLeft => self.outline_with_keys(-1, 0),
            OutlineRight => self.outline_with_keys(1, 0),
            OutlineUp => self.outline_with_keys(0, -1),
            OutlineDown => self.outline_with_keys(0, 1),

            NextState | PreviousState => {
                let states = tab.world().rule.states();
                let step = if command == NextState { 1 } else { states - 1 };
                self.tools
                    .choose_state(((usize::from(self.tools.state(tab)) + step) % states) as u8, &mut self.library);
            }
            Draw | Pen | Eraser | Line | Rectangle | Flood | Select | Lasso | Hand | PickState => {
                self.take_up_tool(Tool::taken_up_by(command).unwrap_or_default());
            }
            PlaceInMiddle => self.place_in_middle(),
            TakeShape => self.library.take_up_again(),
            LoadClassics => self.show_library(builtin::LIFE),
            LoadCatalogue => {
                self.library.load(library::CATALOGUE, catalogue::documents().into());
                self.outbox.prompts.push(Prompt::Shapes);
            }
            LoadSpaceships => self.show_library(builtin::SPACESHIPS),
            LoadMine => self.ask_store(StorageRequest::ListShapes),

            ZoomIn => tab.zoom_by_stops(1),
            ZoomOut => tab.zoom_by_stops(-1),
            Fit => tab.fit(Zoom::CLOSEST),
            Follow => tab.toggle_following(),

            ColourChanges | ColourAge | ColourTrails | ColourEnvelope => {
                self.options.scheme = scheme_of(command).unwrap_or_default();
            }
        }
    }

    fn clear(&mut self) {
        let world = World { rule: self.world().rule.clone(), ..World::default() };
        let document = Document { world, ..Document::default() };
        let empty = NewWorld { document, location: None, framing: Framing::Stay };
        self.tabs.shown_mut().apply(Change::Replace(StepKind::Clear, Box::new(empty)));
        self.outbox.notices.change_world();
        self.cancel_work_on_world();
    }

    /// Work that has not yet changed the world is the latest thing done, so it is what is undone.
    fn undo(&mut self) {
        if !self.is_changing_world() {
            self.tabs.shown_mut().apply(Change::Undo);
        }
        self.cancel_work_on_world();
    }

    /// For when the world that is showing has been replaced, or taken back by undo.
    fn cancel_work_on_world(&mut self) {
        let tab = self.tabs.shown_mut();
        self.tasks.cancel_jobs_of(tab.id());
        tab.edit = None;
        tab.runner.cancel();
    }

    fn outline_with_keys(&mut self, x: i64, y: i64) {
        let OpenTab { tab, gesture, .. } = self.tab_mut();
        gesture.outline_with_keys(Cell::new(x, y), tab);
    }

    fn place_in_middle(&mut self) {
        self.use_tools(GestureState::place_in_middle);
        if !self.options.runs_while_drawing {
            self.tab_mut().runner.stop();
        }
    }

    /// Drops the shape, else the selection, else the oldest notice, and stops whatever is going on.
    fn escape(&mut self) {
        self.gesture(Gesture::Cancel);
        if self.library.held().is_some() {
            self.library.put_down();
        } else if self.tab().selection().is_some() {
            self.tabs.shown_mut().select(None);
        } else {
            self.outbox.notices.dismiss(0);
        }
        self.stop_work();
        self.tab_mut().runner.stop();
    }

    fn show_library(&mut self, library: Builtin) {
        self.library.load_builtin(library);
        self.outbox.prompts.push(Prompt::Shapes);
    }

    fn begin_exit(&mut self) {
        for tab in self.tabs.all_mut() {
            tab.runner.stop();
            tab.jobs.cancel_foreground();
        }
        self.storage.autosaver.hurry();
        self.exit.begin(self.files.failed_saves());
    }
}

fn scheme_of(command: Command) -> Option<Scheme> {
    Some(match command {
        Command::ColourChanges => Scheme::Changes,
        Command::ColourAge => Scheme::Age,
        Command::ColourTrails => Scheme::Trails,
        Command::ColourEnvelope => Scheme::Envelope,
        _ => return None,
    })
}
