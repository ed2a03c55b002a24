//! Name and comments.

use bevy_egui::egui::{ScrollArea, TextEdit, Ui};

use super::form;
use crate::app::ui::context::PanelContext;
use crate::app::ui::widgets;
use crate::format::{About, printable};
use crate::sandbox::Action;

/// egui lays out all of a text box on every change, so longer comments are only shown.
const MAX_EDITED_BYTES: usize = 20_000;

/// A copy of the world's details, to be changed.
#[derive(Default)]
pub struct DetailsForm {
    /// Its comments stay as they were when the dialog opened.
    about: About,
    comments: String,
}

impl DetailsForm {
    pub fn new(about: &About) -> Self {
        Self { about: about.clone(), comments: about.comments.join("\n") }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        form::field(ui, "Name", &mut self.about.name);
        form::field(ui, "Author", &mut self.about.author);
        let label = ui.label("Comments");
        let lines = &self.about.comments;
        let scroll = ScrollArea::vertical().max_height(240.0);
        if lines.iter().map(String::len).sum::<usize>() > MAX_EDITED_BYTES {
            scroll.show_rows(ui, 17.0, lines.len(), |ui, rows| {
                for line in &lines[rows] {
                    widgets::one_line(ui, line);
                }
            });
        } else {
            let text_box = TextEdit::multiline(&mut self.comments).desired_width(f32::INFINITY).desired_rows(6);
            scroll.show(ui, |ui| ui.add(text_box).labelled_by(label.id));
        }
        let comments = self.comments.lines().map(printable).collect();
        form::buttons(ui, context, "OK", Some(Action::SetAbout(About { comments, ..self.about.clone() })));
    }
}
