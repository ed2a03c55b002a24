//! The row of tabs. They narrow as they grow in number, and then scroll.

use egui::scroll_area::ScrollBarVisibility;
use egui::style::ScrollAnimation;
use egui::{
    Align2, Button, CornerRadius, CursorIcon, FontId, PointerButton, Rect, Response, ScrollArea, Sense, Stroke,
    TextStyle, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::list::list_button;
use super::names;
use crate::sandbox::{Action, Command, OpenTab, TabId};
use crate::shell::{CommandSpec, PanelContext, icons, menus, widgets};

const WIDEST: f32 = 200.0;
const NARROWEST: f32 = 110.0;
const CLOSE_SIDE: f32 = 22.0;
/// The room before a title.
const INDENT: f32 = 10.0;

/// The strip scrolls to the shown tab when that moves, and otherwise stays where the player has scrolled it.
#[derive(Default)]
pub struct TabStrip {
    scrolled_for: Option<Arrangement>,
}

/// All that decides whether the shown tab is in view.
#[derive(Clone, Copy, PartialEq)]
struct Arrangement {
    shown: TabId,
    index: usize,
    tab_width: f32,
    strip_width: f32,
}

/// The places that the tabs lie in.
#[derive(Clone, Copy)]
struct Slots {
    first: Rect,
    count: usize,
}

impl Slots {
    fn rect(self, index: usize) -> Rect {
        self.first.translate(vec2(index as f32 * self.first.width(), 0.0))
    }

    fn nearest(self, x: f32) -> usize {
        (((x - self.first.left()) / self.first.width()) as usize).min(self.count - 1)
    }
}

impl TabStrip {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, tabs: &[OpenTab]) {
        let count = tabs.len() as f32;
        let side = widgets::control_side(ui);
        let button_width = side + ui.spacing().item_spacing.x;
        let room = ui.available_width() - button_width;
        let tab_size = vec2((room / count).floor().clamp(NARROWEST, WIDEST), side);
        let overflows = tab_size.x * count > room;
        let strip_width = if overflows { room - button_width } else { room };
        ui.style_mut().always_scroll_the_only_direction = true;
        ui.horizontal(|ui| {
            ScrollArea::horizontal()
                .max_width(strip_width)
                .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden)
                .show(ui, |ui| self.show_tabs(ui, context, tabs, tab_size, strip_width));
            context.tool(ui, Command::NewTab, icons::PLUS);
            if overflows {
                list_button(ui, context, tabs);
            }
        });
    }

    fn show_tabs(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext,
        tabs: &[OpenTab],
        tab_size: Vec2,
        strip_width: f32,
    ) {
        let shown = context.tab.id();
        let (_, row) = ui.allocate_space(vec2(tab_size.x * tabs.len() as f32, tab_size.y));
        let slots = Slots { first: Rect::from_min_size(row.min, tab_size), count: tabs.len() };
        for (index, tab) in tabs.iter().enumerate() {
            show_tab(ui, context, tab, index, slots);
            let arrangement = Some(Arrangement { shown, index, tab_width: tab_size.x, strip_width });
            if tab.id() == shown && self.scrolled_for != arrangement {
                self.scrolled_for = arrangement;
                ui.scroll_to_rect_animation(slots.rect(index), None, ScrollAnimation::none());
            }
        }
    }
}

fn show_tab(ui: &Ui, context: &mut PanelContext, tab: &OpenTab, index: usize, slots: Slots) {
    let is_shown = tab.id() == context.tab.id();
    let rect = slots.rect(index);
    let id = ui.id().with(tab.id());
    let body = ui.interact(rect, id, Sense::click_and_drag());
    body.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_shown, names::spoken(tab)));
    let close_middle = rect.right_center() - vec2(CLOSE_SIDE / 2.0 + 5.0, 0.0);
    let close_rect = Rect::from_center_size(close_middle, Vec2::splat(CLOSE_SIDE));
    let close = widgets::labelled(ui.interact(close_rect, id.with("close"), Sense::CLICK), &names::closing(tab));
    if ui.is_rect_visible(rect) {
        paint(ui, tab, is_shown, &body, &close);
    }

    if close.clicked() || close.middle_clicked() || body.middle_clicked() {
        context.act(Action::CloseTab(tab.id()));
    } else if body.clicked() || body.drag_started_by(PointerButton::Primary) {
        context.act(Action::ShowTab(tab.id()));
    }
    if body.dragged_by(PointerButton::Primary)
        && let Some(pointer) = body.interact_pointer_pos()
    {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        let place = slots.nearest(pointer.x);
        if place != index {
            context.act(Action::MoveTab(tab.id(), place));
        }
    }
    body.context_menu(|ui| menus::scrolling(ui, |ui| tab_menu(ui, context, tab.id(), index, slots.count)));
    body.on_hover_ui(|ui| {
        ui.label(names::spoken(tab));
        if let Some(path) = tab.path() {
            ui.weak(path.display().to_string());
        }
    });
}

fn paint(ui: &Ui, tab: &OpenTab, is_shown: bool, body: &Response, close: &Response) {
    let visuals = ui.visuals();
    let painter = ui.painter();
    let face = body.rect.shrink2(vec2(1.0, 0.0));
    let corners = CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 };
    let is_pointed_at = body.contains_pointer() || body.has_focus();
    if is_shown {
        painter.rect_filled(face, corners, visuals.widgets.inactive.weak_bg_fill);
        painter.hline(face.x_range(), face.bottom() - 1.5, Stroke::new(3.0, visuals.selection.bg_fill));
    } else if is_pointed_at {
        painter.rect_filled(face, corners, visuals.widgets.inactive.weak_bg_fill.gamma_multiply(0.6));
    } else {
        let divider = face.y_range().shrink(8.0);
        painter.vline(body.rect.right() - 0.5, divider, visuals.widgets.noninteractive.bg_stroke);
    }

    let ink = if is_shown || is_pointed_at { visuals.text_color() } else { visuals.weak_text_color() };
    let room = close.rect.left() - face.left() - INDENT;
    let title = widgets::fitted_galley(ui, &names::shown(tab), TextStyle::Body, room);
    painter.galley(face.left_center() + vec2(INDENT, -title.size().y / 2.0), title, ink);

    if close.hovered() {
        painter.rect_filled(close.rect, 5.0, visuals.widgets.hovered.weak_bg_fill);
    }
    painter.text(close.rect.center(), Align2::CENTER_CENTER, icons::X, FontId::proportional(14.0), ink);
}

/// About the tab that was clicked, which need not be the one that is showing.
fn tab_menu(ui: &mut Ui, context: &mut PanelContext, tab: TabId, index: usize, count: usize) {
    let button = |command: Command| Button::new(CommandSpec::from(command).label);
    menus::item(ui, context, button(Command::CloseTab), Action::CloseTab(tab));
    ui.add_enabled_ui(index > 0, |ui| {
        menus::item(ui, context, button(Command::MoveTabLeft), Action::MoveTab(tab, index.saturating_sub(1)));
    });
    ui.add_enabled_ui(index + 1 < count, |ui| {
        menus::item(ui, context, button(Command::MoveTabRight), Action::MoveTab(tab, index + 1));
    });
    ui.separator();
    menus::command_item(ui, context, Command::ReopenTab);
}
