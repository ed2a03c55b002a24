//! Earlier worlds.

use egui::{Align, Label, Layout, RichText, Ui, vec2};

use crate::rule::Rule;
use crate::sandbox::{Action, EarlierWorld};
use crate::shell::{Dialog, PanelContext, Shell, Subject, icons, widgets};

const PICTURE_SIDE: f32 = 56.0;

pub fn dialog(shell: &mut Shell) -> Dialog {
    shell.apply(Action::ListEarlierWorlds);
    let worlds = shell.earlier_worlds();
    let mut list = EarlierList::default();
    Dialog::page("Earlier worlds", 520.0, move |ui, context| {
        if let Some(worlds) = &*worlds.borrow() {
            list.show(ui, context, worlds);
        }
    })
}

/// Deleting a world takes two presses.
#[derive(Default)]
pub struct EarlierList {
    /// The name of the world that has had the first.
    to_delete: Option<String>,
}

impl EarlierList {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, worlds: &[EarlierWorld]) {
        ui.weak(if worlds.is_empty() {
            "None yet. Worlds that you leave are kept here."
        } else {
            "Autosaves of worlds that you left, and of other windows."
        });
        for world in worlds {
            let size = vec2(ui.available_width(), PICTURE_SIDE);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                self.delete_button(ui, context, world);
                if ui.button("Open").clicked() {
                    context.close_dialog_and(Action::OpenEarlierWorld(world.name.clone()));
                }
                widgets::rest_of_row(ui, |ui| describe(ui, context, world));
            });
        }
    }

    fn delete_button(&mut self, ui: &mut Ui, context: &mut PanelContext, world: &EarlierWorld) {
        let is_in_another_window = world.minutes_old.is_none();
        if is_in_another_window {
            ui.add_space(widgets::control_side(ui) + ui.spacing().item_spacing.x);
        } else if self.to_delete.as_ref() == Some(&world.name) {
            context.act_on_click(ui.button("Delete for good"), Action::DeleteEarlierWorld(world.name.clone()));
        } else if widgets::icon_button(ui, icons::TRASH, "Delete").clicked() {
            self.to_delete = Some(world.name.clone());
        }
    }
}

fn describe(ui: &mut Ui, context: &mut PanelContext, world: &EarlierWorld) {
    let words = format!("Picture of {}", world.summary);
    let subject = Subject { cells: &world.picture, rule: &Rule::default() };
    context.thumbnails.picture(ui, PICTURE_SIDE, subject, context.options.board_palette(), &words);
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add_space(2.0);
        let (title, figures) = world.summary.rsplit_once(": ").unwrap_or((&world.summary, ""));
        widgets::one_line(ui, title);
        for line in [figures, &age(world.minutes_old)] {
            ui.add(Label::new(RichText::new(widgets::capitalised(line)).small().weak()).wrap());
        }
    });
}

fn age(minutes: Option<u64>) -> String {
    match minutes {
        None => "in another window; opens as a copy".into(),
        Some(0) => "just now".into(),
        Some(minutes @ 1..120) => format!("{minutes} min ago"),
        Some(minutes @ 120..2880) => format!("{} hours ago", minutes / 60),
        Some(minutes) => format!("{} days ago", minutes / 1440),
    }
}
