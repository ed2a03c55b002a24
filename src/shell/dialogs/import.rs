//! Asks how a grid or a picture is to be read, with a preview. It opens with the best reading.

use std::sync::Arc;

use egui::{CollapsingHeader, ComboBox, Grid, RichText, ScrollArea, Sense, Ui, vec2};

use crate::format::{self, Answers, Interpretation, Layout, PictureUse, ReadError, Reading};
use crate::number::readable;
use crate::rule::{Rule, RuleBook};
use crate::sandbox::{Action, Import, JobHandle, Priority, Source, Task};
use crate::shell::{Dialog, NumberField, PanelContext, Scale, form, widgets};
use crate::world::World;

const PREVIEW_SIDE: f32 = 240.0;
const MAX_SYMBOLS_SHOWN: usize = 32;
const MAX_TRACED_WIDTH: u32 = 1000;

pub fn dialog(import: Import, book: RuleBook) -> Dialog {
    let answers = Answers { takes_best_reading: true, ..Answers::default() };
    let mut form = ImportForm { import, book, answers, rule: None, asked: None, job: None, shown: None, error: None };
    Dialog::form("Import", 420.0, move |ui, context| form.show(ui, context))
}

struct ImportForm {
    import: Import,
    book: RuleBook,
    answers: Answers,
    /// As it is typed. Until then the field shows the rule that was read.
    rule: Option<String>,
    /// The answers of the latest reading, which may not be finished.
    asked: Option<Answers>,
    job: Option<JobHandle<Result<Reading, ReadError>>>,
    /// The last reading that worked.
    shown: Option<(World, Arc<Interpretation>)>,
    error: Option<ReadError>,
}

impl ImportForm {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.take_reading();
        if let Some((world, interpretation)) = self.shown.clone() {
            preview(ui, context, &world, &interpretation);
            self.symbols(ui, &world.rule, &interpretation);
            self.layouts(ui, &interpretation.layouts);
            if let Some(picture) = interpretation.picture {
                self.picture(ui, picture);
            }
            self.lines(ui, &interpretation);
            let mut text = self.rule.clone().unwrap_or_else(|| widgets::rule_name(&world.rule.unbounded()));
            let before = text.clone();
            form::field(ui, "Rule", &mut text);
            if text != before {
                self.rule = Some(text);
            }
        }
        let rule = self.rule.as_ref().map(|text| self.book.rule(text)).transpose();
        if let Ok(rule) = &rule {
            self.answers.rule = rule.clone();
        }
        self.read_again(context);
        let action =
            Action::Open(Source::Answered((self.import.clone(), self.answers.clone()).into()), self.import.purpose);
        let problem = rule.err().map(|error| error.to_string()).or(self.error.as_ref().map(ReadError::to_string));
        form::conclude(ui, context, "Open", problem.map_or(Ok(action), Err));
    }

    fn read_again(&mut self, context: &mut PanelContext) {
        if self.job.is_none() && self.asked.as_ref() != Some(&self.answers) {
            let (subject, book, answers) = (self.import.subject.clone(), self.book.clone(), self.answers.clone());
            self.asked = Some(answers.clone());
            let task =
                Task::new("Reading", async move |pace| format::read_again(&subject, &book, &answers, pace).await);
            self.job = Some(context.tab.jobs.start(Priority::Live, task));
        }
        context.is_animated |= self.job.is_some();
    }

    fn take_reading(&mut self) {
        let outcome = self.job.as_ref().and_then(JobHandle::take);
        self.job.take_if(|job| outcome.is_some() || job.has_ended());
        match outcome {
            Some(Ok(Reading { mut contents, .. })) => {
                self.shown =
                    Some((contents.documents.swap_remove(0).world, contents.interpretation.unwrap_or_default()));
                self.error = None;
            }
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
    }

    /// A row for each symbol, value or colour.
    fn symbols(&mut self, ui: &mut Ui, rule: &Rule, interpretation: &Interpretation) {
        let name_of = |state: u8| widgets::capitalised(&rule.state_name(state));
        Grid::new("symbols").num_columns(3).show(ui, |ui| {
            for symbol in interpretation.symbols.iter().take(MAX_SYMBOLS_SHOWN) {
                ui.horizontal(|ui| {
                    if let Some(colour) = interpretation.picture.and(egui::Color32::from_hex(&symbol.text).ok()) {
                        let (swatch, _) = ui.allocate_exact_size(vec2(18.0, 18.0), Sense::hover());
                        ui.painter().rect(
                            swatch,
                            3.0,
                            colour,
                            (1.0, ui.visuals().weak_text_color()),
                            egui::StrokeKind::Inside,
                        );
                    }
                    ui.label(RichText::new(symbol.text.chars().take(16).collect::<String>()).strong())
                });
                let mut state = symbol.state;
                let list =
                    ComboBox::from_id_salt(&symbol.text).width(150.0).selected_text(name_of(state)).show_ui(ui, |ui| {
                        for each in (0..rule.states()).map(|each| each as u8) {
                            ui.selectable_value(&mut state, each, name_of(each));
                        }
                    });
                widgets::labelled(list.response, &format!("State of {}", symbol.text));
                ui.weak(format!("× {}", readable(symbol.count)));
                ui.end_row();
                if state != symbol.state {
                    // The player has seen the others, and a choice must not change them.
                    self.answers.states =
                        interpretation.symbols.iter().map(|each| (each.text.clone(), each.state)).collect();
                    self.answers.states.push((symbol.text.clone(), state));
                    self.rule.get_or_insert_with(|| widgets::rule_name(&rule.unbounded()));
                }
            }
        });
    }

    fn layouts(&mut self, ui: &mut Ui, layouts: &[Layout]) {
        let names = [
            (Layout::Rows, "Rows of cells"),
            (Layout::WideRows, "Two characters a cell"),
            (Layout::ColumnFirst, "x, y"),
            (Layout::RowFirst, "Row, column"),
        ];
        if let Some(&taken) = layouts.first() {
            ui.horizontal_wrapped(|ui| {
                for (layout, name) in names.into_iter().filter(|(layout, _)| layouts.contains(layout)) {
                    if ui.radio(layout == taken, name).clicked() {
                        self.answers.layout = Some(layout);
                    }
                }
            });
        }
    }

    fn picture(&mut self, ui: &mut Ui, used: PictureUse) {
        let answers = &mut self.answers;
        if let Some((width, threshold)) = used.tracing {
            let [mut width, mut threshold] =
                [answers.traced_width.unwrap_or(width), answers.threshold.unwrap_or(threshold).into()];
            let most = used.crop[2].min(MAX_TRACED_WIDTH).max(width);
            NumberField::new(&mut width, 1..=most).speed(1.0).show_with_slider(ui, "Cells across", Scale::Logarithmic);
            NumberField::new(&mut threshold, 0..=255).speed(1.0).show_with_slider(
                ui,
                "Where dark ends and light begins (threshold)",
                Scale::Linear,
            );
            if (width, threshold as u8) != used.tracing.unwrap_or_default() {
                (answers.traced_width, answers.threshold) = (Some(width), Some(threshold as u8));
            }
            ui.horizontal(|ui| {
                ui.radio_value(&mut answers.is_inverted, false, "Dark is alive");
                ui.radio_value(&mut answers.is_inverted, true, "Light is alive");
            });
        } else if ui.button("Swap dead and alive").clicked() {
            answers.states.clear();
            answers.is_inverted ^= true;
        }
        CollapsingHeader::new("Crop and cell size").show(ui, |ui| {
            let before = answers.crop.unwrap_or(used.crop);
            let mut crop = before;
            let mut cell_size = answers.cell_size.unwrap_or((used.cell_size * 100.0).round() / 100.0);
            // Half a number would give another reading, whose other rows take the focus away from the field.
            Grid::new("crop").show(ui, |ui| {
                for (index, name) in ["Left", "Top", "Width", "Height"].into_iter().enumerate() {
                    NumberField::new(&mut crop[index], (index / 2) as u32..=used.size[index % 2])
                        .speed(1.0)
                        .waiting_for_enter()
                        .show_after(ui, name);
                    if index % 2 == 1 {
                        ui.end_row();
                    }
                }
            });
            let size_before = cell_size;
            ui.horizontal(|ui| {
                NumberField::new(&mut cell_size, 1.0..=1000.0)
                    .speed(0.05)
                    .waiting_for_enter()
                    .show_after(ui, "Pixels a cell")
            });
            if crop != before || cell_size != size_before {
                answers.crop = Some(crop);
            }
            if cell_size != size_before {
                (answers.cell_size, answers.traced_width, answers.threshold) = (Some(cell_size), None, None);
            }
        });
    }

    fn lines(&mut self, ui: &mut Ui, interpretation: &Interpretation) {
        if interpretation.lines.is_empty() {
            return;
        }
        CollapsingHeader::new("Which lines are cells").show(ui, |ui| {
            ScrollArea::both().max_height(160.0).auto_shrink([false, true]).show(ui, |ui| {
                for line in &interpretation.lines {
                    let mut is_cells = line.is_cells;
                    let text = RichText::new(format!("{}   {}", line.number, format::printable(&line.text)));
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    if ui.checkbox(&mut is_cells, text).changed() {
                        self.answers.lines.push((line.number..=line.number, is_cells));
                    }
                }
            });
        });
    }
}

fn preview(ui: &mut Ui, context: &mut PanelContext, world: &World, interpretation: &Interpretation) {
    // In a low window the controls must still be in view.
    let side = PREVIEW_SIDE.min(ui.available_width()).min(ui.ctx().content_rect().height() * 0.28);
    ui.vertical_centered(|ui| {
        context.thumbnails.picture(ui, side, world.into(), context.options.board_palette(), "Preview");
        let size = world.cells.bounds().map(|bounds| bounds.size()).unwrap_or_default();
        ui.weak(format!("{} × {} cells, {} alive", size.x, size.y, readable(world.cells.population())));
    });
    if !interpretation.doubts.is_empty() {
        ui.label(widgets::capitalised(&format!("{}.", format::printable(&interpretation.to_string()))));
    }
}
