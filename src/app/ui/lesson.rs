//! The card that leads a lesson.

use bevy_egui::egui::{Button, RichText, Ui, vec2};
use egui_phosphor::regular as icons;

use super::context::PanelContext;
use super::widgets;
use crate::sandbox::{Action, Ask, Command, LESSONS};

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let Some(progress) = context.sandbox.lesson() else { return };
    let task = progress.current();
    // The same height throughout, so that the board stays where it is. A low window cannot spare that.
    let height: f32 = if context.is_phone { 168.0 } else { 112.0 };
    ui.set_min_height(height.min(ui.ctx().content_rect().height() / 4.0));

    widgets::row_from_right(ui, |ui| {
        let leave = widgets::icon_button(ui, icons::X, "Leave the lesson, and get your own world back");
        context.act_on_click(leave, Action::LeaveLesson);
        let next = if progress.is_last() { "Finish" } else { "Next" };
        let next = if progress.is_done() { widgets::main_button(ui, next) } else { Button::new("Skip") };
        context.act_on_click(ui.add(next.min_size(vec2(72.0, 0.0))), Action::Answer(None));
        let lesson = progress.lesson();
        let title = format!("{} of {}: {}", lesson + 1, LESSONS.len(), LESSONS[lesson].title);
        widgets::rest_of_row(ui, |ui| ui.heading(title));
    });

    let text = if progress.is_done() {
        format!("{}  {} {}", icons::CHECK_CIRCLE, verdict(task.asks, progress.guess()), task.conclusion)
    } else {
        task.text.into()
    };
    ui.label(RichText::new(text).size(if context.is_phone { 14.5 } else { 16.5 }));
    ui.horizontal_wrapped(|ui| {
        if !progress.is_done() {
            answers(ui, context, task.asks, progress.guess());
        }
    });
}

fn verdict(asks: Ask, guess: Option<usize>) -> &'static str {
    match (asks, guess) {
        (Ask::Guess(_, right), Some(guess)) if guess == right => "You guessed it.",
        (_, Some(_)) => "Not what you guessed!",
        (_, None) => "",
    }
}

/// The buttons that do what the task asks.
fn answers(ui: &mut Ui, context: &mut PanelContext, asks: Ask, guess: Option<usize>) {
    match asks {
        Ask::Guess(choices, _) => {
            for (index, choice) in choices.iter().enumerate() {
                let button = Button::new(*choice).selected(guess == Some(index));
                context.act_on_click(ui.add_enabled(guess.is_none(), button), Action::Answer(Some(index)));
            }
        }
        Ask::Press(command) => {
            let words = match command {
                Command::Run => format!("{}  Run", icons::PLAY),
                _ => format!("{}  Step", icons::SKIP_FORWARD),
            };
            let button = widgets::main_button(ui, words);
            context.act_on_click(ui.add_enabled(!context.sandbox.runner().is_running(), button), command);
        }
        Ask::Draw => {}
    }
}
