//! Which soups a search runs.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sha2::{Digest, Sha256};

use crate::format::{About, Document};
use crate::number::readable;
use crate::pattern::{Cell, Pattern, Site};
use crate::rule::Rule;
use crate::soup::{Symmetry, USUAL_SIZE};
use crate::world::World;

const USUAL_DENSITY: f64 = 0.5;
pub const MAX_SIDE: u16 = 1024;
const MAX_DENSITIES: usize = 100;
const MAX_PREFIX_CHARS: usize = 100;
const MAX_SOUPS: u64 = 1_000_000_000_000;

/// The soups are numbered from 0, through all the densities of one seed before the next seed.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub rule: Rule,
    /// A seed is this and a number.
    pub prefix: String,
    pub symmetry: Symmetry,
    /// Of the random block, before any symmetry copies it. By default it is Catagolue's.
    pub size: Option<[u16; 2]>,
    pub densities: Vec<f64>,
    /// For each density.
    pub soups: u64,
}

/// Why there can be no such search.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    #[error("“{0}” is no density; write one from 0 to 1 like 0.35, or like 35%, with commas between several")]
    Density(String),
    #[error("give from 1 to {MAX_DENSITIES} densities, all different")]
    Densities,
    #[error("the number of soups must be from 1 to {}", readable(MAX_SOUPS))]
    Soups,
    #[error("a soup's sides must be from 1 to {MAX_SIDE}")]
    Size,
    #[error("the symmetry {0} needs a square soup")]
    NotSquare(String),
    #[error("the symmetry {0} has a size of its own")]
    OwnSize(String),
    #[error("the soup is larger than the rule's world")]
    LargerThanWorld,
    #[error("a seed can have {MAX_PREFIX_CHARS} characters at most, on one line")]
    Seed,
}

/// Reads a list such as `0.2, 0.35` or `20%, 35%`. A bare 35 is refused, since a bare 1 could then mean either.
pub fn read_densities(text: &str) -> Result<Vec<f64>, PlanError> {
    let read = |word: &str| {
        let density = match word.strip_suffix('%') {
            // Parsed as text, so that 35% gives exactly the same float as 0.35.
            Some(percent) => format!("{}e-2", percent.trim()).parse(),
            None => word.parse(),
        };
        density
            .ok()
            .filter(|density| (0.0..=1.0).contains(density))
            .ok_or_else(|| PlanError::Density(word.chars().take(20).collect()))
    };
    text.split([',', ';']).map(str::trim).filter(|word| !word.is_empty()).map(read).collect()
}

/// A prefix that no other search is likely to have.
pub fn fresh_prefix(chance: u64) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(chance);
    (0..10).map(|_| char::from(random.random_range(b'a'..=b'z'))).chain(['_']).collect()
}

impl Plan {
    pub fn checked(self) -> Result<Self, PlanError> {
        let [width, height] = self.block();
        let is_repeated = |(place, density): (usize, &f64)| self.densities[..place].contains(density);
        if !(1..=MAX_SOUPS).contains(&self.soups) {
            return Err(PlanError::Soups);
        }
        if !(1..=MAX_DENSITIES).contains(&self.densities.len()) || self.densities.iter().enumerate().any(is_repeated) {
            return Err(PlanError::Densities);
        }
        if self.prefix.chars().count() > MAX_PREFIX_CHARS || self.prefix.contains(char::is_control) {
            return Err(PlanError::Seed);
        }
        if width.min(height) == 0 || width.max(height) > MAX_SIDE {
            return Err(PlanError::Size);
        }
        if self.symmetry.own_size().is_some_and(|own| own != [width, height]) {
            return Err(PlanError::OwnSize(self.symmetry.to_string()));
        }
        if self.symmetry.needs_a_square() && width != height {
            return Err(PlanError::NotSquare(self.symmetry.to_string()));
        }
        let world = &self.rule.topology;
        if world.is_bounded() && !self.full_soup().iter().all(|site| world.contains(site.cell.x, site.cell.y)) {
            return Err(PlanError::LargerThanWorld);
        }
        Ok(self)
    }

    pub fn total(&self) -> u64 {
        self.soups * self.densities.len() as u64
    }

    pub fn seed(&self, number: u64) -> String {
        format!("{}{}", self.prefix, number / self.densities.len() as u64)
    }

    /// Which of the densities a soup has.
    pub fn place_of_density(&self, number: u64) -> usize {
        (number % self.densities.len() as u64) as usize
    }

    pub fn density(&self, number: u64) -> f64 {
        self.densities[self.place_of_density(number)]
    }

    /// The seed, and the density too if there are several.
    pub fn label(&self, number: u64) -> String {
        match self.densities.len() {
            1 => self.seed(number),
            _ => format!("{} at {}", self.seed(number), self.density(number)),
        }
    }

    /// How many cells a soup would have if all were alive.
    pub fn area(&self) -> usize {
        self.full_soup().len()
    }

    pub fn block(&self) -> [u16; 2] {
        self.size.or(self.symmetry.own_size()).unwrap_or(USUAL_SIZE)
    }

    fn block_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [width, height] = self.block().map(i64::from);
        (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    fn full_soup(&self) -> Vec<Site> {
        self.spread(&self.block_cells().collect::<Vec<_>>())
    }

    /// In reading order. Catagolue's soups are the bits of their seed's SHA-256, and any other is drawn from those.
    pub fn cells(&self, number: u64) -> Vec<Site> {
        let seed = self.seed(number);
        let density = self.density(number);
        let size = self.block();
        if density == USUAL_DENSITY && size == self.symmetry.own_size().unwrap_or(USUAL_SIZE) {
            return self.spread(&self.symmetry.block_of(&seed));
        }
        let mut random = Xoshiro256PlusPlus::from_seed(Sha256::digest(&seed).into());
        let mut cells: Vec<Cell> = self.block_cells().filter(|_| random.random::<f64>() < density).collect();
        if size[0] == size[1] && self.symmetry.transposes(&seed) {
            cells = cells.iter().map(|cell| Cell::new(cell.y, cell.x)).collect();
        }
        self.spread(&cells)
    }

    /// In a bounded world, the soup lies in the middle.
    fn spread(&self, block: &[Cell]) -> Vec<Site> {
        let [width, height] = self.block().map(i64::from);
        let corners =
            [Cell::ORIGIN, Cell::new(width - 1, 0), Cell::new(0, height - 1), Cell::new(width - 1, height - 1)];
        let outline = self.symmetry.spread(&corners, self.rule.lattice());
        let middle = |along: fn(&Cell) -> i64| {
            let (low, high) =
                outline.iter().map(along).fold((0, 0), |(low, high), place| (place.min(low), place.max(high)));
            low + (high - low + 1) / 2
        };
        let shift = if self.rule.topology.is_bounded() {
            Cell::new(middle(|cell| cell.x), middle(|cell| cell.y))
        } else {
            Cell::ORIGIN
        };
        let mut sites: Vec<Site> =
            self.symmetry.spread(block, self.rule.lattice()).into_iter().map(|cell| Site::from(cell - shift)).collect();
        sites.sort_unstable();
        sites.dedup();
        sites
    }

    /// A soup as a pattern, with a remark on why it is worth a look.
    pub fn document(&self, number: u64, remark: &str) -> Document {
        let [width, height] = self.block();
        let origin = format!(
            "Seed {}, symmetry {}, {width}x{height}, density {}.",
            self.seed(number),
            self.symmetry,
            self.density(number)
        );
        let about =
            About { comments: vec![remark.into(), origin], ..About::named(&format!("Soup {}", self.label(number))) };
        Document { world: World::new(&Pattern::from_sites(self.cells(number)), self.rule.clone(), 0u8.into()), about }
    }
}
