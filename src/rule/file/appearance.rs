//! `@COLORS` and `@NAMES`. A malformed line is skipped, since it cannot change what the rule does.

use super::sections::{Section, uncommented};
use crate::rule::transition::{Colour, USUAL_BACKGROUND};

const USUAL_GRADIENT: [Colour; 2] = [[0xff, 0, 0], [0xff, 0xff, 0]];
const MAX_NAME_CHARS: usize = 60;

/// A colour for each state.
pub fn colours(section: Option<Section>, states: usize) -> Vec<Colour> {
    let mut colours = vec![USUAL_BACKGROUND; states];
    shade(&mut colours[1..], USUAL_GRADIENT);
    for (_, line) in section.into_iter().flat_map(Section::lines) {
        let numbers: Vec<u8> =
            uncommented(line).split_whitespace().map_while(|word| word.parse::<u8>().ok()).take(6).collect();
        match numbers[..] {
            [r, g, b, to_r, to_g, to_b] => shade(&mut colours[1..], [[r, g, b], [to_r, to_g, to_b]]),
            [state, r, g, b, ..] if usize::from(state) < states => colours[usize::from(state)] = [r, g, b],
            _ => {}
        }
    }
    colours
}

/// Fills the colours with a linear gradient.
fn shade(colours: &mut [Colour], [from, to]: [Colour; 2]) {
    let steps = (colours.len() - 1).max(1) as f32;
    for (index, colour) in colours.iter_mut().enumerate() {
        let between = |from: u8, to: u8| f32::from(from) + (f32::from(to) - f32::from(from)) * index as f32 / steps;
        *colour = std::array::from_fn(|channel| between(from[channel], to[channel]).round() as u8);
    }
}

/// The name of each state, where it has one.
pub fn names(section: Section, states: usize) -> Vec<Option<String>> {
    let mut names = vec![None; states];
    for (state, name) in section.lines().filter_map(|(_, line)| line.split_once([' ', '\t'])) {
        if let Some(place) = state.parse().ok().and_then(|state: usize| names.get_mut(state)) {
            *place = Some(name.trim_start().chars().filter(|each| !each.is_control()).take(MAX_NAME_CHARS).collect());
        }
    }
    names
}
