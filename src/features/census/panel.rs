//! The census panel, and the run's fate.

use egui::{Align, ComboBox, Layout, RichText, ScrollArea, TextEdit, Ui, vec2};

use crate::analysis::{Growth, Identity, Survey, Tally};
use crate::number::readable;
use crate::pattern::{Pattern, Point};
use crate::sandbox::Action;
use crate::shell::{Intent, PanelContext, ROW_HEIGHT, Row, Subject, icons, widgets};

/// A click on a kind of object goes to the next one of them, and offers to copy it, keep it or see it form.
#[derive(Default)]
pub struct CensusPanel {
    last_visit: Option<Visit>,
    filter: String,
    order: Order,
}

/// Which rows come first.
#[derive(Clone, Copy, Default, PartialEq)]
enum Order {
    #[default]
    Commonest,
    Rarest,
    Largest,
    Slowest,
    Name,
}

const ORDERS: [(Order, &str); 5] = [
    (Order::Commonest, "Commonest"),
    (Order::Rarest, "Rarest"),
    (Order::Largest, "Largest"),
    (Order::Slowest, "Longest period"),
    (Order::Name, "By name"),
];

/// A kind of object or machine, as its row has it.
struct CensusEntry<'a> {
    /// No other kind has the same.
    key: String,
    name: &'a str,
    detail: String,
    period: u64,
    shape: &'a Pattern,
    places: &'a [Point],
    /// Whether they can be followed into the past.
    has_past: bool,
}

impl<'a> CensusEntry<'a> {
    fn of_objects(Tally { identity, shape, places, .. }: &'a Tally<Identity>) -> Self {
        let name = identity.name.unwrap_or(identity.kind());
        let key = identity.apgcode.clone().unwrap_or_default();
        Self {
            key,
            name,
            detail: detail(identity),
            period: identity.period,
            shape,
            places,
            has_past: identity.apgcode.is_some(),
        }
    }

    fn of_machines(Tally { identity, shape, places, .. }: &'a Tally<Growth>) -> Self {
        let name = identity.name.unwrap_or(identity.kind.name());
        let detail = format!("{}; {}", identity.pace(), identity.output());
        let key = format!("{name} {} {detail}", identity.kind.name());
        Self { key, name, detail, period: identity.repetition.period, shape, places, has_past: false }
    }

    fn has_words(&self, filter: &str) -> bool {
        let text = format!("{} {} {}", self.name, self.detail, self.key).to_lowercase();
        filter.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

/// A kind of object, and which one of them.
struct Visit {
    kind: String,
    index: usize,
}

impl CensusPanel {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, census: Option<&super::Census>) {
        context.act_on_click(widgets::heading(ui, "Objects (census)"), Intent::CloseSidePanel);
        fate(ui, context);
        ui.separator();
        match census {
            Some(Ok(census)) => self.list(ui, context, census),
            Some(Err(reason)) => {
                ui.label(format!("Unknown: {reason}."));
            }
            None => {
                ui.weak("Counting…");
            }
        }
    }

    fn list(&mut self, ui: &mut Ui, context: &mut PanelContext, survey: &Survey) {
        let machines = survey.machines.iter().map(CensusEntry::of_machines);
        let mut entries: Vec<CensusEntry> =
            machines.chain(survey.rest.tallies.iter().map(CensusEntry::of_objects)).collect();
        let objects: usize = entries.iter().map(|entry| entry.places.len()).sum();
        let mut totals =
            format!("Objects: {}.  Cells in no object: {}.", readable(objects), readable(survey.rest.unknown_cells));
        if survey.generation != context.tab.world().generation || context.tab.runner.is_running() {
            entries.iter_mut().for_each(|entry| entry.has_past = false);
            totals += &format!("\nCounted at generation {}.", readable(&survey.generation));
        }
        ui.label(RichText::new(totals).small().weak());
        self.controls(ui);
        entries.retain(|entry| entry.has_words(&self.filter));
        self.sort(&mut entries);
        ui.spacing_mut().item_spacing.y = 1.0;
        let scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        scroll.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, rows| {
            for entry in &entries[rows] {
                self.row(ui, context, entry);
            }
        });
    }

    fn controls(&mut self, ui: &mut Ui) {
        widgets::row_from_right(ui, |ui| {
            let chosen = ORDERS.iter().find(|(order, _)| *order == self.order).map_or("", |(_, name)| name);
            let list = ComboBox::from_id_salt("order").selected_text(chosen).show_ui(ui, |ui| {
                for (order, name) in ORDERS {
                    ui.selectable_value(&mut self.order, order, name);
                }
            });
            widgets::labelled(list.response, "Order of the rows");
            let filter = TextEdit::singleline(&mut self.filter).hint_text("Filter").margin(vec2(8.0, 5.0));
            ui.add(filter.desired_width(f32::INFINITY));
        });
    }

    fn sort(&self, entries: &mut [CensusEntry]) {
        use std::cmp::Reverse;
        match self.order {
            Order::Commonest => entries.sort_by_key(|entry| Reverse(entry.places.len())),
            Order::Rarest => entries.sort_by_key(|entry| entry.places.len()),
            Order::Largest => entries.sort_by_key(|entry| Reverse(entry.shape.root().population())),
            Order::Slowest => entries.sort_by_key(|entry| Reverse(entry.period)),
            Order::Name => entries.sort_by_cached_key(|entry| entry.name.to_lowercase()),
        }
    }

    fn row(&mut self, ui: &mut Ui, context: &mut PanelContext, entry: &CensusEntry) {
        let last_index = self.last_visit.as_ref().filter(|visit| visit.kind == entry.key).map(|visit| visit.index);
        let row = Row {
            subject: Subject { cells: entry.shape, rule: &context.tab.world().rule },
            name: &format!("{} × {}", readable(entry.places.len()), entry.name),
            detail: &entry.detail,
            is_chosen: last_index.is_some(),
        };
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            if let Some(index) = last_index {
                let keep = widgets::icon_button(ui, icons::BOOKMARK_SIMPLE, "Keep among My shapes");
                context.act_on_click(keep, Action::KeepShape(entry.name.into(), entry.shape.clone()));
                let copy = widgets::icon_button(ui, icons::COPY, "Copy its cells");
                context.act_on_click(copy, Action::CopyShape(entry.name.into(), entry.shape.clone()));
                if entry.has_past && context.tab.world().generation > *context.tab.timeline().start() {
                    let back = widgets::icon_button(ui, icons::CLOCK_COUNTER_CLOCKWISE, "Go back to when it formed");
                    let apgcode = entry.key.clone();
                    context.call_on_click(back, move |shell| super::formation::start(shell, &apgcode, index));
                }
            }
            let row = context.thumbnails.row(ui, row, context.palette());
            if row.on_hover_text(format!("{}\nClick to go to the next one", entry.detail)).clicked() {
                let index = last_index.map_or(0, |index| index + 1) % entry.places.len();
                self.last_visit = Some(Visit { kind: entry.key.clone(), index });
                context.act(Action::Visit(entry.places[index].clone()));
            }
        });
    }
}

fn fate(ui: &mut Ui, context: &mut PanelContext) {
    if let Some(fate) = context.tab.fate() {
        let link = ui.link(fate.to_string()).on_hover_text("Go to that generation");
        context.act_on_click(link, Action::GoTo(fate.world.generation.clone()));
    } else {
        ui.weak("Not seen to settle so far.");
    }
}

/// What the object's name or kind does not already say.
fn detail(identity: &Identity) -> String {
    let pace = match identity.period {
        _ if identity.moves() => Some(identity.speed()),
        1 => None,
        period => Some(format!("period {period}")),
    };
    let parts =
        if identity.name.is_some() { [Some(identity.kind().into()), pace] } else { [pace, identity.apgcode.clone()] };
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
