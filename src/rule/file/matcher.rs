//! Finds the first of millions of transitions that matches, by testing 64 at a time.

use rustc_hash::FxHashMap;

use super::error::Fault;

const MAX_TRANSITIONS: usize = 4_000_000;
/// The memory limit of a matcher, which allows fewer transitions the more states there are.
const MAX_BYTES: usize = 300 << 20;

/// The number of a set of states. A single state is its own number.
pub type SetId = u32;

/// Transitions without bound variables or symmetries, in order.
#[derive(Debug)]
pub struct Matcher {
    states: usize,
    /// For each input and each of its states, a bit for each transition that accepts it.
    accepted: Vec<Vec<u64>>,
    outputs: Vec<u8>,
}

impl Matcher {
    /// The number of the first transition that accepts these inputs.
    pub fn first(&self, inputs: impl Iterator<Item = u8>) -> Option<usize> {
        let mut rows = [&[][..]; 9];
        let mut count = 0;
        for (row, state) in rows.iter_mut().zip(inputs) {
            *row = &self.accepted[count * self.states + usize::from(state)];
            count += 1;
        }
        (0..rows[0].len()).find_map(|word| {
            let all =
                rows[..count].iter().try_fold(u64::MAX, |all, row| Some(all & row[word]).filter(|&all| all != 0))?;
            Some(64 * word + all.trailing_zeros() as usize)
        })
    }

    pub fn output(&self, transition: usize) -> u8 {
        self.outputs[transition]
    }
}

/// A matcher that is being filled.
pub struct MatcherBuilder {
    matcher: Matcher,
    /// The states of each set, in order.
    sets: Vec<Vec<u8>>,
    ids: FxHashMap<Vec<u8>, SetId>,
    /// For each input, the sets that the latest transitions use, and a bit for each that uses it. A set is then spread
    /// over its states once for 64 transitions.
    pending: Vec<Vec<(SetId, u64)>>,
}

impl MatcherBuilder {
    pub fn new(states: usize, inputs: usize) -> Self {
        let sets: Vec<Vec<u8>> = (0..=u8::MAX).map(|state| vec![state]).collect();
        Self {
            matcher: Matcher { states, accepted: vec![Vec::new(); inputs * states], outputs: Vec::new() },
            ids: sets.iter().cloned().zip(0..).collect(),
            sets,
            pending: vec![Vec::new(); inputs],
        }
    }

    /// Equal sets get equal numbers, however their states are listed.
    pub fn set_of(&mut self, states: &[u8]) -> SetId {
        let mut states = states.to_vec();
        states.sort_unstable();
        *self.ids.entry(states).or_insert_with_key(|states| {
            self.sets.push(states.clone());
            self.sets.len() as SetId - 1
        })
    }

    pub fn len(&self) -> usize {
        self.matcher.outputs.len()
    }

    /// Fails if `more` further transitions would pass the limit.
    pub fn check_room(&self, more: usize) -> Result<(), Fault> {
        let most = MAX_TRANSITIONS.min(MAX_BYTES / self.matcher.accepted.len() * 8);
        if more > most - self.len() {
            return Err(Fault::TooManyTransitions(most));
        }
        Ok(())
    }

    pub fn push(&mut self, own: SetId, neighbours: &[SetId], output: u8) -> Result<(), Fault> {
        self.check_room(1)?;
        let bit = 1 << (self.len() % 64);
        for (pending, &set) in self.pending.iter_mut().zip([&own].into_iter().chain(neighbours)) {
            match pending.iter_mut().rfind(|(used, _)| *used == set) {
                Some((_, users)) => *users |= bit,
                None => pending.push((set, bit)),
            }
        }
        self.matcher.outputs.push(output);
        if self.len().is_multiple_of(64) {
            self.flush();
        }
        Ok(())
    }

    fn flush(&mut self) {
        for (pending, rows) in self.pending.iter_mut().zip(self.matcher.accepted.chunks_mut(self.matcher.states)) {
            let mut words = [0; 256];
            for (set, users) in pending.drain(..) {
                for &state in &self.sets[set as usize] {
                    words[usize::from(state)] |= users;
                }
            }
            for (row, word) in rows.iter_mut().zip(words) {
                row.push(word);
            }
        }
    }

    pub fn finish(mut self) -> Matcher {
        self.flush();
        self.matcher
    }
}
