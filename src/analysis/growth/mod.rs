//! What grows: guns, puffers and rakes, which add the same products in every period, and the trend of anything else.

pub mod catagolue;
mod search;
mod trend;
mod wick;

use std::collections::BTreeMap;
use std::fmt;

use super::identity::{Identity, Repetition};
use crate::pattern::Lattice;
pub use search::{LONGEST_RUN_UP, growth};
pub use trend::{GrowthClass, Trend, trend};

/// What a gun, a puffer or a rake does.
#[derive(Clone, Debug, PartialEq)]
pub struct Growth {
    pub name: Option<&'static str>,
    pub kind: GrowthKind,
    pub repetition: Repetition,
    pub lattice: Lattice,
    /// What it makes in one period, the commonest first.
    pub products: Vec<Product>,
    /// It also makes cells that are no object.
    pub makes_more: bool,
    /// The machine exists now. It is false for a synthesis or a seed that only evolves into one.
    pub is_built: bool,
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
    pub(super) fn tally<'a>(identities: impl IntoIterator<Item = &'a Identity>) -> Vec<Self> {
        let mut counts = BTreeMap::new();
        for identity in identities {
            counts.entry(&identity.apgcode).or_insert_with(|| Self { identity: identity.clone(), count: 0 }).count += 1;
        }
        let mut products: Vec<Self> = counts.into_values().collect();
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
    /// Such as "gun", or "becomes a gun".
    pub fn kind_in_words(&self) -> String {
        format!("{}{}", if self.is_built { "" } else { "becomes a " }, self.kind.name())
    }

    /// Such as "period 20, c/2 orthogonal".
    pub fn pace(&self) -> String {
        let period = format!("period {}", self.repetition.period);
        if self.kind == GrowthKind::Gun { period } else { format!("{period}, {}", self.repetition.speed(self.lattice)) }
    }

    /// Such as "emits glider; leaves 2 × block".
    pub fn output(&self) -> String {
        let list = |verb: &str, moves: bool| {
            let products = self.products.iter().filter(|product| product.identity.moves() == moves);
            let mut words: Vec<String> = products.map(Product::to_string).collect();
            if self.makes_more && !moves {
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
        write!(out, "{}, {}", self.kind_in_words(), self.pace())?;
        if self.kind != GrowthKind::Gun {
            write!(out, ", heading {}", self.repetition.heading(self.lattice))?;
        }
        write!(out, "; {}", self.output())
    }
}

#[cfg(test)]
mod tests;
