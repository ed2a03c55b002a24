//! The figures by which repeating objects are compared.

use dashu_int::UBig;

use super::cells::{list_of, oriented};
use super::identity::{Identity, Repetition, on_the_plane};
use crate::engine::{Evolver, Settings};
use crate::job::Pace;
use crate::number::{ratio, readable};
use crate::pattern::{Blend, Cell, Point, Site, Symmetry};
use crate::rule::{ALL_ALIVE, Arrangement, CENTRE, Family, Rule, Table, TwoState, isotropic};
use crate::world::World;

/// The mod and the rules are worked out cell by cell, for so many cells in all the phases together.
const MAX_LISTED: u64 = 3_000_000;

/// What one period of an object comes to.
#[derive(Clone, Debug, PartialEq)]
pub struct Measures {
    /// The width and the height that hold any of its phases, which for all but a ship are of one box.
    pub size: Point,
    /// The least and the greatest.
    pub population: [UBig; 2],
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// Of the cells that it ever uses, the share that change. A ship has none.
    pub volatility: Option<f64>,
    /// The generations until its shape comes back, perhaps turned or mirrored.
    pub modulus: Option<u64>,
    /// The least and the greatest rule in which it works.
    pub rules: Option<[String; 2]>,
}

impl Measures {
    /// Each with its name, as people read them.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let [least, greatest] = self.population.each_ref().map(readable);
        let rounded = |value: f64| ((value * 100.0).round() / 100.0).to_string();
        let mut facts = vec![
            ("bounding box", format!("{} × {}", readable(&self.size.x), readable(&self.size.y))),
            ("population", if least == greatest { least } else { format!("{least} to {greatest}") }),
            ("heat", rounded(self.heat)),
        ];
        facts.extend(self.volatility.map(|volatility| ("volatility", rounded(volatility))));
        facts.extend(self.modulus.map(|modulus| ("mod", modulus.to_string())));
        facts.extend(["least rule", "greatest rule"].into_iter().zip(self.rules.clone().into_iter().flatten()));
        facts
    }
}

pub async fn measure(world: &World, identity: &Identity, pace: &Pace) -> Option<Measures> {
    let Repetition { period, displacement } = identity.repetition();
    let needs_edges = world.rule.topology.is_bounded() && identity.apgcode.is_none() && !identity.moves();
    let mut now = if needs_edges { world.without_idle_marks() } else { on_the_plane(world) };
    let mut evolver = Evolver::new(Settings::default());
    let mut details = Details::begin(&now, period).filter(|_| !needs_edges);
    let mut size = Point::ORIGIN;
    let mut population = [now.cells.population(), UBig::ZERO];
    let mut changes = UBig::ZERO;
    let mut used = now.cells.clone();
    let mut rotor = now.cells.blend(Blend::Subtract, &now.cells);
    for time in 0..period {
        let next = evolver.advance(&now, &UBig::ONE, pace).await.finished().ok()?;
        let changed = now.cells.blend(Blend::Xor, &next.cells);
        changes += changed.population();
        if displacement == Cell::ORIGIN {
            rotor = rotor.blend(Blend::Or, &changed);
            used = used.blend(Blend::Or, &next.cells);
        } else {
            used = next.cells.clone();
        }
        let Point { x, y } = used.bounds()?.size();
        size = Point::new(size.x.max(x), size.y.max(y));
        let [least, greatest] = population;
        population = [least.min(next.cells.population()), greatest.max(next.cells.population())];
        if let Some(details) = &mut details {
            details.note(&now, time);
        }
        now = next;
    }
    Some(Measures {
        size,
        population,
        heat: changes.to_f64().value() / period as f64,
        volatility: (displacement == Cell::ORIGIN).then(|| ratio(&rotor.population(), &used.population())),
        modulus: details.as_ref().map(|details| details.modulus),
        rules: details.and_then(|details| details.rules(&now.rule)),
    })
}

/// The measures that need the cells as lists: the mod and the range of rules.
struct Details {
    /// The first phase in each of its orientations.
    looks: Vec<Vec<Site>>,
    odd_phase: bool,
    modulus: u64,
    /// The arrangements whose outcome the object depends on.
    is_met: [bool; 512],
}

impl Details {
    fn begin(start: &World, period: u64) -> Option<Self> {
        let is_small = start.cells.root().population().saturating_mul(period) <= MAX_LISTED
            && start.cells.bounds()?.size().bits() < 40;
        let cells = is_small.then(|| list_of(&start.cells.compact()))?;
        let looks = start.rule.symmetries().into_iter().map(|symmetry| oriented(&cells, symmetry)).collect();
        Some(Self { looks, odd_phase: start.odd_phase, modulus: period, is_met: [false; 512] })
    }

    fn note(&mut self, world: &World, time: u64) {
        let cells = list_of(&world.cells.compact());
        let may_be_the_mod = time > 0 && time < self.modulus && self.modulus.is_multiple_of(time);
        if may_be_the_mod
            && world.odd_phase == self.odd_phase
            && self.looks.contains(&oriented(&cells, Symmetry::IDENTITY))
        {
            self.modulus = time;
        }
        let mut seen = rustc_hash::FxHashMap::<Cell, Arrangement>::default();
        for site in cells.iter().filter(|site| site.state == 1) {
            for bit in 0..9 {
                *seen.entry(site.cell + Cell::new(bit % 3 - 1, bit / 3 - 1)).or_default() |= 1 << bit;
            }
        }
        // A dying cell does not look at its neighbours.
        for site in cells.iter().filter(|site| site.state > 1) {
            seen.remove(&site.cell);
        }
        for arrangement in seen.into_values().chain([0]) {
            self.is_met[usize::from(arrangement)] = true;
        }
    }

    /// Among the rules with the same neighbourhood and symmetries. Under B0 the cells shown are not the rule's own.
    fn rules(&self, rule: &Rule) -> Option<[String; 2]> {
        let has_a_range = matches!(rule.family(), Family::TwoState(_) | Family::Generations(_));
        let base = rule.base().filter(|base| has_a_range && !base.table.lives(0))?;
        let mask = base.neighbourhood.mask() | CENTRE;
        let mut matters = [false; 512];
        for symmetry in rule.symmetries() {
            for met in (0..=ALL_ALIVE).filter(|&each| self.is_met[usize::from(each)]) {
                matters[usize::from(isotropic::turned(met & mask, symmetry))] = true;
            }
        }
        Some([false, true].map(|otherwise| {
            let lives =
                |each: Arrangement| if matters[usize::from(each & mask)] { base.table.lives(each) } else { otherwise };
            rule.spelled_with_base(TwoState { table: Table::from_fn(lives), ..base })
        }))
    }
}
