//! The options. Each takes effect at once.

use egui::{Button, Label, RichText, Ui};

use super::colour_picker::ColourPicker;
use crate::engine::Engine;
use crate::picture::Theme;
use crate::sandbox::{Options, Scrolling};
use crate::shell::{Dialog, KEYS, NumberField, PanelContext, Place, Shell, colour, form};

const SCALES: [f32; 6] = [0.85, 1.0, 1.25, 1.5, 2.0, 3.0];
const SCROLLINGS: [Scrolling; 3] = [Scrolling::Automatic, Scrolling::Zooms, Scrolling::Pans];

pub fn dialog(_: &mut Shell) -> Dialog {
    let mut form = OptionsForm::default();
    // The colours are chosen against the board.
    Dialog { dims_the_board: false, ..Dialog::page("Options", 440.0, move |ui, context| form.show(ui, context)) }
}

/// The colour whose picker is unfolded.
#[derive(Default)]
pub struct OptionsForm {
    picking: Option<&'static str>,
    picker: ColourPicker,
}

impl OptionsForm {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let largest_scale = context.largest_scale;
        context.change_options(|options| {
            self.colours(ui, options);
            interface_size(ui, options, largest_scale);
        });
        workings(ui, context);
    }

    /// The picker unfolds in place, since one that pops up does not fit a phone.
    fn colours(&mut self, ui: &mut Ui, options: &mut Options) {
        section(ui, "Theme and colours");
        if let Some(theme) = choose(ui, options.theme, &Theme::ALL, |theme| theme.name().into()) {
            options.theme = theme;
            options.palette = theme.palette();
        }
        let palette = &mut options.palette;
        let mut colours =
            [("Born", &mut palette.born), ("Survived", &mut palette.survived), ("Died", &mut palette.died)];
        ui.horizontal_wrapped(|ui| {
            for (name, rgb) in &colours {
                let is_picking = self.picking == Some(name);
                let swatch = RichText::new("    ").background_color(colour(**rgb));
                if ui.add(Button::new((swatch, *name)).selected(is_picking)).clicked() {
                    self.picking = (!is_picking).then_some(name);
                }
            }
        });
        if let Some((_, rgb)) = colours.iter_mut().find(|(name, _)| self.picking == Some(name)) {
            self.picker.show(ui, rgb);
        }
        ui.checkbox(&mut options.calm, "Calm mode: one colour, no shimmer or gliding");
    }
}

fn workings(ui: &mut Ui, context: &mut PanelContext) {
    let host = context.host;
    let has_mouse = !context.device.is_touched;
    ui.separator();
    for command in context.commands_at(Place::Options) {
        context.act_on_click(ui.checkbox(&mut context.is_on(command), command.label), command);
    }
    context.change_options(|options| {
        ui.checkbox(&mut options.runs_while_drawing, "Keep running while I draw");
        ui.checkbox(&mut options.pauses_when_settled, "Pause when it settles");
        if has_mouse {
            section(ui, "Scrolling");
            options.scrolling = choose(ui, options.scrolling, &SCROLLINGS, scrolling_name).unwrap_or(options.scrolling);
        }
        ui.separator();
        section(ui, "Compute in the way that suits (engine)");
        if let Some(engine) = choose(ui, options.engine, &Engine::ALL, engine_name) {
            options.engine = engine;
        }
        ui.horizontal(|ui| memory_limit(ui, options, (host.settings.max_memory >> 20) as u32));
        if host.own_site.is_none() {
            let label = ui.label("The web game's address, for Copy link");
            ui.add(form::text_box(&mut options.site).hint_text("https://example.org/vivarium/")).labelled_by(label.id);
        }
    });
    ui.separator();
    context.button(ui, KEYS);
}

fn scrolling_name(scrolling: Scrolling) -> String {
    match scrolling {
        Scrolling::Automatic => "Wheel zooms, trackpad pans".into(),
        Scrolling::Zooms => "Always zooms".into(),
        Scrolling::Pans => "Always pans".into(),
    }
}

fn engine_name(engine: Engine) -> String {
    let suits = match engine {
        Engine::Auto => "Anything",
        Engine::List => "A few cells",
        Engine::Tiles => "Chaos",
        Engine::HashLife => "Repetition",
    };
    format!("{suits} ({})", engine.name())
}

fn memory_limit(ui: &mut Ui, options: &mut Options, usual_megabytes: u32) {
    let before = options.memory_mb.unwrap_or(usual_megabytes);
    let mut megabytes = before;
    let most = usual_megabytes.saturating_mul(3).max(Options::MIN_MEMORY_MB);
    let field = NumberField::new(&mut megabytes, Options::MIN_MEMORY_MB..=most).speed(8.0).unit(" MB");
    field.waiting_for_enter().show_after(ui, "Memory limit");
    if megabytes != before {
        options.memory_mb = (megabytes != usual_megabytes).then_some(megabytes);
    }
}

fn interface_size(ui: &mut Ui, options: &mut Options, largest: f32) {
    let percent = |scale: f32| format!("{:.0}%", scale * 100.0);
    section(ui, "Interface size");
    // The first that is too large stands for the largest that fits.
    let offered = &SCALES[..SCALES.len().min(SCALES.partition_point(|&scale| scale < largest) + 1)];
    let current = options.interface_scale.min(offered[offered.len() - 1]);
    options.interface_scale =
        choose(ui, current, offered, |scale| percent(scale.min(largest))).unwrap_or(options.interface_scale);
    if largest < SCALES[SCALES.len() - 1] {
        ui.add(
            Label::new(RichText::new(format!("This window has room for {} at most.", percent(largest))).small()).wrap(),
        );
    }
}

fn section(ui: &mut Ui, title: &str) {
    ui.add(Label::new(RichText::new(title).small().weak()));
}

/// A row of buttons. Gives the value of the one that was pressed.
fn choose<T: Copy + PartialEq>(ui: &mut Ui, current: T, all: &[T], name: impl Fn(T) -> String) -> Option<T> {
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for &each in all {
            if ui.add(Button::new(name(each)).selected(each == current)).clicked() {
                chosen = Some(each);
            }
        }
    });
    chosen
}
