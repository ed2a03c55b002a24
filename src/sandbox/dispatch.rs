//! Routes each action and command to the code that does it.

use dashu_int::UBig;

use super::saving::Chore;
use super::{Action, Command, Dialog, Gesture, OpenAs, Request, Sandbox, Side, Speed, Tool};
use crate::builtin;
use crate::pattern::random::Amount;
use crate::pattern::{Rect, Turn};
use crate::picture::Zoom;

impl Sandbox {
    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Do(command) if self.allows(command) => self.obey(command),
            Action::Do(_) => {}
            Action::Pointer(gesture) => self.gesture(gesture),
            Action::Screen(canvas, ratio) => {
                self.desk.view.set_screen(canvas, ratio);
                self.frame_lesson();
            }
            Action::Pan(by) => self.look_away().pan(by),
            Action::Zoom(stops, about) => self.desk.view.zoom_to(self.desk.view.zoom().stepped(stops), about),
            Action::LookAt(cell) => self.look_away().centre_on(&Rect::spanning(&cell, &cell)),
            Action::Visit(cell) => {
                let zoom = self.desk.view.zoom().max(Zoom::USUAL);
                self.look_away().look_at(&cell, zoom);
            }
            Action::SetSpeed(speed) => self.set_speed(speed),
            Action::GoTo(generation) => self.head_for(generation, Some("jump")),
            Action::Scrub(generation) => self.head_for(generation, None),
            Action::SetRule(rule) => self.set_rule(rule),
            Action::SetAbout(about) => self.set_about(about),
            Action::Random { amount, seed } => self.scatter(amount, seed),
            Action::SetOptions(options) => self.set_options(options),
            Action::ShowSide(side) => self.side = side,
            Action::ShowDialog(dialog) => self.dialog = dialog,
            Action::PickShape(index) => self.pick_shape(index),
            Action::HoldLine(length) => self.shelf.hold_line(length),
            Action::TurnShape(turn) => self.shelf.turn(turn),
            Action::AnchorShape(cell) => self.shelf.anchor(&cell),
            Action::SetPlacing(placing) => self.shelf.placing = placing,
            Action::AddToLibrary(name) => self.add_to_library(&name),
            Action::Paste(text) => self.paste(text),
            Action::Open(source, purpose) => self.open(source, purpose),
            Action::OpenExample(index) => self.open_example(index),
            Action::ChooseDestination(what, name) => self.requests.push(Request::ChooseDestination(what, name)),
            Action::Save(path, what) => self.save(path, what),
            Action::Written(receipt, outcome) => self.written(*receipt, outcome),
            Action::CopyText(text) => self.requests.push(Request::Copy(text)),
            Action::Stored(report) => self.hear_from_vault(report),
            Action::AskVault(chore) => self.requests.push(Request::Vault(chore)),
            Action::StartLesson(index) => self.start_lesson(index),
            Action::Answer(guess) => self.answer(guess),
            Action::LeaveLesson => self.leave_lesson(),
            Action::CancelWork => self.cancel_work(),
            Action::Dismiss(index) => self.notices.dismiss(index),
            Action::Fail(message) => self.notices.fail(message),
        }
    }

    fn obey(&mut self, command: Command) {
        use Command::*;
        let middle = self.desk.view.canvas_middle();
        match command {
            Run if !self.runner.is_running() => self.run(),
            Run | Pause => self.runner.stop(),
            Step => self.head_for(self.heading() + 1u8, Some("step")),
            StepBack => self.head_for(self.heading() - UBig::ONE, Some("step back")),
            Rewind => self.head_for(self.desk.timeline.start().clone(), Some("rewind")),
            Latest => self.head_for(self.desk.timeline.end().clone(), Some("jump")),
            Faster => self.set_speed(self.options.speed.stepped(1)),
            Slower => self.set_speed(self.options.speed.stepped(-1)),
            ResetGeneration => self.reset_generation(),
            LiftWalls => self.set_rule(self.world().rule.unbounded()),

            Open => self.requests.push(Request::ChooseSource(OpenAs::World)),
            LoadLibrary => self.requests.push(Request::ChooseSource(OpenAs::Library)),
            LoadFolder => self.requests.push(Request::ChooseSource(OpenAs::Folder)),
            LoadShape => self.requests.push(Request::ChooseSource(OpenAs::Shape)),
            Save => self.save_in_place(),
            SaveAs => self.ask_where(super::SaveAs::World),
            SaveArea => self.ask_where(super::SaveAs::Area),
            SaveLibrary => self.ask_where(super::SaveAs::Library),
            ExportGraph => self.ask_where(super::SaveAs::Graph),
            CopyLink => self.copy_link(),
            Clear => self.clear(),
            Exit => self.exit(),

            Undo => self.undo(),
            Redo => self.redo(),
            Copy => self.copy(false),
            Cut => self.copy(true),
            Paste => self.requests.push(Request::Paste),
            SelectAll => self.desk.state.selection = self.world().rule.topology.area().or(self.world().cells.bounds()),
            Shrink => self.desk.state.selection = self.selected_cells().bounds(),
            Erase => self.erase(),
            EraseOutside => self.edit("erase outside", self.selected_cells()),
            Invert => self.invert(),
            RandomFill => self.scatter(Amount::Density(0.35), self.now().as_nanos() as u64),
            AdvanceArea => self.advance_selection(),
            RotateRight => self.turn(Turn::CLOCKWISE),
            RotateLeft => self.turn(Turn::ANTICLOCKWISE),
            MirrorLeftRight => self.turn(Turn::MIRROR_LEFT_RIGHT),
            MirrorTopBottom => self.turn(Turn::MIRROR_TOP_BOTTOM),
            Escape => self.escape(),

            Draw => self.take_tool(Tool::Draw),
            Line => self.take_tool(Tool::Line),
            Rectangle => self.take_tool(Tool::Rectangle),
            Select => self.take_tool(Tool::Select),
            Hand => self.take_tool(Tool::Hand),
            PlaceInMiddle => self.place_in_middle(),
            TakeShape => self.shelf.is_held = true,
            LoadClassics => self.show_library(builtin::LIFE),
            LoadSpaceships => self.show_library(builtin::SPACESHIPS),
            LoadMine => self.requests.push(Request::Vault(Chore::ListShapes)),

            ZoomIn => self.apply(Action::Zoom(1, middle)),
            ZoomOut => self.apply(Action::Zoom(-1, middle)),
            Fit => self.fit(Zoom::CLOSEST),
            Follow => {
                self.follows ^= true;
                self.keep_in_view();
            }
            Why => self.shows_why ^= true,
            Graph => self.shows_graph ^= true,
            Shapes => self.toggle_side(Side::Shapes),
            Census => self.toggle_side(Side::Census),
            Identify => self.identify(),
            Learn => self.start_lesson(0),
            Earlier => self.list_earlier_worlds(),
            GoTo => self.dialog = Some(Dialog::GoTo),
            Rule => self.dialog = Some(Dialog::Rule),
            ExportPicture => self.dialog = Some(Dialog::Picture),
            Details => self.dialog = Some(Dialog::Details),
            Random => self.dialog = Some(Dialog::Random),
            LineShape => self.dialog = Some(Dialog::Line),
            AddToLibrary => self.dialog = Some(Dialog::NameShape),
            DeleteShape => self.dialog = Some(Dialog::DeleteShape),
            Options => self.dialog = Some(Dialog::Options),
            Commands => self.dialog = Some(Dialog::Commands),
            Help => self.dialog = Some(Dialog::Help),
            About => self.dialog = Some(Dialog::About),
        }
    }

    /// Moving the view by hand ends following.
    fn look_away(&mut self) -> &mut crate::picture::View {
        self.follows = false;
        &mut self.desk.view
    }

    fn set_speed(&mut self, speed: Speed) {
        self.options.speed = speed;
        self.runner.wrap_up();
    }

    fn toggle_side(&mut self, side: Side) {
        self.side = (self.side != Some(side)).then_some(side);
    }

    fn take_tool(&mut self, tool: Tool) {
        (self.tool, self.shelf.is_held, self.drag) = (tool, false, None);
    }

    fn escape(&mut self) {
        self.gesture(Gesture::Cancel);
        if !std::mem::take(&mut self.shelf.is_held) && self.desk.state.selection.take().is_none() {
            self.notices.dismiss(0);
        }
        self.cancel_work();
        self.runner.stop();
    }
}
