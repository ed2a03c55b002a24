//! `search`, as a hobbyist and a teacher use it.

mod cli_support;

use cli_support::{Folder, Outcome};
use serde_json::Value;

fn report(outcome: Outcome) -> Value {
    serde_json::from_slice(&outcome.stdout).expect("JSON")
}

#[test]
fn the_counts_are_lifelibs_with_the_rarest_first_on_any_number_of_threads() {
    let folder = Folder::with(&[]);
    let [one, five] = [1, 5].map(|threads| {
        let arguments = format!("search --seed vivarium --soups 2000 --json --csv {threads}.csv --threads {threads}");
        report(folder.vivarium(&arguments))
    });
    assert!(one == five && folder.text("1.csv") == folder.text("5.csv"));
    let objects = one["objects"].as_array().unwrap();
    let count_of = |code: &str| &objects.iter().find(|object| object["apgcode"] == code).unwrap()["count"];
    assert_eq!(["xs4_33", "xp2_7", "xq4_153", "xq4_6frc"].map(count_of), [13_745, 12_434, 3885, 8]);
    assert!(objects.len() == 29 && objects.is_sorted_by_key(|object| object["count"].as_u64()));
    assert_eq!(folder.text("1.csv").lines().count(), 2001);
}

#[test]
fn a_kept_soup_has_the_lifetime_and_the_object_that_it_was_kept_for() {
    let folder = Folder::with(&[]);
    let found = report(folder.vivarium("search --seed ../a --soups 30 --symmetry C2_4 --keep new/finds --json"));
    let census = |entry: &Value| {
        let ending =
            format!(".{}-B3-S23-C2_4-16x16-0-5.rle", entry["soup"].as_str().unwrap().replace("../", "%2E%2E%2F"));
        let mut names = std::fs::read_dir(folder.path("new/finds"))
            .unwrap()
            .map(|file| file.unwrap().file_name().into_string().unwrap());
        let name = names.find(|name| name.ends_with(&ending)).unwrap();
        report(folder.vivarium(&format!("census new/finds/{name} --json")))
    };
    let [longest, rarest] = ["longest_lived", "objects"].map(|key| &found[key][0]);
    assert_eq!(census(longest)["settled_at"], longest["lifetime"].to_string());
    assert!(census(rarest)["objects"].as_array().unwrap().iter().any(|object| object["apgcode"] == rarest["apgcode"]));
}

#[test]
fn a_kept_soup_never_replaces_another_pattern() {
    let folder = Folder::with(&[]);
    let keep = |options: &str| {
        folder.vivarium(&format!("search --soups 1 --keep . {options}")).text();
        folder.names().len()
    };
    assert_eq!(["--seed x/y", "--seed x:y", "--seed x-y", "--seed x/y"].map(keep), [1, 2, 3, 3]);
    assert_eq!(["--seed x --rule B3/S23:T30-20,22", "--seed x --rule B3/S23:T30,20-22"].map(keep), [4, 5]);
    assert_eq!(keep(&format!("--seed {}", "/".repeat(100))), 6);

    let name = &folder.names().into_iter().find(|name| name.ends_with(".x-y0-B3-S23-C1-16x16-0-5.rle")).unwrap();
    let annotated = folder.text(name) + "My notes.\n";
    folder.write(name, &annotated);
    assert_eq!((keep("--seed x-y"), folder.text(name)), (7, annotated));
}

#[test]
fn each_density_gets_its_rows_and_what_explodes_is_cut_off() {
    let folder = Folder::with(&[]);
    let rows = folder.vivarium("search --seed =x --soups 1 --rule B2/S --density 0,50% --csv -");
    assert_eq!(rows.text().trim(), "seed,rule,density,lifetime,final_population\n'=x0,B2/S,0,0,0\n'=x0,B2/S,0.5,,");
    assert!(folder.vivarium("search --soups 3 --rule B2/S").text().contains("their objects not counted: 3"));
}

#[test]
fn a_search_that_cannot_be_is_refused_with_the_cause() {
    let folder = Folder::with(&[]);
    for (options, code, words) in [
        ("--soups 0", 1, "from 1 to"),
        ("--soups 1e30", 1, "from 1 to"),
        ("--soups 1 --density 35", 1, "like 35%"),
        ("--soups 1 --symmetry C5", 2, "C1, C2_1"),
        ("--soups 1 --symmetry D8_1 --size 8x9", 1, "needs a square"),
        ("--soups 1 --size 2000x2", 1, "from 1 to 1024"),
        ("--soups 1 --rule B3/S23:T8,8", 1, "larger than the rule's world"),
        ("--soups 1 --csv nowhere/a.csv", 1, "does not exist"),
    ] {
        folder.vivarium(&format!("search {options}")).fails(code, words);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_prints_what_it_has_found() {
    use std::process::{Command, Stdio};
    let folder = Folder::with(&[]);
    let search =
        folder.command("search --soups 1e12 --json --csv a.csv").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut search = search.unwrap();
    while folder.path("a.csv").metadata().map_or(0, |file| file.len()) == 0 && search.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert!(Command::new("sh").arg("-c").arg(format!("kill -INT {}", search.id())).status().unwrap().success());
    let outcome = Outcome::from(search.wait_with_output().unwrap());
    assert!(outcome.code == Some(1) && outcome.stderr.contains("interrupted after"), "{}", outcome.stderr);
    assert_eq!(report(outcome)["soups"], folder.text("a.csv").lines().count() - 1);
}

#[test]
fn a_search_goes_on_from_its_state_as_if_it_had_never_stopped() {
    let folder = Folder::with(&[("notes.txt", "mine"), ("kept.json", include_str!("stored/search-v1.json"))]);
    let whole = report(folder.vivarium("search --seed a --density 0.3,0.5 --soups 90 --json --csv whole.csv"));
    report(folder.vivarium("search --seed a --density 0.3,0.5 --soups 40 --json --csv parts.csv --state s.json"));
    folder.write("parts.csv", folder.text("parts.csv") + "a40,B3/S23,0.3,half a ro");
    assert_eq!(
        report(folder.vivarium("search --density 0.3,0.5 --soups 90 --json --csv parts.csv --state s.json")),
        whole
    );
    assert_eq!(folder.text("parts.csv"), folder.text("whole.csv"));
    assert_eq!(report(folder.vivarium("search --density 0.3,0.5 --soups 90 --json --state kept.json")), whole);

    folder.vivarium("search --soups 99 --state s.json").fails(1, "that search had --density 0.3,0.5");
    folder.vivarium("search --density 0.3,0.5 --soups 99 --state s.json --csv notes.txt").fails(1, "lacks the rows");
    folder.vivarium("search --soups 9 --state notes.txt").fails(1, "is not the state of a search");
    assert_eq!(folder.text("notes.txt"), "mine");
}
