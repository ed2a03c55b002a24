//! Export picture: its choices beside the board, below a preview that plays.

use egui::emath::Numeric;
use egui::{
    Color32, ColorImage, Grid, Image, Label, Rect, RichText, ScrollArea, TextureHandle, TextureOptions, Ui, Vec2, vec2,
};

use super::choices::{Export, Scope};
use super::preview::Preview;
use crate::picture::export::{
    FINAL_HOLD, HOLDS, Highlight, Kind, MAX_FRAMES, MAX_MARGIN, MAX_STRIP, PreviewFrame, RATES, SIZES, USUAL_MARGIN,
    USUAL_RATE,
};
use crate::sandbox::{FoundPast, OpenTab, Options};
use crate::shell::{Intent, NumberField, PanelContext, animation, icons, number_field, widgets};

const USUAL_STRIP: u64 = 4;
const MAX_STRIDE: u64 = 1_000_000;

/// The choices, which are kept from one time to the next.
#[derive(Default)]
pub struct ExportPanel {
    export: Export,
    /// The player's own choices, while those for a past that was found stand in their place.
    set_aside: Option<Export>,
    pub preview: Preview,
    has_been_shown: bool,
    screen: Option<Screen>,
    /// In egui's seconds.
    last_input: f64,
}

/// The frame that is showing. It stays until the next preview has one.
struct Screen {
    texture: TextureHandle,
    revision: u64,
    index: usize,
    began: f64,
}

impl ExportPanel {
    pub fn update(&mut self, tab: &OpenTab, options: &Options) {
        self.preview.update(self.chosen(), tab, options);
    }

    pub fn close(&mut self) {
        *self = Self { export: self.set_aside.unwrap_or(self.export), ..Self::default() };
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let has_just_opened = !std::mem::replace(&mut self.has_been_shown, true);
        if has_just_opened {
            self.last_input = ui.input(|input| input.time);
            if let Some(generations) = FoundPast::generations_in(context.tab) {
                self.set_aside = Some(self.export);
                self.export = self.export.revealing(generations);
            }
        }
        widgets::row_from_right(ui, |ui| {
            context.act_on_click(widgets::icon_button(ui, icons::X, "Close"), Intent::CloseSidePanel);

            let is_ready = self.preview.error.is_none() && !number_field::is_any_refused(ui);
            let button = ui.add_enabled(is_ready, widgets::main_button(ui, "Export"));
            // Enter is to export.
            if has_just_opened {
                button.request_focus();
            }
            if button.clicked() {
                context.act(self.chosen().file(context.tab, context.options).request(context.tab));
            }
            widgets::rest_of_row(ui, |ui| ui.heading("Picture"));
        });
        let before = self.chosen();
        self.show_preview(ui, context);
        let has_selection = context.tab.selection().is_some();
        if self.export.scope == Scope::Selection && !has_selection {
            self.export.scope = Scope::Pattern;
        }
        let is_framed = self.export.scope == Scope::Selection || context.tab.world().rule.topology.area().is_some();
        ScrollArea::vertical()
            .min_scrolled_height(0.0)
            .auto_shrink(false)
            .show(ui, |ui| self.choices(ui, has_selection, if is_framed { 0 } else { USUAL_MARGIN }));
        // The preview follows in the next frame.
        context.is_animated |= self.chosen() != before;
    }

    /// Without what was chosen for the other kind of file.
    fn chosen(&self) -> Export {
        let mut export = self.export;
        export.options.strip.take_if(|_| export.kind == Kind::Gif);
        export.options.margin.take_if(|_| export.scope == Scope::View);
        export.options.is_backward &= export.kind == Kind::Gif;
        export.options.highlight.take_if(|_| export.kind != Kind::Gif);
        export
    }

    fn choices(&mut self, ui: &mut Ui, has_selection: bool, usual_margin: u32) {
        let export = &mut self.export;
        ui.spacing_mut().button_padding.x = 6.0;
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut export.kind, Kind::Png, "PNG");
            ui.selectable_value(&mut export.kind, Kind::Svg, "SVG");
            ui.selectable_value(&mut export.kind, Kind::Gif, "Animated GIF");
        });
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut export.scope, Scope::Pattern, "Whole pattern");
            ui.selectable_value(&mut export.scope, Scope::View, "View");
            ui.add_enabled_ui(has_selection, |ui| {
                ui.selectable_value(&mut export.scope, Scope::Selection, "Selection")
            });
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.selectable_value(&mut export.options.size, None, "Snug");
            for (name, size) in SIZES {
                ui.selectable_value(&mut export.options.size, Some(size), widgets::capitalised(name));
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut export.options.shows_labels, "Labels");
            ui.checkbox(&mut export.options.shows_why, "Why lens");
            ui.checkbox(&mut export.is_for_print, "Black on white");
        });
        if export.scope != Scope::View {
            ui.horizontal(|ui| margin_choice(ui, export, usual_margin));
        }
        ui.separator();
        match export.kind {
            Kind::Png | Kind::Svg => strip_choices(ui, export),
            Kind::Gif => film_choices(ui, export),
        }
    }

    fn show_preview(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let preview = &self.preview;
        let size = vec2(ui.available_width(), (ui.available_height() * 0.36).clamp(50.0, 200.0));
        if let Some(error) = &preview.error {
            let words = RichText::new(widgets::capitalised(&format!("{error}."))).color(ui.visuals().error_fg_color);
            ui.add_sized(size, Label::new(words).wrap());
            ui.small("");
            return;
        }
        let (_, room) = ui.allocate_space(size);
        ui.painter().rect_filled(room, 6.0, ui.visuals().widgets.inactive.weak_bg_fill);
        let (now, has_input) = ui.input(|input| (input.time, !input.events.is_empty()));
        if has_input {
            self.last_input = now;
        }
        let frames = preview.frames();
        let is_playing = frames.len() > 1 && now < self.last_input + animation::RUNNING_TIME;
        context.is_animated |= is_playing;
        if !frames.is_empty() {
            let began = self
                .screen
                .as_ref()
                .filter(|screen| screen.revision == preview.revision)
                .map_or(now, |screen| screen.began);
            let index = if is_playing { frame_at(&frames, now - began, self.export.options.is_backward) } else { 0 };
            if self.screen.as_ref().is_none_or(|screen| (screen.revision, screen.index) != (preview.revision, index)) {
                let texture = upload(ui, &frames[index], self.screen.take().map(|screen| screen.texture));
                self.screen = Some(Screen { texture, revision: preview.revision, index, began });
            }
        }
        if let Some(Screen { texture, .. }) = &self.screen {
            let size = texture.size_vec2();
            let fitted = size * ((room.size() - Vec2::splat(6.0)) / size).min_elem();
            Image::new(texture).paint_at(ui, Rect::from_center_size(room.center(), fitted));
        }
        ui.label(RichText::new(summary(&frames, preview.is_working())).small().weak());
    }
}

fn summary(frames: &[PreviewFrame], is_working: bool) -> String {
    let seconds: f32 = frames.iter().map(|frame| frame.seconds).sum();
    match frames.first().map(|frame| frame.full_size) {
        Some([width, height]) if frames.len() > 1 && !is_working => {
            format!("{width} × {height} pixels, {seconds:.1} s")
        }
        Some([width, height]) => format!("{width} × {height} pixels"),
        None => "Drawing…".into(),
    }
}

/// Which frame shows after so many seconds of playing over and over.
fn frame_at(frames: &[PreviewFrame], seconds: f64, is_backward: bool) -> usize {
    let length: f64 = frames.iter().map(|frame| f64::from(frame.seconds)).sum();
    let mut left = if is_backward { length - seconds % length } else { seconds % length };
    let has_ended = |frame: &&PreviewFrame| {
        left -= f64::from(frame.seconds);
        left >= 0.0
    };
    frames.iter().take_while(has_ended).count().min(frames.len() - 1)
}

fn upload(ui: &Ui, frame: &PreviewFrame, texture: Option<TextureHandle>) -> TextureHandle {
    let pixels = frame.pixels.iter().map(|&[red, green, blue]| Color32::from_rgb(red, green, blue));
    animation::upload(ui, ColorImage::new(frame.size, pixels.collect()), texture, TextureOptions::LINEAR)
}

fn number_row(ui: &mut Ui, label: &str, field: NumberField<impl Numeric>) {
    field.show_after(ui, label);
    ui.end_row();
}

fn margin_choice(ui: &mut Ui, export: &mut Export, usual: u32) {
    let before = export.options.margin.unwrap_or(usual);
    let mut margin = before;
    NumberField::new(&mut margin, 0..=MAX_MARGIN).unit(" cells").speed(0.1).show_after(ui, "Margin");
    if margin != before {
        export.options.margin = Some(margin);
    }
}

fn strip_choices(ui: &mut Ui, export: &mut Export) {
    let mut is_strip = export.options.strip.is_some();
    ui.checkbox(&mut is_strip, "A strip of generations");
    let mut count = export.options.strip.unwrap_or(USUAL_STRIP);
    if is_strip {
        Grid::new("strip").show(ui, |ui| {
            number_row(ui, "Pictures", NumberField::new(&mut count, 2..=MAX_STRIP));
            let before = export.options.strip_columns(count);
            let mut columns = before;
            number_row(ui, "Columns", NumberField::new(&mut columns, 1..=MAX_STRIP));
            if columns != before {
                export.options.columns = Some(columns);
            }
            number_row(ui, "Generations apart", NumberField::new(&mut export.stride, 1..=MAX_STRIDE));
        });
    }
    export.options.strip = is_strip.then_some(count);
}

fn film_choices(ui: &mut Ui, export: &mut Export) {
    let options = &mut export.options;
    let mut loops = export.frames.is_none();
    ui.checkbox(&mut loops, "One seamless loop, if it repeats");
    let holds_last = options.highlight == Some(Highlight::Last);
    if ui.checkbox(&mut options.is_backward, "Play backward").changed() && !holds_last {
        options.highlight = options.is_backward.then_some(Highlight::First);
        if [0.0, FINAL_HOLD].contains(&options.hold) {
            options.hold = if options.is_backward { FINAL_HOLD } else { 0.0 };
        }
    }
    let mut frames = export.frames.unwrap_or(options.usual_frames());
    let mut rate = options.frames_a_second.unwrap_or(USUAL_RATE);
    Grid::new("film").show(ui, |ui| {
        if !loops {
            number_row(ui, "Frames", NumberField::new(&mut frames, 1..=MAX_FRAMES).speed(1.0));
        }
        number_row(ui, "Frames a second", NumberField::new(&mut rate, RATES));
        number_row(ui, "Generations a frame", NumberField::new(&mut export.stride, 1..=MAX_STRIDE));
        let hold = NumberField::new(&mut options.hold, HOLDS).speed(0.05).unit(" s");
        number_row(ui, if holds_last { "Hold the last generation" } else { "Hold the first generation" }, hold);
    });
    options.frames_a_second = Some(rate);
    export.frames = (!loops).then_some(frames);
}
