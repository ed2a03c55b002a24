//! Random population.

use egui::Ui;

use crate::number::readable;
use crate::pattern::Rect;
use crate::pattern::random::Amount;
use crate::sandbox::Action;
use crate::shell::{Dialog, NumberField, PanelContext, Scale, Shell, form};

pub fn dialog(shell: &mut Shell) -> Dialog {
    let seed = (shell.host.clock)().as_micros() % 1_000_000;
    let room = shell.tab().area_to_fill().and_then(|area| u64::try_from(area.area()).ok());
    let form = shell.state.entry::<RandomForm>().or_default();
    form.seed = seed.to_string();
    if let Some(room) = room.filter(|&room| form::small_count(&form.cells).is_ok_and(|cells| cells > room)) {
        form.cells = readable(room.div_ceil(3));
    }
    Dialog::form("Random population", 380.0, |ui, context| {
        context.with_state(|form: &mut RandomForm, context| form.show(ui, context))
    })
}

/// All but the seed is kept from one time to the next.
pub struct RandomForm {
    measure: Measure,
    cells: String,
    percent: f64,
    seed: String,
}

/// How the amount is given.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Density,
    Cells,
}

impl Default for RandomForm {
    fn default() -> Self {
        Self { measure: Measure::Density, cells: "10,000".into(), percent: 35.0, seed: String::new() }
    }
}

impl RandomForm {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let tab = context.tab;
        let area = tab.area_to_fill();
        let place = match (tab.selection(), &area) {
            (Some(_), _) => "selection",
            (None, Some(area)) if area.intersection(&tab.view().visible()).as_ref() != Some(area) => "world",
            (None, _) => "view",
        };
        let size = area.as_ref().map(Rect::size).unwrap_or_default();
        ui.weak(format!("Fills the {place}: {} × {} cells.", readable(size.x), readable(size.y)));
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.measure, Measure::Density, "A density");
            ui.radio_value(&mut self.measure, Measure::Cells, "A number of cells");
        });
        match self.measure {
            Measure::Cells => form::field(ui, "Cells", &mut self.cells),
            Measure::Density => {
                let share = NumberField::new(&mut self.percent, 0.0..=100.0).unit("%").speed(0.5);
                share.show_with_slider(ui, "Share of cells alive", Scale::Linear);
            }
        }
        form::field(ui, "Seed (the same seed gives the same cells)", &mut self.seed);
        form::conclude(ui, context, "Fill", self.action(area, place));
    }

    fn action(&self, area: Option<Rect>, place: &'static str) -> form::Checked<Action> {
        let amount = match self.measure {
            Measure::Density => Amount::Density(self.percent / 100.0),
            Measure::Cells => {
                let cells = form::small_count(&self.cells)?;
                if area.is_some_and(|area| area.area() < cells.into()) {
                    return Err(format!("that many do not fit in the {place}; zoom out or select more").into());
                }
                Amount::Cells(cells)
            }
        };
        Ok(Action::Random { amount, seed: form::small_count(&self.seed)? })
    }
}
