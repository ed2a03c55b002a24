//! `@TREE`: a decision tree with shared nodes, which asks for one neighbour's state at each level.

use super::error::{Fault, FileError};
use super::sections::{Section, uncommented};
use super::symmetry::TREE_ORDER;
use crate::rule::table::Neighbourhood;
use crate::rule::transition::NeighbourStates;

const SETTINGS: [&str; 3] = ["num_states", "num_neighbors", "num_nodes"];

/// A tree that is ready to run.
pub struct RuleTree {
    pub states: usize,
    neighbours: usize,
    /// For each node, an entry for each state: a new state at level 1, and above that a node. The root is last.
    entries: Vec<u32>,
    levels: Vec<usize>,
}

impl RuleTree {
    pub fn read(section: Section) -> Result<Self, FileError> {
        let mut lines = section.lines().map(|(number, line)| (number, uncommented(line))).peekable();
        let mut values = [None; 3];
        while let Some((_, line)) = lines.next_if(|(_, line)| line.contains('=')) {
            let (name, value) = line.split_once('=').unwrap_or_default();
            if let Some(index) = SETTINGS.iter().position(|&each| each == name.trim_end()) {
                values[index] = value.trim_start().parse::<usize>().ok();
            }
        }
        let first_line = lines.peek().map_or(section.last_line(), |&(number, _)| number);
        let value = |index: usize| values[index].ok_or(Fault::MissingSetting(SETTINGS[index]).at(first_line));
        let mut tree = Self { states: value(0)?, neighbours: value(1)?, entries: Vec::new(), levels: Vec::new() };
        let stated = value(2)?;
        if !(2..=256).contains(&tree.states) {
            return Err(Fault::States.at(section.first_line));
        }
        if ![4, 8].contains(&tree.neighbours) {
            return Err(Fault::TreeNeighbours.at(section.first_line));
        }
        for (number, line) in lines {
            tree.add_node(line).map_err(|fault| fault.at(number))?;
        }
        if tree.levels.len() != stated {
            return Err(Fault::NodeCount { found: tree.levels.len(), stated }.at(section.last_line()));
        }
        if tree.levels.last() != Some(&(tree.neighbours + 1)) {
            return Err(Fault::NoRoot(tree.neighbours + 1).at(section.last_line()));
        }
        Ok(tree)
    }

    fn add_node(&mut self, line: &str) -> Result<(), Fault> {
        let numbers: Option<Vec<usize>> = line.split_whitespace().map(|word| word.parse().ok()).collect();
        let numbers = numbers.filter(|numbers| numbers.len() == self.states + 1).ok_or(Fault::BadNode(self.states))?;
        let level = numbers[0];
        for &entry in &numbers[1..] {
            if level == 1 && entry >= self.states {
                return Err(Fault::UnknownEntry { entry: entry.to_string(), states: self.states });
            }
            if level != 1 && self.levels.get(entry).is_none_or(|below| below + 1 != level) {
                return Err(Fault::BadChild(entry));
            }
            self.entries.push(entry as u32);
        }
        self.levels.push(level);
        Ok(())
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        if self.neighbours == 4 { Neighbourhood::VonNeumann } else { Neighbourhood::Moore }
    }

    pub fn next(&self, around: &NeighbourStates) -> u8 {
        let follow = |node: usize, &offset| self.entries[node * self.states + usize::from(around.at(offset))] as usize;
        TREE_ORDER[8 - self.neighbours..].iter().fold(self.levels.len() - 1, follow) as u8
    }
}
