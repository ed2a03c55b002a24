//! Gliders in free flight, whose cells are known at any time.

use crate::pattern::{Cell, Site};

/// The phases of one that heads south-east.
const PHASES: [[(i64, i64); 5]; 4] = [
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
    [(0, 1), (2, 1), (1, 2), (2, 2), (1, 3)],
    [(2, 1), (0, 2), (2, 2), (1, 3), (2, 3)],
    [(1, 1), (2, 2), (3, 2), (1, 3), (2, 3)],
];
pub const HEADINGS: [Cell; 4] = [Cell::new(1, 1), Cell::new(-1, 1), Cell::new(1, -1), Cell::new(-1, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Glider {
    pub heading: Cell,
    /// At this time it is in its first phase, and at this place.
    pub time: i64,
    pub place: Cell,
}

impl Glider {
    pub fn cells(self, time: i64) -> [Cell; 5] {
        let age = time - self.time;
        let flown = age.div_euclid(4);
        let placed = |(x, y)| self.place + Cell::new((x + flown) * self.heading.x, (y + flown) * self.heading.y);
        PHASES[age.rem_euclid(4) as usize].map(placed)
    }

    /// The most columns or rows between their nearest cells.
    fn distance(self, other: Self, time: i64) -> i64 {
        let gaps = self.cells(time).into_iter().flat_map(|one| other.cells(time).map(|each| each - one));
        gaps.map(|gap| gap.x.abs().max(gap.y.abs())).min().unwrap_or_default()
    }
}

pub fn cells(gliders: &[Glider], time: i64) -> impl Iterator<Item = Cell> + Clone {
    gliders.iter().flat_map(move |glider| glider.cells(time))
}

/// The gliders a while before time 0, when they are plainly apart. `None` unless they could have come from far away.
pub fn start(gliders: &[Glider]) -> Option<Vec<Site>> {
    const LEAD: i64 = 16;
    for (index, &one) in gliders.iter().enumerate() {
        for &other in &gliders[..index] {
            // Going back, they are nearest within four generations for each cell between them.
            let mut times = -LEAD - 4 * (one.distance(other, -LEAD) + 4)..=-LEAD;
            if times.any(|time| one.distance(other, time) <= 2) {
                return None;
            }
        }
    }
    let mut sites: Vec<Site> = cells(gliders, -LEAD).map(Site::from).collect();
    sites.sort_unstable();
    Some(sites)
}
