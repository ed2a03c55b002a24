//! A button that counts the tabs, and lists them in a menu.

use egui::{Align, Button, Layout, Popup, Rect, RichText, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType};

use super::names;
use crate::sandbox::{Action, Command, OpenTab};
use crate::shell::{PanelContext, icons, menus, widgets};

const COMMANDS: [Command; 6] = {
    use Command::*;
    [NewTab, CloseTab, ReopenTab, OpenClipboard, MoveTabLeft, MoveTabRight]
};

pub fn list_button(ui: &mut Ui, context: &mut PanelContext, tabs: &[OpenTab]) {
    let count = Button::new(RichText::new(tabs.len().to_string()).small()).frame_when_inactive(false);
    let button = widgets::square(ui, count, &format!("{} tabs", tabs.len()));
    let outline = Rect::from_center_size(button.rect.center(), Vec2::splat(21.0));
    ui.painter().rect_stroke(outline, 5.0, Stroke::new(1.3, ui.visuals().text_color()), StrokeKind::Inside);
    menus::drop_down(&button, |ui| {
        for tab in tabs {
            ui.push_id(tab.id(), |ui| row(ui, context, tab));
        }
        ui.separator();
        for command in COMMANDS {
            menus::command_item(ui, context, command);
        }
    });
}

/// Closing a tab leaves the menu open, so that several can be closed.
fn row(ui: &mut Ui, context: &mut PanelContext, tab: &OpenTab) {
    let is_shown = tab.id() == context.tab.id();
    widgets::row_from_right(ui, |ui| {
        context.act_on_click(widgets::icon_button(ui, icons::X, &names::closing(tab)), Action::CloseTab(tab.id()));
        let button = Button::selectable(is_shown, widgets::fitted_to_button(ui, &names::shown(tab), ""));
        let title = ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            ui.spacing_mut().interact_size.y = widgets::control_side(ui);
            ui.add(button)
        });
        title.inner.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_shown, names::spoken(tab)));
        if title.inner.clicked() {
            context.act(Action::ShowTab(tab.id()));
            Popup::close_all(ui.ctx());
        }
    });
}
