//! Golly's rule files: a table or a tree, and how its states look.

mod appearance;
mod error;
mod icons;
mod matcher;
mod sections;
mod symmetry;
mod table;
mod tree;

use std::fmt;

use super::table::{Neighbourhood, Table};
use super::transition::{self, Colour, NeighbourStates, TransitionFunction};
use super::two_state::TwoState;
use crate::pattern::Symmetry;
use error::Fault;
pub use error::{FileError, MAX_BYTES};
pub use icons::Icons;
use sections::{APPEARANCE, Section, find, sections, uncommented};
use table::RuleTable;
use tree::RuleTree;

/// A rule that is known by the name of its file.
pub struct RuleFile {
    name: String,
    /// A rule file that is all that is needed to make this rule again.
    pub definition: String,
    transitions: Transitions,
    /// The same rule for the faster engines, if it has only two states.
    pub(super) two_state: Option<TwoState>,
    colours: Vec<Colour>,
    names: Vec<Option<String>>,
    /// Of each size, the smallest first.
    pub icons: Vec<Icons>,
}

/// The two ways to say what cells do.
enum Transitions {
    Table(RuleTable),
    Tree(RuleTree),
}

impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.definition == other.definition
    }
}

impl Eq for RuleFile {}

impl fmt::Debug for RuleFile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.rule", self.name)
    }
}

/// The name that a rule file's first line gives it, if the text is a rule file.
pub fn stated_name(text: &str) -> Option<&str> {
    let mut words = text.trim_start().lines().next()?.split_whitespace();
    words.next().filter(|&word| word == "@RULE")?;
    words.next()
}

/// Whether a rule file says what cells do, and not just how they look.
pub(super) fn has_transitions(text: &str) -> bool {
    sections(text).into_iter().any(Section::has_transitions)
}

/// One file from several. The colours, names and icons of `preferred` files replace those of `main`, and `shared` has
/// any that are still missing.
pub(super) fn joined(name: &str, main: &str, preferred: &[String], shared: Option<&str>) -> String {
    let own = sections(main);
    let preferred: Vec<Section> = preferred.iter().flat_map(|text| sections(text)).collect();
    let shared = sections(shared.unwrap_or_default());
    // Whatever stands before the first section becomes blank lines, so that the others keep their numbers.
    let blank_lines =
        own.first().map_or(0, |first| first.first_line.saturating_sub(1 + usize::from(first.heading != "@RULE")));
    let mut text = format!("@RULE {name}\n{}", "\n".repeat(blank_lines));
    let mut append = |section: &str| {
        text.push_str(section);
        if !text.ends_with('\n') {
            text.push('\n');
        }
    };
    for (index, section) in own.iter().enumerate() {
        if index == 0 && section.heading == "@RULE" {
            append(section.text.split_once('\n').unwrap_or_default().1);
        } else if !APPEARANCE.contains(&section.heading) || find(&preferred, section.heading).is_none() {
            append(section.text);
        }
    }
    for heading in APPEARANCE {
        let missing = || find(&shared, heading).filter(|_| find(&own, heading).is_none());
        if let Some(section) = find(&preferred, heading).or_else(missing) {
            append(section.text);
        }
    }
    text
}

impl RuleFile {
    pub(super) fn compile(name: &str, definition: String) -> Result<Self, FileError> {
        if definition.len() > MAX_BYTES {
            return Err(Fault::TooLong.into());
        }
        let sections = sections(&definition);
        let section = sections.iter().copied().find(|section| section.has_transitions()).ok_or(Fault::NoTransitions)?;
        let transitions = match section.heading {
            "@TABLE" => Transitions::Table(RuleTable::read(section)?),
            _ => Transitions::Tree(RuleTree::read(section)?),
        };
        let states = transitions.states();
        let nothing = NeighbourStates::nearest(&[0; 9]);
        if transitions.next(&nothing) != 0 {
            return Err(Fault::BirthFromNothing.at(transitions.matching_line(&nothing).unwrap_or(section.first_line)));
        }
        Ok(Self {
            name: name.into(),
            two_state: (states == 2).then(|| transitions.two_state()),
            transitions,
            colours: appearance::colours(find(&sections, "@COLORS"), states),
            names: find(&sections, "@NAMES").map_or(Vec::new(), |section| appearance::names(section, states)),
            icons: find(&sections, "@ICONS").map_or(Vec::new(), Icons::read),
            definition,
        })
    }
}

impl Transitions {
    fn states(&self) -> usize {
        match self {
            Self::Table(table) => table.states,
            Self::Tree(tree) => tree.states,
        }
    }

    fn neighbourhood(&self) -> Neighbourhood {
        match self {
            Self::Table(table) => table.ring.neighbourhood,
            Self::Tree(tree) => tree.neighbourhood(),
        }
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        match self {
            Self::Table(table) => table.next(around),
            Self::Tree(tree) => tree.next(around),
        }
    }

    fn matching_line(&self, around: &NeighbourStates) -> Option<usize> {
        match self {
            Self::Table(table) => table.matching_line(around),
            Self::Tree(_) => None,
        }
    }

    /// What it does with states 0 and 1.
    fn two_state(&self) -> TwoState {
        let lives = |arrangement: u16| {
            let states = std::array::from_fn(|index| (arrangement >> (8 - index) & 1) as u8);
            self.next(&NeighbourStates::nearest(&states)) != 0
        };
        TwoState { table: Table::from_fn(lives), neighbourhood: self.neighbourhood() }
    }
}

impl TransitionFunction for RuleFile {
    fn states_in_soups(&self) -> usize {
        self.states()
    }

    fn spelling(&self) -> String {
        self.name.clone()
    }

    fn states(&self) -> usize {
        self.transitions.states()
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        self.transitions.next(around)
    }

    fn reason(&self, around: &NeighbourStates) -> String {
        const MAX_QUOTED_CHARS: usize = 80;
        let change = transition::change(self, around);
        match (&self.transitions, self.transitions.matching_line(around)) {
            (Transitions::Tree(_), _) => format!("by the rule's tree: {change}"),
            (_, None) => format!("no line of the table matches: {change}"),
            (_, Some(number)) => {
                let line = uncommented(self.definition.lines().nth(number - 1).unwrap_or_default().trim_start());
                format!("line {number} ({}): {change}", line.chars().take(MAX_QUOTED_CHARS).collect::<String>())
            }
        }
    }

    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        match (&self.two_state, &self.transitions) {
            (Some(two_state), _) => two_state.has_symmetry(symmetry),
            (_, Transitions::Table(table)) => table.has_symmetry(symmetry),
            (_, Transitions::Tree(_)) => symmetry == Symmetry::IDENTITY,
        }
    }

    fn neighbourhood(&self) -> Neighbourhood {
        self.transitions.neighbourhood()
    }

    fn counts_neighbours(&self) -> bool {
        self.two_state.is_some()
    }

    fn state_name(&self, state: u8) -> Option<String> {
        self.names.get(usize::from(state))?.clone()
    }

    fn colours(&self) -> Option<Vec<Colour>> {
        Some(self.colours.clone())
    }
}

#[cfg(test)]
pub mod tests;
