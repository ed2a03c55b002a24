//! The built-in shapes that do not repeat, and so have no apgcode: guns, puffers and methuselahs. They are known by
//! their variants.

use std::cell::RefCell;
use std::sync::OnceLock;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::cells::{Extent, clusters, displacement, has_all, list_of, moved, oriented, turned, within};
use super::growth::{Growth, LONGEST_RUN_UP, growth};
use crate::builtin::{self, Claim, catalogue};
use crate::engine::Stepper;
use crate::format::Document;
use crate::job::{Clock, Job, Pace};
use crate::pattern::{Cell, Lattice, Point, Site, Symmetry};
use crate::rule::Rule;

/// A puffer with a longer period is known only as it starts, since it has too many variants.
pub const LONGEST_PERIOD: u64 = 200;

/// A puffer with more ships around it is another thing. They are the cells within this reach that keep pace with it.
const ESCORT_REACH: i64 = 24;
/// The common ships have this period, and more cells than this.
const ESCORT_PERIOD: i64 = 4;
const ESCORT_CELLS: usize = 6;
/// Smaller shapes come and go in any soup.
const LEAST_CELLS: u64 = 9;

/// One of those shapes.
pub struct Template {
    shape: Document,
    /// What the library says of it.
    pub description: String,
    /// A gun or a puffer. Anything else needs empty space around it.
    pub is_machine: bool,
    /// How far it moves in [`ESCORT_PERIOD`].
    stride: Cell,
    growth: OnceLock<Option<Growth>>,
}

/// A template in one phase, cut to its own box, without what it has left behind.
struct Variant {
    template: usize,
    cells: Vec<Site>,
    /// The island by which it is found, uncut: the largest of those that lie most within the box.
    island: Vec<Site>,
    escort_cells: usize,
}

/// The templates, and their variants by the shape of an island.
#[derive(Default)]
struct Index {
    templates: Vec<Template>,
    variants: FxHashMap<Vec<Site>, Vec<Variant>>,
}

/// A template among some cells.
pub struct Match {
    pub template: &'static Template,
    pub extent: Extent,
    symmetry: Symmetry,
}

impl Match {
    /// What it does as it lies, if it is a machine.
    pub async fn growth(&self, pace: &Pace) -> Option<Growth> {
        let Template { shape, is_machine, growth: known, .. } = self.template;
        if *is_machine && known.get().is_none() {
            let found = growth(&shape.world, LONGEST_RUN_UP, pace).await;
            known.get_or_init(|| found);
        }
        let mut growth = known.get()?.clone()?;
        growth.name = Some(&shape.about.name);
        growth.is_built = true;
        growth.repetition.displacement = self.symmetry.apply(growth.repetition.displacement);
        Some(growth)
    }
}

/// Works on the index of guns and the like until the deadline. The first question does whatever is left, so this only
/// spares it the wait.
pub fn prepare_names(clock: Clock, deadline: Duration) {
    Job::new(clock, Index::get).run_until(deadline);
}

impl Index {
    async fn get(pace: &Pace) -> &'static Self {
        // The page has the classics before the catalogue.
        static INDEXES: [OnceLock<Index>; 2] = [OnceLock::new(), OnceLock::new()];
        // These outlive the jobs that ask, which are cancelled whenever the pointer moves.
        thread_local!(static BUILDS: [RefCell<Option<Job<'static, Index>>>; 2] = Default::default());
        let version = usize::from(!catalogue::entries().is_empty());
        loop {
            if let Some(index) = INDEXES[version].get() {
                return index;
            }
            match BUILDS.with(|builds| pace.lend_slice(&mut builds[version].borrow_mut(), Self::build)) {
                Some(index) => return INDEXES[version].get_or_init(|| index),
                None => pace.yield_if_due().await,
            }
        }
    }

    async fn build(pace: &Pace) -> Self {
        let mut shapes = builtin::LIFE.read();
        let classics = shapes.len();
        for entry in catalogue::entries().iter().filter(|entry| entry.apgcode.is_empty() || !entry.routes.is_empty()) {
            pace.yield_if_due().await;
            let shape = entry.document();
            let is_classic =
                shapes[..classics].iter().any(|classic| classic.about.name.eq_ignore_ascii_case(entry.name));
            if !is_classic && shape.world.cells.root().population() >= LEAST_CELLS {
                shapes.push(shape);
            }
        }
        let mut index = Self::default();
        for shape in &shapes {
            if let Some(claim) = Claim::of(shape).filter(|claim| !claim.repeats()) {
                index.add(shape, &claim, pace).await;
            }
        }
        index
    }

    async fn add(&mut self, shape: &Document, claim: &Claim<'_>, pace: &Pace) {
        let stepper = Stepper::new(&shape.world.rule);
        let period = claim.period.filter(|&period| period <= LONGEST_PERIOD);
        let mut phases = vec![list_of(&shape.world.cells.recentred(&Point::ORIGIN))];
        // The first period may be only a run-up.
        for time in 1..period.map_or(0, |period| 2 * period as usize) {
            phases.push(stepper.step(&phases[time - 1], false));
            pace.yield_if_due().await;
        }
        let extent = Extent::of(&phases[0]);
        let is_in_box = |site: &Site| extent.contains(site.cell);
        let slowness = claim.slowness().unwrap_or(i64::MAX);
        let brought_back = |time: usize, heading: Cell| moved(&phases[time], -heading * (time as i64 / slowness));
        let headings = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0), Cell::new(0, -1)];
        let kept = |&heading: &Cell| brought_back(phases.len() - 1, heading).into_iter().filter(is_in_box).count();
        let heading = headings.into_iter().max_by_key(kept).unwrap_or_default();
        let stride = heading * (ESCORT_PERIOD / slowness);
        for time in 0..phases.len() {
            pace.yield_if_due().await;
            let whole = brought_back(time, heading);
            let cells: Vec<Site> = whole.iter().copied().filter(is_in_box).collect();
            let mut islands = clusters(&whole, 1, pace).await;
            islands.retain(|island| island.iter().any(is_in_box));
            let wholeness = |island: &Vec<Site>| {
                (100 * island.iter().filter(|site| is_in_box(site)).count() / island.len(), island.len())
            };
            // A phase with under half of the cells left in the box would match too many other things.
            let Some(island) = islands.into_iter().max_by_key(wholeness).filter(|_| 2 * cells.len() > phases[0].len())
            else {
                continue;
            };
            let alike = self.variants.entry(in_any_orientation(&island)).or_default();
            if alike.iter().all(|variant| variant.cells != cells) {
                let escort_cells = escort_cells(&whole, Extent::of(&cells), stride);
                alike.push(Variant { template: self.templates.len(), cells, island, escort_cells });
            }
        }
        let description = format!("{}: {}", shape.about.name, claim.text.trim_end_matches('.').to_lowercase());
        let is_machine = period.is_some() && claim.is_machine();
        self.templates.push(Template {
            shape: shape.clone(),
            description,
            is_machine,
            stride,
            growth: OnceLock::new(),
        });
    }
}

/// The same list for a shape wherever and however it lies.
fn in_any_orientation(cells: &[Site]) -> Vec<Site> {
    Lattice::Square.symmetries().into_iter().map(|symmetry| oriented(cells, symmetry)).min().unwrap_or_default()
}

/// A variant that is turned and moved so that its island lies on another.
struct Placing {
    variant: &'static Variant,
    symmetry: Symmetry,
    cells: Vec<Site>,
}

impl Placing {
    fn all_on(island: &[Site], index: &'static Index) -> Vec<Self> {
        let mut placings = Vec::new();
        for variant in index.variants.get(&in_any_orientation(island)).into_iter().flatten() {
            for symmetry in Lattice::Square.symmetries() {
                let Some(way) = displacement(&turned(&variant.island, symmetry), island) else { continue };
                placings.push(Self { variant, symmetry, cells: moved(&turned(&variant.cells, symmetry), way) });
            }
        }
        placings
    }
}

/// The templates among cells that follow Life's rule. Of two that overlap, it gives the larger.
pub async fn matches(cells: &[Site], pace: &Pace) -> Vec<Match> {
    const LARGEST_ISLAND: usize = 200;
    let index = Index::get(pace).await;
    let mut placings_of_shape = FxHashMap::<Vec<Site>, Vec<Placing>>::default();
    let mut candidates = Vec::new();
    for island in clusters(cells, 1, pace).await.iter().filter(|island| island.len() <= LARGEST_ISLAND) {
        let corner = island[0].cell;
        let placings =
            placings_of_shape.entry(moved(island, -corner)).or_insert_with_key(|shape| Placing::all_on(shape, index));
        for placing in
            placings.iter().filter(|placing| has_all(cells, placing.cells.iter().map(|site| site.moved(corner))))
        {
            let Placing { variant, symmetry, .. } = *placing;
            let template = &index.templates[variant.template];
            let extent = Extent::of(&moved(&placing.cells, corner));
            let found = Match { template, extent, symmetry };
            let is_alone =
                within(cells, extent.grown(if template.is_machine { 0 } else { 2 })).len() == variant.cells.len();
            if is_alone
                && escort_cells(cells, extent, symmetry.apply(template.stride)) < variant.escort_cells + ESCORT_CELLS
            {
                candidates.push((variant.cells.len(), found));
            }
        }
        pace.yield_if_due().await;
    }
    candidates.sort_by_key(|&(size, _)| std::cmp::Reverse(size));
    let mut matches: Vec<Match> = Vec::new();
    for (_, found) in candidates {
        if matches.iter().all(|larger| !larger.extent.is_within(0, &found.extent)) {
            matches.push(found);
        }
    }
    matches
}

/// How many cells around a puffer's box come back after each of its next ten strides.
fn escort_cells(cells: &[Site], extent: Extent, stride: Cell) -> usize {
    if stride == Cell::ORIGIN {
        return 0;
    }
    let stepper = Stepper::new(&Rule::default());
    let mut now = within(cells, extent.grown(ESCORT_REACH));
    let mut steady = now.clone();
    for _ in 0..10 {
        now = moved(&(0..ESCORT_PERIOD).fold(now, |cells, _| stepper.step(&cells, false)), -stride);
        steady.retain(|&site| has_all(&now, [site]));
    }
    steady.len()
}
