//! Margolus's rules: the plane is cut into blocks of 2 x 2, each block is replaced, and the cuts then shift diagonally.

use super::table::Neighbourhood;
use super::topology::Topology;
use super::transition::{Colour, NeighbourStates, TransitionFunction, USUAL_BACKGROUND};
use crate::pattern::{Cell, Symmetry};

/// The live cells of a block: 1 is north-west, 2 north-east, 4 south-west and 8 south-east.
type Block = u8;
const FULL: Block = 15;
/// A block that holds a cell in this state does not change.
pub const WALL: u8 = 2;
const WALLS_SUFFIX: &str = "/3";

/// A rule such as `M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Margolus {
    next: [Block; 16],
    has_walls: bool,
}

/// Why a Margolus rule cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MargolusError {
    #[error("a Margolus rule is M and 16 numbers from 0 to 15")]
    Form,
    #[error("an empty block must stay empty, or else swap with a full one (15 first and 0 last)")]
    Background,
    #[error("a Margolus rule runs on a plane or a torus, with even sides and no shift")]
    World,
}

impl Margolus {
    /// Takes text from `squeezed`, in LifeViewer's spelling or MCell's.
    pub(super) fn parse(text: &str) -> Option<Result<Self, MargolusError>> {
        let list = text.strip_prefix("ms,d").or(text.strip_prefix('m'))?;
        (list.starts_with(|first: char| first.is_ascii_digit()) && list.contains([',', ';'])).then_some(())?;
        let bare = list.strip_suffix(WALLS_SUFFIX);
        let blocks =
            bare.unwrap_or(list).split([',', ';']).map(|word| word.parse::<u8>().ok().filter(|&block| block <= FULL));
        let next = blocks.collect::<Option<Vec<Block>>>().and_then(|blocks| <[Block; 16]>::try_from(blocks).ok());
        Some(match next {
            None => Err(MargolusError::Form),
            Some(next @ ([0, ..] | [FULL, .., 0])) => Ok(Self { next, has_walls: bare.is_some() }),
            Some(_) => Err(MargolusError::Background),
        })
    }

    pub(super) fn check_world(topology: Topology) -> Result<Topology, MargolusError> {
        if topology.is_plain() && topology.size.iter().all(|side| side % 2 == 0) {
            Ok(topology)
        } else {
            Err(MargolusError::World)
        }
    }

    /// What the background is in this phase. As under B0, the stored cells are those that differ from it.
    fn background(&self, odd_phase: bool) -> Block {
        if odd_phase { self.next[0] } else { 0 }
    }

    /// The rule that undoes this one, unless two blocks have the same successor.
    pub(super) fn inverse(&self) -> Option<Self> {
        // Going back, each cut is used with the other background than it was going forward.
        let flip = self.next[0];
        let mut next = [0; 16];
        for (block, earlier) in (0..).zip(&mut next) {
            *earlier = self.next.iter().position(|&later| later == block ^ flip)? as Block ^ flip;
        }
        Some(Self { next, ..*self })
    }

    /// The next states of a block's four stored cells, in reading order.
    pub fn next_states(&self, states: [u8; 4], odd_phase: bool) -> [u8; 4] {
        let stored = states.iter().rev().fold(0, |block, &state| block << 1 | state & 1);
        let block = stored ^ self.background(odd_phase);
        let next = if states.contains(&WALL) { block } else { self.next[usize::from(block)] };
        let stored = next ^ self.background(!odd_phase);
        std::array::from_fn(|index| if states[index] == WALL { WALL } else { stored >> index & 1 })
    }

    /// Where a cell of this parity lies in its block. In even generations, blocks begin at odd places.
    pub fn place_in_block(parity: Cell, odd_phase: bool) -> Cell {
        if odd_phase { parity } else { Cell::new(1, 1) - parity }
    }

    /// The states of the block that holds the middle cell, and that cell's index among them.
    fn block_around(around: &NeighbourStates) -> ([u8; 4], usize) {
        let place = Self::place_in_block(around.parity, around.odd_phase);
        let states = [0, 1, 2, 3].map(|index| around.at(Cell::new(index % 2, index / 2) - place));
        (states, (place.x + 2 * place.y) as usize)
    }
}

impl TransitionFunction for Margolus {
    fn spelling(&self) -> String {
        let walls = if self.has_walls { WALLS_SUFFIX } else { "" };
        format!("M{}{walls}", self.next.map(|block| block.to_string()).join(","))
    }

    fn states(&self) -> usize {
        2 + usize::from(self.has_walls)
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        let (states, index) = Self::block_around(around);
        self.next_states(states, around.odd_phase)[index]
    }

    fn reason(&self, around: &NeighbourStates) -> String {
        const CORNERS: [&str; 4] = ["top left", "top right", "bottom left", "bottom right"];
        let (states, index) = Self::block_around(around);
        let outcome = match (around.own(), self.next(around)) {
            (WALL, _) => return "a wall never changes".into(),
            (0, 0) => "stays empty",
            (0, _) => "fills",
            (_, 0) => "empties",
            _ => "stays full",
        };
        let block = match states.iter().filter(|&&state| state == 1).count() {
            _ if states.contains(&WALL) => "with a wall in it".into(),
            full => format!("with {full} full"),
        };
        format!("{} of a 2 × 2 block {block}: {outcome}", CORNERS[index])
    }

    /// A turn about a cell moves the cuts.
    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        symmetry == Symmetry::IDENTITY
    }

    fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::Moore
    }

    fn has_phases(&self) -> bool {
        true
    }

    fn is_alive(&self, state: u8) -> bool {
        state == 1
    }

    fn counts_neighbours(&self) -> bool {
        false
    }

    fn state_name(&self, state: u8) -> Option<String> {
        Some((*["empty", "full", "wall"].get(usize::from(state))?).into())
    }

    fn colours(&self) -> Option<Vec<Colour>> {
        self.has_walls.then(|| vec![USUAL_BACKGROUND, [0xf2, 0xc1, 0x4e], [0x8a, 0x93, 0xa0]])
    }
}
