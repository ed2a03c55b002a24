//! Dialogs. Each is a value with its own fields. One is open at most, and the rest wait their turn.

pub mod caption;
mod colour_picker;
pub mod details;
pub mod earlier;
pub mod go_to;
pub mod handling;
pub mod help;
pub mod import;
pub mod keys;
pub mod options;
pub mod paths;
pub mod question;
pub mod random;
pub mod rule;
pub mod search;
pub mod shapes;

pub mod warnings;

use std::collections::VecDeque;

use egui::{Align2, Color32, Frame, Id, Modal, Order, ScrollArea, Ui, vec2};

use crate::sandbox::{OpenTab, TabId};
use crate::shell::{Intent, PanelContext, form, widgets};

/// In a window lower than this, in points, a dialog leaves no room above itself.
const LOW_WINDOW: f32 = 480.0;

type Contents = Box<dyn FnMut(&mut Ui, &mut PanelContext)>;

/// A window over the board.
pub struct Dialog {
    pub title: &'static str,
    width: f32,
    contents: Contents,
    /// It has nothing that would be lost, so another dialog may take its place.
    pub is_replaceable: bool,
    dims_the_board: bool,
    /// The tab that it is about, which its context gives it whichever is showing.
    tab: Option<TabId>,
    is_new: bool,
    /// The pass in which it was last shown, and the control that had the keys then.
    last_focus: Option<(u64, Id)>,
}

impl Dialog {
    /// Something to fill in or to decide. If the player has asked for it, it is about the tab that is showing.
    pub fn form(title: &'static str, width: f32, contents: impl FnMut(&mut Ui, &mut PanelContext) + 'static) -> Self {
        Self {
            title,
            width,
            contents: Box::new(contents),
            is_replaceable: false,
            dims_the_board: true,
            tab: None,
            is_new: true,
            last_focus: None,
        }
    }

    /// Something to read, or to pick from.
    pub fn page(title: &'static str, width: f32, contents: impl FnMut(&mut Ui, &mut PanelContext) + 'static) -> Self {
        Self { is_replaceable: true, ..Self::form(title, width, contents) }
    }

    pub fn about_tab(self, tab: TabId) -> Self {
        Self { tab: Some(tab), ..self }
    }

    /// When it comes back from behind another dialog, typing goes on where it was.
    fn keep_focus(&mut self, ui: &Ui) {
        let pass = ui.ctx().cumulative_pass_nr();
        // AccessKit panics if the focus is on a control that is no longer there.
        if let Some((shown, control)) = self.last_focus
            && shown + 1 < pass
            && ui.ctx().viewport(|viewport| viewport.this_pass.widgets.contains(control))
        {
            ui.memory_mut(|memory| memory.request_focus(control));
        }
        self.last_focus = ui.memory(|memory| memory.focused()).map(|control| (pass, control));
    }

    fn show(&mut self, ui: &Ui, context: &mut PanelContext) {
        let screen = ui.ctx().content_rect();
        let id = Id::new(self.title);
        let top = if screen.height() < LOW_WINDOW { 6.0 } else { (screen.height() * 0.08).min(90.0) };
        // Hung from the top, so that a message appearing moves nothing above it.
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, top)).fade_in(false);
        // In the usual order it would rank with its own lists, and a list that had been open before stayed behind it.
        let area = area.order(Order::Middle);
        ui.ctx().move_to_top(area.layer());
        let dimming = Color32::from_black_alpha(if self.dims_the_board { 90 } else { 0 });
        let frame = Frame::popup(&ui.ctx().global_style()).inner_margin(14);
        let shown = Modal::new(id).area(area).backdrop_color(dimming).frame(frame).show(ui.ctx(), |ui| {
            ui.set_width((screen.width() - 44.0).clamp(100.0, self.width));
            if std::mem::take(&mut self.is_new) {
                // The key that opened the dialog is not meant for it.
                ui.input_mut(|input| input.events.clear());
            }
            let close = widgets::heading(ui, self.title);
            let height = (screen.height() - top - 90.0).max(40.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                (self.contents)(ui, context);
                form::keep_field_in_sight(ui);
            });
            close.clicked()
        });
        self.keep_focus(ui);
        if shown.inner || shown.should_close() {
            context.close_dialog();
        }
    }
}

/// The first is open.
#[derive(Default)]
pub struct DialogQueue(VecDeque<Dialog>);

impl DialogQueue {
    pub fn first(&self) -> Option<&Dialog> {
        self.0.front()
    }

    /// The tab that a dialog is about.
    pub fn tab(&self) -> Option<TabId> {
        self.0.iter().find_map(|dialog| dialog.tab)
    }

    pub fn open(&mut self, dialog: Dialog, shown: TabId) {
        self.0.pop_front_if(|open| open.is_replaceable);
        self.0.push_front(if dialog.is_replaceable { dialog } else { dialog.about_tab(shown) });
    }

    /// The dialog that was open comes back afterward, as it was left.
    pub fn interrupt(&mut self, dialog: Dialog) {
        self.0.pop_front_if(|open| open.title == dialog.title);
        self.0.push_front(dialog);
    }

    /// Says whether one was open.
    #[cfg(target_arch = "wasm32")]
    pub fn close(&mut self) -> bool {
        self.0.pop_front().is_some()
    }

    pub fn queue(&mut self, dialog: Dialog) {
        self.0.push_back(dialog);
    }

    /// A dialog goes with its tab.
    pub fn show<'a>(&mut self, ui: &Ui, context: &mut PanelContext<'a>, tabs: &'a [OpenTab]) {
        let Some(dialog) = self.0.front_mut() else { return };
        let tab = dialog.tab.map_or(Some(context.tab), |id| tabs.iter().find(|tab| tab.id() == id));
        if let Some(tab) = tab {
            context.tab = tab;
            dialog.show(ui, context);
        }
        if context.is_dialog_closing || tab.is_none() {
            self.0.pop_front();
            context.act(Intent::call(|shell| shell.awaiting_shortcut = None));
        }
    }
}
