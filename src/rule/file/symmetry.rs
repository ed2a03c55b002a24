//! The neighbourhoods of rule tables, and the symmetries that a table may claim.

use crate::pattern::Cell;
use crate::rule::table::Neighbourhood;

const NORTH: Cell = Cell::new(0, -1);
const EAST: Cell = Cell::new(1, 0);
const SOUTH: Cell = Cell::new(0, 1);
const WEST: Cell = Cell::new(-1, 0);
const NORTH_EAST: Cell = Cell::new(1, -1);
const SOUTH_EAST: Cell = Cell::new(1, 1);
const SOUTH_WEST: Cell = Cell::new(-1, 1);
const NORTH_WEST: Cell = Cell::new(-1, -1);

/// The order in which a tree asks for states. With four neighbours it starts at the fifth.
pub const TREE_ORDER: [Cell; 9] =
    [NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST, NORTH, WEST, EAST, SOUTH, Cell::ORIGIN];

/// The neighbours that a table lists.
pub struct Ring {
    pub name: &'static str,
    pub neighbourhood: Neighbourhood,
    pub offsets: &'static [Cell],
    pub symmetries: &'static [&'static str],
}

pub const RINGS: [Ring; 4] = [
    Ring {
        name: "vonNeumann",
        neighbourhood: Neighbourhood::VonNeumann,
        offsets: &[NORTH, EAST, SOUTH, WEST],
        symmetries: &["none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"],
    },
    Ring {
        name: "Moore",
        neighbourhood: Neighbourhood::Moore,
        offsets: &[NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST],
        symmetries: &[
            "none",
            "rotate4",
            "rotate8",
            "rotate4reflect",
            "rotate8reflect",
            "reflect_horizontal",
            "permute",
        ],
    },
    Ring {
        name: "hexagonal",
        neighbourhood: Neighbourhood::Hexagonal,
        offsets: &[NORTH, EAST, SOUTH_EAST, SOUTH, WEST, NORTH_WEST],
        symmetries: &["none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"],
    },
    Ring {
        name: "oneDimensional",
        neighbourhood: Neighbourhood::VonNeumann,
        offsets: &[WEST, EAST],
        symmetries: &["none", "reflect", "permute"],
    },
];

/// The orders in which a transition's neighbours may be read.
pub enum Orders {
    Any,
    /// Each gives, for every place in the ring, the place that it is read from.
    Listed(Vec<Vec<usize>>),
}

impl Orders {
    /// `None` unless the neighbourhood has a symmetry of this name.
    pub fn named(name: &str, ring: &Ring) -> Option<Self> {
        ring.symmetries.contains(&name).then_some(())?;
        let size = ring.offsets.len();
        let turns = match name {
            "permute" => return Some(Self::Any),
            "reflect" => return Some(Self::Listed(vec![vec![0, 1], vec![1, 0]])),
            _ => name.strip_prefix("rotate").and_then(|rest| rest[..1].parse().ok()).unwrap_or(1),
        };
        let mut orders = Vec::new();
        for first in (0..size).step_by(size / turns) {
            orders.push((0..size).map(|place| (first + place) % size).collect());
            if name.contains("reflect") {
                orders.push((0..size).map(|place| (first + size - place) % size).collect());
            }
        }
        Some(Self::Listed(orders))
    }

    pub fn allows(&self, order: &[usize]) -> bool {
        match self {
            Self::Any => true,
            Self::Listed(orders) => orders.iter().any(|each| each == order),
        }
    }

    /// Calls `visit` with each distinct order of the neighbours, until it fails.
    pub fn each_form<E>(&self, neighbours: &[u32], mut visit: impl FnMut(&[u32]) -> Result<(), E>) -> Result<(), E> {
        let size = neighbours.len();
        let mut forms = [[0; 8]; 16];
        let Self::Listed(orders) = self else {
            let form = &mut forms[0][..size];
            form.copy_from_slice(neighbours);
            form.sort_unstable();
            visit(form)?;
            while next_permutation(form) {
                visit(form)?;
            }
            return Ok(());
        };
        for (index, order) in orders.iter().enumerate() {
            for (entry, &from) in forms[index].iter_mut().zip(order) {
                *entry = neighbours[from];
            }
            if !forms[..index].contains(&forms[index]) {
                visit(&forms[index][..size])?;
            }
        }
        Ok(())
    }
}

/// Moves on to the next permutation in lexicographic order. Returns whether there was one.
fn next_permutation(items: &mut [u32]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    items[pivot + 1..].reverse();
    let larger = pivot + 1 + items[pivot + 1..].partition_point(|&item| item <= items[pivot]);
    items.swap(pivot, larger);
    true
}
