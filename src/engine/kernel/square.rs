//! A square of 32 x 32 cells that stays in registers. Vector `i` holds the rows `i`, `i + 4` and so on, one a lane, so
//! the rows above and below are mostly in other registers rather than other lanes.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::{Bits, Logic, Row};

/// Cells wrap and bleed at the edges, but the damage spreads one cell a generation and never
/// reaches the middle.
#[inline(always)]
pub fn step<S: Simd>(simd: S, logic: &impl Logic, [a, b, c, d]: [Bits<S>; 4]) -> [Bits<S>; 4] {
    let a = with_sides(a);
    let b = with_sides(b);
    let c = with_sides(c);
    let d = with_sides(d);
    let above = d.shuffled(
        &d,
        #[inline(always)]
        |rows, _| rotated::<S, 7>(rows),
    );
    let below = a.shuffled(
        &a,
        #[inline(always)]
        |rows, _| rotated::<S, 1>(rows),
    );
    [
        logic.next(simd, &above, &a, &b),
        logic.next(simd, &a, &b, &c),
        logic.next(simd, &b, &c, &d),
        logic.next(simd, &c, &d, &below),
    ]
}

/// The cells with their neighbours to the west and the east.
#[inline(always)]
fn with_sides<S: Simd>(cells: Bits<S>) -> Row<Bits<S>> {
    Row::new(cells << 1, cells, cells >> 1)
}

/// Moves each row `LANES` lanes down the vector, and round its end.
#[inline(always)]
fn rotated<S: Simd, const LANES: usize>(rows: Bits<S>) -> Bits<S> {
    let rows: u32x8<S> = rows.bitcast();
    rows.slide::<LANES>(rows).bitcast()
}
