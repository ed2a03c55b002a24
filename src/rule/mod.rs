//! Rules: what makes a cell live, and the world it lives in.

mod isotropic;
mod notation;
mod table;
mod topology;

use std::fmt;
use std::str::FromStr;

use notation::NotationError;
pub use table::{ALL_ALIVE, Arrangement, CENTRE, Counts, Neighbourhood, Table};
pub use topology::{MAX_SIDE, Surface, Topology, TopologyError};

/// Well-known rules: each name, and its rule string.
pub const NAMED_RULES: [(&str, &str); 16] = [
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Life without Death", "B3/S012345678"),
    ("Replicator", "B1357/S1357"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Diamoeba", "B35678/S5678"),
    ("Morley", "B368/S245"),
    ("Anneal", "B4678/S35678"),
    ("Coral", "B3/S45678"),
    ("tlife", "B3/S2-i34q"),
    ("Just Friends", "B2-a/S12"),
];

/// What makes a cell live, and the shape of its world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    table: Table,
    neighbourhood: Neighbourhood,
    pub topology: Topology,
}

/// A rule string that was refused, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule \"{name}\": {reason}")]
pub struct RuleError {
    name: String,
    reason: Reason,
}

/// Which part of a rule string is at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Reason {
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Topology(#[from] TopologyError),
}

impl Default for Rule {
    fn default() -> Self {
        static LIFE: std::sync::LazyLock<Rule> = std::sync::LazyLock::new(|| Rule::counting(Counts::LIFE));
        LIFE.clone()
    }
}

impl Rule {
    /// A rule that only counts neighbours, on the unbounded plane.
    pub fn counting(counts: Counts) -> Self {
        Self { table: counts.table(), neighbourhood: counts.neighbourhood, topology: Topology::default() }
    }

    /// Reads a rule. The flag says that it was a History or Super rule, now reduced to its base.
    pub fn parse_flattening(text: &str) -> Result<(Self, bool), RuleError> {
        let text = text.trim();
        let (body, suffix) = match text.split_once(':') {
            Some((body, suffix)) => (body.trim(), Some(suffix)),
            None => (text, None),
        };
        let lower = body.to_ascii_lowercase();
        let base = ["history", "super"].iter().find_map(|ending| lower.strip_suffix(ending));
        let base_length = base.map_or(body.len(), str::len);
        match Self::from_parts(&body[..base_length], suffix) {
            Ok(rule) => Ok((rule, base.is_some())),
            Err(reason) => Err(RuleError { name: text.chars().take(200).collect(), reason }),
        }
    }

    /// Reads what stands before the colon, and what follows it.
    fn from_parts(body: &str, suffix: Option<&str>) -> Result<Self, Reason> {
        let (table, neighbourhood) = notation::parse(body)?;
        let topology = match suffix {
            Some(suffix) => Topology::parse(suffix)?,
            None => Topology::default(),
        };
        Ok(Self { table, neighbourhood, topology })
    }

    /// The same rule in another world.
    pub fn in_world(&self, topology: Topology) -> Self {
        Self { topology, ..self.clone() }
    }

    /// The same rule on the unbounded plane.
    pub fn unbounded(&self) -> Self {
        self.in_world(Topology::default())
    }

    /// Its well-known name, whatever the world.
    pub fn name(&self) -> Option<&'static str> {
        let text = self.unbounded().to_string();
        NAMED_RULES.into_iter().find(|&(_, rule)| rule == text).map(|(name, _)| name)
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The rule as neighbour counts, if nothing else matters to it.
    pub fn counts(&self) -> Option<Counts> {
        self.table.counts(self.neighbourhood)
    }

    /// Whether cells behave as in Conway's Life, in whatever world.
    pub fn is_life(&self) -> bool {
        self.table == Self::default().table
    }

    /// Whether empty space fills and empties in turn, as it does under B0 without S8.
    pub fn flashes(&self) -> bool {
        self.table.lives(0) && !self.table.lives(ALL_ALIVE)
    }

    /// The rule for the cells that are stored: those that differ from the background, so that there
    /// are finitely many even under B0. `flashed` is the background's phase.
    pub fn stored_table(&self, flashed: bool) -> Table {
        let inverted_now = if self.flashes() { flashed } else { self.table.lives(0) };
        let inverted_next = inverted_now != self.flashes();
        let mask = if inverted_now { ALL_ALIVE } else { 0 };
        Table::from_fn(|arrangement| self.table.lives(arrangement ^ mask) != inverted_next)
    }

    /// [`Self::stored_table`] for an empty background, then for a flashed one.
    pub fn stored_tables(&self) -> [Table; 2] {
        std::array::from_fn(|phase| self.stored_table(phase == 1))
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Ok(Self::parse_flattening(text)?.0)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_life() {
            write!(out, "B3/S23{}", self.topology)
        } else {
            write!(out, "{}{}", notation::spell(&self.table, self.neighbourhood), self.topology)
        }
    }
}

#[cfg(test)]
pub mod tests;
