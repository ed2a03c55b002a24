//! What floats at the top of the board: progress, notices, and the first hint.

use std::cell::Cell;
use std::time::Duration;

use egui::{Align2, Area, Frame, Label, Order, Pos2, ProgressBar, Rect, RichText, TextStyle, TextWrapMode, Ui, vec2};

use crate::number::readable;
use crate::sandbox::{Action, Choice, Command, Notice, Priority, Severity};
use crate::shell::bars::start_buttons;
use crate::shell::{PRESENT, PanelContext, icons, widgets};

/// Lays out cards, each beyond the last.
pub struct Cards {
    /// The middle of the next card's nearer edge.
    next: Cell<Pos2>,
    width: f32,
    /// A dialog hangs from the top, so cards then rise from the bottom, and lie over it where there is no room.
    is_beside_dialog: bool,
}

impl Cards {
    pub(super) fn new(ui: &Ui, context: &PanelContext, canvas: Rect) -> Self {
        let screen = ui.ctx().content_rect();
        let (next, width) = if context.has_dialog {
            (screen.center_bottom() - vec2(0.0, 10.0), screen.width())
        } else {
            (canvas.center_top() + vec2(0.0, 10.0), canvas.width())
        };
        Self { next: next.into(), width, is_beside_dialog: context.has_dialog }
    }

    pub fn add(&self, ui: &Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
        let area = Area::new(ui.id().with((name, self.is_beside_dialog))).fixed_pos(self.next.get()).fade_in(false);
        let area = if self.is_beside_dialog {
            area.pivot(Align2::CENTER_BOTTOM).order(Order::Foreground)
        } else {
            area.pivot(Align2::CENTER_TOP)
        };
        let card = area.default_width(self.width).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(vec2(10.0, 3.0)).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.set_min_height(widgets::control_side(ui));
                    contents(ui);
                })
            });
        });
        let step = vec2(0.0, card.response.rect.height() + 6.0);
        self.next.update(|next| if self.is_beside_dialog { next - step } else { next + step });
    }

    /// How wide a card's words can be, with controls of this width beside them.
    pub fn room_beside(&self, controls: f32) -> f32 {
        (self.width - 50.0 - controls).clamp(60.0, 620.0)
    }
}

pub(super) fn show_progress(ui: &Ui, context: &mut PanelContext, cards: &Cards) {
    for progress in context.tab.jobs.progress() {
        cards.add(ui, progress.label, |ui| {
            ui.add(Label::new(format!("{}…", progress.label)).extend());
            ui.add(ProgressBar::new(progress.share).desired_width(130.0).desired_height(8.0));
            match progress.priority {
                Priority::Foreground => context.act_on_click(ui.button("Cancel"), Action::StopWork),
                Priority::Export => context.act_on_click(ui.button("Cancel"), Action::CancelExport),
                _ => {}
            }
        });
    }
    jump(ui, cards, context);
}

pub(super) fn show_notices(ui: &Ui, context: &mut PanelContext, cards: &Cards) {
    let has_room_for_news = !context.has_dialog && !context.is_on(PRESENT);
    for (index, each) in context.notices.iter().enumerate() {
        if !each.is_hidden
            && (context.has_dialog || !context.has_guide_card)
            && (has_room_for_news || each.severity != Severity::News)
        {
            notice(ui, cards, context, index, each);
        }
    }
    if context.options.shows_hint && has_room_for_news && !context.has_side_panel {
        hint(ui, cards, context);
    }
}

fn jump(ui: &Ui, cards: &Cards, context: &mut PanelContext) {
    let Some(jump) = context.tab.runner.jump_progress() else { return };
    // The width is fixed, so that Stop stays put as the numbers change.
    let width = cards.room_beside(60.0).min(340.0);
    cards.add(ui, "jump", |ui| {
        ui.vertical(|ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.add_space(3.0);
            ui.add(Label::new(format!("Reached generation {}", readable(&jump.reached))).wrap());
            ui.add(ProgressBar::new(jump.share).desired_width(width).desired_height(8.0));
            let outlook = format!("Going to {}{}", readable(&jump.target), estimate(jump.time_left));
            ui.add(Label::new(RichText::new(outlook).small().weak()).wrap());
            ui.add_space(3.0);
        });
        let stop = ui.button("Stop").on_hover_text("Stay at the generation reached");
        context.act_on_click(stop, Action::StopWork);
    });
}

/// Words to follow the target, once there is an estimate.
fn estimate(time_left: Option<Duration>) -> String {
    const MINUTE: u64 = 60;
    const HOUR: u64 = 60 * MINUTE;
    const DAY: u64 = 24 * HOUR;
    let Some(seconds) = time_left.map(|time| time.as_secs()) else { return String::new() };
    if seconds < 2 * MINUTE {
        format!(", about {} s left", seconds.max(1))
    } else if seconds < 2 * HOUR {
        format!(", about {} min left", seconds / MINUTE)
    } else if seconds < 2 * DAY {
        format!(", about {} hours left", seconds / HOUR)
    } else if seconds < 365 * DAY {
        format!(", about {} days left", seconds / DAY)
    } else {
        ", more than a year left".into()
    }
}

fn notice(ui: &Ui, cards: &Cards, context: &mut PanelContext, index: usize, notice: &Notice) {
    let room = cards.room_beside(70.0);
    cards.add(ui, &notice.text, |ui| {
        ui.label(severity_icon(ui, notice.severity));
        if let Some(offer) = &notice.offer {
            ui.vertical(|ui| {
                ui.set_max_width(room);
                ui.add_space(5.0);
                words(ui, &notice.text, room);
                offer_button(ui, context, index, offer);
                ui.add_space(5.0);
            });
        } else {
            words(ui, &notice.text, room);
        }
        context.act_on_click(widgets::icon_button(ui, icons::X, "Dismiss"), Action::Dismiss(index));
    });
}

/// It also dismisses the notice with this index.
pub fn offer_button(ui: &mut Ui, context: &mut PanelContext, index: usize, offer: &Choice) {
    if ui.button(offer.label).clicked() {
        // First, since the action may leave notices of its own.
        context.act(Action::Dismiss(index));
        context.act(offer.action.clone());
    }
}

pub fn severity_icon(ui: &Ui, severity: Severity) -> RichText {
    let icon = match severity {
        Severity::News => RichText::new(icons::INFO).color(ui.visuals().weak_text_color()),
        Severity::Warning => RichText::new(icons::WARNING).color(ui.visuals().warn_fg_color),
        Severity::Failure => RichText::new(icons::WARNING_OCTAGON).color(ui.visuals().error_fg_color),
    };
    icon.size(20.0)
}

/// The first-start hint. It is gone for good once the player has done anything.
fn hint(ui: &Ui, cards: &Cards, context: &mut PanelContext) {
    let mut is_over = !context.tab.is_first_world() || context.allows(Command::NextTab) || context.tab.guide.is_some();
    let text = match (context.tab.runner.is_running(), context.device.is_touched) {
        (true, false) => "Point at anything to see its name, or drag to draw.",
        (true, true) => "Pinch to zoom, or drag to draw.",
        (false, false) => "Drag to draw, then press Run.",
        (false, true) => "Drag to draw, then tap Run.",
    };
    let room = cards.room_beside(40.0);
    cards.add(ui, "hint", |ui| {
        words(ui, text, room);
        is_over |= widgets::icon_button(ui, icons::X, "Hide this hint").clicked();
    });
    if !start_buttons::are_in_toolbar(ui) {
        cards.add(ui, "start buttons", |ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            start_buttons::buttons(ui, context);
        });
    }
    context.change_options(|options| options.shows_hint = !is_over);
}

/// Text that wraps at this width, whatever width the card had a frame ago.
fn words(ui: &mut Ui, text: &str, width: f32) {
    let font = TextStyle::Body.resolve(ui.style());
    let galley = ui.painter().layout(text.into(), font, ui.visuals().text_color(), width);
    ui.add(Label::new(galley));
}
