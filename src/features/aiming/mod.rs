//! Aiming: a forecast for the cells that are being placed, and Try nearby.

mod forecast;
mod outcomes;
mod panels;

use crate::shell::{CommandSpec, Feature, Key, Place, Shell, icons, shortcut};
use forecast::FORECASTS;

pub const FEATURE: Feature = Feature {
    commands: &[TRY_NEARBY, SHOW_FORECASTS],
    update,
    overlay: panels::paint,
    advice: panels::advice,
    ..Feature::NONE
};

const TRY_NEARBY: CommandSpec = CommandSpec::call("TryNearby", "Try nearby…", |shell| forecast::try_nearby(shell))
    .keys(&[shortcut::shift(Key::Char('T'))])
    .at(&[Place::SelectMenu, Place::PlacingButtons])
    .button(icons::MAGIC_WAND, "")
    .allowed_if(|shell| forecast::can_try_nearby(shell));

const SHOW_FORECASTS: CommandSpec =
    CommandSpec::call("ShowForecasts", "Forecast while aiming", |shell| FORECASTS.toggle(&mut shell.options))
        .at(&[Place::ViewMenu])
        .on_if(|shell| FORECASTS.get(&shell.options));

fn update(shell: &mut Shell) {
    forecast::update(shell);
    if let Some(tried) = forecast::take_tried(shell.tab_mut()) {
        shell.queue_dialog(outcomes::dialog(tried).about_tab(shell.tab().id()));
    }
}

#[cfg(test)]
mod tests;
