//! Adding, moving and naming layers, and their colours.

use super::{CommandError, Outcome, control, viewing};

use crate::sandbox::MAX_TABS;
use crate::script::Layers;
use crate::script::Session;
use crate::script::call::NewLayer;
use crate::script::layer::Content;

pub const MAX_LAYERS: usize = MAX_TABS;

/// Without an index, the current layer's.
pub fn checked(layers: &Layers, index: Option<usize>) -> Outcome<usize> {
    let index = index.unwrap_or(layers.current);
    if index < layers.all.len() { Ok(index) } else { Err(CommandError::NoSuchLayer(index)) }
}

pub fn add(session: &mut Session, kind: NewLayer) -> Outcome<usize> {
    if session.layers.all.len() >= MAX_LAYERS {
        return Err(CommandError::Refused("there is no room for another layer"));
    }
    let view = viewing::view(session).clone();
    let mut content = session.content().clone();
    if kind == NewLayer::Empty {
        content.replace(control::emptied(content.universe.world()));
        content.name = "untitled".into();
    }
    session.layers.add((kind != NewLayer::Clone).then_some(content), view);
    Ok(session.layers.current)
}

pub fn delete(layers: &mut Layers) -> Outcome {
    if layers.all.len() == 1 {
        return Err(CommandError::Refused("there is only one layer"));
    }
    layers.remove();
    Ok(())
}

pub fn reorder(layers: &mut Layers, from: usize, to: usize) -> Outcome {
    let from = checked(layers, Some(from))?;
    layers.current = checked(layers, Some(to))?;
    let layer = layers.all.remove(from);
    layers.all.insert(to, layer);
    Ok(())
}

fn gradient(from: [u8; 3], to: [u8; 3], count: usize) -> impl Iterator<Item = [u8; 3]> {
    let between = |from: u8, to: u8, share: f32| (f32::from(from) + (f32::from(to) - f32::from(from)) * share) as u8;
    let share = move |index: usize| index as f32 / (count - 1).max(1) as f32;
    (0..count).map(move |index| [0, 1, 2].map(|part| between(from[part], to[part], share(index))))
}

fn colour_table(content: &mut Content) -> &mut [[u8; 3]] {
    let (rule, live) = (&content.universe.world().rule, content.universe.state_count() - 1);
    if content.colours.len() != live + 1 {
        let first = if live == 1 { [255; 3] } else { [255, 0, 0] };
        let usual = || [[48; 3]].into_iter().chain(gradient(first, [255, 255, 0], live)).collect();
        content.colours = rule.transition().colours().filter(|colours| colours.len() == live + 1).unwrap_or_else(usual);
    }
    &mut content.colours
}

/// They are only kept, for scripts that read them back.
pub fn set_colours(content: &mut Content, list: &[i64]) -> Outcome {
    let colour = |parts: &[i64]| [0, 1, 2].map(|part| parts[part].clamp(0, 255) as u8);
    let table = colour_table(content);
    match list.len() {
        0 => content.colours.clear(),
        6 => gradient(colour(list), colour(&list[3..]), table.len() - 1)
            .zip(&mut table[1..])
            .for_each(|(new, old)| *old = new),
        length if length.is_multiple_of(4) => {
            for entry in list.chunks(4) {
                let states = if entry[0] == -1 {
                    table.get_mut(1..)
                } else {
                    table.get_mut(entry[0] as usize..=entry[0] as usize)
                };
                states.ok_or(CommandError::Refused("the rule has no such state"))?.fill(colour(&entry[1..]));
            }
        }
        _ => return Err(CommandError::Refused("the list has 6 numbers, or a multiple of 4")),
    }
    Ok(())
}

pub fn colours(content: &mut Content) -> Vec<u8> {
    colour_table(content)
        .iter()
        .zip(0..=u8::MAX)
        .flat_map(|(&[red, green, blue], state)| [state, red, green, blue])
        .collect()
}
