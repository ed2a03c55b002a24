//! Life's recipes for single objects: all that three gliders make, and what a sample of four does.

use super::glider::Glider;
use crate::pattern::Cell;

/// Written by `generator.rs`.
const TABLE: &str = include_str!("../../../assets/recipes.tsv");

pub struct Row {
    pub apgcode: &'static str,
    pub gliders: Vec<Glider>,
}

pub fn rows() -> impl Iterator<Item = Row> {
    TABLE.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
        let mut fields = line.split('\t');
        Some(Row { apgcode: fields.next()?, gliders: fields.map(glider).collect::<Option<_>>()? })
    })
}

fn glider(text: &str) -> Option<Glider> {
    let numbers: Vec<i64> = text.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let [x, y, right, down, time] = numbers.try_into().ok()?;
    Some(Glider { heading: Cell::new(right, down), time, place: Cell::new(x, y) })
}
