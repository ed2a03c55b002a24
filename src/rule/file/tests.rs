use std::sync::Arc;

use proptest::prelude::*;

use super::symmetry::RINGS;
use crate::pattern::tests::seeded;
use crate::rule::{NeighbourStates, Rule, RuleBook};

const SETTINGS: &str = "@RULE Test\n@TABLE\nn_states:4\nneighborhood:vonNeumann\n";

/// A table named Test, with bound and free variables, in any neighbourhood and with any symmetry.
pub fn any_table() -> impl Strategy<Value = String> {
    let entry = prop::sample::select(vec!["0", "0", "1", "2", "a", "b", "c", "d", "e", "f", "g"]);
    let line = (prop::collection::vec(entry, 9), 0..4usize);
    (0..RINGS.len(), 0..7usize, prop::collection::vec(line, 1..12)).prop_map(|(ring, symmetry, lines)| {
        let ring = &RINGS[ring];
        let symmetry = ring.symmetries[symmetry % ring.symmetries.len()];
        let is_vast = symmetry == "permute" && ring.offsets.len() == 8;
        let mut text = format!("@RULE Test\n@TABLE\nn_states:4\nneighborhood:{}\nsymmetries:{symmetry}\n", ring.name);
        text += "var a={0,1,2,3}\nvar b=a\nvar c=a\nvar d={0,3}\nvar e=a\nvar f={0,1}\nvar g=a\n";
        text += &format!("{}0\n", "0,".repeat(ring.offsets.len() + 1));
        for (entries, output) in lines.iter().take(if is_vast { 2 } else { 12 }) {
            text += &format!("{},{output}\n", entries[..=ring.offsets.len()].join(","));
        }
        text
    })
}

fn table(body: &str) -> Result<Rule, String> {
    Rule::restored("Test", Some(&format!("{SETTINGS}{body}"))).map_err(|error| error.to_string())
}

/// Takes the cell, then north, east, south and west.
fn next(rule: &Rule, [own, north, east, south, west]: [u8; 5]) -> u8 {
    rule.transition().next(&NeighbourStates::nearest(&[0, north, 0, west, own, east, 0, south, 0]))
}

fn book(files: &'static [(&str, &str)]) -> RuleBook {
    let source = |wanted: &str| files.iter().find(|(name, _)| *name == wanted).map(|(_, text)| text.to_string());
    RuleBook::default().with_source(Arc::new(source))
}

#[test]
fn the_first_line_that_matches_in_any_form_wins_and_otherwise_nothing_changes() {
    let rule = table("symmetries:rotate4\n0,1,2,0,0,3 # turns\n001202\n0, 2, 1, 0, 0, 1, surplus\n").unwrap();
    let inputs = [[0, 0, 1, 2, 0], [0, 2, 0, 0, 1], [0, 0, 0, 2, 1], [2, 1, 2, 0, 0]];
    assert_eq!(inputs.map(|inputs| next(&rule, inputs)), [3, 3, 1, 2]);
    let reason = rule.transition().reason(&NeighbourStates::nearest(&[0, 1, 0, 0, 0, 2, 0, 0, 0]));
    assert_eq!(reason, "line 6 (0,1,2,0,0,3): becomes state 3");
}

#[test]
fn a_variable_used_twice_is_bound_and_the_first_name_changes_fastest() {
    let rule = table("symmetries:permute\nvar b={1,2}\nvar a{1,2}\nvar 3={0}\n1,a,a,b,b,a\n2,a,b,3,0,3\n").unwrap();
    let inputs = [[1, 1, 2, 1, 2], [1, 1, 1, 1, 2], [2, 0, 2, 0, 1]];
    assert_eq!(inputs.map(|inputs| next(&rule, inputs)), [2, 1, 0]);
}

#[test]
fn a_tree_asks_for_north_west_east_south_and_the_cell() {
    let text = "@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6\n";
    let rule = Rule::restored("Test", Some(text)).unwrap();
    assert_eq!([[0, 0, 0, 0, 1], [1, 1, 1, 1, 0]].map(|inputs| next(&rule, inputs)), [1, 0]);
    assert!(rule.two_state().is_some());
    for (right, wrong, words) in
        [("3 3 3", "3 3 0", "line 11"), ("nodes=8", "nodes=9", "not the 9"), ("1 1 1", "1 1 2", "line 7")]
    {
        let error = Rule::restored("Test", Some(&text.replace(right, wrong))).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_bad_table_names_its_line_and_its_fault() {
    for (body, words) in [
        ("0,1,0,0,0,1\n", "line 5 of its rule file: symmetries must be given"),
        ("symmetries:rotate8\n", "line 5 of its rule file: the symmetries of this neighborhood are none, rotate4"),
        ("symmetries:none\n\n0,1,0,0,1\n", "line 7 of its rule file: a transition has 6 entries, not 5"),
        (
            "symmetries:none\n0,1,0,0,x,1\n",
            "line 6 of its rule file: \"x\" is neither a variable nor one of the 4 states",
        ),
        ("symmetries:none\nvar a={1,4}\n", "line 6 of its rule file: \"4\" is neither"),
        ("symmetries:none\nvar a={1,2}\n0,1,0,0,0,a\n", "line 7 of its rule file: the new state \"a\""),
        ("symmetries:none\n100001\n000001\n", "line 7 of its rule file: an empty cell among empty cells"),
    ] {
        let error = table(body).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_long_entry_is_quoted_only_in_part() {
    let name = "é".repeat(100);
    for variable in [String::new(), format!("var {name}={{1,2}}\n")] {
        let error = table(&format!("symmetries:none\n{variable}0,1,0,0,0,{name}\n")).unwrap_err();
        assert!(error.contains(&format!("\"{}\" is", "é".repeat(40))), "{error}");
    }
}

#[test]
fn a_table_that_would_be_too_large_is_refused_at_its_line() {
    let all: Vec<String> = (0..256).map(|state| state.to_string()).collect();
    let text = format!(
        "@RULE Test\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\nvar a={{{}}}\nvar b=a\nvar c=a\n1,a,a,b,b,c,c,0,0,2\n",
        all.join(",")
    );
    let error = Rule::restored("Test", Some(&text)).unwrap_err().to_string();
    assert!(error.contains("line 9") && error.contains("passes the limit"), "{error}");
}

#[test]
fn looks_come_from_the_players_file_then_the_rules_own_then_the_shared_one() {
    let installed = book(&[
        ("Ant-1.rule", "@RULE Ant-1\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n@COLORS\n1 9 9 9"),
        ("Ant-shared.rule", "@RULE Ant-shared\n@COLORS\n1 8 8 8\n@NAMES\n2 old  ant\n@ICONS\ndiamonds\n"),
        ("Bare.table", "n_states:5\nneighborhood:Moore\nsymmetries:none\n"),
    ]);
    let rule = installed.rule("Ant-1").unwrap();
    assert_eq!(rule.transition().colours().unwrap(), [[0x30; 3], [9; 3], [255, 255, 0]]);
    assert_eq!((rule.state_name(2).as_str(), rule.icons().len()), ("old  ant", 3));
    let recoloured =
        installed.with_definition("@RULE Ant-1\n@COLORS\n0 0 0 200 100 0 gradient\n0 1 2 3\n").rule("Ant-1").unwrap();
    assert_eq!(recoloured.transition().colours().unwrap(), [[1, 2, 3], [0; 3], [200, 100, 0]]);
    assert_eq!(Rule::restored("Ant-1", recoloured.definition()), Ok(recoloured));
    assert_eq!(installed.rule("Bare").unwrap().states(), 5);
}

#[test]
fn icons_are_read_from_xpm_and_the_last_serves_the_rest() {
    let rows = "\"AAA.BBB\"\n".repeat(7);
    let rule = table(&format!(
        "symmetries:none\n@ICONS\nXPM\n/* size */\n\"7 7 3 1\"\n\"A c #FF0000\"\n\". c #000000\"\n\"B c #00FF00\"\n{rows}"
    ));
    let rule = rule.unwrap();
    assert_eq!(rule.icons()[0].of_state(3)[2..5], [[255, 0, 0], [0; 3], [0, 255, 0]]);
    assert!(!rule.icons()[0].is_grey);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_damage_to_a_file_panics(text in any_table(), at: prop::sample::Index, noise in "[\n@#=:{},0-9é a-z\"]{0,6}|\n@ICONS\nXPM\n\"7 [0-9] [0-2] [12]\"(\n\"[é.#0-9 ]{0,9}\"){0,9}") {
        let (before, after) = text.split_at(at.index(text.len()));
        if let Ok(rule) = Rule::restored("Test", Some(&format!("{before}{noise}{after}"))) {
            prop_assert!(usize::from(next(&rule, [1, 0, 1, 0, 1])) < rule.states());
        }
    }
}

#[test]
fn slips_of_punctuation_that_golly_forgives_change_nothing() {
    let table = |text: &str| Rule::restored("Test", Some(&format!("@RULE Test\n@TABLE\n{text}"))).unwrap();
    let clean =
        table("n_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\nvar a={1,2}\n0,a,0,2\n1,0,0,0\n2,2,0,1\n");
    let slipped = table(
        "n_states:3;\nneighborhood:oneDimensional\nsymmetries:none\nVar a={1.,2,}\n0,a,0,2;\n1,,0,0=1,0.\nsymmetries:reflect\n2,2,0,1}\n",
    );
    for index in 0..27 {
        let states = [0, 0, 0, index % 3, index / 3 % 3, index / 9, 0, 0, 0];
        let around = crate::rule::NeighbourStates::nearest(&states);
        assert_eq!(slipped.transition().next(&around), clean.transition().next(&around), "{states:?}");
    }
}
