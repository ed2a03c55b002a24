//! The small dialogs about the world and its cells.

use bevy_egui::egui::{Label, RichText, ScrollArea, Sense, Slider, TextEdit, Ui, Vec2};

use super::{Form, Player, Thumbnails, conclude, text_box};
use crate::format::About;
use crate::number::{parse_count, readable};
use crate::pattern::random::Amount;
use crate::sandbox::{Action, MAX_LINE, Sandbox};

pub struct Random {
    is_exact: bool,
    cells: String,
    percent: f64,
    seed: String,
}

impl Default for Random {
    fn default() -> Self {
        Self { is_exact: false, cells: "10,000".into(), percent: 35.0, seed: String::new() }
    }
}

impl Random {
    pub fn reseed(&mut self, sandbox: &Sandbox) {
        self.seed = ((sandbox.host.clock)().as_micros() % 1_000_000).to_string();
    }
}

fn whole(text: &str) -> Result<u64, String> {
    u64::try_from(parse_count(text).map_err(|error| error.to_string())?)
        .map_err(|_| format!("{} is too large", text.trim()))
}

pub fn random(ui: &mut Ui, player: &mut Player, Form { random, .. }: &mut Form) {
    let (area, place) = (
        player.sandbox.area_to_fill(),
        if player.sandbox.desk.state.selection.is_some() { "selection" } else { "view" },
    );
    let size = area.as_ref().map(|area| area.size()).unwrap_or_default();
    ui.weak(format!("Fills the {place}: {} × {} cells.", readable(size.x), readable(size.y)));
    ui.horizontal(|ui| {
        ui.radio_value(&mut random.is_exact, false, "A density");
        ui.radio_value(&mut random.is_exact, true, "A number of cells");
    });
    let amount = if random.is_exact {
        let label = ui.label("Cells");
        ui.add(text_box(&mut random.cells)).labelled_by(label.id);
        whole(&random.cells).and_then(|cells| match area.is_some_and(|area| area.area() < cells.into()) {
            true => Err(format!("that many do not fit in the {place}; zoom out or select more")),
            false => Ok(Amount::Cells(cells)),
        })
    } else {
        let label = ui.label("Share of cells alive");
        ui.spacing_mut().slider_width = ui.available_width() - 80.0;
        ui.add(Slider::new(&mut random.percent, 0.0..=100.0).suffix("%")).labelled_by(label.id);
        Ok(Amount::Density(random.percent / 100.0))
    };
    let label = ui.label("Seed (the same seed gives the same cells)");
    ui.add(text_box(&mut random.seed)).labelled_by(label.id);
    conclude(ui, player, "Fill", amount.and_then(|amount| Ok(Action::Random { amount, seed: whole(&random.seed)? })));
}

pub fn go_to(ui: &mut Ui, player: &mut Player, form: &mut Form) {
    form.field(ui, "Generation", "1000, 1e12 or 2^100");
    let start = player.sandbox.desk.timeline.start();
    let action = match parse_count(&form.text).map_err(|error| error.to_string()) {
        _ if form.text.is_empty() => Err(String::new()),
        Ok(generation) if generation < *start => Err(format!("this run starts at generation {}", readable(start))),
        generation => generation.map(Action::GoTo),
    };
    conclude(ui, player, "Go", action);
}

pub fn line(ui: &mut Ui, player: &mut Player, form: &mut Form) {
    form.field(ui, "Length in cells", "");
    let fitting = |length| i64::try_from(length).ok().filter(|length| (1..=MAX_LINE).contains(length));
    let length = whole(&form.text)
        .and_then(|length| fitting(length).ok_or(format!("a line is 1 to {} cells long", readable(MAX_LINE))));
    conclude(ui, player, "OK", length.map(Action::HoldLine));
}

pub fn name_shape(ui: &mut Ui, player: &mut Player, form: &mut Form) {
    form.field(ui, "A name for the selection", "");
    let name = Some(form.text.trim()).filter(|name| !name.is_empty());
    conclude(ui, player, "Add", name.map(|name| Action::AddToLibrary(name.into())).ok_or(String::new()));
}

pub fn details(ui: &mut Ui, player: &mut Player, form: &mut Form) {
    /// egui lays out all of a text box on every change, so longer comments are only shown.
    const MAX_EDITED_BYTES: usize = 20_000;
    for (label, text) in [("Name", &mut form.about.name), ("Author", &mut form.about.author)] {
        let label = ui.label(label);
        ui.add(text_box(text)).labelled_by(label.id);
    }
    let (label, lines) = (ui.label("Comments"), &form.about.comments);
    let scroll = ScrollArea::vertical().max_height(240.0);
    if lines.iter().map(String::len).sum::<usize>() > MAX_EDITED_BYTES {
        scroll.show_rows(ui, 17.0, lines.len(), |ui, rows| {
            lines[rows].iter().for_each(|line| drop(ui.add(Label::new(line).truncate())))
        });
    } else {
        scroll.show(ui, |ui| {
            ui.add(TextEdit::multiline(&mut form.text).desired_width(f32::INFINITY).desired_rows(6))
                .labelled_by(label.id)
        });
    }
    let comments = form.text.lines().map(crate::format::printable).collect();
    conclude(ui, player, "OK", Ok(Action::SetAbout(About { comments, ..form.about.clone() })));
}

pub fn identity(ui: &mut Ui, player: &mut Player, thumbnails: &mut Thumbnails) {
    let Some((cells, identity)) = &player.sandbox.insight.identity else { return };
    ui.horizontal_top(|ui| {
        let (square, _) = ui.allocate_exact_size(Vec2::splat(96.0), Sense::hover());
        thumbnails.paint(ui, square, cells, player.sandbox.palette(), false);
        ui.vertical(|ui| match identity {
            Ok(identity) => {
                ui.label(RichText::new(identity.name.unwrap_or(identity.kind())).heading());
                ui.label(format!("{}, period {}", identity.kind(), identity.period));
                if identity.moves() {
                    ui.label(format!("{}, moving ({}, {}) each period", identity.speed(), identity.dx, identity.dy));
                }
                if let Some(code) = &identity.apgcode {
                    ui.add(Label::new(RichText::new(code).monospace()).truncate());
                    player.act_if(ui.button("Copy apgcode"), Action::CopyText(code.clone()));
                }
            }
            Err(reason) => {
                ui.label(format!("Unknown: {reason}."));
                ui.weak("Select one object and try again, or take a census.");
            }
        });
    });
    if player.sandbox.world().rule.topology.is_bounded() {
        ui.weak("This is how the cells behave on the endless plane, without this world's edges.");
    }
}
