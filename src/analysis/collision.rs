//! Whether objects ever disturb each other.

use dashu_int::ops::Gcd;
use rustc_hash::FxHashSet;

use super::box_tree::BoxTree;
use super::cells::without;
use super::path::{Interval, Path};
use super::sets::Sets;
use super::simulator::{MAX_OBJECT_PERIOD, ObjectSimulator};
use super::species::Object;
use super::wrapping::Wrapping;
use crate::job::Pace;
use crate::pattern::{Cell, Site};

/// Objects that stay near each other for more generations than this are assumed to collide.
const LONGEST_PASS: i64 = 4 * MAX_OBJECT_PERIOD as i64;
/// So are objects that meet later than this, since positions must fit in an `i64`.
const LATEST_PASS: i64 = 1 << 61;
const NOW: Interval = Interval { low: 0.0, high: 0.0 };

/// Finds collisions among objects that move in straight lines, on the plane or on a torus.
pub struct Trajectories<'a> {
    objects: &'a [Object],
    fleets: Vec<VelocityGroup>,
    simulator: &'a ObjectSimulator,
    wrapping: Option<Wrapping>,
}

/// The objects that have one velocity.
struct VelocityGroup {
    velocity: [f64; 2],
    members: BoxTree,
}

impl<'a> Trajectories<'a> {
    pub fn new(objects: &'a [Object], simulator: &'a ObjectSimulator, wrapping: Option<Wrapping>) -> Self {
        let mut groups: Vec<([f64; 2], Vec<_>)> = Vec::new();
        for (index, path) in objects.iter().map(Object::path).enumerate() {
            match groups.iter_mut().find(|(velocity, _)| *velocity == path.velocity) {
                Some((_, members)) => members.push((path.extent(), index)),
                None => groups.push((path.velocity, vec![(path.extent(), index)])),
            }
        }
        groups.sort_by_key(|(_, members)| members.len());
        let fleets =
            groups.into_iter().map(|(velocity, members)| VelocityGroup { velocity, members: BoxTree::new(members) });
        Self { objects, fleets: fleets.collect(), simulator, wrapping }
    }

    /// Groups the objects that stay within reach of each other for ever, because they move alike or not at all.
    pub async fn convoys(&self, pace: &Pace) -> Vec<Vec<Object>> {
        let reach = self.simulator.reach_of_paths();
        let mut sets = Sets::new(self.objects.len());
        for fleet in &self.fleets {
            for index in fleet.members.numbers() {
                let path = self.objects[index].path();
                let around = path.extent().grown(self.simulator.gap());
                fleet.members.search(
                    |extent| extent.is_within(0, &around),
                    |_, other| {
                        if other > index && path.pass(&self.objects[other].path(), reach, NOW).is_some() {
                            sets.join(index, other);
                        }
                    },
                );
                if index.is_multiple_of(256) {
                    pace.yield_if_due().await;
                }
            }
        }
        sets.groups(self.objects.iter().cloned(), pace).await
    }

    /// Whether those that move alike leave each other alone, across the joined edges too.
    pub async fn has_peaceful_convoys(&self, pace: &Pace) -> bool {
        let mut seen = FxHashSet::default();
        let mut with_copies = Vec::new();
        for fleet in &self.fleets {
            for index in fleet.members.numbers() {
                let Some(near) = self.near(&self.objects[index].path(), fleet, NOW) else { return false };
                with_copies.extend(near.into_iter().filter(|&copy| seen.insert(copy)).map(|copy| self.object(copy)));
                if index.is_multiple_of(256) {
                    pace.yield_if_due().await;
                }
            }
        }
        for convoy in Trajectories::new(&with_copies, self.simulator, None).convoys(pace).await {
            if !is_peaceful(&convoy, self.simulator, pace).await {
                return false;
            }
        }
        true
    }

    /// The latest time from `earliest` on at which objects with different velocities may disturb each other, if all
    /// had always been as they are. A time of 0 or more is returned at once.
    pub async fn latest_collision(&self, earliest: i64, pace: &Pace) -> Option<i64> {
        let mut latest = None;
        for (place, few) in self.fleets.iter().enumerate() {
            for many in &self.fleets[place + 1..] {
                let earliest = latest.map_or(earliest, |time: i64| time + 1);
                latest = self.latest_between(few, many, earliest, pace).await.or(latest);
                if latest >= Some(0) {
                    return latest;
                }
            }
        }
        latest
    }

    async fn latest_between(
        &self,
        few: &VelocityGroup,
        many: &VelocityGroup,
        earliest: i64,
        pace: &Pace,
    ) -> Option<i64> {
        let reach = self.simulator.reach_of_paths();
        let endless_axis = self.wrapping.and_then(|wrapping| wrapping.endless_axis());
        let keeps_pace =
            |fleet: &&VelocityGroup| endless_axis.is_none_or(|axis| fleet.velocity[axis] == few.velocity[axis]);
        let mut bystanders: Vec<&VelocityGroup> = self.fleets.iter().collect();
        let mut times = Interval::since(earliest as f64);
        // On a torus their relative positions are periodic, so it is enough to check one full cycle.
        if let Some(wrapping) = self.wrapping.filter(|_| keeps_pace(&many)) {
            bystanders.retain(keeps_pace);
            let Some(round) = self.round_of(&bystanders, wrapping) else { return Some(LATEST_PASS) };
            times = Interval { low: 0.0, high: round as f64 };
        }
        let mut latest = None;
        for (count, index) in few.members.numbers().enumerate() {
            let mover = &self.objects[index];
            let path = mover.path();
            let Some(near) = self.near(&path, many, times) else { return Some(LATEST_PASS) };
            for other in near.into_iter().map(|copy| self.object(copy)) {
                let Some(pass) = path.pass(&other.path(), reach, times) else { continue };
                let Some(time) = self.last_clash([mover, &other], pass, &bystanders, pace).await else { continue };
                if time >= 0 {
                    return Some(time);
                }
                latest = Some(time);
                times.low = (time + 1) as f64;
            }
            if count.is_multiple_of(64) {
                pace.yield_if_due().await;
            }
        }
        latest
    }

    /// The generations until these fleets return to their present relative positions on the torus.
    fn round_of(&self, fleets: &[&VelocityGroup], wrapping: Wrapping) -> Option<i64> {
        let period =
            common_period(fleets.iter().flat_map(|fleet| fleet.members.numbers()).map(|index| &self.objects[index]))?;
        let way = |fleet: &VelocityGroup| {
            let [x, y] = fleet.velocity.map(|speed| (speed * period as f64).round() as i64);
            Cell { x, y }
        };
        let mut orders = fleets.iter().map(|fleet| wrapping.order_of(way(fleet) - way(fleets[0])));
        let periods = orders.try_fold(1, |all, order| least_common_multiple(all, order.try_into().ok()?))?;
        period.checked_mul(periods).filter(|&round| round < LATEST_PASS)
    }

    /// The members of a fleet that may be within reach of a path in `times`, each with the shift to its copy. There is
    /// no answer if the path takes too many laps of a torus.
    fn near(&self, path: &Path, fleet: &VelocityGroup, mut times: Interval) -> Option<Vec<(usize, Cell)>> {
        let reach = self.simulator.reach_of_paths();
        let mut found = Vec::new();
        let mut search = |shift: Cell, times: Interval| {
            let path = path.moved(-shift);
            let is_passed = |extent| path.pass(&Path::of_extent(extent, fleet.velocity), reach, times).is_some();
            fleet.members.search(is_passed, |_, index| found.push((index, shift)));
        };
        let Some(wrapping) = self.wrapping else {
            search(Cell::ORIGIN, times);
            return Some(found);
        };
        let whole = Path::of_extent(fleet.members.bounds(), fleet.velocity);
        if let Some(axis) = wrapping.endless_axis() {
            let Some(abreast) = path.pass_along(axis, &whole, reach, times) else { return Some(found) };
            times = abreast;
        }
        wrapping.copies_near(path, &whole, reach, times)?.into_iter().for_each(|shift| search(shift, times));
        Some(found)
    }

    fn object(&self, (index, shift): (usize, Cell)) -> Object {
        self.objects[index].moved(shift)
    }

    /// The latest time in their pass at which a cell that sees both objects comes out wrong. Whatever else such a cell
    /// sees takes part, since three objects can cause a birth that no two of them would.
    async fn last_clash(
        &self,
        pair: [&Object; 2],
        pass: Interval,
        fleets: &[&VelocityGroup],
        pace: &Pace,
    ) -> Option<i64> {
        let (first, last) = (pass.low.ceil() as i64, pass.high.floor() as i64);
        if last.saturating_sub(first) > LONGEST_PASS || last > LATEST_PASS {
            return Some(last);
        }
        let reach = self.simulator.reach_of_paths();
        let mut group = Vec::new();
        for time in (first..=last).rev() {
            let seen_from = pair.map(|object| object.extent_at(time).grown(self.simulator.gap() / 2));
            if !seen_from[0].is_within(0, &seen_from[1]) {
                continue;
            }
            if group.is_empty() {
                for fleet in fleets {
                    let Some(near) = self.near(&pair[0].path(), fleet, pass) else { return Some(time) };
                    group.extend(near.into_iter().map(|copy| self.object(copy)));
                }
                group.retain(|object| object.path().pass(&pair[1].path(), reach, pass).is_some());
            }
            let sees_both = |cell| seen_from.iter().all(|extent| extent.contains(cell));
            if wrong_cells(&group, time, self.simulator).is_none_or(|wrong| wrong.into_iter().any(sees_both)) {
                return Some(time);
            }
            pace.yield_if_due().await;
        }
        None
    }
}

/// Whether objects that move alike leave each other alone through all their phases.
pub async fn is_peaceful(convoy: &[Object], simulator: &ObjectSimulator, pace: &Pace) -> bool {
    if convoy.len() == 1 {
        return true;
    }
    let Some(period) = common_period(convoy).filter(|&period| period <= LONGEST_PASS) else { return false };
    for time in 0..period {
        if wrong_cells(convoy, time, simulator).is_none_or(|wrong| !wrong.is_empty()) {
            return false;
        }
        pace.yield_if_due().await;
    }
    true
}

/// All the objects' cells at `time`. Where two overlap, the cell is there twice.
pub fn superposed<'a>(objects: impl IntoIterator<Item = &'a Object>, time: i64) -> Vec<Site> {
    let mut cells = Vec::new();
    for (phase, corner) in objects.into_iter().map(|object| object.phase_at(time)) {
        cells.extend(phase.iter().map(|site| site.moved(corner)));
    }
    cells.sort_unstable();
    cells
}

/// Where the generation after `time` is not what each object would give alone. There is none if they overlap.
fn wrong_cells(objects: &[Object], time: i64, simulator: &ObjectSimulator) -> Option<Vec<Cell>> {
    let [now, expected] = [time, time + 1].map(|time| superposed(objects, time));
    if now.windows(2).any(|pair| pair[0].cell == pair[1].cell) {
        return None;
    }
    let next = simulator.step(&now, time);
    Some(without(&next, &expected).into_iter().chain(without(&expected, &next)).map(Cell::from).collect())
}

fn common_period<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Option<i64> {
    objects.into_iter().try_fold(1, |all, object| least_common_multiple(all, object.species.phases.len() as i64))
}

fn least_common_multiple(a: i64, b: i64) -> Option<i64> {
    (a / (a as u64).gcd(b as u64) as i64).checked_mul(b)
}
