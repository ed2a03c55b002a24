//! Dialogs. One is open at most, and its fields start afresh each time.

mod caption;
mod choices;
mod colour_picker;
mod compare;
mod course;
mod details;
mod earlier;
mod explore;
mod form;
mod go_to;
mod handling;
mod help;
mod identity;
mod keys;
mod options;
mod paths;
mod question;
mod random;
mod rule;
mod search;
mod shapes;
mod texts;
mod trace;
mod warnings;

use bevy_egui::egui::{Align2, Color32, Frame, Id, Modal, Order, ScrollArea, Ui, vec2};

use super::context::PanelContext;
use super::widgets;
use crate::app::intent::Dialog;
use crate::sandbox::puzzles::Track;
use crate::sandbox::{Sandbox, TabId};

/// In a window lower than this, in points, a dialog leaves no room above itself.
const LOW_WINDOW: f32 = 480.0;

/// What has been typed and chosen in each dialog.
#[derive(Default)]
pub struct Dialogs {
    /// The dialog that was shown in the last frame.
    open: Option<Dialog>,
    /// The tab that was showing when it opened.
    tab: Option<TabId>,
    random: random::RandomForm,
    rule: rule::RuleForm,
    go_to: go_to::GoToForm,
    shift: handling::ShiftForm,
    tile: handling::TileForm,
    rewind: handling::RewindForm,
    details: details::DetailsForm,
    options: options::OptionsForm,
    keys: keys::KeyList,
    caption: caption::CaptionForm,
    gallery: explore::Gallery,
    print: texts::PrintForm,
    text: texts::TextForm,
    note: texts::NoteForm,
    line: shapes::LineForm,
    name_shape: shapes::NameForm,
    earlier: earlier::EarlierList,
    search: search::Search,
    trace: Option<trace::TraceForm>,
    path_to_open: paths::OpenForm,
    path_to_save: paths::SaveForm,
}

/// What a dialog has around its contents.
struct Heading {
    title: &'static str,
    width: f32,
}

impl Dialogs {
    pub fn show(&mut self, ui: &Ui, context: &mut PanelContext) {
        let Some(dialog) = context.panels.dialog() else {
            self.open = None;
            return;
        };
        // A file that finishes opening can change the tab, which must not get another's name or rule.
        let is_stale = matches!(dialog, Dialog::Details | Dialog::Rule) && self.tab != Some(context.sandbox.tab().id());
        let is_new = is_stale || self.open.as_ref() != Some(dialog);
        if is_new {
            self.start(dialog, context.sandbox);
        }

        let Heading { title, width } = heading(dialog);
        let screen = ui.ctx().content_rect();
        let id = Id::new(title);
        let top = if screen.height() < LOW_WINDOW { 6.0 } else { (screen.height() * 0.08).min(90.0) };
        // Hung from the top, so that a message appearing moves nothing above it.
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, top)).fade_in(false);
        // In the usual order it would rank with its own lists, and a list that had been open before stayed behind it.
        let area = area.order(Order::Middle);
        ui.ctx().move_to_top(area.layer());
        let dimming = Color32::from_black_alpha(if *dialog == Dialog::Options { 0 } else { 90 });
        let frame = Frame::popup(&ui.ctx().global_style()).inner_margin(14);
        let shown = Modal::new(id).area(area).backdrop_color(dimming).frame(frame).show(ui.ctx(), |ui| {
            ui.set_width((screen.width() - 44.0).clamp(100.0, width));
            if is_new {
                // The key that opened the dialog is not meant for it.
                ui.input_mut(|input| input.events.clear());
            }
            let close = widgets::heading(ui, title);
            let height = (screen.height() - top - 90.0).max(40.0);
            let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            scroll.show(ui, |ui| self.contents(ui, context, dialog));
            close.clicked()
        });
        if shown.inner || shown.should_close() {
            context.close_dialog();
        }
    }

    fn start(&mut self, dialog: &Dialog, sandbox: &Sandbox) {
        self.open = Some(dialog.clone());
        self.tab = Some(sandbox.tab().id());
        match dialog {
            Dialog::Random => self.random.reseed(sandbox),
            Dialog::Rule => self.rule = rule::RuleForm::new(sandbox, self.rule.page),
            Dialog::GoTo => self.go_to = go_to::GoToForm::default(),
            Dialog::Shift => self.shift = handling::ShiftForm::default(),
            Dialog::Tile => self.tile = handling::TileForm::default(),
            Dialog::RewindShips => self.rewind = handling::RewindForm::default(),
            Dialog::Details => self.details = details::DetailsForm::new(sandbox.tab().about()),
            Dialog::Line => self.line = shapes::LineForm::default(),
            Dialog::NameShape => self.name_shape = shapes::NameForm::default(),
            Dialog::Earlier => self.earlier = earlier::EarlierList::default(),
            Dialog::Commands => self.search = search::Search::default(),
            Dialog::PathToOpen(_) => self.path_to_open = paths::OpenForm::default(),
            Dialog::PathToSave(_, name) => self.path_to_save = paths::SaveForm::new(name),
            Dialog::Trace(picture, _) => self.trace = Some(trace::TraceForm::new(picture)),
            Dialog::Explore => self.gallery = explore::Gallery::new(sandbox),
            Dialog::Print => self.print = texts::PrintForm::default(),
            Dialog::Text => self.text.begin_again(),
            Dialog::Note(place) => self.note = texts::NoteForm::new(place),
            Dialog::Options => self.options = options::OptionsForm::default(),
            Dialog::Keys => self.keys = keys::KeyList::default(),
            Dialog::Caption => self.caption = caption::CaptionForm::new(sandbox.options()),
            Dialog::Identity
            | Dialog::Course(_)
            | Dialog::Choices
            | Dialog::Compare
            | Dialog::DeleteShape
            | Dialog::Help
            | Dialog::About
            | Dialog::Question(_)
            | Dialog::Warnings(_) => {}
        }
    }

    fn contents(&mut self, ui: &mut Ui, context: &mut PanelContext, dialog: &Dialog) {
        match dialog {
            Dialog::Random => self.random.show(ui, context),
            Dialog::Rule => self.rule.show(ui, context),
            Dialog::GoTo => self.go_to.show(ui, context),
            Dialog::Shift => self.shift.show(ui, context),
            Dialog::Tile => self.tile.show(ui, context),
            Dialog::RewindShips => self.rewind.show(ui, context),
            Dialog::Choices => choices::show(ui, context),
            Dialog::Compare => compare::show(ui, context),
            Dialog::Options => self.options.show(ui, context),
            Dialog::Keys => self.keys.show(ui, context),
            Dialog::Caption => self.caption.show(ui, context),
            Dialog::Details => self.details.show(ui, context),
            Dialog::Identity => identity::show(ui, context),
            Dialog::Explore => self.gallery.show(ui, context),
            Dialog::Course(track) => course::show(ui, context, *track),
            Dialog::Print => self.print.show(ui, context),
            Dialog::Text => self.text.show(ui, context),
            Dialog::Note(place) => self.note.show(ui, context, place),
            Dialog::Line => self.line.show(ui, context),
            Dialog::NameShape => self.name_shape.show(ui, context),
            Dialog::DeleteShape => shapes::confirm_deleting(ui, context),
            Dialog::Earlier => self.earlier.show(ui, context),
            Dialog::Commands => self.search.show(ui, context),
            Dialog::Help => help::controls(ui, context),
            Dialog::About => help::about(ui),
            Dialog::Question(question) => question::show(ui, context, question),
            Dialog::Trace(picture, purpose) => {
                if let Some(form) = &mut self.trace {
                    form.show(ui, context, picture, *purpose);
                }
            }
            Dialog::Warnings(warnings) => warnings::show(ui, warnings),
            Dialog::PathToOpen(purpose) => self.path_to_open.show(ui, context, *purpose),
            Dialog::PathToSave(saving, _) => self.path_to_save.show(ui, context, *saving),
        }
    }
}

fn heading(dialog: &Dialog) -> Heading {
    match dialog {
        Dialog::Random => Heading { title: "Random population", width: 380.0 },
        Dialog::Rule => Heading { title: "Rule and world", width: 660.0 },
        Dialog::GoTo => Heading { title: "Go to generation", width: 340.0 },
        Dialog::Shift => Heading { title: "Shift the selection", width: 340.0 },
        Dialog::Tile => Heading { title: "Tile the selection", width: 340.0 },
        Dialog::RewindShips => Heading { title: "Rewind the gliders", width: 340.0 },
        Dialog::Choices => Heading { title: "Try nearby", width: 420.0 },
        Dialog::Compare => Heading { title: "Compare with another tab", width: 420.0 },
        Dialog::Options => Heading { title: "Options", width: 440.0 },
        Dialog::Keys => Heading { title: "Keys", width: 440.0 },
        Dialog::Caption => Heading { title: "Caption for presenting", width: 440.0 },
        Dialog::Details => Heading { title: "Name and comments", width: 560.0 },
        Dialog::Identity => Heading { title: "Identify", width: 420.0 },
        Dialog::Explore => Heading { title: "Explore", width: 980.0 },
        Dialog::Course(Track::Puzzles) => Heading { title: "Puzzles", width: 760.0 },
        Dialog::Course(Track::Lessons) => Heading { title: "Lessons", width: 760.0 },
        Dialog::Print => Heading { title: "Print your own text", width: 380.0 },
        Dialog::Text => Heading { title: "Text in cells", width: 380.0 },
        Dialog::Note(_) => Heading { title: "Label or arrow", width: 380.0 },
        Dialog::Line => Heading { title: "Line", width: 300.0 },
        Dialog::NameShape => Heading { title: "Add to library", width: 340.0 },
        Dialog::DeleteShape => Heading { title: "Delete from My shapes", width: 340.0 },
        Dialog::Earlier => Heading { title: "Earlier worlds", width: 520.0 },
        Dialog::Commands => Heading { title: "Find a command", width: 420.0 },
        Dialog::Help => Heading { title: "Rules and controls", width: 600.0 },
        Dialog::About => Heading { title: "About Vivarium", width: 420.0 },
        Dialog::Question(question) => Heading { title: question.title, width: 460.0 },
        Dialog::Trace(..) => Heading { title: "Bring a picture to life", width: 380.0 },
        Dialog::Warnings(_) => Heading { title: "Warnings", width: 600.0 },
        Dialog::PathToOpen(_) => Heading { title: "Open", width: 480.0 },
        Dialog::PathToSave(..) => Heading { title: "Save as", width: 480.0 },
    }
}
