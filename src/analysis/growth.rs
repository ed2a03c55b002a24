//! Guns, puffers and rakes: what repeats, but for one more of its products each time.
//!
//! After a run-up, the largest cluster that is no object is watched until it comes back. That period is right if the
//! whole pattern, moved along with it, fits into its own future except for the debris of its start, which does not grow.

use std::collections::BTreeMap;
use std::fmt;

use super::cells::{Extent, as_cell, has_all, joined, list_of, list_within, moved, new_clusters, pattern_of};
use super::identity::{Identity, Repetition, on_the_plane};
use super::separate::{Effort, separate};
use crate::engine::{Evolver, Settings};
use crate::job::Pace;
use crate::pattern::{Blend, Cell, Pattern, Point, Site};
use crate::world::World;

/// The run-ups that are tried in turn. After each, periods up to its own length are looked for.
const RUN_UPS: [u64; 4] = [128, 512, 2048, 8192];
/// The longest run-up, for when time matters least.
pub const LONGEST_RUN_UP: u64 = RUN_UPS[3];
const MAX_PERIOD: u64 = 4096;
const MAX_CELLS: u64 = 200_000;
const MAX_SIDE_BITS: usize = 20;
/// The search after one run-up ends when it has looked at so many cells for each generation of that.
const WORK_A_GENERATION: u64 = 8000;
/// It also ends after so many periods that fitted the active parts, but not the whole.
const MAX_WRONG_PERIODS: usize = 48;

/// What a gun, a puffer or a rake does.
#[derive(Clone, Debug, PartialEq)]
pub struct Growth {
    pub name: Option<&'static str>,
    pub kind: GrowthKind,
    pub repetition: Repetition,
    /// What it makes in one period, the commonest first.
    pub products: Vec<Product>,
    /// It also makes cells that are no object.
    pub makes_more: bool,
}

/// A gun stays where it is. A rake moves and makes only ships, and a puffer leaves something behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GrowthKind {
    Gun,
    Puffer,
    Rake,
}

/// So many of one object.
#[derive(Clone, Debug, PartialEq)]
pub struct Product {
    pub identity: Identity,
    pub count: usize,
}

impl GrowthKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
        }
    }
}

impl Product {
    /// The commonest first.
    pub(super) fn tally<'a>(changes: impl IntoIterator<Item = (&'a Identity, isize)>) -> Vec<Self> {
        let mut counts = BTreeMap::new();
        for (identity, change) in changes {
            counts.entry(&identity.apgcode).or_insert((identity, 0)).1 += change;
        }
        let gained = counts.into_values().filter(|&(_, count)| count > 0);
        let mut products: Vec<Self> =
            gained.map(|(identity, count)| Self { identity: identity.clone(), count: count as usize }).collect();
        products.sort_by_key(|product| std::cmp::Reverse(product.count));
        products
    }
}

/// Such as "glider" or "4 × block".
impl fmt::Display for Product {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Identity { name, period, .. } = self.identity;
        if self.count > 1 {
            write!(out, "{} × ", self.count)?;
        }
        match name {
            Some(name) => out.write_str(name),
            None if self.identity.moves() => write!(out, "{} spaceship", self.identity.speed()),
            None if period > 1 => write!(out, "period-{period} oscillator"),
            None => out.write_str("still life"),
        }
    }
}

impl Growth {
    /// Such as "period 20, c/2 orthogonal".
    pub fn pace(&self) -> String {
        let period = format!("period {}", self.repetition.period);
        if self.kind == GrowthKind::Gun { period } else { format!("{period}, {}", self.repetition.speed()) }
    }

    /// Such as "emits glider; leaves 2 × block".
    pub fn output(&self) -> String {
        let list = |verb: &str, moves: bool| {
            let products = self.products.iter().filter(|product| product.identity.moves() == moves);
            let mut words: Vec<String> = products.map(Product::to_string).collect();
            if self.makes_more && moves == (self.kind != GrowthKind::Puffer) {
                words.push("something unnamed".into());
            }
            (!words.is_empty()).then(|| format!("{verb} {}", words.join(", ")))
        };
        list("emits", true).into_iter().chain(list("leaves", false)).collect::<Vec<_>>().join("; ")
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.name {
            write!(out, "{name}: ")?;
        }
        write!(out, "{}, {}", self.kind.name(), self.pace())?;
        if self.kind != GrowthKind::Gun {
            write!(out, ", heading {}", self.repetition.heading())?;
        }
        write!(out, "; {}", self.output())
    }
}

/// What the cells are or become on the unbounded plane, if that is one gun, puffer or rake.
pub async fn growth(world: &World, longest_run_up: u64, pace: &Pace) -> Option<Growth> {
    let mut run = Run::new(on_the_plane(world));
    let size = run.world.cells.bounds()?.size();
    (size.bits() <= MAX_SIDE_BITS).then_some(())?;
    let home = Extent { min: Cell::ORIGIN, max: as_cell(&size)? };
    for run_up in RUN_UPS.into_iter().filter(|&run_up| run_up <= longest_run_up) {
        run.go_to(run_up, pace).await?;
        if let Some(growth) = search(&run.world, run_up, home, pace).await {
            return Some(growth);
        }
    }
    None
}

/// A world that is moved on by an engine of its own.
struct Run {
    world: World,
    time: u64,
    evolver: Evolver,
}

impl Run {
    fn new(world: World) -> Self {
        Self { world, time: 0, evolver: Evolver::new(Settings::default()) }
    }

    /// Gives up on a pattern that has died or grown too large. It goes in legs, since some rules explode.
    async fn go_to(&mut self, time: u64, pace: &Pace) -> Option<()> {
        while self.time < time {
            (1..=4 * MAX_CELLS).contains(&self.world.cells.root().population()).then_some(())?;
            let leg = (time - self.time).min(self.time / 2 + 64);
            self.world = self.evolver.advance(&self.world, &leg.into(), pace).await.finished().ok()?;
            self.time += leg;
        }
        Some(())
    }
}

/// `start` is `age` generations after the pattern was within `home`.
async fn search(start: &World, age: u64, home: Extent, pace: &Pace) -> Option<Growth> {
    (start.cells.root().population() <= MAX_CELLS).then_some(())?;
    let separation = separate(start, Effort::Hasty, pace).await.ok()?;
    let core = moved(separation.unknown.iter().max_by_key(|cluster| cluster.len())?, as_cell(&separation.origin)?);
    let active = pattern_of(&joined(&separation.unknown), &separation.origin);
    let mut early = Run::new(start.clone());
    let mut late = None;
    let mut work = 0;
    let mut wrong_periods = 0;
    for period in 1..=age.min(MAX_PERIOD) {
        early.go_to(period, pace).await?;
        let sought = list_within(&early.world.cells, where_to_look(&core, home, period, age), &Point::ORIGIN);
        work += sought.len() as u64 + early.world.cells.root().leaves();
        if work > WORK_A_GENERATION * age || wrong_periods > MAX_WRONG_PERIODS {
            return None;
        }
        let ways = sought.iter().map(|site| site.cell - core[0].cell);
        let fastest = period as i64 * start.rule.law().reach();
        let mut ways = ways.filter(|way| way.x.abs().max(way.y.abs()) <= fastest);
        let Some(displacement) = ways.find(|&way| {
            has_all(&sought, core.iter().map(|site| site.moved(way))) && misfits(&active, way, &early.world.cells) == 0
        }) else {
            continue;
        };
        if early.world.flashed != start.flashed {
            continue;
        }
        let Later { start: late_start, run } = match &mut late {
            Some(late) => late,
            None => late.insert(Later::than(start, age, pace).await?),
        };
        run.go_to(period, pace).await?;
        let pairs = [[start, &early.world], [&*late_start, &run.world]];
        if grows_steadily(pairs, displacement) {
            return describe(pairs[1], Repetition { period, displacement }, pace).await;
        }
        wrong_periods += 1;
    }
    None
}

/// The same pattern at several times the age, on which a period is checked.
struct Later {
    start: World,
    run: Run,
}

impl Later {
    async fn than(start: &World, age: u64, pace: &Pace) -> Option<Self> {
        let mut run = Run::new(start.clone());
        run.go_to(3 * age + 2048, pace).await?;
        run.time = 0;
        Some(Self { start: run.world.clone(), run })
    }
}

/// Where the core may be after a period, going by how far it has come from home.
fn where_to_look(core: &[Site], home: Extent, period: u64, age: u64) -> Extent {
    let extent = Extent::of(core);
    let scaled = |cells: i64| cells * period as i64 / age as i64;
    let come = extent.middle() - home.middle();
    let way = Cell::new(scaled(come.x), scaled(come.y));
    let doubt = (home.longest_side() + extent.longest_side() + come.x.abs().max(come.y.abs())) / 2 + 16;
    Extent { min: extent.min + way, max: extent.max + way }.grown(scaled(doubt) + 2)
}

/// How many of the cells, once moved, are not among the later ones.
fn misfits(cells: &Pattern, way: Cell, later: &Pattern) -> u64 {
    cells.translated(&Point::new(way.x, way.y)).blend(Blend::Subtract, later).root().population()
}

/// Takes an early and a late pair of worlds, each a period apart. The margins allow for the phases of debris.
fn grows_steadily(pairs: [[&World; 2]; 2], way: Cell) -> bool {
    let population = |world: &World| world.cells.root().population();
    let [early_misfits, late_misfits] = pairs.map(|[before, after]| misfits(&before.cells, way, &after.cells));
    let [early_gain, late_gain] = pairs.map(|[before, after]| population(after).saturating_sub(population(before)));
    population(pairs[1][0]) > population(pairs[0][0])
        && late_misfits <= early_misfits * 3 / 2 + 8
        && late_gain <= 2 * early_gain + late_misfits
}

/// The products are what is new after a period, less the debris, which only seems to be.
async fn describe([before, after]: [&World; 2], repetition: Repetition, pace: &Pace) -> Option<Growth> {
    let gap = 2 * after.rule.law().reach();
    let old = moved(&list_of(&before.cells.small()?), repetition.displacement);
    let new = list_of(&after.cells.small()?);
    let apart = async |cells: &[Site], others: &[Site]| {
        let changed = Pattern::from_sites(joined(&new_clusters(cells, others, gap, pace).await));
        separate(&after.with_cells(&changed), Effort::Thorough, pace).await.ok()
    };
    let gained = apart(&new, &old).await?;
    let lost = apart(&old, &new).await?;
    let changes = gained.objects().map(|object| (&object.species.identity, 1));
    let products = Product::tally(changes.chain(lost.objects().map(|object| (&object.species.identity, -1))));
    let unnamed = joined(&gained.unknown);
    let makes_more = unnamed.len() > joined(&lost.unknown).len();
    let leaves_something = products.iter().any(|product| !product.identity.moves())
        || (makes_more && stays(after.with_cells(&Pattern::from_sites(unnamed)), pace).await);
    let kind = match repetition.displacement {
        Cell::ORIGIN => GrowthKind::Gun,
        _ if leaves_something => GrowthKind::Puffer,
        _ => GrowthKind::Rake,
    };
    (makes_more || !products.is_empty()).then_some(Growth { name: None, kind, repetition, products, makes_more })
}

/// Whether cells are anything but ships, which would leave their place empty.
async fn stays(world: World, pace: &Pace) -> bool {
    let Some(place) = world.cells.bounds() else { return false };
    let mut run = Run::new(world);
    run.go_to(LONGEST_RUN_UP, pace).await.is_none() || !run.world.cells.inside(&place).is_empty()
}
