//! Whether objects ever disturb each other.

use super::sets::Sets;
use super::species::{MAX_OBJECT_PERIOD, Object, Physics};
use crate::engine::Cell;
use crate::job::Pace;

/// Cells farther apart than 2 share no neighbour. The rest absorbs rounding.
const REACH: f64 = 2.5;
/// A longer pass is taken for a collision, which errs toward "not settled".
const LONGEST_PASS: i64 = 4 * MAX_OBJECT_PERIOD as i64;

/// Objects that stay near each other for ever, because they move alike or not at all.
pub struct Convoy {
    pub members: Vec<Object>,
    velocity: [f64; 2],
    /// Kept as an integer, since floating point cannot tell cells apart far from the origin.
    anchor: Cell,
    envelope: [[f64; 2]; 2],
}

impl Convoy {
    fn of(members: Vec<Object>) -> Self {
        let (velocity, anchor) = (members[0].species.velocity, members[0].place);
        let envelope = members.iter().fold([[f64::MAX, f64::MIN]; 2], |all, Object { species, place }| {
            let offset = [place.0 - anchor.0, place.1 - anchor.1].map(|by| by as f64);
            [0, 1].map(|axis| {
                [
                    all[axis][0].min(species.envelope[axis][0] + offset[axis]),
                    all[axis][1].max(species.envelope[axis][1] + offset[axis]),
                ]
            })
        });
        Self { members, velocity, anchor, envelope }
    }

    /// The first and the last time at which the two may be within reach.
    fn pass(&self, other: &Self) -> Option<(f64, f64)> {
        let offset = [other.anchor.0 - self.anchor.0, other.anchor.1 - self.anchor.1].map(|by| by as f64);
        let (mut first, mut last) = (f64::NEG_INFINITY, f64::INFINITY);
        for (axis, offset) in offset.into_iter().enumerate() {
            let (ours, theirs, closing) =
                (self.envelope[axis], other.envelope[axis], self.velocity[axis] - other.velocity[axis]);
            let slack = REACH + offset.abs() * 1e-14;
            let (low, high) = (theirs[0] + offset - ours[1] - slack, theirs[1] + offset - ours[0] + slack);
            if closing != 0.0 {
                let (a, b) = (low / closing, high / closing);
                (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (first <= last).then_some((first, last))
    }

    /// Whether its members leave each other alone through all their phases.
    pub async fn is_peaceful(&self, physics: &Physics, pace: &Pace) -> bool {
        let periods = || self.members.iter().map(|member| member.species.phases.len() as i64);
        let cycle = (1..=LONGEST_PASS).find(|time| periods().all(|period| time % period == 0));
        let members: Vec<_> = self.members.iter().collect();
        members.len() == 1
            || (cycle.is_some() && last_clash(&members, 0..cycle.unwrap_or(0), physics, pace).await.is_none())
    }
}

pub async fn convoys(mut objects: Vec<Object>, pace: &Pace) -> Vec<Convoy> {
    let top = |object: &Object| object.place.0 + object.species.envelope[0][0].floor() as i64;
    objects.sort_by_key(top);
    let alone: Vec<Convoy> = objects.iter().map(|object| Convoy::of(vec![object.clone()])).collect();
    let mut sets = Sets::new(objects.len());
    for (index, (object, convoy)) in objects.iter().zip(&alone).enumerate() {
        let bottom = object.place.0 + (object.species.envelope[0][1] + REACH).ceil() as i64;
        for other in (index + 1..objects.len()).take_while(|&other| top(&objects[other]) <= bottom) {
            if convoy.velocity == alone[other].velocity && convoy.pass(&alone[other]).is_some() {
                sets.join(index, other);
            }
        }
        if index.is_multiple_of(256) {
            pace.yield_if_due().await;
        }
    }
    sets.groups(objects, pace).await.into_iter().map(Convoy::of).collect()
}

/// The latest time from `earliest` on at which two convoys with different velocities would disturb
/// each other, if all had always been as they are. A time of 0 or more is returned at once.
pub async fn latest_collision(convoys: &[Convoy], earliest: i64, physics: &Physics, pace: &Pace) -> Option<i64> {
    let mut latest = None;
    for (index, mover) in convoys.iter().enumerate().filter(|(_, convoy)| convoy.velocity != [0.0; 2]) {
        for (other_index, other) in convoys.iter().enumerate() {
            let is_new_pair = other.velocity != mover.velocity && (other.velocity == [0.0; 2] || other_index > index);
            let Some((first, last)) = is_new_pair.then(|| mover.pass(other)).flatten() else { continue };
            let from = latest.map_or(earliest, |time: i64| time + 1);
            let (first, last) = ((first.floor() as i64).max(from), last.ceil() as i64);
            let members: Vec<_> = mover.members.iter().chain(&other.members).collect();
            let clash = match last.saturating_sub(first) > LONGEST_PASS || last > 1 << 61 {
                true => Some(last),
                false => last_clash(&members, first..last + 1, physics, pace).await,
            };
            latest = clash.or(latest);
            if latest >= Some(0) {
                return latest;
            }
        }
        pace.yield_if_due().await;
    }
    latest
}

/// All the objects' cells at `time`. Where two overlap, the cell is there twice.
pub fn superposed<'a>(objects: impl IntoIterator<Item = &'a Object>, time: i64) -> Vec<Cell> {
    let mut cells: Vec<Cell> = objects.into_iter().flat_map(|object| object.cells_at(time)).collect();
    cells.sort_unstable();
    cells
}

async fn last_clash(objects: &[&Object], times: std::ops::Range<i64>, physics: &Physics, pace: &Pace) -> Option<i64> {
    for time in times.rev() {
        let [now, next] = [time, time + 1].map(|time| superposed(objects.iter().copied(), time));
        if now.windows(2).any(|pair| pair[0] == pair[1]) || physics.step(&now, time) != next {
            return Some(time);
        }
        pace.yield_if_due().await;
    }
    None
}
