//! What a two-state rule does with each of the 512 arrangements of a cell and its neighbours.

/// An arrangement has one bit a cell, in reading order from bit 8 (north-west) to bit 0 (south-east).
pub type Arrangement = u16;
pub const CENTRE: Arrangement = 0b000_010_000;
pub const ALL_ALIVE: Arrangement = 0b111_111_111;

/// Which of the eight nearest cells are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbourhood {
    Moore,
    /// A hexagonal grid sheared onto the square one: north-east and south-west do not count.
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    /// The neighbours' bits in an arrangement.
    pub fn mask(self) -> Arrangement {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// How many neighbours a cell has.
    pub fn size(self) -> u32 {
        self.mask().count_ones()
    }

    /// How many of the neighbours are alive.
    pub fn count(self, arrangement: Arrangement) -> u32 {
        (arrangement & self.mask()).count_ones()
    }

    /// What ends a rule string in this neighbourhood.
    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}

/// A rule that only counts neighbours: bit `n` says what happens with `n` of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
    pub neighbourhood: Neighbourhood,
}

impl Counts {
    pub const LIFE: Self = Self { birth: 0b1000, survival: 0b1100, neighbourhood: Neighbourhood::Moore };

    pub fn table(self) -> Table {
        Table::from_fn(|arrangement| {
            let counts = if arrangement & CENTRE == 0 { self.birth } else { self.survival };
            counts >> self.neighbourhood.count(arrangement) & 1 != 0
        })
    }
}

/// One bit an arrangement: whether its centre is alive in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table([u64; 8]);

impl Table {
    pub fn from_fn(lives: impl Fn(Arrangement) -> bool) -> Self {
        let mut words = [0; 8];
        for arrangement in (0..=ALL_ALIVE).filter(|&arrangement| lives(arrangement)) {
            words[usize::from(arrangement / 64)] |= 1 << (arrangement % 64);
        }
        Self(words)
    }

    pub fn lives(&self, arrangement: Arrangement) -> bool {
        self.0[usize::from(arrangement / 64)] >> (arrangement % 64) & 1 != 0
    }

    /// The same rule as neighbour counts, if nothing else matters to it in this neighbourhood.
    pub fn counts(&self, neighbourhood: Neighbourhood) -> Option<Counts> {
        let mut counts = Counts { birth: 0, survival: 0, neighbourhood };
        for arrangement in (0..=ALL_ALIVE).filter(|&arrangement| self.lives(arrangement)) {
            let half = if arrangement & CENTRE == 0 { &mut counts.birth } else { &mut counts.survival };
            *half |= 1 << neighbourhood.count(arrangement);
        }
        (counts.table() == *self).then_some(counts)
    }
}
