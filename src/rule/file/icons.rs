//! `@ICONS`: a little picture for each state.

use rustc_hash::FxHashMap;

use super::sections::Section;
use crate::rule::transition::Colour;

const SIDES: [usize; 3] = [7, 15, 31];

/// The pictures of one size, for the states from 1 up. The last serves all further states.
#[derive(Debug, PartialEq)]
pub struct Icons {
    pub side: usize,
    /// Row by row, one picture below another. Black is transparent.
    pub pixels: Vec<Colour>,
    /// If so, a pixel is not a colour but the strength of the state's own.
    pub is_grey: bool,
}

impl Icons {
    /// The icons of every size in the section, the smallest first. A malformed one is skipped.
    pub(super) fn read(section: Section) -> Vec<Self> {
        let mut all = Vec::new();
        let mut lines = section.lines().map(|(_, line)| line).filter(|line| !line.starts_with('/')).peekable();
        while let Some(line) = lines.next() {
            if line == "XPM" {
                let quoted = std::iter::from_fn(|| lines.next_if(|line| line.starts_with('"')));
                all.extend(Self::of_xpm(quoted.filter_map(|line| line.split('"').nth(1))));
            } else {
                all.extend(SIDES.into_iter().filter_map(|side| Self::of_figure(line, side)));
            }
        }
        all.sort_by_key(|icons| icons.side);
        all.dedup_by_key(|icons| icons.side);
        all
    }

    fn of_xpm<'a>(mut strings: impl Iterator<Item = &'a str>) -> Option<Self> {
        let numbers: Vec<usize> = strings.next()?.split_whitespace().map_while(|word| word.parse().ok()).collect();
        let [side, height, colour_count, key_length @ 1..=2, ..] = numbers[..] else { return None };
        let mut colours = FxHashMap::default();
        for string in strings.by_ref().take(colour_count) {
            let (key, description) = string.split_at_checked(key_length)?;
            colours.insert(
                key.as_bytes(),
                description.split_once('#').and_then(|(_, code)| colour(code.trim())).unwrap_or_default(),
            );
        }
        let side = Some(side).filter(|side| SIDES.contains(side))?;
        let height = height.min(255 * side) / side * side;
        let keys = strings.take(height).flat_map(|row| row.as_bytes().chunks(key_length).take(side));
        let pixels: Vec<Colour> = keys.map(|key| colours.get(key).copied()).collect::<Option<_>>()?;
        let is_grey = pixels.iter().all(|&[r, g, b]| r == g && g == b);
        (height > 0 && pixels.len() == side * height).then_some(Self { side, pixels, is_grey })
    }

    /// One of Golly's four built-in icon sets, by name.
    fn of_figure(name: &str, side: usize) -> Option<Self> {
        let radius = side as i64 / 2;
        let is_inside: fn(i64, i64, i64) -> bool = match name {
            "circles" => |x, y, radius| x * x + y * y <= radius * radius + radius / 2,
            "diamonds" => |x, y, radius| x.abs() + y.abs() <= radius,
            "hexagons" => |x, y, radius| (x - y).abs() <= radius,
            "triangles" => |x, y, _| x < y,
            _ => return None,
        };
        let halves = |state: usize, x: i64, y: i64| match state {
            1 => is_inside(x, y, radius),
            2 => is_inside(y, x, radius),
            _ => is_inside(x, y, radius) || is_inside(y, x, radius),
        };
        let mut pixels = Vec::new();
        // Only triangles differ by state: they are the lower half of a cell, the upper one, and both.
        for state in 1..=3 {
            for y in -radius..=radius {
                pixels.extend((-radius..=radius).map(|x| [0xff * u8::from(halves(state, x, y)); 3]));
            }
        }
        Some(Self { side, pixels, is_grey: true })
    }

    /// The picture of a state above 0.
    pub fn of_state(&self, state: u8) -> &[Colour] {
        let area = self.side * self.side;
        let index = usize::from(state).clamp(1, self.pixels.len() / area) - 1;
        &self.pixels[index * area..][..area]
    }
}

/// From six hexadecimal digits, or from twelve.
fn colour(code: &str) -> Option<Colour> {
    let channel = |index: usize| u8::from_str_radix(code.get(index * (code.len() / 3)..)?.get(..2)?, 16).ok();
    Some([channel(0)?, channel(1)?, channel(2)?])
}
