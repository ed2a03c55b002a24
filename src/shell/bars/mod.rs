//! The bars above and below the board.

mod brush;
mod counters;
pub mod danger;
mod details;
mod edit_markers;
pub mod legend;
pub mod menus;
pub mod start_buttons;
mod states;
mod tabs;
mod timeline;
mod toolbar;
mod transport;

use egui::{Margin, Panel, Ui};

use crate::sandbox::{AutosaveError, OpenTab};
use crate::shell::{BRUSH, PanelContext};
pub use brush::{is_brush_in_use, paint_mirrors};
use tabs::{TabControl, TabStrip};

#[derive(Default)]
pub struct Bars {
    tab_strip: TabStrip,
}

impl Bars {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, tabs: &[OpenTab], danger: Option<&AutosaveError>) {
        let bar = context.bar_frame(ui);
        let with_margins = |top, bottom| bar.inner_margin(Margin { top, bottom, ..bar.inner_margin });
        let tab_control = TabControl::suiting(context, tabs, ui.max_rect().height());
        let listed = (tab_control == TabControl::List).then_some(tabs);
        Panel::top("toolbar").frame(bar).show(ui, |ui| toolbar::show(ui, context, listed));
        if tab_control == TabControl::Strip {
            Panel::top("tabs").frame(with_margins(3, 0)).show(ui, |ui| self.tab_strip.show(ui, context, tabs));
        }
        if context.tab.world().rule.states() > 2 && (context.tab.guide.is_none() || context.tab.restriction().is_some())
        {
            Panel::top("states").frame(with_margins(2, 2)).show(ui, |ui| states::show(ui, context));
        }
        danger::show(ui, context, danger);
        Panel::bottom("transport").frame(bar).show(ui, |ui| transport::show(ui, context));
        if context.is_on(BRUSH) {
            Panel::top("brush").frame(with_margins(2, 2)).show(ui, |ui| brush::show(ui, context));
        }
    }
}
