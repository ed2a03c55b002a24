//! Rules compiled into fast kernels. A two-state rule becomes a boolean circuit that computes a vector of cells at once.
//!
//! Everything here is inlined into a caller that `dispatch!` has compiled for the machine's SIMD level. A call that is
//! not inlined falls back to the baseline level and is many times slower.

mod aging;
mod cache;
mod counting;
mod gate;
mod level;
mod lookup;
pub mod square;
pub mod strips;

use std::ops::{BitAnd, BitOr, BitXor};

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use crate::rule::{Counts, Neighbourhood, Rule};
pub use aging::Aging;
pub use cache::Cache;
pub use counting::{Counting, HEXAGONAL, MOORE, VON_NEUMANN};
use gate::{MAJORITY, PARITY, gate};
pub use level::*;
pub use lookup::Lookup;

/// 256 cells.
pub type Bits<S> = u64x4<S>;

/// A bit for each of some cells.
pub trait Plane: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {}
impl<V: Copy + BitAnd<Output = V> + BitOr<Output = V> + BitXor<Output = V>> Plane for V {}

/// A vector of any width, with 64 cells in each lane.
pub trait Lanes<S: Simd>: SimdInt<S, Element = u64, ByteVector: SimdInt<S>> {}
impl<S: Simd, V: SimdInt<S, Element = u64, ByteVector: SimdInt<S>>> Lanes<S> for V {}

/// The lanes of the widest vector.
pub const MAX_LANES: usize = 8;

/// A vector of the lanes from `first` on. WebAssembly's two are taken without slicing, which is a call in the small player.
#[inline(always)]
fn load_lanes<S: Simd, V: Lanes<S>>(simd: S, lanes: &[u64; MAX_LANES], first: usize) -> V {
    let pairs: &[[u64; 2]; MAX_LANES / 2] = bytemuck::cast_ref(lanes);
    V::from_slice(simd, if V::LEN == 2 { &pairs[first / 2] } else { &lanes[first..first + V::LEN] })
}

#[inline(always)]
fn store_lanes<S: Simd, V: Lanes<S>>(cells: V, lanes: &mut [u64; MAX_LANES], first: usize) {
    if V::LEN == 2 {
        cells.store_slice(&mut bytemuck::cast_mut::<_, [[u64; 2]; MAX_LANES / 2]>(lanes)[first / 2]);
    } else {
        cells.store_slice(&mut lanes[first..first + V::LEN]);
    }
}

/// Cells, their neighbours on both sides, and the sums of those. The sums serve three rows of
/// output, and the compiler drops the fields that a circuit does not read.
#[derive(Clone, Copy)]
pub struct Row<V> {
    west: V,
    centre: V,
    east: V,
    sides: Sum<V>,
    all: Sum<V>,
}

/// A count from 0 to 3 for each cell, as two bit planes.
#[derive(Clone, Copy)]
struct Sum<V> {
    ones: V,
    twos: V,
}

impl<V: Plane> Sum<V> {
    #[inline(always)]
    fn of_two(a: V, b: V) -> Self {
        Self { ones: a ^ b, twos: a & b }
    }

    #[inline(always)]
    fn of_three<S: Simd>(a: V, b: V, c: V) -> Self
    where
        V: Lanes<S>,
    {
        match (gate::<PARITY, S, V>(a, b, c), gate::<MAJORITY, S, V>(a, b, c)) {
            (Some(ones), Some(twos)) => Self { ones, twos },
            _ => Self { ones: a ^ b ^ c, twos: (a & b) | ((a ^ b) & c) },
        }
    }
}

impl<V: Plane> Row<V> {
    #[inline(always)]
    pub fn new<S: Simd>(west: V, centre: V, east: V) -> Self
    where
        V: Lanes<S>,
    {
        Self { west, centre, east, sides: Sum::of_two(west, east), all: Sum::of_three(west, east, centre) }
    }

    /// Rearranges the lanes of two rows into one.
    #[inline(always)]
    pub fn shuffled(&self, other: &Self, shuffle: impl Fn(V, V) -> V) -> Self {
        Self {
            west: shuffle(self.west, other.west),
            centre: shuffle(self.centre, other.centre),
            east: shuffle(self.east, other.east),
            sides: Sum {
                ones: shuffle(self.sides.ones, other.sides.ones),
                twos: shuffle(self.sides.twos, other.sides.twos),
            },
            all: Sum { ones: shuffle(self.all.ones, other.all.ones), twos: shuffle(self.all.twos, other.all.twos) },
        }
    }

    /// For a caller that can load the cells more cheaply than shuffle them.
    #[inline(always)]
    pub fn with_centre(self, centre: V) -> Self {
        Self { centre, ..self }
    }
}

/// A rule's circuit for one phase of the background.
pub trait Logic: Sync {
    /// The next generation of the middle row.
    fn next<S: Simd, V: Lanes<S>>(&self, simd: S, above: &Row<V>, middle: &Row<V>, below: &Row<V>) -> V;
}

/// Conway's rule, in the fewest operations.
pub struct Life;

impl Life {
    /// A cell lives if the nine hold three, or four with itself. A search of all circuits of three gates found these tables.
    #[inline(always)]
    fn through_gates<S: Simd, V: Lanes<S>>(above: &Row<V>, middle: &Row<V>, below: &Row<V>) -> Option<V> {
        let low = Sum::of_three(above.all.ones, middle.all.ones, below.all.ones);
        let high = Sum::of_three(above.all.twos, middle.all.twos, below.all.twos);
        let first = gate::<0x16, S, V>(high.twos, low.twos, low.ones)?;
        let second = gate::<0x9e, S, V>(first, high.twos, high.ones)?;
        gate::<0x0e, S, V>(second, middle.centre, low.ones)
    }
}

impl Logic for Life {
    #[inline(always)]
    fn next<S: Simd, V: Lanes<S>>(&self, _: S, above: &Row<V>, middle: &Row<V>, below: &Row<V>) -> V {
        if let Some(next) = Self::through_gates(above, middle, below) {
            return next;
        }
        let low = Sum::of_three(above.all.ones, below.all.ones, middle.sides.ones);
        // Two or three neighbours means that exactly one of the four twos is set.
        let [a, b, c, d] = [above.all.twos, below.all.twos, middle.sides.twos, low.twos];
        (a ^ b ^ c ^ d) & ((a | b) ^ (c | d)) & (low.ones | middle.centre)
    }
}

/// A rule's fastest circuit, for each phase of the background.
pub enum Circuit {
    Life([Life; 2]),
    Moore(Box<[Counting<MOORE>; 2]>),
    Hexagonal(Box<[Counting<HEXAGONAL>; 2]>),
    VonNeumann(Box<[Counting<VON_NEUMANN>; 2]>),
    Lookup(Box<[Lookup; 2]>),
}

impl Circuit {
    /// The rule must be one of two states.
    pub fn new(rule: &Rule) -> Self {
        if rule.is_life() {
            return Self::Life([Life, Life]);
        }
        let tables = rule.tables().expect("circuits are only chosen for two states");
        let neighbourhood = rule.transition().neighbourhood();
        let [Some(even), Some(odd)] = tables.map(|table| table.counts(neighbourhood)) else {
            return Self::Lookup(Box::new(tables.each_ref().map(Lookup::new)));
        };
        match neighbourhood {
            _ if [even, odd] == [Counts::LIFE; 2] => Self::Life([Life, Life]),
            Neighbourhood::Moore => Self::Moore(Box::new([even, odd].map(Counting::new))),
            Neighbourhood::Hexagonal => Self::Hexagonal(Box::new([even, odd].map(Counting::new))),
            Neighbourhood::VonNeumann => Self::VonNeumann(Box::new([even, odd].map(Counting::new))),
        }
    }
}

/// Compiles `$body` for every circuit and SIMD level, and runs the one that fits. `$phases` is the
/// circuit's pair of [`Logic`]s.
macro_rules! with_circuit {
    ($circuit:expr, |$simd:ident, $phases:ident| $body:expr) => {{
        use $crate::engine::kernel::Circuit;
        let level = $crate::engine::kernel::level();
        match $circuit {
            Circuit::Life($phases) => fearless_simd::dispatch!(level, $simd => $body),
            Circuit::Moore($phases) => fearless_simd::dispatch!(level, $simd => $body),
            Circuit::Hexagonal($phases) => fearless_simd::dispatch!(level, $simd => $body),
            Circuit::VonNeumann($phases) => fearless_simd::dispatch!(level, $simd => $body),
            Circuit::Lookup($phases) => fearless_simd::dispatch!(level, $simd => $body),
        }
    }};
}
pub(crate) use with_circuit;
