//! Sets of neighbour counts, which may run to millions.

use std::ops::RangeInclusive;

/// Intervals in order, none touching the next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CountSet(Vec<RangeInclusive<u32>>);

impl CountSet {
    pub(super) fn new(intervals: impl IntoIterator<Item = RangeInclusive<u32>>) -> Self {
        let mut intervals: Vec<_> = intervals.into_iter().filter(|interval| !interval.is_empty()).collect();
        intervals.sort_by_key(|interval| *interval.start());
        intervals.dedup_by(|later, earlier| {
            let touches = *later.start() <= earlier.end().saturating_add(1);
            if touches {
                *earlier = *earlier.start()..=*earlier.end().max(later.end());
            }
            touches
        });
        Self(intervals)
    }

    pub fn intervals(&self) -> &[RangeInclusive<u32>] {
        &self.0
    }

    pub(super) fn contains(&self, count: i64) -> bool {
        u32::try_from(count).is_ok_and(|count| self.0.iter().any(|interval| interval.contains(&count)))
    }

    /// The lowest count and the highest.
    pub(super) fn ends(&self) -> Option<[i64; 2]> {
        Some([*self.0.first()?.start(), *self.0.last()?.end()].map(i64::from))
    }

    /// With each count turned into `size` less that count.
    pub(super) fn mirrored(&self, size: u32) -> Self {
        let mirrored =
            |each: &RangeInclusive<u32>| Some(size.saturating_sub(*each.end())..=size.checked_sub(*each.start())?);
        Self::new(self.0.iter().filter_map(mirrored))
    }

    /// The counts up to `most` that it lacks.
    pub(super) fn complement(&self, most: u32) -> Self {
        let starts = std::iter::once(0).chain(self.0.iter().map(|interval| interval.end() + 1));
        let ends = self.0.iter().map(|interval| interval.start().checked_sub(1)).chain([Some(most)]);
        Self::new(starts.zip(ends).filter_map(|(start, end)| Some(start..=end?)))
    }
}
