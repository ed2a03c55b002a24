//! A script's questions and its traceback, and the list of recent scripts.

use std::sync::mpsc::Sender;

use egui::{ComboBox, Grid, Label, ScrollArea, Ui};

use super::{KEYED, Recent, Scripts, name_of, run_recent};
use crate::api::Cancel;
use crate::sandbox::Action;
use crate::script::Question;
use crate::shell::{Dialog, Intent, MainField, PanelContext, form, widgets};

/// Closing it without an answer drops the sender, which tells the script.
pub fn question(question: Question, reply: Sender<String>, cancel: Cancel) -> Dialog {
    let mut field = MainField::with_text(if let Question::Text { initial, .. } = &question { initial } else { "" });
    let answer = move |text: &str| {
        let (reply, text) = (reply.clone(), text.to_owned());
        // The script may have been stopped meanwhile.
        Intent::call(move |_| _ = reply.send(text))
    };
    Dialog::form("Script", 460.0, move |ui, context| {
        if cancel.is_cancelled() {
            context.close_dialog();
        }
        match &question {
            Question::Text { prompt, .. } => {
                field.show(ui, prompt, "");
                form::buttons(ui, context, "OK", Some(answer(&field.text)));
            }
            Question::Note { words, may_cancel: false } => {
                ui.add(Label::new(words).wrap());
                if ui.add(widgets::main_button(ui, "OK")).clicked() || form::is_entered(ui) {
                    context.close_dialog_and(answer(""));
                }
            }
            Question::Note { words, .. } => {
                ui.add(Label::new(words).wrap());
                form::buttons(ui, context, "OK", Some(answer("")));
            }
            Question::Choice { words, labels } => {
                ui.add(Label::new(words).wrap());
                ui.horizontal_wrapped(|ui| {
                    let is_entered = form::is_entered(ui);
                    for (index, label) in labels.iter().enumerate() {
                        let button =
                            if index == 0 { ui.add(widgets::main_button(ui, label)) } else { ui.button(label) };
                        if button.clicked() || (index == 0 && is_entered) {
                            context.close_dialog_and(answer(label));
                        }
                    }
                });
            }
            Question::Path { .. } => context.close_dialog(),
        }
    })
}

pub fn text(title: &'static str, text: String) -> Dialog {
    // Python's marks under a line of a traceback need a font of even width, which the game lacks.
    let is_underline =
        |line: &str| line.starts_with(' ') && line.contains('^') && line.chars().all(|each| " ~^".contains(each));
    let shown = text.trim_end().lines().filter(|line| !is_underline(line)).collect::<Vec<_>>().join("\n");
    Dialog::page(title, 640.0, move |ui, context| {
        let scroll = ScrollArea::vertical().max_height(300.0).stick_to_bottom(true);
        scroll.show(ui, |ui| ui.add(Label::new(&shown).selectable(true).wrap()));
        context.act_on_click(ui.button("Copy"), Action::CopyText(text.clone()));
    })
}

pub fn scripts() -> Dialog {
    Dialog::page("Recent scripts and Python", 460.0, |ui, context| {
        let before = Scripts::of(context.options);
        let mut scripts = before.clone();
        if scripts.recent.is_empty() {
            ui.weak("Scripts that you run are listed here, and each can have a key.");
        }
        Grid::new("scripts")
            .num_columns(2)
            .show(ui, |ui| (0..scripts.recent.len()).for_each(|index| row(ui, context, &mut scripts, index)));
        ui.separator();
        form::field(ui, "Python, or a virtual environment; empty for the one on the path", &mut scripts.python);
        if scripts != before {
            context.change_options(|options| scripts.store(options));
        }
    })
}

fn row(ui: &mut Ui, context: &mut PanelContext, scripts: &mut Scripts, index: usize) {
    let Recent { path, mut slot } = scripts.recent[index].clone();
    let name = name_of(&path);
    let key_of = |slot: Option<usize>| {
        slot.and_then(|slot| KEYED.get(slot)).map_or("No key".into(), |&command| context.tooltip(command))
    };
    let list = ComboBox::from_id_salt(index).selected_text(key_of(slot)).show_ui(ui, |ui| {
        [None]
            .into_iter()
            .chain((0..KEYED.len()).map(Some))
            .for_each(|each| _ = ui.selectable_value(&mut slot, each, key_of(each)));
    });
    widgets::labelled(list.response, &format!("Key for {name}"));
    if slot != scripts.recent[index].slot {
        scripts.recent.iter_mut().filter(|other| other.slot == slot).for_each(|other| other.slot = None);
        scripts.recent[index].slot = slot;
    }
    if ui.add(egui::Button::new(&name).truncate()).on_hover_text(path.display().to_string()).clicked() {
        context.close_dialog_and(Intent::call(move |shell| run_recent(shell, &path)));
    }
    ui.end_row();
}
