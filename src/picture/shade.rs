//! A texel's shade is one byte that says what it holds and what it has held. It indexes a [`super::Colouring`].
//!
//! 0 is empty, and from 1 up it counts the pictures since the texel was last alive. A live one has [`ALIVE`], four
//! bits for its fullness, and three for its age: the pictures since it last grew fuller.

use super::coverage::{BLANK, Downsampler, Texels};
use crate::pattern::Node;

pub const ALIVE: u8 = 0x80;
/// The shade of the grid line between cells in a finished picture. No texel has it.
pub const GAP: u8 = 0x7f;
/// The share of a cell's width that a dead cell's dot takes.
pub const DOT: f32 = 0.4;
const AGE_BITS: u8 = 3;
pub const OLDEST: u8 = (1 << AGE_BITS) - 1;

/// The shade of a live texel.
pub const fn alive(fullness: u8, age: u8) -> u8 {
    ALIVE | fullness.wrapping_sub(1) << AGE_BITS | age
}

pub fn is_alive(shade: u8) -> bool {
    shade >= ALIVE
}

/// The fullness and the age of a live shade.
pub fn fullness_and_age(shade: u8) -> (u8, u8) {
    (((shade - ALIVE) >> AGE_BITS) + 1, shade & OLDEST)
}

/// One patch's shades.
#[derive(Clone, PartialEq)]
pub struct Shades(pub Texels);

impl Shades {
    pub const BLANK: Self = Self(BLANK);

    /// From a patch's node in each picture, the oldest first.
    pub fn of(nodes: &[Node], downsampler: &mut Downsampler) -> Self {
        let mut shades = Self(BLANK);
        let mut fullness = BLANK;
        let mut covered = &Node::Empty;
        for node in nodes.iter().skip_while(|node| node.is_empty()) {
            if !std::mem::replace(&mut covered, node).is(node) {
                fullness = BLANK;
                downsampler.cover(node, &mut fullness);
            }
            shades.follow(&fullness, nodes.len());
        }
        shades
    }

    /// Moves on by one picture, of which only the latest `pictures` count. Returns whether any shade has changed.
    pub fn add(&mut self, node: &Node, pictures: usize, downsampler: &mut Downsampler) -> bool {
        let mut fullness = BLANK;
        downsampler.cover(node, &mut fullness);
        self.follow(&fullness, pictures)
    }

    /// Gives what [`Self::of`] would for two pictures, in one pass. Says whether any shade has changed.
    pub fn replace(&mut self, pair: &[Node; 2], downsampler: &mut Downsampler) -> bool {
        let mut before = BLANK;
        let mut now = BLANK;
        downsampler.cover(&pair[0], &mut before);
        downsampler.cover(&pair[1], &mut now);
        let mut differences = 0;
        let fullnesses = before.as_flattened().iter().zip(now.as_flattened());
        for (shade, (&before, &now)) in self.0.as_flattened_mut().iter_mut().zip(fullnesses) {
            let next = if now == 0 { u8::from(before != 0) } else { alive(now, u8::from(now <= before)) };
            differences |= std::mem::replace(shade, next) ^ next;
        }
        differences != 0
    }

    /// Written so that the compiler can vectorise it.
    fn follow(&mut self, fullness: &Texels, pictures: usize) -> bool {
        let mut differences = 0;
        let longest = pictures.saturating_sub(1) as u8;
        let oldest = longest.min(OLDEST);
        for (shade, &fullness) in self.0.as_flattened_mut().iter_mut().zip(fullness.as_flattened()) {
            let was_alive = is_alive(*shade);
            let has_grown = alive(fullness, 0) > *shade;
            let age = if has_grown { 0 } else { ((*shade & OLDEST) + 1).min(oldest) };
            let since = if was_alive { 1 } else { shade.wrapping_add(u8::from(*shade != 0)) };
            let dead = if since <= longest { since } else { 0 };
            let next = if fullness == 0 { dead } else { alive(fullness, age) };
            differences |= std::mem::replace(shade, next) ^ next;
        }
        differences != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::Point;
    use crate::pattern::tests::picture;
    use crate::picture::coverage::PATCH_LEVEL;

    fn nodes(rows: &[&str]) -> Vec<Node> {
        rows.iter().map(|row| picture(row).recentred(&Point::ORIGIN).node_at(PATCH_LEVEL, &Point::ORIGIN)).collect()
    }

    #[test]
    fn a_shade_counts_the_pictures_that_a_cell_has_been_alive_or_dead_in() {
        let shades = Shades::of(&nodes(&["OO.OO.", "O.OO..", "OOO..."]), &mut Downsampler::new(0));
        assert_eq!(shades.0[0][..6], [alive(1, 2), alive(1, 0), alive(1, 1), 1, 2, 0]);
    }

    #[test]
    fn replacing_both_of_two_pictures_gives_what_starting_afresh_does() {
        let nodes = nodes(&["OOO.O.O", "OO.O..O", "O..OOO.", ".O.O..."]);
        for downsampler in &mut [Downsampler::new(0), Downsampler::new(1)] {
            let mut shades = Shades(BLANK);
            for pair in nodes.as_chunks::<2>().0 {
                assert!(shades.replace(pair, downsampler) && !shades.replace(pair, downsampler));
                assert!(shades == Shades::of(pair, downsampler));
            }
        }
    }

    #[test]
    fn adding_a_picture_gives_what_starting_afresh_does() {
        let nodes = nodes(&["OOO.O", "OO.O.", "O..OO", "OO.O.", "O....", "O.O.."]);
        let downsampler = &mut Downsampler::new(0);
        for pictures in 1..nodes.len() {
            let mut shades = Shades::of(&nodes[..pictures], downsampler);
            for window in nodes.windows(pictures).skip(1) {
                shades.add(&window[pictures - 1], pictures, downsampler);
                assert!(shades == Shades::of(window, downsampler), "with {pictures} pictures");
            }
        }
    }
}
