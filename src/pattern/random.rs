//! Random populations that a seed reproduces on every platform.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Blend, Block, Builder, LEAF_SIDE, MAX_LEAVES, MAX_SMALL_LEVEL, Node, Pattern, Rect, with_blocks_replaced};
use crate::job::Pace;
use crate::number::readable;

const MAX_CELLS: u64 = 200_000_000;

/// How many cells to scatter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Cells(u64),
    /// The share of the area, from 0 to 1.
    Density(f64),
}

/// Why an area cannot be filled as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScatterError {
    #[error("The area is too large to fill at random. Zoom in or select less.")]
    AreaTooLarge,
    #[error("{} cells do not fit in an area of {}. Zoom out or select more.", readable(.wanted), readable(.room))]
    NoRoom { wanted: u128, room: u128 },
    #[error("{} cells over so large an area need too much memory. Zoom in or ask for fewer.", readable(.wanted))]
    OutOfMemory { wanted: u128 },
}

/// Exactly `amount` distinct cells, spread evenly over `area`.
pub async fn scatter(area: &Rect, amount: Amount, seed: u64, pace: &Pace) -> Result<Pattern, ScatterError> {
    let size = area.size();
    if size.bits() >= MAX_SMALL_LEVEL {
        return Err(ScatterError::AreaTooLarge);
    }
    let (width, height) = size.small().ok_or(ScatterError::AreaTooLarge)?;
    let room = width as u128 * height as u128;
    let wanted = match amount {
        Amount::Cells(cells) => u128::from(cells),
        Amount::Density(share) => ((room as f64 * share).round() as u128).min(room),
    };
    if wanted > room {
        return Err(ScatterError::NoRoom { wanted, room });
    }
    // Above half, picking the dead cells keeps repeated picks rare.
    let picks = wanted.min(room - wanted);
    let leaves = (width / LEAF_SIDE + 1) as u128 * (height / LEAF_SIDE + 1) as u128;
    if picks > MAX_CELLS.into() || picks.min(leaves) > MAX_LEAVES as u128 {
        return Err(ScatterError::OutOfMemory { wanted });
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut builder = Builder::default();
    let mut placed = 0;
    while placed < picks as usize {
        let x = random.random_range(0..width);
        let y = random.random_range(0..height);
        placed += usize::from(builder.insert(x, y));
        if placed.is_multiple_of(2048) {
            pace.reached(placed, picks as usize).await;
        }
    }
    let picked = builder.finish(pace).await.translated(&area.min);
    Ok(if picks == wanted { picked } else { picked.filled_like(area).blend(Blend::Subtract, &picked) })
}

/// Gives each of the cells a random state, above 0 and below `states`.
pub async fn in_states(cells: &Pattern, states: usize, seed: u64, pace: &Pace) -> Result<Pattern, ScatterError> {
    if states <= 2 {
        return Ok(cells.clone());
    }
    if cells.root().leaves() > MAX_LEAVES as u64 / 9 || cells.level() > MAX_SMALL_LEVEL {
        return Err(ScatterError::OutOfMemory { wanted: cells.root().population().into() });
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let nothing = Pattern::default().translated(cells.centre());
    let mut blocks = Vec::new();
    for Block { place, leaf } in cells.blocks_changed_from(&nothing) {
        let mut leaf = leaf.states();
        for state in leaf.as_flattened_mut().iter_mut().filter(|state| **state != 0) {
            *state = random.random_range(1..=(states - 1) as u8);
        }
        blocks.push(Block { place, leaf: Node::of_states(&leaf) });
        pace.yield_if_due().await;
    }
    Ok(with_blocks_replaced(&nothing, &nothing, blocks, pace).await)
}
