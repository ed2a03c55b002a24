//! What the proofs of a fate share: their result, and the search for its first generation.

use dashu_int::UBig;

use crate::analysis::census::Census;
use crate::analysis::species::Object;
use crate::engine::Evolver;
use crate::job::Pace;
use crate::world::World;

/// Objects are not traced further back than this, so that their positions stay machine integers.
const FARTHEST_PAST: i64 = 1 << 59;

/// A world in the generation in which it settled.
pub struct Settled {
    pub world: World,
    pub census: Census,
    /// How many of its ships fly away for good. Any others go round.
    pub escaping: usize,
    /// It may have settled sooner.
    pub is_at_latest: bool,
}

/// How many of the objects move along one of these axes.
pub fn ships_along(objects: &[Object], axes: &[usize]) -> usize {
    objects.iter().filter(|object| axes.iter().any(|&axis| object.path().velocity[axis] != 0.0)).count()
}

/// The generation of an earlier world relative to `now`, which is zero or negative.
pub fn time_of(world: &World, now: &World) -> Option<i64> {
    let ago = i64::try_from(&now.generation - &world.generation).ok()?;
    (ago < FARTHEST_PAST).then_some(-ago)
}

/// Bisects for the first generation that passes a test. The test must be monotone, and pass for the last of `history`.
pub async fn first_final(
    history: &[World],
    mut is_final: impl AsyncFnMut(&World) -> bool,
    evolver: &mut Evolver,
    pace: &Pace,
) -> Option<World> {
    let mut settled = history.last()?.clone();
    let mut unsettled = None;
    let mut candidates = &history[..history.len() - 1];
    while let Some(middle) = candidates.get(candidates.len() / 2) {
        if is_final(middle).await {
            settled = middle.clone();
            candidates = &candidates[..candidates.len() / 2];
        } else {
            unsettled = Some(middle.clone());
            candidates = &candidates[candidates.len() / 2 + 1..];
        }
    }
    while let Some(before) = &unsettled {
        let gap = &settled.generation - &before.generation;
        if gap <= UBig::ONE {
            break;
        }
        let middle = evolver.advance(before, &(gap >> 1), pace).await;
        if middle.error.is_some() {
            return None;
        }
        if is_final(&middle.world).await {
            settled = middle.world;
        } else {
            unsettled = Some(middle.world);
        }
    }
    Some(settled)
}
