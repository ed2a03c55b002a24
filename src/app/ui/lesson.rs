//! The card that leads a lesson.

use bevy_egui::egui::{Button, RichText, Ui};
use egui_phosphor::regular as icons;

use super::widgets::{self, Player};
use crate::sandbox::{Action, Ask, Command, LESSONS};

pub fn show(ui: &mut Ui, player: &mut Player) {
    let Some(progress) = &player.sandbox.lesson else { return };
    let (task, size) = (progress.current(), if player.is_phone { 14.5 } else { 16.5 });
    // The same height throughout, so that the board stays where it is. A low window cannot spare that.
    let height: f32 = if player.is_phone { 168.0 } else { 112.0 };
    ui.set_min_height(height.min(ui.ctx().content_rect().height() / 4.0));
    let buttons = |ui: &mut Ui, player: &mut Player| {
        let leave = widgets::icon_button(ui, icons::X, "Leave the lesson, and get your own world back", false);
        player.act_if(leave, Action::LeaveLesson);
        let next = if progress.is_last() { "Finish" } else { "Next" };
        let next = if progress.is_done { widgets::main_button(ui, next) } else { Button::new("Skip") };
        player.act_if(ui.add(next.min_size([72.0, 0.0].into())), Action::Answer(None));
    };
    let title = format!("{} of {}: {}", progress.lesson + 1, LESSONS.len(), LESSONS[progress.lesson].title);
    widgets::row(ui, player, buttons, |ui, _| drop(ui.heading(title)));
    let verdict = match (task.asks, progress.guess) {
        (Ask::Guess(_, right), Some(guess)) if guess == right => "You guessed it.",
        (_, Some(_)) => "Not what you guessed!",
        (_, None) => "",
    };
    let text = if progress.is_done {
        format!("{}  {verdict} {}", icons::CHECK_CIRCLE, task.conclusion)
    } else {
        task.text.into()
    };
    ui.label(RichText::new(text).size(size));
    ui.horizontal_wrapped(|ui| match task.asks {
        Ask::Guess(guesses, _) if !progress.is_done => {
            for (index, guess) in guesses.iter().enumerate() {
                let button = Button::new(*guess).selected(progress.guess == Some(index));
                player.act_if(ui.add_enabled(progress.guess.is_none(), button), Action::Answer(Some(index)));
            }
        }
        Ask::Press(command) if !progress.is_done => {
            let (icon, word) =
                if command == Command::Run { (icons::PLAY, "Run") } else { (icons::SKIP_FORWARD, "Step") };
            let button = widgets::main_button(ui, format!("{icon}  {word}"));
            player.act_if(ui.add_enabled(!player.sandbox.runner.is_running(), button), command);
        }
        _ => {}
    });
}
