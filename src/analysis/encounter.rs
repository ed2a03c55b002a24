//! Whether objects ever disturb each other.

use super::physics::{MAX_OBJECT_PERIOD, Physics};
use super::sets::Sets;
use super::species::{Interval, Object};
use crate::job::Pace;
use crate::pattern::{Cell, Site};

/// A longer pass is taken for a collision, which errs toward "not settled".
const LONGEST_PASS: i64 = 4 * MAX_OBJECT_PERIOD as i64;

/// How near cells must be to share a neighbour, and a little for rounding.
fn reach(physics: &Physics) -> f64 {
    physics.gap() as f64 + 0.5
}

/// Objects that stay near each other for ever, because they move alike or not at all.
pub struct Convoy {
    pub members: Vec<Object>,
    /// Columns and rows a generation.
    velocity: [f64; 2],
    /// Kept as an integer, since floating point cannot tell cells apart far from the origin.
    anchor: Cell,
    /// The columns and the rows that its members ever cover, from the anchor as it moves with them.
    envelope: [Interval; 2],
}

impl Convoy {
    fn of(members: Vec<Object>) -> Self {
        let velocity = members[0].species.velocity;
        let anchor = members[0].place;
        let mut envelope = [Interval::EMPTY; 2];
        for Object { species, place } in &members {
            let offset = *place - anchor;
            for (axis, offset) in [offset.x, offset.y].into_iter().enumerate() {
                envelope[axis].include(species.envelope[axis].shifted(offset as f64));
            }
        }
        Self { members, velocity, anchor, envelope }
    }

    /// The first and the last time at which the two may be within reach.
    fn pass(&self, other: &Self, reach: f64) -> Option<Interval> {
        let offset = other.anchor - self.anchor;
        let mut first = f64::NEG_INFINITY;
        let mut last = f64::INFINITY;
        for (axis, offset) in [offset.x as f64, offset.y as f64].into_iter().enumerate() {
            let ours = self.envelope[axis];
            let theirs = other.envelope[axis].shifted(offset);
            let closing = self.velocity[axis] - other.velocity[axis];
            let slack = reach + offset.abs() * 1e-14;
            let low = theirs.low - ours.high - slack;
            let high = theirs.high - ours.low + slack;
            if closing != 0.0 {
                let time_at_low = low / closing;
                let time_at_high = high / closing;
                first = first.max(time_at_low.min(time_at_high));
                last = last.min(time_at_low.max(time_at_high));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (first <= last).then_some(Interval { low: first, high: last })
    }

    /// Whether its members leave each other alone through all their phases.
    pub async fn is_peaceful(&self, physics: &Physics, pace: &Pace) -> bool {
        if self.members.len() == 1 {
            return true;
        }
        let periods = || self.members.iter().map(|member| member.species.phases.len() as i64);
        let Some(cycle) = (1..=LONGEST_PASS).find(|time| periods().all(|period| time % period == 0)) else {
            return false;
        };
        let members: Vec<_> = self.members.iter().collect();
        last_clash(&members, 0..cycle, physics, pace).await.is_none()
    }
}

/// Groups the objects that move alike and lie within reach of each other.
pub async fn convoys(mut objects: Vec<Object>, physics: &Physics, pace: &Pace) -> Vec<Convoy> {
    let reach = reach(physics);
    let top = |object: &Object| object.place.y + object.species.envelope[1].low.floor() as i64;
    objects.sort_by_key(top);
    let alone: Vec<Convoy> = objects.iter().map(|object| Convoy::of(vec![object.clone()])).collect();
    let mut sets = Sets::new(objects.len());
    for (index, (object, convoy)) in objects.iter().zip(&alone).enumerate() {
        let bottom = object.place.y + (object.species.envelope[1].high + reach).ceil() as i64;
        for other in (index + 1..objects.len()).take_while(|&other| top(&objects[other]) <= bottom) {
            if convoy.velocity == alone[other].velocity && convoy.pass(&alone[other], reach).is_some() {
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
    let reach = reach(physics);
    let mut latest = None;
    for (index, mover) in convoys.iter().enumerate().filter(|(_, convoy)| convoy.velocity != [0.0; 2]) {
        for (other_index, other) in convoys.iter().enumerate() {
            let is_new_pair = other.velocity != mover.velocity && (other.velocity == [0.0; 2] || other_index > index);
            if !is_new_pair {
                continue;
            }
            let Some(pass) = mover.pass(other, reach) else { continue };
            let from = latest.map_or(earliest, |time: i64| time + 1);
            let first = (pass.low.floor() as i64).max(from);
            let last = pass.high.ceil() as i64;
            let members: Vec<_> = mover.members.iter().chain(&other.members).collect();
            let is_too_long = last.saturating_sub(first) > LONGEST_PASS || last > 1 << 61;
            let clash =
                if is_too_long { Some(last) } else { last_clash(&members, first..last + 1, physics, pace).await };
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
pub fn superposed<'a>(objects: impl IntoIterator<Item = &'a Object>, time: i64) -> Vec<Site> {
    let mut cells: Vec<Site> = objects.into_iter().flat_map(|object| object.cells_at(time)).collect();
    cells.sort_unstable();
    cells
}

/// The latest of `times` at which the objects together do not evolve as each would alone.
async fn last_clash(objects: &[&Object], times: std::ops::Range<i64>, physics: &Physics, pace: &Pace) -> Option<i64> {
    for time in times.rev() {
        let [now, next] = [time, time + 1].map(|time| superposed(objects.iter().copied(), time));
        if now.windows(2).any(|pair| pair[0].cell == pair[1].cell) || physics.step(&now, time) != next {
            return Some(time);
        }
        pace.yield_if_due().await;
    }
    None
}
