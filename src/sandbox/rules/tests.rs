use std::collections::BTreeSet;

use super::*;
use crate::engine::tests::after;

#[test]
fn every_card_is_a_rule_whose_start_is_still_moving_after_a_while() {
    for card in &GALLERY {
        let rule: Rule = card.name.parse().unwrap();
        assert_eq!(start_of(&rule).about.comments, [card.description]);
        let later = after(&start_of(&rule).world, 30);
        assert!(later.cells != after(&later, 1).cells, "{}", card.name);
    }
}

#[test]
fn surprises_differ_and_none_is_the_fallback() {
    let rules: BTreeSet<String> = (0..8).map(|seed| surprise(seed).to_string()).collect();
    assert!(rules.len() == 8 && !rules.contains("B3/S23"), "{rules:?}");
}
