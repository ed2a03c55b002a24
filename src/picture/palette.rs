//! The board's colours.

use serde::{Deserialize, Serialize};

use crate::format::script::Colours;
use crate::rule::{Rule, USUAL_BACKGROUND};

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// Colours at this [`distance`] cannot be told apart.
const TOO_ALIKE: u32 = 80;

/// From `0xrrggbb`.
pub fn rgb(code: u32) -> Rgb {
    [16, 8, 0].map(|shift| (code >> shift) as u8)
}

/// The colour that is this share of the way from one to another.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let share = share.clamp(0.0, 1.0);
    std::array::from_fn(|channel| {
        (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share).round() as u8
    })
}

/// How unlike two colours are, from 0 to 765.
pub fn distance(one: Rgb, other: Rgb) -> u32 {
    one.into_iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other))).sum()
}

/// A colour for each thing that a cell has just done, and for the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Palette {
    pub born: Rgb,
    pub survived: Rgb,
    pub died: Rgb,
    pub background: Rgb,
    /// The gap between cells.
    pub grid: Rgb,
}

/// A built-in palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Theme {
    #[default]
    Dark,
    Light,
    HighContrast,
    Classic,
}

impl Theme {
    pub const ALL: [Self; 4] = [Self::Dark, Self::Light, Self::HighContrast, Self::Classic];

    /// Its name on the command line.
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// Its name in the window.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dark => "Dark",
            Self::Light => "Light",
            Self::HighContrast => "High contrast",
            Self::Classic => "Classic",
        }
    }

    /// The three states differ in lightness as well as along the blue-yellow axis, so that they
    /// stay apart under every common kind of colour blindness.
    pub fn palette(self) -> Palette {
        let colours = match self {
            Self::Dark => [0xffd166, 0x38a9e8, 0x3d2f52, 0x0d1220, 0x181f31],
            Self::Light => [0xe8930c, 0x14549c, 0xded6e8, 0xfbfaf6, 0xe9e7e0],
            Self::HighContrast => [0xffff00, 0x30b0ff, 0x505050, 0x000000, 0x282828],
            Self::Classic => [0xff5a3c, 0xb00000, 0xe4e4e4, 0xffffff, 0xeeeeee],
        };
        let [born, survived, died, background, grid] = colours.map(rgb);
        Palette { born, survived, died, background, grid }
    }
}

impl Palette {
    /// Black on white with a clear grid, for figures on paper. More states are greys.
    pub const PRINT: Self =
        Self { born: [0; 3], survived: [0; 3], died: [255; 3], background: [255; 3], grid: [0xb4; 3] };

    /// With a background on which all of a rule's own colours can be seen: this one or the dark theme's if that will
    /// do, and otherwise the one that they were chosen for.
    pub fn for_rule(&self, rule: &Rule) -> Self {
        let Some(colours) = rule.transition().colours().filter(|colours| colours.len() > 2 && *self != Self::PRINT)
        else {
            return *self;
        };
        let shows_all =
            |palette: &Self| colours[1..].iter().all(|&colour| distance(colour, palette.background) > TOO_ALIKE);
        let is_dark = |palette: &Self| distance(palette.background, [0; 3]) < 200;
        let dark = Theme::Dark.palette();
        let is_free = [USUAL_BACKGROUND, [0; 3]].contains(&colours[0]);
        let background = colours[0];
        let own = Self { background, grid: mix(background, background.map(|channel| !channel), 0.08), ..dark };
        [*self, dark].into_iter().find(|palette| is_free && is_dark(palette) && shows_all(palette)).unwrap_or(own)
    }

    /// With the colours that a script asks for. Those that it does not name come from a theme that suits its background.
    pub fn scripted(&self, colours: &Colours) -> Self {
        let is_light = |colour: Rgb| distance(colour, [0; 3]) > 380;
        let background = colours.background.unwrap_or(self.background);
        let theme = if is_light(background) { Theme::Light } else { Theme::Dark };
        let base = if is_light(background) == is_light(self.background) { *self } else { theme.palette() };
        // A colour that was chosen for another background may not be seen on this one.
        let alive = colours.alive.filter(|&alive| distance(alive, background) > TOO_ALIKE);
        let beside_background =
            |share| colours.background.map(|_| mix(background, alive.unwrap_or(base.survived), share));
        Self {
            born: alive.unwrap_or(base.born),
            survived: alive.unwrap_or(base.survived),
            died: colours.dead.or(beside_background(0.15)).unwrap_or(base.died),
            background,
            grid: colours.grid.or(beside_background(0.08)).unwrap_or(base.grid),
        }
    }

    /// One colour for every live cell and none for the dead, so that nothing flashes.
    pub fn calm(&self) -> Self {
        Self { born: self.survived, died: self.background, ..*self }
    }
}
