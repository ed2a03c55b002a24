//! A memory for backtracking. Once a line is decided, the rest depends only on the last two or three lines, so a
//! frontier that has led nowhere need not be tried again. This spares an oscillator search the endless still lifes.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::assignment::Assignment;
use super::network::{FIRST, Network, Variable};

const MAX_BYTES: usize = 256 << 20;
/// The memory is in parts, so that threads seldom meet and no growth takes long.
const SHARDS: usize = 251;
/// The bits of a frontier's last word that are left beside the number of its line.
const MAX_DIFFERENCES: usize = 48;
/// Mirror images and other phases are told apart only so far. Later ones have nearly all been ruled out with these.
const LINES_WITH_SYMMETRY: usize = 3;

/// The cells that the rest depends on, in two words; and the line, and the differences that have been met. It is
/// exact, so that "none" stays a proof.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Frontier([u64; 3]);

/// The start of a line.
#[derive(Clone)]
struct Cut {
    start: Variable,
    /// The variables before it that are tied to later ones, and then their images.
    borders: Vec<Vec<Variable>>,
    /// For each difference, the pairs that the line before completes.
    pairs: Vec<Vec<[Variable; 2]>>,
    /// The differences that have no pair left from here on, a bit each.
    due: u64,
}

/// Clones share their memory, so two searches that begin at opposite ends stop where they meet.
#[derive(Clone)]
pub struct Frontiers {
    cuts: Vec<Cut>,
    /// For each cut that has been passed, the differences that were met by then.
    met: Vec<u64>,
    ruled_out: Arc<[Mutex<FxHashSet<Frontier>>]>,
    shard_size: usize,
}

impl Frontiers {
    pub fn new(network: &Network, max_bytes: usize) -> Self {
        let mut reaches = vec![0; network.places.len()];
        let pairs = || network.differences.iter().flatten().map(|pair| &pair[..]);
        for tied in network.neighbourhoods.iter().map(|each| &each.variables[..]).chain(pairs()) {
            let last = tied.iter().copied().max().unwrap_or_default();
            tied.iter().for_each(|&each| reaches[each as usize] = last.max(reaches[each as usize]));
        }
        let mut cuts = Vec::<Cut>::new();
        let mut border = Vec::new();
        for &start in network.line_starts.iter().take(u16::MAX.into()) {
            let line = cuts.last().map_or(FIRST, |cut| cut.start)..start;
            border.extend(line.clone());
            border.retain(|&variable| reaches[variable as usize] >= start);
            if border.len() > 128 || network.differences.len() > MAX_DIFFERENCES {
                break;
            }
            let symmetries = network.symmetries.iter().filter(|_| cuts.len() < LINES_WITH_SYMMETRY);
            let images = symmetries.map(|images| border.iter().map(|&each| images[each as usize]).collect());
            let borders = [border.clone()].into_iter().chain(images).collect();
            let mut cut = Cut { start, borders, pairs: Vec::new(), due: 0 };
            for (bit, pairs) in network.differences.iter().enumerate() {
                let is_completed = |&[one, other]: &[Variable; 2]| line.contains(&one.max(other));
                cut.pairs.push(pairs.iter().copied().filter(is_completed).collect());
                cut.due |= u64::from(pairs.iter().flatten().all(|&each| each < start)) << bit;
            }
            cuts.push(cut);
        }
        // A hash set may be under half full.
        let shard_size = max_bytes.min(MAX_BYTES) / SHARDS / (3 * size_of::<Frontier>());
        Self { cuts, met: Vec::new(), ruled_out: (0..SHARDS).map(|_| Mutex::default()).collect(), shard_size }
    }

    /// Whether a line ends before this variable that has not been passed.
    pub fn is_due(&self, next: Variable) -> bool {
        self.cuts.get(self.met.len()).is_some_and(|cut| cut.start <= next)
    }

    /// Goes on to the next line, unless that is known to lead nowhere.
    pub fn pass(&mut self, assignment: &Assignment) -> Option<Frontier> {
        let cut = &self.cuts[self.met.len()];
        let differs = |&[one, other]: &[Variable; 2]| assignment.value(one) != assignment.value(other);
        let mut met = self.met.last().copied().unwrap_or_default();
        for (bit, pairs) in cut.pairs.iter().enumerate() {
            met |= u64::from(met >> bit & 1 == 0 && pairs.iter().any(differs)) << bit;
        }
        let bits = |border: &Vec<Variable>| {
            border.iter().fold(0u128, |bits, &variable| bits << 1 | u128::from(assignment.is_alive(variable)))
        };
        let cells = cut.borders.iter().map(bits).min()?;
        let frontier = Frontier([cells as u64, (cells >> 64) as u64, met << 16 | self.met.len() as u64]);
        if cut.due & !met != 0 || self.shard(frontier).contains(&frontier) {
            return None;
        }
        self.met.push(met);
        Some(frontier)
    }

    /// Comes back from the last line that was passed.
    pub fn rule_out(&mut self, frontier: Frontier) {
        self.met.pop();
        let mut shard = self.shard(frontier);
        if shard.len() > self.shard_size {
            // Those of the first lines stand for the most work.
            let line = |Frontier(words): &Frontier| words[2] as u16;
            let mean = shard.iter().map(|each| usize::from(line(each))).sum::<usize>() / shard.len();
            shard.retain(|each| usize::from(line(each)) < mean);
        }
        shard.insert(frontier);
    }

    fn shard(&self, frontier: Frontier) -> MutexGuard<'_, FxHashSet<Frontier>> {
        self.ruled_out[FxBuildHasher.hash_one(frontier) as usize % SHARDS]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
