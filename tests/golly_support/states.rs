//! Agreement with Golly 3.3 on the rules with more states or more range: `cargo test --test golly -- --ignored`.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::bgolly_on;
use crate::cli_support::Folder;

/// The cells of RLE with their states, from the corner of their bounding box, read without the library's help.
fn states_in_rle(text: &str) -> BTreeMap<(i64, i64), u32> {
    let lines = text.lines().skip_while(|line| !line.starts_with("x =")).skip(1);
    let mut cells = BTreeMap::new();
    let [mut x, mut y, mut count] = [0; 3];
    let mut extra = 0;
    for symbol in lines.flat_map(str::chars).take_while(|&symbol| symbol != '!') {
        match symbol {
            '0'..='9' => count = 10 * count + (symbol as i64 - '0' as i64),
            'p'..='y' => extra = 24 * (symbol as u32 - 'o' as u32),
            '$' => [x, y] = [0, y + std::mem::take(&mut count).max(1)],
            '.' | 'b' => x += std::mem::take(&mut count).max(1),
            _ => {
                let state = if symbol == 'o' { 1 } else { std::mem::take(&mut extra) + symbol as u32 - 'A' as u32 + 1 };
                for _ in 0..std::mem::take(&mut count).max(1) {
                    cells.insert((x, y), state);
                    x += 1;
                }
            }
        }
    }
    let left = cells.keys().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.keys().map(|cell| cell.1).min().unwrap_or(0);
    cells.into_iter().map(|((x, y), state)| ((x - left, y - top), state)).collect()
}

/// A square of 30 x 30, or as much of it as lies in the world, in the states below `states`.
fn soup(rule: &str, states: u8) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut cell = |_| match if random.random() { 0 } else { random.random_range(1..states) } {
        0 => ".".into(),
        state @ ..=24 => char::from(b'A' + state - 1).to_string(),
        state => format!("p{}", char::from(b'A' + state - 25)),
    };
    let rows: Vec<String> = (0..30).map(|_| (0..30).map(&mut cell).collect()).collect();
    format!("#CXRLE Pos=-15,-15\nx = 30, y = 30, rule = {rule}\n{}!\n", rows.join("$\n"))
}

/// Compares every engine that can run the rule, and has Golly go on from each file that is written.
fn agrees(algorithm: &str, rule: &str, states: u8) {
    let folder = Folder::with(&[("soup.rle", &soup(rule, states))]);
    let is_ranged = algorithm == "Larger than Life";
    let theirs = states_in_rle(&bgolly_on(algorithm, &folder, "soup.rle", 13, "golly.rle"));
    assert!(!theirs.is_empty(), "{rule} dies too soon to show anything");
    for engine in if is_ranged || rule.contains(':') { &["list", "tiles"][..] } else { &["list", "tiles", "hashlife"] }
    {
        folder.vivarium(&format!("run soup.rle -g 13 --keep-marks --engine {engine} -o ours.rle")).text();
        assert!(states_in_rle(&folder.text("ours.rle")) == theirs, "{rule} on {engine}");
    }
    for early in if is_ranged { &["early.rle"][..] } else { &["early.rle", "early.mc"] } {
        folder.vivarium(&format!("run soup.rle -g 3 --keep-marks -o {early}")).text();
        assert!(
            states_in_rle(&bgolly_on(algorithm, &folder, early, 13, "resumed.rle")) == theirs,
            "{rule} from {early}"
        );
    }
}

#[test]
#[ignore = "needs bgolly"]
fn generations_agree_in_every_neighbourhood_and_world() {
    for rule in ["/2/3", "345/2/4", "12-a3/2-k/5", "2345/2/4H", "0123/12/4V", "MAPFgFoFw/3", "23/23/30"] {
        agrees("Generations", rule, 3);
    }
    for world in [":P30,30", ":T30,31", ":T0,30", ":T30+7,30", ":K30*,31", ":C31,30", ":S30"] {
        agrees("Generations", &format!("345/2/40{world}"), 2);
    }
}

#[test]
#[ignore = "needs bgolly"]
fn larger_than_life_agrees_in_every_neighbourhood_and_world_that_it_has() {
    for rule in ["R5,C0,M1,S34..58,B34..45,NM", "R3,C4,M0,S5..14,B6..10,NN", "R4,C0,M1,S20..38,B22..31,NC"] {
        for world in ["", ":T31,30", ":P30,33"] {
            agrees("Larger than Life", &format!("{rule}{world}"), 2);
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn history_wolfram_and_von_neumanns_rules_agree() {
    agrees("RuleLoader", "LifeHistory", 7);
    agrees("RuleLoader", "LifeHistory:T30,30", 6);
    agrees("JvN", "JvN29", 29);
    agrees("JvN", "Nobili32", 32);
    agrees("HashLife", "W110", 2);
}

#[test]
#[ignore = "needs bgolly"]
fn gollys_tables_and_trees_agree() {
    for (rule, states) in
        [("Evoloop", 9), ("Codd", 8), ("HPP", 34), ("Worm-1040512", 17), ("BBM-Margolus-emulated", 5), ("Banks-I", 2)]
    {
        agrees("RuleLoader", rule, states);
    }
}

#[test]
#[ignore = "needs bgolly"]
fn the_built_in_tables_run_as_gollys_files_of_those_names_do() {
    // A common name is not a file's, so it gets the built-in table even where Golly is installed.
    for (name, file, states) in
        [("wireworld", "WireWorld", 4), ("langtonsloops", "Langtons-Loops", 8), ("langtonsant", "Langtons-Ant", 10)]
    {
        let folder = Folder::with(&[("soup.rle", &soup(file, states))]);
        let ours = folder.vivarium(&format!("run soup.rle --rule {name} -g 40 -o -"));
        assert!(!ours.text().contains("@RULE"), "{name} is not the built-in one");
        assert!(
            states_in_rle(ours.text()) == states_in_rle(&bgolly_on("RuleLoader", &folder, "soup.rle", 40, "golly.rle")),
            "{name}"
        );
    }
}
