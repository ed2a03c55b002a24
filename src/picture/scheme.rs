//! What the colours of cells mean.

use serde::{Deserialize, Serialize};

use super::coverage::root_density;
use super::palette::{Palette, Rgb, mix};
use super::shade::{self, GAP, OLDEST};
use super::zoom::Zoom;

/// Between the colours of the newborn and the old, which would otherwise meet in grey.
const MIDDLE_AGE: Rgb = [0xe8, 0x5d, 0x9b];
const TRAIL_LENGTH: u8 = 15;
/// How strong a lone cell's colour is, however far out.
const FAINTEST: f32 = 0.45;
/// A texel of this root density, about half full, has the plain colour. Fuller ones glow.
const PLAIN_DENSITY: f32 = 0.82;
const STRONGEST_GLOW: f32 = 0.7;
/// Where cells are too small for the dead to be dots, the dead are this faint instead.
const WITHOUT_DOTS: f32 = 0.55;

/// A way to colour cells. The names are a stored format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scheme {
    Age,
    Trails,
    Envelope,
    /// Born, survived and died. It stands in for any scheme of a later release.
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

    /// The shades that a legend shows, with their words.
    pub fn legend(self) -> &'static [(u8, &'static str)] {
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
            Self::Age if halves_of_life < 1.0 => mix(palette.born, MIDDLE_AGE, halves_of_life),
            Self::Age => mix(MIDDLE_AGE, palette.survived, halves_of_life - 1.0),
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
                if zoom.shift() == 0 {
                    colour
                } else {
                    by_density(colour, root_density(fullness, zoom.shift()), palette)
                }
            }
            since if zoom.has_gaps() => scheme.dead_colour(since, palette),
            since => mix(palette.background, scheme.dead_colour(since, palette), WITHOUT_DOTS),
        }))
    }
}

fn by_density(colour: Rgb, root_density: f32, palette: &Palette) -> Rgb {
    if root_density <= PLAIN_DENSITY {
        let strength = (root_density / PLAIN_DENSITY).powi(2);
        mix(palette.background, colour, FAINTEST + (1.0 - FAINTEST) * strength)
    } else {
        let opposite = palette.background.map(|channel| !channel);
        mix(colour, opposite, STRONGEST_GLOW * (root_density - PLAIN_DENSITY) / (1.0 - PLAIN_DENSITY))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::Theme;

    fn distance(one: Rgb, other: Rgb) -> u32 {
        one.into_iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other))).sum()
    }

    #[test]
    fn far_out_a_fuller_texel_stands_out_more_and_a_lone_cell_more_than_any_dead_one() {
        for palette in Theme::ALL.map(Theme::palette) {
            let Colouring(colours) = Colouring::new(Scheme::Changes, &palette, Zoom::at_stop(-20));
            let strength = |shade: u8| distance(colours[usize::from(shade)], palette.background);
            let strengths: Vec<u32> = (1..=13).map(|fullness| strength(shade::alive(fullness, 1))).collect();
            assert!(strengths.is_sorted() && strengths[12] > strengths[0] * 2, "{strengths:?}");
            assert!(strengths[0] > 150 && strengths[0] > strength(1) * 3 / 2, "{strengths:?}");
        }
    }

    #[test]
    fn a_scheme_of_a_later_release_is_read_as_the_usual_one() {
        assert_eq!(serde_json::from_str::<Scheme>(r#""rainbow""#).unwrap(), Scheme::Changes);
    }
}
