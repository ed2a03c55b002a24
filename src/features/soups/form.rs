//! What to search for.

use egui::{Align, ComboBox, Grid, Label, RichText, TextEdit, Ui};

use super::search::{self, MAX_SOUPS};
use crate::number::readable;
use crate::search::{MAX_SIDE, Plan, Symmetry, USUAL_SIZE, fresh_prefix, read_densities};
use crate::shell::form::Checked;
use crate::shell::{Intent, NumberField, PanelContext, number_field, widgets};

const FIELD_WIDTH: f32 = 170.0;

/// It is kept from one search to the next.
pub struct Form {
    soups: u64,
    seed: String,
    symmetry: Symmetry,
    size: [u16; 2],
    densities: String,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            soups: 10_000,
            seed: String::new(),
            symmetry: Symmetry::default(),
            size: USUAL_SIZE,
            densities: "50%".into(),
        }
    }
}

impl Form {
    /// If it starts a search, it says of how many densities.
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) -> Option<usize> {
        let rule = widgets::rule_name(&context.tab.world().rule);
        let purpose = format!("Runs random starts under {rule}, and lists what they leave.");
        let plan = self.plan(context);
        // The button comes first, since a phone has no room for it below the fields.
        let start = widgets::row_from_right(ui, |ui| {
            let is_ready = plan.is_ok() && !number_field::is_any_refused(ui);
            let start = ui.add_enabled(is_ready, widgets::main_button(ui, "Search"));
            ui.vertical(|ui| ui.add(Label::new(purpose).wrap()));
            start
        });
        Grid::new("soups").show(ui, |ui| self.fields(ui));
        let note = match &plan {
            Ok(_) => RichText::new("Several densities, such as 10%, 30%, 50%, are plotted against each other.")
                .small()
                .weak(),
            Err(error) => RichText::new(widgets::capitalised(&error.to_string())).color(ui.visuals().error_fg_color),
        };
        ui.add(Label::new(note).wrap());
        let plan = plan.ok().filter(|_| start.clicked())?;
        let densities = plan.densities.len();
        context.act(Intent::call(|shell| search::start(shell.tab_mut(), plan)));
        Some(densities)
    }

    fn fields(&mut self, ui: &mut Ui) {
        NumberField::new(&mut self.soups, 1..=MAX_SOUPS).speed(50.0).show_after(ui, "Soups");
        ui.end_row();
        for (label, text, hint) in
            [("Densities", &mut self.densities, ""), ("Seed", &mut self.seed, "A new one each time")]
        {
            let label = ui.label(label);
            ui.add_sized(
                [FIELD_WIDTH, ui.spacing().interact_size.y],
                TextEdit::singleline(text).hint_text(hint).margin(5).vertical_align(Align::Center),
            )
            .labelled_by(label.id);
            ui.end_row();
        }
        let label = ui.label("Symmetry");
        let list = ComboBox::from_id_salt("symmetry").selected_text(self.symmetry.to_string()).show_ui(ui, |ui| {
            for symmetry in Symmetry::ALL {
                ui.selectable_value(&mut self.symmetry, symmetry, symmetry.to_string());
            }
        });
        list.response.labelled_by(label.id);
        ui.end_row();
        if self.symmetry.own_size().is_none() {
            let label = ui.label("Size");
            ui.horizontal(|ui| {
                for (side, suffix) in self.size.iter_mut().zip([" wide", " high"]) {
                    NumberField::new(side, 1..=MAX_SIDE).unit(suffix).speed(0.2).show(ui).labelled_by(label.id);
                }
            });
            ui.end_row();
        }
    }

    fn plan(&self, context: &PanelContext) -> Checked<Plan> {
        let host = context.host;
        let plan = Plan {
            rule: context.tab.world().rule.clone(),
            prefix: match self.seed.trim() {
                "" => fresh_prefix(host.seed ^ (host.clock)().as_nanos() as u64),
                seed => seed.into(),
            },
            symmetry: self.symmetry,
            size: self.symmetry.own_size().or(Some(self.size)),
            densities: read_densities(&self.densities)?,
            soups: self.soups,
        };
        let plan = plan.checked()?;
        let excess =
            format!("that is more than {} soups in all; the command line can search more", readable(MAX_SOUPS));
        if plan.total() > MAX_SOUPS { Err(excess.into()) } else { Ok(plan) }
    }
}
