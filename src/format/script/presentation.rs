//! How a script presents its pattern: the view and the speed from one waypoint to the next, and the colours.

use color::{Srgb, parse_color};

use super::tokens::Token;
use super::{Command, commands, pixels_a_cell};
use crate::edition::IS_SMALL_PLAYER;

/// LifeViewer's own speed, in steps a second.
const USUAL_STEPS: f64 = 60.0;
const MAX_WAYPOINTS: usize = 10_000;

/// What happens once the pattern is open.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Presentation {
    pub start: Waypoint,
    pub later: Vec<Waypoint>,
    pub starts_itself: bool,
    /// The generation at which a run pauses.
    pub stop: Option<u64>,
    /// The generation at which it starts again.
    pub repeat: Option<u64>,
}

/// A view and a speed. What a waypoint does not say is as in the one before.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waypoint {
    pub cue: Cue,
    /// Pixels a cell.
    pub zoom: Option<f64>,
    /// From the pattern's middle to the view's.
    pub offset: Option<[f64; 2]>,
    /// The view's speed, in cells a generation.
    pub track: [f64; 2],
    /// The view keeps the whole pattern in sight.
    pub fits: bool,
    pub words: String,
    steps_a_second: Option<f64>,
    stride: Option<f64>,
}

/// When the view is at a waypoint.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Cue {
    #[default]
    Start,
    /// It travels there as the pattern runs to this generation.
    Generation(u64),
    /// It travels there while the pattern waits for so many seconds.
    Pause(f64),
    /// A point of interest, when the reader asks for it. It may have a generation.
    Chosen(Option<u64>),
}

impl Waypoint {
    pub fn generations_a_second(&self) -> Option<f64> {
        let is_given = self.steps_a_second.or(self.stride);
        is_given.map(|_| self.steps_a_second.unwrap_or(USUAL_STEPS) * self.stride.unwrap_or(1.0))
    }

    fn follow(&mut self, command: &Command<'_>) {
        match (command.keyword, &command.numbers[..]) {
            ("ZOOM" | "Z", &[zoom, ..]) => (self.zoom, self.fits) = (pixels_a_cell(zoom), false),
            ("X", &[x, ..]) => self.offset.get_or_insert_default()[0] = x,
            ("Y", &[y, ..]) => self.offset.get_or_insert_default()[1] = y,
            ("GPS", &[number, ..]) => self.steps_a_second = Some(number),
            ("STEP", &[number, ..]) => self.stride = Some(number),
            ("TRACK", &[x, y, ..]) | ("TRACKLOOP", &[_, x, y, ..]) => self.track = [x, y],
            ("TRACKBOX", &[east, south, west, north, ..]) => self.track = [(east + west) / 2.0, (south + north) / 2.0],
            ("AUTOFIT", _) => self.fits = !command.is_switched_off(),
            ("POIT", &[generation, ..]) if matches!(self.cue, Cue::Chosen(_)) => {
                self.cue = Cue::Chosen(Some(generation as u64))
            }
            _ => {}
        }
    }
}

impl Command<'_> {
    fn is_switched_off(&self) -> bool {
        self.tokens.get(1).is_some_and(|token| token.text == "OFF")
    }
}

impl Presentation {
    pub(super) fn of(tokens: &[Token<'_>]) -> Self {
        let mut all = Self::default();
        // A quoted string is a waypoint's words, unless it belongs to the command before it.
        let mut taken = None;
        for command in commands(tokens) {
            let cue = match (command.keyword, &command.numbers[..]) {
                ("T", &[generation, ..]) if generation > 0.0 => Some(Cue::Generation(generation as u64)),
                ("PAUSE", &[seconds, ..]) => Some(Cue::Pause(seconds.clamp(0.0, 3600.0))),
                ("POI", _) => Some(Cue::Chosen(None)),
                _ => None,
            };
            if let Some(cue) = cue {
                if all.later.len() == MAX_WAYPOINTS {
                    break;
                }
                let before = all.later.last().filter(|_| cue != Cue::Chosen(None)).unwrap_or(&all.start);
                all.later.push(Waypoint { cue, words: String::new(), ..before.clone() });
            }
            let waypoint = all.later.last_mut().unwrap_or(&mut all.start);
            waypoint.follow(&command);
            let first = &command.tokens[0];
            match (command.keyword, &command.numbers[..]) {
                ("AUTOSTART", _) => all.starts_itself = !command.is_switched_off(),
                ("STOP", &[generation, ..]) => all.stop = Some(generation as u64),
                ("LOOP" | "TRACKLOOP", &[generation, ..]) => all.repeat = Some(generation as u64),
                ("LABEL", _) => taken = command.annotation().and_then(<[_]>::last).map(|token| token.span.clone()),
                ("TITLE", _) => taken = command.tokens.get(1).map(|token| token.span.clone()),
                _ if taken.as_ref() != Some(&first.span)
                    && let Some(words) = first.string() =>
                {
                    waypoint.words = words
                }
                _ => {}
            }
        }
        all
    }

    /// Whether there is more to it than a first view and a speed.
    pub fn is_played(&self) -> bool {
        let Waypoint { track, fits, words, .. } = &self.start;
        let has_events = self.starts_itself || self.stop.or(self.repeat).is_some() || !self.later.is_empty();
        has_events || *track != [0.0; 2] || *fits || !words.is_empty()
    }
}

/// The colours that the author chose, each as red, green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Colours {
    pub background: Option<[u8; 3]>,
    pub alive: Option<[u8; 3]>,
    pub dead: Option<[u8; 3]>,
    pub grid: Option<[u8; 3]>,
    /// Of the labels, the arrows and the polygons from here on.
    pub(super) notes: [Option<[u8; 3]>; 3],
}

impl Colours {
    pub(super) fn follow(&mut self, command: &Command<'_>) {
        let [_, what, value @ ..] = command.tokens else { return };
        let is_on_paper = ["INVERSE", "BOOK"].iter().any(|theme| what.text.eq_ignore_ascii_case(theme));
        let slot = match (command.keyword, what.text) {
            ("THEME", _) if is_on_paper => return (self.background, self.alive) = (Some([255; 3]), Some([0; 3])),
            ("COLOR" | "COLOUR", "BACKGROUND" | "0") => &mut self.background,
            ("COLOR" | "COLOUR", "ALIVE" | "1") => &mut self.alive,
            ("COLOR" | "COLOUR", "DEAD") => &mut self.dead,
            ("COLOR" | "COLOUR", "GRID") => &mut self.grid,
            ("COLOR" | "COLOUR", "LABEL") => &mut self.notes[0],
            ("COLOR" | "COLOUR", "ARROW") => &mut self.notes[1],
            ("COLOR" | "COLOUR", "POLY") => &mut self.notes[2],
            _ => return,
        };
        let numbers: Vec<u8> = value.iter().take(3).map_while(|token| token.text.parse::<u8>().ok()).collect();
        let named = || {
            Some(
                parse_color(value.first().filter(|_| !IS_SMALL_PLAYER)?.text).ok()?.to_alpha_color::<Srgb>().to_rgba8(),
            )
        };
        *slot = numbers.try_into().ok().or_else(|| named().map(|colour| [colour.r, colour.g, colour.b])).or(*slot);
    }
}
