//! Where each command goes, and when it can be given.

use dashu_int::UBig;

use crate::builtin::{self, Builtin, catalogue};
use crate::format::Document;
use crate::pattern::{Cell, Point, Turn};
use crate::picture::{Scheme, Zoom};
use crate::sandbox::action::{Direction, Gesture, Handling, OpenAs, SaveAs, Saving};
use crate::sandbox::command::Command;
use crate::sandbox::explain::Explainer;
use crate::sandbox::files::Files;
use crate::sandbox::outbox::Prompt;
use crate::sandbox::platform::{PasteAs, Request, StorageRequest};
use crate::sandbox::tab::{Change, Framing, NewWorld, StepKind};
use crate::sandbox::tasks::Effect;
use crate::sandbox::tools::selection::{self, Rewrite};
use crate::sandbox::tools::{Tool, Tools, rule};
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
            TryNearby if !self.allows_aiming() => false,
            AdvanceArea | TakeAreaBack | TryNearby => has_selection || self.library.held().is_some(),
            NudgeLeft | NudgeRight | NudgeUp | NudgeDown => self.handles_selection(),
            RotateRight | RotateLeft | MirrorLeftRight | MirrorTopBottom => has_selection || has_shape,
            TakeShape => has_shape,
            LoadCatalogue => !catalogue::entries().is_empty(),
            CheckPuzzle => self.attempt().is_some(),
            CopyPuzzleLink | SavePuzzle => self.attempt().is_some_and(|attempt| attempt.proof().is_some()),
            CopySolutionLink => self.attempt().is_some_and(|attempt| attempt.puzzle().zone.is_some()),
            PickState | NextState | PreviousState => world.rule.states() > 2,
            KeepHistory => world.rule.unmarked().or(world.rule.with_history()).is_some(),
            MarkSelection => has_selection && self.allows(KeepHistory),
            Undo => tab.next_undo().is_some() || self.is_changing_world(),
            Redo => tab.next_redo().is_some(),
            StepBack | StrideBack | Rewind => self.heading() > tab.timeline().start(),
            Latest => &world.generation < tab.timeline().end(),
            MoveEditToStart => tab.timeline().latest_edit_by(&world.generation).is_some(),
            ResetGeneration => !world.generation.is_zero(),
            LiftWalls => world.rule.topology.is_bounded(),
            CloseTab => self.tabs().len() > 1 || !tab.is_blank(),
            ReopenTab => self.tabs.can_reopen(),
            NextTab | PreviousTab => self.tabs().len() > 1,
            MoveTabLeft => self.tabs.shown_place() > 0,
            MoveTabRight => self.tabs.shown_place() + 1 < self.tabs().len(),
            _ => self.offers(command),
        }
    }

    /// Whether a command that switches something has it on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        match command {
            Command::KeepHistory => Some(self.world().rule.unmarked().is_some()),
            Command::ShowForecasts => Some(self.options.shows_forecasts),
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
            Run => {
                self.tools.end_drag();
                self.runner.toggle(tab);
            }
            Pause => self.runner.stop(),
            Step => self.go_to(self.heading() + 1u8, Some(StepKind::Step)),
            StepBack => self.go_to(self.heading() - UBig::ONE, Some(StepKind::StepBack)),
            Stride => self.go_to(self.heading() + self.speed().step(), Some(StepKind::Step)),
            StrideBack => {
                let stride = self.speed().step().min(self.heading() - self.tab().timeline().start());
                self.go_to(self.heading() - stride, Some(StepKind::StepBack));
            }
            Rewind => self.go_to(self.tab().timeline().start().clone(), Some(StepKind::Rewind)),
            Latest => self.go_to(self.tab().timeline().end().clone(), Some(StepKind::Jump)),
            Faster => self.set_speed(self.speed().stepped(1)),
            Slower => self.set_speed(self.speed().stepped(-1)),
            ResetGeneration => tab.apply(Change::ResetGeneration),
            LiftWalls => tab.apply(Change::Rule(tab.world().rule.unbounded())),
            KeepHistory => rule::toggle_history(tab),

            NewTab => {
                if let Err(cause) = self.tabs.add() {
                    self.outbox.notices.fail(cause.to_string());
                }
            }
            CloseTab => self.close_tab(id),
            ReopenTab => {
                if let Err(cause) = self.tabs.reopen() {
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
            ExportGraph => self.ask_where(Saving { tab: id, what: self::SaveAs::Graph }),
            CopyLink => {
                let is_new_puzzle = self.tab().puzzle().is_some_and(|puzzle| puzzle.par.is_none());
                let proved = self.hand_out(self.tab()).filter(|_| is_new_puzzle);
                self.copy_link(proved.or(Some(self.tab().shared_document())));
            }
            CopySolutionLink => self.copy_link(Some(self.tab().document())),
            CopyPuzzleLink => self.copy_link(self.hand_out(self.tab())),
            CopyForForum => self.copy(Some(clipboard::copy_for_forum(self.tab()))),
            SavePuzzle => self.ask_where(Saving { tab: id, what: self::SaveAs::Puzzle }),
            CheckPuzzle => self.check_puzzle(),
            Clear if tab.puzzle().is_some() => self.clear_attempt(),
            Clear => self.clear(),
            Exit => self.begin_exit(),

            Undo => self.undo(),
            Redo => {
                tab.apply(Change::Redo);
                self.leave_world(id);
            }
            Copy => self.copy(Some(clipboard::copy(self.tab()))),
            Cut => {
                self.runner.cancel();
                self.copy(clipboard::cut(self.tab()));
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
            TryNearby => self.try_nearby(),
            ShowForecasts => self.options.shows_forecasts = !self.options.shows_forecasts,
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
            OutlineLeft => self.tools.outline_with_keys(Cell::new(-1, 0), tab),
            OutlineRight => self.tools.outline_with_keys(Cell::new(1, 0), tab),
            OutlineUp => self.tools.outline_with_keys(Cell::new(0, -1), tab),
            OutlineDown => self.tools.outline_with_keys(Cell::new(0, 1), tab),

            NextState | PreviousState => {
                let states = tab.world().rule.states();
                let step = if command == NextState { 1 } else { states - 1 };
                self.tools
                    .choose_state(((usize::from(self.tools.state(tab)) + step) % states) as u8, &mut self.library);
            }
            Draw | Pen | Eraser | Label | Line | Rectangle | Flood | Select | Lasso | Hand | PickState => {
                self.tools.take_up(Tool::taken_up_by(command).unwrap_or_default(), &mut self.library);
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
            Identify => self.tasks.start(Explainer::identify(tab), |sandbox, identified| {
                sandbox.explainer.keep(identified);
                sandbox.outbox.prompts.push(Prompt::Identity);
            }),
            Learn => self.learn(),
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
        self.leave_world(self.tab().id());
    }

    /// Work that has not yet changed the world is the latest thing done, so it is what is undone.
    fn undo(&mut self) {
        if !self.is_changing_world() {
            self.tabs.shown_mut().apply(Change::Undo);
        }
        self.leave_world(self.tab().id());
    }

    fn place_in_middle(&mut self) {
        self.use_tools(Tools::place_in_middle);
        if !self.options.runs_while_drawing {
            self.runner.stop();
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
        self.runner.stop();
    }

    fn show_library(&mut self, library: Builtin) {
        self.library.load_builtin(library);
        self.outbox.prompts.push(Prompt::Shapes);
    }

    fn begin_exit(&mut self) {
        self.runner.stop();
        self.tasks.keep_only(&[Effect::Saves, Effect::Recovers]);
        self.storage.hurry();
        self.exit.begin(self.files.setbacks());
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
