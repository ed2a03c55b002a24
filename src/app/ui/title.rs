//! The window's title.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::app::FrameSystems;
use crate::app::platform::Game;
use crate::app::population::Population;
use crate::number::readable;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show_title.in_set(FrameSystems::Board));
}

fn show_title(game: NonSend<Game>, population: Res<Population>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let tab = game.tab();
    let mark = if tab.has_unsaved_changes() { "*" } else { "" };
    let title = format!("{mark}{} - generation {} - Vivarium", tab.title(), readable(&population.generation));
    if window.title != title {
        window.title = title;
    }
}
