//! Disjoint sets of the numbers below some count.

use crate::job::Pace;

/// Each number's parent: a smaller member of its set, or itself.
pub struct Sets(Vec<u32>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The smallest member of the set that holds `member`.
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    /// Says whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let a = self.find(a);
        let b = self.find(b);
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }

    /// Sorts the items, one for each of the first members, into their sets, keeping their order.
    pub async fn groups<T>(&mut self, items: impl IntoIterator<Item = T>, pace: &Pace) -> Vec<Vec<T>> {
        let mut groups = Vec::new();
        let mut group_of = Vec::new();
        for (member, item) in items.into_iter().enumerate() {
            let first = self.find(member);
            let group = if first == member {
                groups.push(Vec::new());
                groups.len() - 1
            } else {
                group_of[first]
            };
            group_of.push(group);
            groups[group].push(item);
            if member.is_multiple_of(1 << 14) {
                pace.yield_if_due().await;
            }
        }
        groups
    }
}
