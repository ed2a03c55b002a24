//! Files with more than two states, and the rule files that go with them.

use dashu_int::UBig;
use proptest::prelude::*;

use super::{save, zip_of};
use crate::format::*;
use crate::job::at_once;
use crate::pattern::Point;
use crate::pattern::tests::{digits, seeded, state_soup};
use crate::rule::tests::{any_ranged_rule, any_rule_with_states};

const FADE: &str = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n";

fn try_open(bytes: impl AsRef<[u8]>) -> Result<Contents, ReadError> {
    at_once(async |pace| read(bytes.as_ref(), pace).await)
}

fn open(bytes: impl AsRef<[u8]>) -> World {
    try_open(bytes).unwrap().documents.remove(0).world
}

fn document(world: World) -> Document {
    Document { world, ..Document::default() }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_family_is_read_back_as_it_was_written(rule in prop_oneof![any_rule_with_states(), any_ranged_rule()], seed: u64) {
        let world = World::new(&state_soup(-70, -9, 150, 12, rule.states(), seed), rule, UBig::from(seed % 9 * 2));
        for format in [Format::Rle, Format::Viv, Format::Macrocell] {
            let written = save(&document(world.clone()), format).unwrap();
            let reading = try_open(&written.bytes);
            if format == Format::Macrocell && world.rule.definition().is_some() {
                prop_assert!(written.notes[0].contains("rule file") && reading.unwrap_err().missing_rule() == Some("Test"));
            } else {
                prop_assert!(reading.unwrap().documents[0].world == world, "{format:?}");
            }
        }
    }
}

#[test]
fn states_are_spelled_as_golly_spells_them() {
    let text = "x = 7, y = 2, rule = /2/256\n.A2X2pAyO$xB!\n";
    let world = open(text);
    assert_eq!(
        [(1, 0), (3, 0), (5, 0), (6, 0), (0, 1)].map(|(x, y)| world.cells.state_at(&Point::new(x, y))),
        [1, 24, 25, 255, 218]
    );
    assert_eq!(save(&document(world), Format::Rle).unwrap().bytes, text.as_bytes());
}

#[test]
fn a_two_state_format_keeps_the_live_cells_and_says_so() {
    for (rule, kept) in [("LifeHistory", "1.1"), ("345/2/4", "1"), ("WireWorld", "111")] {
        let world = World::new(&digits("123"), rule.parse().unwrap(), UBig::ZERO);
        for format in [Format::Plaintext, Format::Library, Format::Gol] {
            let written = save(&document(world.clone()), format).unwrap();
            assert_eq!(open(&written.bytes).cells.at_origin(), digits(kept), "{rule} as {format:?}");
            assert!(written.notes.concat().contains("only two states") && written.notes.concat().contains(rule));
        }
    }
}

#[test]
fn a_rule_file_is_found_after_the_cells_or_anywhere_in_the_zip() {
    let pattern = "x = 2, y = 1, rule = Fade\nAB!\n";
    assert_eq!(try_open(pattern).unwrap_err().missing_rule(), Some("Fade"));
    assert_eq!(
        try_open(format!("{pattern}{}", FADE.replace("Fade", "Other"))).unwrap_err().missing_rule(),
        Some("Fade")
    );
    let embedded = try_open(format!("{pattern}A comment\n{FADE}").replace('\n', "\r\n")).unwrap().documents.remove(0);
    assert_eq!(
        (embedded.world.rule.definition(), &embedded.about.comments[..]),
        (Some(FADE), &["A comment".to_owned()][..])
    );
    let zipped = try_open(zip_of(&[("a/pattern.rle", pattern), ("rules/Fade.rule", FADE)])).unwrap();
    assert!(
        zipped.documents.len() == 1
            && zipped.documents[0].world == embedded.world
            && zipped.kind == ContentKind::Patterns
    );
    for alone in [FADE.into(), zip_of(&[("Fade.rule", FADE)])] {
        let contents = try_open(alone).unwrap();
        assert!(contents.kind == ContentKind::OnlyRules && contents.documents[0].world.rule == embedded.world.rule);
    }
}

#[test]
fn mcell_has_its_own_prefixes_boards_and_names_for_history() {
    let world = open("#MCell 4.20\n#GAME Generations\n#RULE 345/2/30\n#BOARD 10x6\n#WRAP 1\n#L .aAB\n#L $.A\n");
    assert_eq!(world.rule.to_string(), "345/2/30:T10,6");
    assert_eq!(world.cells, digits("p2 1").translated(&Point::new(0, -1)));
    let table = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
    for (more, states) in [("", "351"), (",0,4", "534")] {
        let world = open(format!("#MCell 4.20\n#RULE {table}{more}\n#L CEH\n"));
        assert_eq!((world.rule.to_string().as_str(), world.cells), ("LifeHistory", digits(states)));
    }
    assert_eq!(open("#MCell 4.20\n#GOLLY WireWorld\n#RULE Wire World 4\n#L C\n").rule.to_string(), "WireWorld");
}

#[test]
fn a_fault_in_a_bare_table_is_given_on_that_files_own_line() {
    let files = [("a.rle", "x = 1, y = 1, rule = Bare\nA!"), ("Bare.table", "n_states:3\nneighborhood:round\n")];
    let message = super::try_open(zip_of(&files)).unwrap_err().to_string();
    assert!(message.contains("line 2 of its rule file: the neighborhoods are"), "{message}");
}
