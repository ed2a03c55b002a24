//! Agreement with Golly on rules, worlds and files: `cargo test --test golly -- --ignored`.

mod cli_support;
#[path = "golly_support/states.rs"]
mod states;

use std::process::Command;

use base64::Engine;
use cli_support::{Cells, Folder, at_origin, cells_in_rle};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const GOLLY_RULES: &str = "/usr/share/golly/Rules/";

/// Odd and even sides, shifts both ways, and worlds wider than one tile.
#[rustfmt::skip]
const WORLDS: [&str; 22] = [
    ":P20,17", ":P21,0", ":P0,18", ":T20,17", ":T17,0", ":T0,20", ":T20+5,17", ":T19-3,18", ":T20,17+2", ":T18,20-7",
    ":K20*,17", ":K19*,18", ":K20,17*", ":K20*+1,17", ":K19,18*+1", ":C20,17", ":C17,18", ":S17", ":S20",
    ":T130+70,16", ":K16,128*", ":C65,16",
];

/// Runs up to an absolute generation, and gives the file that Golly writes.
fn bgolly(folder: &Folder, input: &str, generation: u64, output: &str) -> String {
    // Only HashLife writes macrocell, and only that tells the position.
    let algorithm = if output.ends_with(".mc") { "HashLife" } else { "QuickLife" };
    bgolly_on(algorithm, folder, input, generation, output)
}

/// The same, with one of Golly's algorithms.
fn bgolly_on(algorithm: &str, folder: &Folder, input: &str, generation: u64, output: &str) -> String {
    let arguments =
        ["-q", "-q", "-s", GOLLY_RULES, "-a", algorithm, "-m", &generation.to_string(), "-o", output, input];
    let run = Command::new("bgolly").args(arguments).current_dir(folder.root()).output().expect("bgolly on the PATH");
    assert!(run.status.success(), "{input}: {}{}", run.stdout.escape_ascii(), run.stderr.escape_ascii());
    folder.text(output)
}

/// The cells of clean two-state macrocell, read without the library's help.
fn cells_in_macrocell(text: &str) -> Cells {
    let mut nodes = vec![Cells::new()];
    let mut level = 3;
    for line in text.lines().filter(|line| !line.starts_with(['[', '#'])) {
        let mut cells = Cells::new();
        if line.ends_with('$') {
            for (y, row) in (0..).zip(line.split('$')) {
                cells.extend(row.match_indices('*').map(|(x, _)| (x as i64, y)));
            }
        } else {
            let numbers: Vec<usize> = line.split(' ').map(|word| word.parse().expect("a number")).collect();
            level = numbers[0];
            for (index, &child) in (0..).zip(&numbers[1..]) {
                let left = (index % 2) << (level - 1);
                let top = (index / 2) << (level - 1);
                cells.extend(nodes[child].iter().map(|(x, y)| (left + x, top + y)));
            }
        }
        nodes.push(cells);
    }
    let half = 1 << (level - 1);
    nodes[nodes.len() - 1].iter().map(|(x, y)| (x - half, y - half + 1)).collect()
}

/// Random cells that fill the rule's world, or 24 of each infinite side.
fn soup(rule: &str, seed: u64) -> String {
    let sides = rule.split_once(':').map_or("0", |(_, world)| &world[1..]).split(',');
    let sides: Vec<i64> = sides.filter_map(|side| side.split(['*', '+', '-']).next()?.parse().ok()).collect();
    let [width, height] = [sides[0], sides[sides.len() - 1]].map(|side| if side == 0 { 24 } else { side });
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut row = |_| (0..width).map(|_| if random.next_u32() % 5 < 2 { 'o' } else { 'b' }).collect::<String>();
    let rows = (0..height).map(&mut row).collect::<Vec<_>>().join("$\n");
    format!("#CXRLE Pos={},{}\nx = {width}, y = {height}, rule = {rule}\n{rows}!\n", -(width / 2), -(height / 2))
}

/// What a rule makes of a cell whose whole neighbourhood is dead, and of one whose whole neighbourhood is alive.
#[derive(Clone, Copy, Default)]
struct Background {
    fills: bool,
    stays_full: bool,
}

/// A random MAP rule whose table has this many bytes.
fn map_rule(bytes: usize, background: Background, seed: u64) -> String {
    let mut bits = vec![0; bytes];
    Xoshiro256PlusPlus::seed_from_u64(seed).fill_bytes(&mut bits);
    bits[0] = bits[0] & 0x7f | u8::from(background.fills) << 7;
    bits[bytes - 1] = bits[bytes - 1] & 0xfe | u8::from(background.stays_full);
    format!("MAP{}", base64::engine::general_purpose::STANDARD_NO_PAD.encode(bits))
}

/// Compares every engine that can run the rule, at an odd and an even generation.
fn agrees(rule: &str) {
    let folder = Folder::with(&[("soup.rle", &soup(rule, 1))]);
    let engines = if rule.contains(':') { &["list", "tiles"][..] } else { &["list", "tiles", "hashlife"] };
    for generations in [3, 40] {
        let theirs = cells_in_rle(&bgolly(&folder, "soup.rle", generations, "golly.rle"));
        assert!(generations > 3 || !theirs.is_empty(), "{rule} dies too soon to show anything");
        for engine in engines {
            let ours = folder.vivarium(&format!("run soup.rle -g {generations} --engine {engine} -o ours.rle"));
            ours.text();
            let ours = at_origin(&cells_in_rle(&folder.text("ours.rle")));
            assert!(ours == at_origin(&theirs), "{rule} on {engine} at generation {generations}");
        }
    }
    // Golly takes our spelling of the rule, and the background's phase, to mean the same.
    folder.vivarium("run soup.rle -g 3 -o early.rle").text();
    let resumed = cells_in_rle(&bgolly(&folder, "early.rle", 40, "resumed.rle"));
    assert!(resumed == cells_in_rle(&folder.text("golly.rle")), "{rule} resumed in Golly");
}

#[test]
#[ignore = "needs bgolly"]
fn counting_rules_agree_in_every_neighbourhood() {
    let rules = ["B3/S23", "23/36", "b2s", "B3678/S34678", "B1357/S1357", "B2/S34H", "B245/S3H", "B2/S013V", "B13/S2V"];
    for rule in rules {
        agrees(rule);
    }
}

#[test]
#[ignore = "needs bgolly"]
fn b0_rules_agree_whether_or_not_the_background_flashes() {
    let flashing = ["B03/S23", "B0124-k/S1c25", "B013/S2H", "B01/S2V"];
    let steady = ["B0123478/S01234678", "B01e23-a/S0124i678", "B0134/S0246H", "B02/S134V"];
    for rule in flashing.into_iter().chain(steady) {
        agrees(rule);
    }
}

#[test]
#[ignore = "needs bgolly"]
fn every_isotropic_letter_means_the_same() {
    let letters = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
    for (count, letters) in (1..).zip(letters) {
        for letter in letters.chars() {
            let others: String = "23".chars().filter(|&other| other.to_digit(10) != Some(count)).collect();
            agrees(&format!("B{others}{count}{letter}/S{others}{count}-{letter}"));
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn moore_and_von_neumann_map_rules_agree() {
    for bytes in [64, 4] {
        for seed in 0..4 {
            let background = Background { fills: seed >= 2, stays_full: seed % 2 == 1 };
            agrees(&map_rule(bytes, background, seed));
        }
    }
}

/// Golly 3.3 takes a hexagonal MAP's cells in reading order only in its Generations algorithm, which
/// with two states is the same automaton. Its QuickLife and HashLife take the bottom row first.
#[test]
#[ignore = "needs bgolly"]
fn hexagonal_map_rules_agree() {
    for (seed, world) in (0..).zip(WORLDS.iter().chain(&[""])) {
        let map = map_rule(16, Background { fills: false, stays_full: seed % 2 == 0 }, seed);
        let text = soup(&format!("{map}{world}"), seed);
        let folder = Folder::with(&[("ours.rle", &text), ("theirs.rle", &text.replace(&map, &format!("{map}/2")))]);
        let theirs = bgolly_on("Generations", &folder, "theirs.rle", 20, "golly.rle");
        let ours = cells_in_rle(folder.vivarium("run ours.rle -g 20 -o -").text());
        assert!(!ours.is_empty() && at_origin(&ours) == at_origin(&cells_in_rle(&theirs)), "{map}{world}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn every_world_agrees_under_every_family_of_rule() {
    // A random MAP rule has no symmetry, so it shows a join that is mirrored or a corner that is misplaced.
    for rule in ["B3/S23", "B245/S3H", "B13/S2V", "B2-a/S12", "B03/S23", &map_rule(64, Background::default(), 9)] {
        for world in WORLDS {
            agrees(&format!("{rule}{world}"));
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn a_pattern_without_a_position_lies_where_golly_puts_it() {
    for world in WORLDS.iter().chain(&[""]) {
        for size in ["x = 3, y = 3", "x = 6, y = 5", "x = 0, y = 0"] {
            let folder = Folder::with(&[("r.rle", &format!("{size}, rule = B3/S23{world}\nb2o$2o$bo!\n"))]);
            let theirs = cells_in_macrocell(&bgolly(&folder, "r.rle", 9, "golly.mc"));
            assert_eq!(cells_in_rle(folder.vivarium("run r.rle -g 9 -o -").text()), theirs, "{size} in {world}");
        }
    }
}

/// A soup away from the origin, with text that would do harm if Golly took it for anything else.
fn annotated_soup(rule: &str, left: i64, top: i64) -> String {
    let about = format!("#N OOO *** 3o!\n#O 4 4\n#C x = 9, y = 9\n#C\n#C #R B2/S\n#C {}\n", "O* 1 é".repeat(3000));
    let soup = soup(rule, 2);
    format!("#CXRLE Pos={left},{top} Gen=5000000000\n{about}{}", soup.split_once('\n').expect("lines").1)
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_the_cells_of_every_standard_format() {
    for text in [annotated_soup("B3/S23", -70, 1000), soup("B3/S23", 3), "o!".into(), "o3$200bo!".into()] {
        let folder = Folder::with(&[("in.rle", &text)]);
        for name in ["rle", "cells", "lif", "mc"].iter().flat_map(|end| [format!("a.{end}"), format!("a.{end}.gz")]) {
            folder.vivarium(&format!("convert in.rle {name}")).text();
            let theirs = cells_in_macrocell(&bgolly(&folder, &name, 0, "golly.mc"));
            assert_eq!(at_origin(&theirs), at_origin(&cells_in_rle(&text)), "{name}");
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn rle_and_macrocell_keep_position_generation_and_rule_both_ways() {
    let places = [("B3/S23", 0, 0), ("B36/S23", -70, 1000), ("B2-a/S12", 999_999, -64), ("B3/S23:T20+3,17", -10, -8)];
    for (rule, left, top) in places {
        let text = annotated_soup(rule, left, top);
        let folder = Folder::with(&[("in.rle", &text)]);
        for name in ["a.rle", "a.rle.gz", "a.mc", "a.mc.gz"] {
            folder.vivarium(&format!("convert in.rle {name}")).text();
            let theirs = bgolly(&folder, name, 0, "golly.mc");
            assert_eq!(cells_in_macrocell(&theirs), cells_in_rle(&text), "{name} under {rule}");
            assert!(theirs.contains(&format!("#R {rule}\n#G 5000000000\n")), "{name}: {theirs}");
            let back = folder.vivarium("convert golly.mc -");
            assert_eq!(cells_in_rle(back.text()), cells_in_rle(&text), "back from {name} under {rule}");
            assert!(back.text().contains(" Gen=5000000000\n") && back.text().contains(&format!("rule = {rule}\n")));
        }
    }
}
