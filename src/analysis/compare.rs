//! Lays one pattern over another so that they agree best, and finds where they do not.

use rustc_hash::FxHashMap;

use super::cells::{clusters, list_of, moved};
use crate::job::Pace;
use crate::pattern::{Blend, Cell, MAX_SMALL_LEVEL, Pattern, Point, Site};

/// Larger patterns are aligned only by their places and their corners.
const MAX_VOTING_CELLS: u64 = 500_000;
/// An island shape with more possible pairings than this is too common to vote on the shift.
const MAX_PAIRINGS: usize = 400;
const VOTED_SHIFTS: usize = 4;

/// Where two patterns differ, in the first one's place. A cell with another state in each is in both.
pub struct Comparison {
    /// How far the second was moved.
    pub shift: Point,
    pub only_ours: Pattern,
    pub only_theirs: Pattern,
}

pub async fn compare(ours: &Pattern, theirs: &Pattern, pace: &Pace) -> Comparison {
    let mut shifts = vec![Point::ORIGIN];
    if let (Some(a), Some(b)) = (ours.bounds(), theirs.bounds()) {
        let [low, high] = [&a.min - &b.min, &a.max - &b.max];
        shifts.extend([
            Point::new(low.x.clone(), high.y.clone()),
            Point::new(high.x.clone(), low.y.clone()),
            low,
            high,
        ]);
        shifts.extend(voted_shifts(&ours.compact(), &theirs.compact(), pace).await);
    }
    let mut best = (Point::ORIGIN, ours.blend_paced(Blend::Xor, theirs, pace).await);
    for (index, shift) in shifts.iter().enumerate().skip(1) {
        if !shifts[..index].contains(shift) {
            let different = ours.blend_paced(Blend::Xor, &theirs.translated(shift), pace).await;
            if different.population() < best.1.population() {
                best = (shift.clone(), different);
            }
        }
    }
    let (shift, different) = best;
    Comparison {
        only_ours: ours.blend_paced(Blend::And, &different, pace).await,
        only_theirs: theirs.translated(&shift).blend_paced(Blend::And, &different, pace).await,
        shift,
    }
}

/// Each island votes for the shifts that lay an equal island on it.
async fn voted_shifts(ours: &Pattern, theirs: &Pattern, pace: &Pace) -> Vec<Point> {
    let mut places_of_shape = FxHashMap::<Vec<Site>, [Vec<Cell>; 2]>::default();
    for (side, pattern) in [ours, theirs].into_iter().enumerate() {
        if pattern.root().population() > MAX_VOTING_CELLS || pattern.level() >= MAX_SMALL_LEVEL {
            return Vec::new();
        }
        for island in clusters(&list_of(pattern), 1, pace).await {
            places_of_shape.entry(moved(&island, -island[0].cell)).or_default()[side].push(island[0].cell);
        }
    }
    let mut votes = FxHashMap::<Cell, usize>::default();
    for (shape, [here, there]) in places_of_shape {
        if here.len().saturating_mul(there.len()) <= MAX_PAIRINGS {
            for way in here.iter().flat_map(|&to| there.iter().map(move |&from| to - from)) {
                *votes.entry(way).or_default() += shape.len();
            }
        }
        pace.yield_if_due().await;
    }
    let mut votes: Vec<_> = votes.into_iter().collect();
    votes.sort_unstable_by_key(|&(way, count)| (std::cmp::Reverse(count), way));
    let between_centres = ours.centre() - theirs.centre();
    votes.into_iter().take(VOTED_SHIFTS).map(|(way, _)| between_centres.offset(way.x, way.y)).collect()
}
