//! Random populations that a seed reproduces on every platform.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Blend, Builder, LEAF_SIDE, MAX_LEAVES, MAX_SMALL_LEVEL, Pattern, Rect};
use crate::job::Pace;
use crate::number::readable;

const MAX_CELLS: u64 = 200_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Cells(u64),
    /// The share of the area, from 0 to 1.
    Density(f64),
}

/// Exactly `amount` distinct cells, spread evenly over `area`.
pub async fn scatter(area: &Rect, amount: Amount, seed: u64, pace: &Pace) -> Result<Pattern, String> {
    let size = Some(area.size()).filter(|size| size.bits() < MAX_SMALL_LEVEL).and_then(|size| size.small());
    let (width, height) = size.ok_or("The area is too large to fill at random. Zoom in or select less.")?;
    let room = width as u128 * height as u128;
    let wanted = match amount {
        Amount::Cells(cells) => u128::from(cells),
        Amount::Density(share) => ((room as f64 * share).round() as u128).min(room),
    };
    if wanted > room {
        let (wanted, room) = (readable(wanted), readable(room));
        return Err(format!("{wanted} cells do not fit in an area of {room}. Zoom out or select more."));
    }
    // Above half, picking the dead cells keeps repeated picks rare.
    let picks = wanted.min(room - wanted);
    let leaves = (width / LEAF_SIDE + 1) as u128 * (height / LEAF_SIDE + 1) as u128;
    if picks > MAX_CELLS.into() || picks.min(leaves) > MAX_LEAVES as u128 {
        let wanted = readable(wanted);
        return Err(format!("{wanted} cells over so large an area need too much memory. Zoom in or ask for fewer."));
    }
    let (mut random, mut builder, mut placed) = (Xoshiro256PlusPlus::seed_from_u64(seed), Builder::default(), 0);
    while placed < picks as usize {
        placed += usize::from(builder.insert(random.random_range(0..width), random.random_range(0..height)));
        if placed.is_multiple_of(2048) {
            pace.reached(placed, picks as usize).await;
        }
    }
    let picked = builder.finish(pace).await.translated(&area.min);
    Ok(if picks == wanted { picked } else { picked.filled_like(area).blend(Blend::Subtract, &picked) })
}
