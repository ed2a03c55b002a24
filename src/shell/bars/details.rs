//! The line of details for experts, and the buttons that show it and the hidden warnings.

use egui::{Button, Label, RichText, Sense, TextStyle, Ui};

use crate::number::{readable, shortened};
use crate::sandbox::{Action, Command};
use crate::shell::{CommandSpec, OPTIONS, PanelContext, RULE, icons, widgets};

const HEIGHT: f32 = 18.0;
const MAX_RULE_CHARS: usize = 30;

/// One fact in the line.
struct Field {
    text: String,
    /// Its least width, so that the layout holds still as the numbers change.
    width: f32,
    on_click: Option<CommandSpec>,
}

/// Laid out from the right.
pub fn buttons(ui: &mut Ui, context: &mut PanelContext) {
    let is_shown = context.options.shows_details;
    if widgets::icon_toggle(ui, icons::INFO, "Details: zoom, position, rule and engine", is_shown).clicked() {
        context.change_options(|options| options.shows_details = !is_shown);
    }
    if context.notices.iter().any(|notice| notice.is_hidden) {
        let icon = RichText::new(icons::WARNING).size(20.0).color(ui.visuals().warn_fg_color);
        let button = widgets::square(ui, Button::new(icon).frame_when_inactive(false), "Show the warnings again");
        context.act_on_click(button, Action::RecallNotices);
    }
}

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    ui.spacing_mut().interact_size.y = HEIGHT;
    ui.horizontal_wrapped(|ui| {
        for field in fields(context) {
            let sense = if field.on_click.is_some() { Sense::CLICK } else { Sense::hover() };
            let font = TextStyle::Small.resolve(ui.style());
            let text = ui.painter().layout(field.text, font, ui.visuals().weak_text_color(), ui.max_rect().width());
            let size = text.size().max([field.width, HEIGHT].into());
            let label = ui.allocate_ui(size, |ui| {
                ui.set_min_width(size.x);
                ui.add(Label::new(text).sense(sense))
            });
            if let Some(command) = field.on_click {
                context.act_on_click(label.inner, command);
            }
        }
    });
}

fn fields(context: &PanelContext) -> [Field; 4] {
    let world = context.tab.world();
    let zoom = format!("Zoom {}", context.tab.view().zoom());
    let pointer = match context.tools.pointer() {
        Some(cell) => format!("x {}  y {}", readable(&cell.x), readable(&cell.y)),
        None => String::new(),
    };
    let rule = match world.rule.name() {
        Some(name) => format!("Rule {name}{}", world.rule.topology),
        None => {
            format!("Rule {}{}", shortened(&world.rule.unbounded().to_string(), MAX_RULE_CHARS), world.rule.topology)
        }
    };
    [
        Field { text: zoom, width: 100.0, on_click: Some(Command::Fit.into()) },
        Field { text: engine(context), width: 230.0, on_click: Some(OPTIONS) },
        Field { text: rule, width: 150.0, on_click: Some(RULE) },
        Field { text: pointer, width: 190.0, on_click: None },
    ]
}

fn engine(context: &PanelContext) -> String {
    let name = context.tab.runner.engine().unwrap_or(context.options.engine).name();
    match context.tab.runner.rate() {
        Some(rate) if rate < 1e12 => format!("Engine {name}, {} gen/s", readable(rate.round())),
        Some(rate) => format!("Engine {name}, {rate:.1e} gen/s"),
        None => format!("Engine {name}"),
    }
}
