//! Name and comments.

use egui::{ScrollArea, TextEdit};

use crate::format::{About, printable};
use crate::sandbox::Action;
use crate::shell::{Dialog, Shell, form, widgets};

/// egui lays out all of a text box on every change, so longer comments are only shown.
const MAX_EDITED_BYTES: usize = 20_000;

pub fn dialog(shell: &mut Shell) -> Dialog {
    let mut about = shell.tab().about().clone();
    let mut comments = about.comments.join("\n");
    Dialog::form("Name and comments", 560.0, move |ui, context| {
        form::field(ui, "Name", &mut about.name);
        form::field(ui, "Author", &mut about.author);
        let label = ui.label("Comments");
        let lines = &about.comments;
        let scroll = ScrollArea::vertical().max_height(240.0);
        if lines.iter().map(String::len).sum::<usize>() > MAX_EDITED_BYTES {
            scroll.show_rows(ui, 17.0, lines.len(), |ui, rows| {
                for line in &lines[rows] {
                    widgets::one_line(ui, line);
                }
            });
        } else {
            let text_box = TextEdit::multiline(&mut comments).desired_width(f32::INFINITY).desired_rows(6);
            scroll.show(ui, |ui| ui.add(text_box).labelled_by(label.id));
        }
        let comments = comments.lines().map(printable).collect();
        form::buttons(ui, context, "OK", Some(Action::SetAbout(About { comments, ..about.clone() })));
    })
}
