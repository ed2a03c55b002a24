//! The pupil signs a solution, or those of a whole set, and gets links to send.

use super::super::class_comments::{MAX_NAME_CHARS, place_in_set, sign};
use super::set::{any_camera, tabs_of_set};
use crate::sandbox::{CopyReceipt, Request, Task, write_link};
use crate::shell::form::{self, MainField};
use crate::shell::{Dialog, Intent, Shell};

/// As it was last typed.
struct PupilName(String);

pub fn dialog(shell: &mut Shell) -> Dialog {
    let mut name = MainField::with_text(shell.state.get().map_or("", |PupilName(name)| name));
    let open: Vec<usize> = tabs_of_set(shell).into_iter().map(|(place, _)| place).collect();
    let count = open.len();
    let total = place_in_set(shell.tab().about()).map_or(0, |(_, total)| total);
    let missing: Vec<String> =
        (0..total).filter(|place| !open.contains(place)).map(|place| (place + 1).to_string()).collect();
    Dialog::form("Send my solution", 380.0, move |ui, context| {
        name.show(ui, "Your name", "");
        ui.weak(if count > 1 {
            format!("You get a link for each of your {count} puzzles, to paste into one message.")
        } else {
            "You get a link to paste into a message.".into()
        });
        if !missing.is_empty() {
            let words = format!(
                "You have no answer open for puzzle {}. If you closed one, File > Earlier worlds brings it back.",
                missing.join(", ")
            );
            ui.colored_label(ui.visuals().warn_fg_color, words);
        }
        let typed = form::within(name.text.trim(), MAX_NAME_CHARS).map(String::from);
        match typed {
            Ok(typed) if typed.is_empty() => form::idle_buttons(ui, context, "Copy"),
            typed => {
                form::conclude(ui, context, "Copy", typed.map(|name| Intent::call(|shell| copy_answers(shell, name))))
            }
        }
    })
}

/// Each link has a line of its own, after the name, so that even a damaged one says whose it is.
pub(super) fn copy_answers(shell: &mut Shell, name: String) {
    let mut answers: Vec<_> = tabs_of_set(shell).into_iter().map(|(_, tab)| tab.document()).collect();
    if answers.is_empty() {
        answers.push(shell.tab().document());
    }
    let site = shell.site();
    shell.state.insert(PupilName(name.clone()));
    shell.copy(Task::new("Making the link", async move |pace| {
        let mut text = String::new();
        for mut answer in answers {
            sign(&mut answer.about, &name);
            text += &format!("{name}: {site}{}\n", write_link(&answer, &any_camera(), pace).await?);
        }
        Ok(Request::Copy(text, CopyReceipt::Tell("Copied. Paste it into a message to your teacher.".into())))
    }));
}
