//! The colours and icons of a multi-state rule. Under such a rule a shade encodes a state, and no history.

use rustc_hash::FxHashMap;

use super::coverage::BLANK;
use super::palette::{Palette, Rgb, distance, mix};
use super::scheme::{Colouring, ROSE};
use super::shade::{GAP, Shades};
use super::{Scheme, View};
use crate::pattern::Node;
use crate::rule::Rule;

/// How the states of one rule look on one palette.
pub struct StateStyles {
    pub colouring: Colouring,
    /// The smallest first.
    icons: Vec<ShadedIcons>,
}

/// The icons of one size.
pub(super) struct ShadedIcons {
    pub side: usize,
    /// For each state's shade, its picture in shades. It is empty for any other.
    pub pictures: Vec<Vec<u8>>,
}

/// A state's shade. The last two of 256 states have to share one.
fn shade_of(state: u8) -> u8 {
    state.saturating_add((state >= GAP).into())
}

/// The colour of each of a rule's states. Where they only count a cell's dying, they come from the palette.
pub fn state_colours(rule: &Rule, palette: &Palette) -> Vec<Rgb> {
    if *palette == Palette::PRINT {
        let grey = |state: usize| {
            mix(palette.born, palette.background, 0.95 * (state - 1) as f32 / (rule.states() - 1) as f32)
        };
        return [palette.background].into_iter().chain((1..rule.states()).map(grey)).collect();
    }
    let dying = rule.states() - 2;
    let fading = |index: usize| {
        let share = index as f32 / dying as f32;
        match 2.5 * share {
            _ if dying < 3 => mix(palette.survived, palette.background, 0.2 + 0.8 * share),
            early @ ..1.0 => mix(ROSE, palette.survived, early),
            late => mix(palette.survived, palette.background, (late - 1.0) / 1.7),
        }
    };
    let from_palette = || [palette.background, palette.born].into_iter().chain((0..dying).map(fading)).collect();
    let mut colours = rule.transition().colours().filter(|_| dying > 0).unwrap_or_else(from_palette);
    colours[0] = palette.background;
    colours
}

impl StateStyles {
    /// `None` for a rule with two states. The palette must come from [`Palette::for_rule`].
    pub fn new(rule: &Rule, palette: &Palette) -> Option<Self> {
        let states = Some(state_colours(rule, palette)).filter(|states| states.len() > 2)?;
        // A shape in hand may have states that this rule lacks, and those will be laid as state 1.
        let mut colours = [states[1]; 256];
        for (state, &colour) in (0..=u8::MAX).zip(&states) {
            colours[usize::from(shade_of(state))] = colour;
        }
        colours[usize::from(GAP)] = palette.grid;
        let mut allocator = ShadeAllocator {
            colours,
            used: usize::from(shade_of((states.len() - 1) as u8)) + 1,
            known: FxHashMap::default(),
        };
        let mut icons = Vec::new();
        for size in rule.icons().iter().filter(|_| *palette != Palette::PRINT) {
            let mut pictures = vec![Vec::new(); 256];
            for (state, &own) in (0..=u8::MAX).zip(&states).skip(1) {
                let shade = |&pixel: &Rgb| match pixel {
                    [0, 0, 0] => 0,
                    [0xe0..=0xff, ..] if size.is_grey => shade_of(state),
                    [strength, ..] if size.is_grey => {
                        allocator.shade(mix(palette.background, own, f32::from(strength | 0x3f) / 255.0))
                    }
                    colour => allocator.shade(colour),
                };
                pictures[usize::from(shade_of(state))] = size.of_state(state).iter().map(shade).collect();
            }
            icons.push(ShadedIcons { side: size.side, pictures });
        }
        Some(Self { colouring: Colouring(allocator.colours), icons })
    }

    /// Whether state styles apply. Zoomed out, and in the schemes that show history, a cell is only occupied or empty.
    pub fn suit(view: &View, scheme: Scheme) -> bool {
        view.zoom().shift() == 0 && scheme == Scheme::Changes
    }

    /// The largest icons that fit in a cell of this view.
    pub(super) fn icons_for(&self, view: &View) -> Option<&ShadedIcons> {
        self.icons.iter().rfind(|icons| view.zoom().has_gaps() && (icons.side as f32) < view.texel())
    }
}

impl Shades {
    /// From a patch's node at 1:1.
    pub fn of_states(patch: &Node) -> Self {
        let mut shades = BLANK;
        for (quadrant, leaf) in patch.children().iter().enumerate().filter(|(_, leaf)| !leaf.is_empty()) {
            for (row, states) in shades[quadrant / 2 * 64..].iter_mut().zip(leaf.states()) {
                row[quadrant % 2 * 64..][..64].copy_from_slice(&states.map(shade_of));
            }
        }
        Self(shades)
    }
}

/// Allocates the shades that states do not use to the colours of icons.
struct ShadeAllocator {
    colours: [Rgb; 256],
    used: usize,
    known: FxHashMap<Rgb, u8>,
}

impl ShadeAllocator {
    /// The shade for a colour. Once all are allocated, it is the nearest existing one.
    fn shade(&mut self, colour: Rgb) -> u8 {
        *self.known.entry(colour).or_insert_with(|| {
            self.used += usize::from(self.used == usize::from(GAP));
            if let Some(free) = self.colours.get_mut(self.used) {
                *free = colour;
                self.used += 1;
                return (self.used - 1) as u8;
            }
            let shades = (1..=u8::MAX).filter(|&shade| shade != GAP);
            shades.min_by_key(|&shade| distance(self.colours[usize::from(shade)], colour)).unwrap_or(0)
        })
    }
}
