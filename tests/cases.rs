//! The awkward files in `cases/`, against the answers in `cases.tsv`. A refusal has its words in place of cells.

mod cli_support;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use cli_support::{Folder, at_origin, cells_in_rle};

#[test]
fn every_case_has_the_right_cells_rule_and_future() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let folder = Folder::with(&[]);
    let names = fs::read_dir(&cases).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut unanswered: BTreeSet<String> = names.filter(|name| !name.starts_with('.')).collect();
    for row in include_str!("cases.tsv").lines().skip(1) {
        let [file, rule, cells, population] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        assert!(unanswered.remove(file), "{file}");
        // Under one name, since the content alone decides the format.
        folder.write("case.rle", fs::read(cases.join(file)).unwrap());
        if rule == "refused" {
            folder.vivarium("convert case.rle -").fails(1, cells);
            continue;
        }
        let found = cells_in_rle(folder.vivarium("run case.rle --generations 0 --output -").text());
        assert_eq!(at_origin(&found), cells_in_rle(cells), "{file}");
        let report = folder.vivarium("run case.rle --generations 101 --json").json();
        assert_eq!([&report["rule"], &report["population"]], [rule, population], "{file}");
    }
    assert_eq!(unanswered, BTreeSet::new());
}

#[test]
fn a_doubt_names_the_flag_that_answers_it() {
    let files =
        [("third.txt", ".#.\n+.#\n###\n"), ("two.txt", "010\n001\nand then\n111\n"), ("pairs.txt", "0 1\n1 0\n")];
    let folder = Folder::with(&files);
    let answers = [
        ("third.txt", "--states", "+=0", "bo$2bo$3o!"),
        ("third.txt", "--states", "+=1", "bo$obo$3o!"),
        ("two.txt", "--skip-lines", "3", "bo$2bo$3o!"),
        ("two.txt", "--skip-lines", "3-", "o$bo!"),
        ("pairs.txt", "--layout", "rows", "bo$o!"),
    ];
    for (file, flag, answer, cells) in answers {
        folder.vivarium(&format!("convert {file} -")).fails(1, flag);
        let found = cells_in_rle(folder.vivarium(&format!("convert {file} - {flag} {answer}")).text());
        assert_eq!(at_origin(&found), cells_in_rle(cells), "{file} {answer}");
    }
    let guessed = folder.vivarium("convert third.txt - --guess");
    assert!(guessed.text().contains("3o!") && guessed.stderr.contains("warning"));
}
