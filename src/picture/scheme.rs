//! What the colours of cells mean.

use serde::{Deserialize, Serialize};

use super::coverage::root_density;
use super::palette::{Palette, Rgb, mix};
use super::shade::{self, GAP, OLDEST};
use super::zoom::Zoom;

/// Rose lies between the colours of the newborn and the old, which would otherwise blend to grey.
pub(super) const ROSE: Rgb = [0xe8, 0x5d, 0x9b];
const TRAIL_LENGTH: u8 = 15;
/// How strong a lone cell's colour is, however far out.
const FAINTEST: f32 = 0.42;
/// A texel of this root density, about a quarter full, has the plain colour.
const PLAIN_DENSITY: f32 = 0.62;
/// From there to this one, about two thirds full, survivors turn rose. The eye sees little in mere brightness, and
/// mazes and agars all lie close to half full.
const ROSE_DENSITY: f32 = 0.88;
/// Other colours glow instead.
const STRONGEST_GLOW: f32 = 0.6;
/// Where cells are too small for the dead to be dots, the dead are this faint instead.
const WITHOUT_DOTS: f32 = 0.55;

/// A way to colour cells. The names are a stored format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scheme {
    Age,
    Trails,
    Envelope,
    /// Born, survived and died. An unknown scheme from a later release is read as this one.
    #[default]
    #[serde(other)]
    Changes,
}

impl Scheme {
    pub const ALL: [Self; 4] = [Self::Changes, Self::Age, Self::Trails, Self::Envelope];

    /// Its name on the command line.
    pub fn key(self) -> &'static str {
        match self {
            Self::Changes => "changes",
            Self::Age => "age",
            Self::Trails => "trails",
            Self::Envelope => "envelope",
        }
    }

    /// How many of the latest pictures decide the colours, the present included.
    pub fn pictures(self) -> usize {
        match self {
            Self::Changes | Self::Envelope => 2,
            Self::Age => usize::from(OLDEST) + 1,
            Self::Trails => usize::from(TRAIL_LENGTH) + 1,
        }
    }

    /// What its colours mean at this zoom.
    pub fn legend(self, palette: &Palette, zoom: Zoom) -> Vec<LegendEntry> {
        let is_by_density = self == Self::Changes && zoom.shift() > 0;
        let (zoom, shades): (_, &[_]) = match self {
            Self::Changes if palette.born == palette.survived => (Zoom::USUAL, &[(shade::alive(1, 0), "Alive")]),
            _ if is_by_density => (
                Zoom::at_stop(-8),
                &[(shade::alive(10, 0), "Growing"), (shade::alive(6, 1), "Sparse"), (shade::alive(14, 1), "Dense")],
            ),
            _ => (Zoom::USUAL, self.telling_shades()),
        };
        let Colouring(colours) = Colouring::new(self, palette, zoom);
        let meaning = |&(shade, words)| LegendEntry {
            colour: colours[usize::from(shade)],
            is_alive: shade::is_alive(shade),
            words,
        };
        shades.iter().map(meaning).collect()
    }

    fn telling_shades(self) -> &'static [(u8, &'static str)] {
        const NEW: u8 = shade::alive(1, 0);
        const OLD: u8 = shade::alive(1, OLDEST);
        match self {
            Self::Changes => &[(NEW, "Born"), (OLD, "Survived"), (1, "Died")],
            Self::Age => const { &[(NEW, "Newborn"), (shade::alive(1, OLDEST / 2), "Young"), (OLD, "Old")] },
            Self::Trails => &[(NEW, "Alive"), (1, "Just died"), (TRAIL_LENGTH / 2, "Earlier")],
            Self::Envelope => &[(NEW, "Alive"), (1, "Once alive")],
        }
    }

    fn live_colour(self, age: u8, palette: &Palette) -> Rgb {
        let halves_of_life = 2.0 * f32::from(age) / f32::from(OLDEST);
        match self {
            Self::Changes if age > 0 => palette.survived,
            Self::Changes | Self::Trails | Self::Envelope => palette.born,
            Self::Age if halves_of_life < 1.0 => mix(palette.born, ROSE, halves_of_life),
            Self::Age => mix(ROSE, palette.survived, halves_of_life - 1.0),
        }
    }

    fn dead_colour(self, pictures_since: u8, palette: &Palette) -> Rgb {
        let faded = f32::from(pictures_since - 1) / f32::from(TRAIL_LENGTH);
        match self {
            Self::Changes => palette.died,
            Self::Age => palette.background,
            Self::Trails => mix(palette.survived, palette.background, faded),
            Self::Envelope => mix(palette.survived, palette.background, 0.3),
        }
    }
}

/// A line of a legend.
pub struct LegendEntry {
    pub colour: Rgb,
    pub is_alive: bool,
    pub words: &'static str,
}

/// The colour of each shade.
#[derive(Clone, PartialEq)]
pub struct Colouring(pub [Rgb; 256]);

impl Colouring {
    pub fn new(scheme: Scheme, palette: &Palette, zoom: Zoom) -> Self {
        Self(std::array::from_fn(|shade| match shade as u8 {
            0 => palette.background,
            GAP => palette.grid,
            shade if shade::is_alive(shade) => {
                let (fullness, age) = shade::fullness_and_age(shade);
                let colour = scheme.live_colour(age, palette);
                let density = root_density(fullness, zoom.shift());
                if zoom.shift() == 0 {
                    colour
                } else if scheme == Scheme::Changes && colour != palette.born && density > PLAIN_DENSITY {
                    let rose = mix(colour, ROSE, share(density, PLAIN_DENSITY, ROSE_DENSITY).powi(2));
                    glowing(rose, share(density, ROSE_DENSITY, 1.0), palette)
                } else {
                    let strength = FAINTEST + (1.0 - FAINTEST) * share(density, 0.0, PLAIN_DENSITY);
                    glowing(mix(palette.background, colour, strength), share(density, PLAIN_DENSITY, 1.0), palette)
                }
            }
            since if zoom.has_gaps() => scheme.dead_colour(since, palette),
            since => mix(palette.background, scheme.dead_colour(since, palette), WITHOUT_DOTS),
        }))
    }
}

/// Inverse linear interpolation: where `value` lies between `from` and `to`.
fn share(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

fn glowing(colour: Rgb, share: f32, palette: &Palette) -> Rgb {
    mix(colour, palette.background.map(|channel| !channel), STRONGEST_GLOW * share)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::Theme;
    use crate::picture::palette::distance;

    #[test]
    fn far_out_a_fuller_texel_stands_out_more_and_a_lone_cell_more_than_any_dead_one() {
        for palette in Theme::ALL.map(Theme::palette) {
            let Colouring(colours) = Colouring::new(Scheme::Changes, &palette, Zoom::at_stop(-20));
            let strength = |shade: u8| distance(colours[usize::from(shade)], palette.background);
            let strengths: Vec<u32> = (1..=10).map(|fullness| strength(shade::alive(fullness, 1))).collect();
            assert!(strengths.is_sorted() && strengths[9] > strengths[0] * 2, "{strengths:?}");
            assert!(strengths[0] > 150 && strengths[0] > strength(1) * 3 / 2, "{strengths:?}");
            let [half, two_thirds] = [13, 14].map(|fullness| colours[usize::from(shade::alive(fullness, 1))]);
            assert!(distance(half, palette.survived) > 60 && distance(half, two_thirds) > 60);
        }
    }

    #[test]
    fn a_scheme_of_a_later_release_is_read_as_the_usual_one() {
        assert_eq!(serde_json::from_str::<Scheme>(r#""rainbow""#).unwrap(), Scheme::Changes);
    }
}
