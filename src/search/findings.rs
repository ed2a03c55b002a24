//! What a search has found so far. It takes no more memory as the soups go on, but for new kinds of object.

use std::cmp::Reverse;
use std::sync::Arc;

use dashu_int::UBig;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::plan::Plan;
use crate::analysis::{Ash, ObjectKind, StopReason};
use crate::format::{About, Document, spreadsheet_text};
use crate::number::readable;
use crate::world::World;

/// The length of the lists of the longest-lived soups, and of those that were cut off.
const MAX_LISTED: usize = 10;
/// How many of the rarest objects are usually kept, or shown together.
pub const USUAL_RAREST: usize = 20;
pub const CSV_COLUMNS: [&str; 5] = ["seed", "rule", "density", "lifetime", "final_population"];

/// A kind of object.
pub struct Find {
    pub object_kind: Arc<ObjectKind>,
    pub count: u64,
    /// The number of the first soup that made it.
    pub soup: u64,
}

/// One soup's fate, without its objects.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub soup: u64,
    pub ending: StopReason,
    pub generation: u64,
    pub population: u64,
}

/// The soups of one density.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Totals {
    pub soups: u64,
    pub settled: u64,
    /// Those that were cut off, and counted all the same.
    pub growing: u64,
    lifetimes: u64,
    populations: u64,
}

/// Soups must be added in their order, so that it does not matter which thread ran which.
pub struct Findings {
    pub plan: Plan,
    pub soups: u64,
    pub(super) finds: FxHashMap<Option<String>, Find>,
    /// The longest first.
    pub longest_lived: Vec<Record>,
    /// The first of those that were cut off.
    pub cut_off: Vec<Record>,
    /// In the order of the plan's densities.
    pub totals: Vec<Totals>,
    area: usize,
}

impl Record {
    pub fn remark(&self) -> String {
        let [generation, population] = [self.generation, self.population].map(readable);
        match self.ending {
            StopReason::Settled => format!("Settles at generation {generation}, with {population} cells"),
            StopReason::TooLong => {
                format!("Gave up at generation {generation} without seeing it settle: {population} cells")
            }
            StopReason::Grows | StopReason::TooLarge => {
                format!("Grows to {population} cells by generation {generation}")
            }
        }
    }

    /// A soup that was cut off has neither a lifetime nor a final population.
    pub fn csv_row(&self, plan: &Plan) -> [String; CSV_COLUMNS.len()] {
        let if_settled =
            |number: u64| if self.ending == StopReason::Settled { number.to_string() } else { String::new() };
        [
            spreadsheet_text(plan.seed(self.soup)),
            spreadsheet_text(plan.rule.to_string()),
            plan.density(self.soup).to_string(),
            if_settled(self.generation),
            if_settled(self.population),
        ]
    }
}

impl Totals {
    pub(super) fn adds_up(&self) -> bool {
        self.settled.checked_add(self.growing).is_some_and(|counted| counted <= self.soups)
            && self.lifetimes.max(self.populations) < 1 << 62
    }

    /// Of the soups that settled.
    pub fn mean_lifetime(&self) -> Option<f64> {
        (self.settled > 0).then(|| self.lifetimes as f64 / self.settled as f64)
    }

    pub fn mean_population(&self) -> Option<f64> {
        (self.settled > 0).then(|| self.populations as f64 / self.settled as f64)
    }
}

impl Findings {
    pub fn new(plan: Plan) -> Self {
        let totals = vec![Totals::default(); plan.densities.len()];
        Self {
            soups: 0,
            finds: FxHashMap::default(),
            longest_lived: Vec::new(),
            cut_off: Vec::new(),
            totals,
            area: plan.area(),
            plan,
        }
    }

    /// Takes in the next soup.
    pub fn add(&mut self, ash: Ash) -> Record {
        let Ash { ending, generation, population, objects } = ash;
        let record = Record { soup: self.soups, ending, generation, population };
        self.soups += 1;
        for (object_kind, count) in objects {
            match self.finds.get_mut(&object_kind.identity.apgcode) {
                Some(find) => find.count += count,
                None => {
                    let apgcode = object_kind.identity.apgcode.clone();
                    self.finds.insert(apgcode, Find { object_kind, count, soup: record.soup });
                }
            }
        }
        let totals = &mut self.totals[self.plan.place_of_density(record.soup)];
        totals.soups += 1;
        if ending == StopReason::Settled {
            totals.settled += 1;
            totals.lifetimes += generation;
            totals.populations += population;
            let place = self.longest_lived.partition_point(|other| other.generation >= generation);
            self.longest_lived.insert(place, record);
            self.longest_lived.truncate(MAX_LISTED);
        } else if ending == StopReason::Grows {
            totals.growing += 1;
        } else if self.cut_off.len() < MAX_LISTED {
            self.cut_off.push(record);
        }
        record
    }

    /// Among equals, the larger object comes first.
    pub fn rarest_first(&self) -> Vec<&Find> {
        let mut finds: Vec<&Find> = self.finds.values().collect();
        finds.sort_by_key(|find| {
            (find.count, Reverse(find.object_kind.identity.apgcode.as_ref().map(|code| (code.len(), code))))
        });
        finds
    }

    pub fn cut_off_count(&self) -> u64 {
        self.totals.iter().map(|totals| totals.soups - totals.settled - totals.growing).sum()
    }

    /// A measure against the starting density in per cent, where it has a value.
    pub fn by_density(&self, measure: impl Fn(&Totals) -> Option<f64>) -> Vec<[f64; 2]> {
        let densities = self.plan.densities.iter().zip(&self.totals);
        let mut points: Vec<_> =
            densities.filter_map(|(density, totals)| Some([100.0 * density, measure(totals)?])).collect();
        points.sort_by(|one, other| one[0].total_cmp(&other[0]));
        points
    }

    /// For a collection of its finds.
    pub fn title(&self) -> String {
        format!("The rarest objects of {} soups under {}", readable(self.soups), self.plan.rule)
    }

    pub fn growing_count(&self) -> u64 {
        self.totals.iter().map(|totals| totals.growing).sum()
    }

    /// So many of the rarest objects, each under its name or its code.
    pub fn rarest_objects(&self, count: usize) -> Vec<Document> {
        let document = |find: &Find| Document {
            world: World::new(&find.object_kind.shape, self.plan.rule.unbounded(), UBig::ZERO),
            about: About::named(&find.object_kind.identity.label()),
        };
        self.rarest_first().into_iter().take(count).map(document).collect()
    }

    /// The mean final population, as a share of the area that a soup starts in.
    pub fn final_density(&self, totals: &Totals) -> Option<f64> {
        Some(totals.mean_population()? / self.area as f64)
    }
}

impl Find {
    pub fn remark(&self) -> String {
        let identity = &self.object_kind.identity;
        format!("Leaves this {}: {}", identity.kind(), identity.label())
    }
}
