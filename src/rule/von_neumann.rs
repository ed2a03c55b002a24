//! John von Neumann's rule of 29 states, in which machines build machines, and Renato Nobili's with crossings.

use super::table::Neighbourhood;
use super::transition::{self, Colour, NeighbourStates, TransitionFunction};
use crate::pattern::{Cell, Symmetry};

/// East, north, west and south: the order in which arrows are numbered.
const SIDES: [Cell; 4] = [Cell::new(1, 0), Cell::new(0, -1), Cell::new(-1, 0), Cell::new(0, 1)];
const FIRST_ARROW: u8 = 9;
const CONFLUENT: u8 = 25;
const FIRST_CROSSING: u8 = 29;
/// What a sensitised cell becomes once its number has passed 8.
const BUILT: [u8; 9] = [11, 12, 17, 18, 19, 20, 25, 9, 10];
const COLOURS: [u32; 32] = [
    0x303030, 0xff0000, 0xff7d00, 0xff9619, 0xffaf32, 0xffc84b, 0xffe164, 0xfffa7d, 0xfbff00, 0x5959ff, 0x6a6aff,
    0x7a7aff, 0x8b8bff, 0x1bb01b, 0x24c824, 0x49ff49, 0x6aff6a, 0xeb2424, 0xff3838, 0xff4949, 0xff5959, 0xb938ff,
    0xbf49ff, 0xc559ff, 0xcb6aff, 0x00ff80, 0xff8040, 0xffff80, 0x21d7d7, 0x1bb0b0, 0x189c9c, 0x158989,
];

/// `JvN29` or `Nobili32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum VonNeumann {
    #[strum(to_string = "JvN29", serialize = "JvN-29")]
    Original,
    #[strum(to_string = "Nobili32", serialize = "JvN-32")]
    Nobili,
}

/// A cell that passes a signal on.
#[derive(Clone, Copy)]
struct Arrow {
    /// By [`SIDES`].
    direction: usize,
    is_excited: bool,
    is_special: bool,
}

impl Arrow {
    fn of(state: u8) -> Option<Self> {
        let number = usize::from(state.checked_sub(FIRST_ARROW).filter(|_| state < CONFLUENT)?);
        Some(Self { direction: number % 4, is_excited: number & 4 != 0, is_special: number & 8 != 0 })
    }

    fn state(self) -> u8 {
        FIRST_ARROW + self.direction as u8 + 4 * u8::from(self.is_excited) + 8 * u8::from(self.is_special)
    }
}

/// What the four neighbours do to a cell. Each field has a bit for each of [`SIDES`].
#[derive(Default)]
struct Inputs {
    ordinary_arrows: u8,
    ordinary_hits: u8,
    special_hits: u8,
    /// Arrows that do not point at the cell.
    outlets: u8,
    emitters: u8,
}

impl Inputs {
    fn of(around: &NeighbourStates) -> Self {
        let mut inputs = Self::default();
        for (side, offset) in SIDES.into_iter().enumerate() {
            let state = around.at(offset);
            let bit_if = |is_so: bool| u8::from(is_so) << side;
            match Arrow::of(state) {
                Some(Arrow { direction, is_excited, is_special }) if direction == (side + 2) % 4 => {
                    inputs.ordinary_arrows |= bit_if(!is_special);
                    inputs.ordinary_hits |= bit_if(is_excited && !is_special);
                    inputs.special_hits |= bit_if(is_excited && is_special);
                }
                Some(_) => inputs.outlets |= bit_if(true),
                None => inputs.emitters |= bit_if(matches!((state, side % 2), (27 | 28 | 31, _) | (29, 0) | (30, 1))),
            }
        }
        inputs
    }

    fn hits(&self) -> u8 {
        self.ordinary_hits | self.special_hits
    }
}

/// Bit 0 says whether any of these sides is east or west, and bit 1 north or south.
fn axes(sides: u8) -> u8 {
    (sides | sides >> 2) & 0b11
}

impl VonNeumann {
    /// The next state of a confluent cell or a crossing that no special arrow hits.
    fn confluent(self, state: u8, inputs: &Inputs) -> u8 {
        let is_fed = inputs.ordinary_arrows != 0 && inputs.ordinary_hits == inputs.ordinary_arrows;
        if self == Self::Nobili {
            if axes(inputs.outlets) & axes(inputs.ordinary_arrows) == 0b11 {
                return axes(inputs.ordinary_hits).checked_sub(1).map_or(CONFLUENT, |way| FIRST_CROSSING + way);
            }
            if inputs.outlets == 0 && !is_fed && state < FIRST_CROSSING {
                return state;
            }
        }
        CONFLUENT + u8::from(is_fed) + 2 * u8::from(matches!(state, 26 | 28))
    }
}

impl TransitionFunction for VonNeumann {
    fn spelling(&self) -> String {
        self.to_string()
    }

    fn states(&self) -> usize {
        if *self == Self::Original { 29 } else { 32 }
    }

    fn states_in_soups(&self) -> usize {
        self.states()
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        let state = around.own();
        let inputs = Inputs::of(around);
        if let Some(arrow) = Arrow::of(state) {
            let hostile_hits = if arrow.is_special { inputs.ordinary_hits } else { inputs.special_hits };
            let is_excited = (inputs.hits() | inputs.emitters) & !(1 << arrow.direction) != 0;
            return if hostile_hits != 0 { 0 } else { Arrow { is_excited, ..arrow }.state() };
        }
        if state >= CONFLUENT {
            return if inputs.special_hits != 0 { 0 } else { self.confluent(state, &inputs) };
        }
        let next = 2 * state + u8::from(inputs.hits() != 0);
        next.checked_sub(FIRST_ARROW).map_or(next, |built| BUILT[usize::from(built)])
    }

    fn reason(&self, around: &NeighbourStates) -> String {
        let inputs = Inputs::of(around);
        let cause = match inputs {
            Inputs { special_hits: 1.., .. } => "hit by a special arrow",
            Inputs { ordinary_hits: 1.., .. } => "hit by an ordinary arrow",
            Inputs { emitters: 1.., .. } if Arrow::of(around.own()).is_some() => "beside a cell that emits",
            _ => "hit by nothing",
        };
        format!("{cause}: {}", transition::change(self, around))
    }

    /// Arrows keep their directions when cells are moved.
    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        symmetry == Symmetry::IDENTITY
    }

    fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::VonNeumann
    }

    fn counts_neighbours(&self) -> bool {
        false
    }

    fn state_name(&self, state: u8) -> Option<String> {
        if let Some(Arrow { direction, is_excited, is_special }) = Arrow::of(state) {
            let excited = if is_excited { "excited " } else { "" };
            let special = if is_special { "special " } else { "" };
            return Some(format!("{excited}{special}arrow {}", ["east", "north", "west", "south"][direction]));
        }
        let name = match state {
            0 => "ground",
            1..FIRST_ARROW => return Some(format!("sensitised {state}")),
            CONFLUENT => "confluent",
            26 => "confluent, fed",
            27 => "confluent, emitting",
            28 => "confluent, fed and emitting",
            FIRST_CROSSING => "crossing, horizontal",
            30 => "crossing, vertical",
            _ => "crossing, both ways",
        };
        Some(name.into())
    }

    fn colours(&self) -> Option<Vec<Colour>> {
        Some(transition::colours(&COLOURS[..self.states()]))
    }
}
