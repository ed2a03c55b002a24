//! What a shape's comments say of it, and who found it.

use egui::{Label, RichText, TextStyle, Ui};

use crate::builtin::WORDS_LABEL;
use crate::format::About;
use crate::number::shortened;
use crate::shell::widgets::one_line_in;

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
    ui.add(Label::new(RichText::new(shortened(&comments, MAX_CHARS)).small()).wrap());
    if !about.author.is_empty() {
        one_line_in(ui, &about.author, TextStyle::Small.resolve(ui.style()), ui.visuals().weak_text_color());
    }
}
