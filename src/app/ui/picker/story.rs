//! What a shape's comments say of it, and who found it.

use bevy_egui::egui::{Label, RichText, Ui};

use crate::builtin::WORDS_LABEL;
use crate::format::About;

const MAX_LINES: usize = 8;
const MAX_CHARS: usize = 400;

pub fn show(ui: &mut Ui, about: &About) {
    let comments = about
        .prose()
        .filter(|line| !line.starts_with(WORDS_LABEL))
        .take(MAX_LINES)
        .cloned()
        .collect::<Vec<_>>()
        .join(" ");
    ui.add(Label::new(RichText::new(comments.chars().take(MAX_CHARS).collect::<String>()).small()).wrap());
    if !about.author.is_empty() {
        ui.add(Label::new(RichText::new(&about.author).small().weak()).truncate());
    }
}
