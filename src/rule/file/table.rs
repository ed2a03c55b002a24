//! `@TABLE`: transitions with variables and symmetries, of which the first that matches wins.

use rustc_hash::FxHashMap;

use super::error::{Fault, FileError};
use super::matcher::{Matcher, MatcherBuilder, SetId};
use super::sections::{Section, uncommented};
use super::symmetry::{Orders, RINGS, Ring};
use crate::pattern::Symmetry;
use crate::rule::transition::NeighbourStates;

/// A table that is ready to run.
pub struct RuleTable {
    pub states: usize,
    pub ring: &'static Ring,
    orders: Orders,
    matcher: Matcher,
    /// In order.
    origins: Vec<Origin>,
}

/// The line that gave the matcher's transitions from this one on.
struct Origin {
    first_transition: usize,
    line: usize,
}

impl RuleTable {
    pub fn read(section: Section) -> Result<Self, FileError> {
        let lines = section.lines().map(|(number, line)| (number, uncommented(line)));
        // As in Golly, the last of each setting holds for the whole table.
        let (setting_lines, lines): (Vec<_>, Vec<_>) = lines.partition(|(_, line)| setting(line).is_some());
        let mut settings = Settings::default();
        for (number, line) in setting_lines {
            settings.read(line).map_err(|fault| fault.at(number))?;
        }
        let first_line = lines.first().map_or(section.last_line(), |&(number, _)| number);
        let mut reader = settings.reader().map_err(|fault| fault.at(first_line))?;
        let mut origins = Vec::new();
        for (number, line) in lines {
            origins.push(Origin { first_transition: reader.builder.len(), line: number });
            reader.read(line).map_err(|fault| fault.at(number))?;
        }
        let Reader { states, ring, orders, builder, .. } = reader;
        Ok(Self { states, ring, orders, matcher: builder.finish(), origins })
    }

    fn matching(&self, around: &NeighbourStates) -> Option<usize> {
        self.matcher.first([around.own()].into_iter().chain(self.ring.offsets.iter().map(|&offset| around.at(offset))))
    }

    pub fn next(&self, around: &NeighbourStates) -> u8 {
        self.matching(around).map_or(around.own(), |transition| self.matcher.output(transition))
    }

    /// The number of the line that matches, if any does.
    pub fn matching_line(&self, around: &NeighbourStates) -> Option<usize> {
        let transition = self.matching(around)?;
        Some(self.origins[self.origins.partition_point(|origin| origin.first_transition <= transition) - 1].line)
    }

    /// Whether the symmetries that it states include this one.
    pub fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        let offsets = self.ring.offsets;
        let place = |&offset| offsets.iter().position(|&each| each == symmetry.apply(offset));
        offsets.iter().map(place).collect::<Option<Vec<_>>>().is_some_and(|order| self.orders.allows(&order))
    }
}

const STATES: &str = "n_states";
const NEIGHBOURHOOD: &str = "neighborhood";
const SYMMETRIES: &str = "symmetries";

/// The name and the value, if the line is one of the three settings.
fn setting(line: &str) -> Option<(&'static str, &str)> {
    let (name, value) = line.split_once(':')?;
    let name =
        [STATES, NEIGHBOURHOOD, SYMMETRIES].into_iter().find(|each| each.eq_ignore_ascii_case(name.trim_end()))?;
    Some((name, value.trim_start()))
}

/// Golly reads numbers with `sscanf`, which ignores whatever follows the digits, such as a semicolon or a full stop.
fn leading_number(word: &str) -> Option<usize> {
    word.strip_prefix('+').unwrap_or(word).split(|each: char| !each.is_ascii_digit()).next()?.parse().ok()
}

/// The three settings of a table.
#[derive(Default)]
struct Settings {
    states: Option<usize>,
    ring: Option<&'static Ring>,
    orders: Option<Orders>,
}

impl Settings {
    fn read(&mut self, line: &str) -> Result<(), Fault> {
        match setting(line) {
            Some((STATES, value)) => {
                self.states =
                    Some(leading_number(value).filter(|states| (2..=256).contains(states)).ok_or(Fault::States)?);
            }

            Some((NEIGHBOURHOOD, value)) => {
                let ring = RINGS.iter().find(|ring| ring.name == value).ok_or(Fault::Neighbourhood)?;
                if self.orders.is_some() && self.ring.is_some_and(|earlier| earlier.name != ring.name) {
                    return Err(Fault::LateSetting(NEIGHBOURHOOD));
                }
                self.ring = Some(ring);
            }
            Some((_, value)) => {
                let ring = self.ring.ok_or(Fault::MissingSetting(NEIGHBOURHOOD))?;
                let orders = Orders::named(value, ring).ok_or_else(|| Fault::Symmetries(ring.symmetries.join(", ")))?;
                self.orders = Some(orders);
            }
            None => {}
        }
        Ok(())
    }

    fn reader<'a>(self) -> Result<Reader<'a>, Fault> {
        let states = self.states.ok_or(Fault::MissingSetting(STATES))?;
        let ring = self.ring.ok_or(Fault::MissingSetting(NEIGHBOURHOOD))?;
        let orders = self.orders.ok_or(Fault::MissingSetting(SYMMETRIES))?;
        let builder = MatcherBuilder::new(states, 1 + ring.offsets.len());
        Ok(Reader { states, ring, orders, variables: FxHashMap::default(), builder })
    }
}

/// A name for some states.
struct Variable {
    /// As they are listed, which is the order in which they are tried.
    values: Vec<u8>,
    set: SetId,
}

/// What one entry of a transition stands for.
#[derive(Clone, Copy)]
enum TransitionEntry {
    /// Any state of a set, whatever the other entries are.
    Free(SetId),
    /// The value of the transition's bound variable with this number.
    Bound(usize),
}

/// Reads variables and transitions.
struct Reader<'a> {
    states: usize,
    ring: &'static Ring,
    orders: Orders,
    variables: FxHashMap<&'a str, Variable>,
    builder: MatcherBuilder,
}

impl<'a> Reader<'a> {
    fn read(&mut self, line: &'a str) -> Result<(), Fault> {
        let mut words = line.split([' ', '\t', ',', '=', '{', '}']).filter(|word| !word.is_empty());
        if line.get(..4).is_some_and(|start| start.trim_end().eq_ignore_ascii_case("var")) {
            let name = words.nth(1).ok_or(Fault::EmptyVariable)?;
            return self.define(name, words);
        }
        let wanted = self.ring.offsets.len() + 2;
        let is_digits = self.states <= 10 && self.variables.is_empty() && !line.contains(',');
        // Golly splits a transition only at these, so that `1=2` is the state 1.
        let loose: Vec<&str> = line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).take(wanted).collect();
        let is_entry = |word: &&str| self.variables.contains_key(word) || self.state(word).is_ok();
        let entries: Vec<&str> = if is_digits {
            words.flat_map(|word| word.split_inclusive(|_| true)).take(wanted).collect()
        } else if loose.len() == wanted && loose.iter().all(is_entry) {
            loose
        } else {
            words.take(wanted).collect()
        };
        if entries.len() < wanted {
            return Err(Fault::FewEntries { found: entries.len(), wanted });
        }
        self.add_transition(&entries)
    }

    fn state(&self, word: &str) -> Result<u8, Fault> {
        let state = leading_number(word).filter(|&state| state < self.states).map(|state| state as u8);
        state.ok_or_else(|| Fault::UnknownEntry { entry: word.into(), states: self.states })
    }

    fn define(&mut self, name: &'a str, words: impl Iterator<Item = &'a str>) -> Result<(), Fault> {
        let mut values = Vec::new();
        let mut is_listed = [false; 256];
        for word in words {
            let more = match self.variables.get(word) {
                Some(variable) => &variable.values[..],
                None => &[self.state(word)?],
            };
            values.extend(more.iter().filter(|&&value| !std::mem::replace(&mut is_listed[usize::from(value)], true)));
        }
        if values.is_empty() {
            return Err(Fault::EmptyVariable);
        }
        let set = self.builder.set_of(&values);
        self.variables.insert(name, Variable { values, set });
        Ok(())
    }

    /// Takes the cell, its neighbours and the new state.
    fn add_transition(&mut self, words: &[&str]) -> Result<(), Fault> {
        let is_bound =
            |word: &&str| self.variables.contains_key(word) && words.iter().filter(|each| *each == word).count() > 1;
        let mut bound: Vec<&str> = words.iter().copied().filter(is_bound).collect();
        bound.sort_unstable();
        bound.dedup();
        let entry = |word: &&str| match (bound.binary_search(word), self.variables.get(word)) {
            (Ok(number), _) => Ok(TransitionEntry::Bound(number)),
            (_, Some(variable)) => Ok(TransitionEntry::Free(variable.set)),
            (_, None) => Ok(TransitionEntry::Free(self.state(word)?.into())),
        };
        let entries = words.iter().map(entry).collect::<Result<Vec<_>, Fault>>()?;
        let last = entries.len() - 1;
        if matches!(entries[last], TransitionEntry::Free(set) if set > u8::MAX.into()) {
            return Err(Fault::UnboundOutput(words[last].into()));
        }

        let choices: Vec<&[u8]> = bound.iter().map(|name| &self.variables[name].values[..]).collect();
        let bindings = choices.iter().fold(1usize, |product, values| product.saturating_mul(values.len()));
        self.builder.check_room(bindings)?;
        let mut values = vec![0; choices.len()];
        let mut sets = vec![0; entries.len()];
        for mut binding in 0..bindings {
            // The first name changes fastest.
            for (value, choices) in values.iter_mut().zip(&choices) {
                *value = choices[binding % choices.len()];
                binding /= choices.len();
            }
            for (set, entry) in sets.iter_mut().zip(&entries) {
                *set = match *entry {
                    TransitionEntry::Free(set) => set,
                    TransitionEntry::Bound(number) => values[number].into(),
                };
            }
            self.orders.each_form(&sets[1..last], |form| self.builder.push(sets[0], form, sets[last] as u8))?;
        }
        Ok(())
    }
}
