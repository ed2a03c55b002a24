//! `parent`, `complete`, `find` and `recipe`, as a script uses them.

mod cli_support;

use cli_support::{Folder, at_origin, cells_in_rle};

const WORD: &str = "obob3o$obo2bo$3o2bo$obo2bo$obob3o!";

fn folder() -> Folder {
    Folder::with(&[("word.rle", WORD), ("tub.rle", "#N Tub\nx = 3, y = 3\nbo$obo$bo!"), ("plus.rle", "bo$3o$bo!")])
}

#[test]
fn a_parent_runs_into_its_target_whatever_the_rules_phase() {
    let folder = folder();
    for rule in ["B3/S23", "B3/S23|B36/S125", "B3/S23:T12,12"] {
        let report = folder.vivarium(&format!("parent word.rle --rule {rule} --json -o past.rle")).json();
        assert_eq!([&report["result"], &report["generations"]], ["found", "1"]);
        let later = cells_in_rle(folder.vivarium("run past.rle -g 1 -o -").text());
        assert_eq!(at_origin(&later), cells_in_rle(WORD), "{rule}");
    }
    let once = || folder.vivarium("parent word.rle -g 2 --threads 1 -o -").text().to_owned();
    assert_eq!(once(), once());
}

#[test]
fn every_result_exits_0_and_only_a_find_is_saved() {
    let folder = folder();
    let results = [
        ("complete plus.rle", "none"),
        ("parent word.rle -g 2 --margin 0", "none"),
        ("find --period 3 --size 4x4", "none"),
        ("find --period 19 --size 9x9 --time-limit 50ms", "gave up"),
    ];
    for (question, result) in results {
        assert_eq!(folder.vivarium(&format!("{question} --json -o out.rle")).json()["result"], result);
        assert!(!folder.names().contains("out.rle"));
    }
    assert!(folder.vivarium("find --period 19 --size 9x9 --time-limit 0.05").text().contains("dead ends"));
    folder.vivarium("parent word.rle --rule WireWorld").fails(1, "two states among the nearest cells");
    folder.vivarium("find --period 0 --size 4x4").fails(2, "1..=100");
    folder.vivarium("find --period 2 --size 60000x60000").fails(1, "100,000 unknown cells");
}

#[test]
fn what_is_printed_can_be_piped_on() {
    let folder = folder();
    let ship = folder.vivarium("find --period 4 --dx -1 --dy 1 --size 4x4").text().to_owned();
    assert!(folder.piped("identify -", ship).text().contains("glider: spaceship, c/4 diagonal, heading south-west"));
    let report = folder.vivarium("recipe tub.rle --json -o gliders.rle").json();
    let built = folder.vivarium(&format!("run gliders.rle -g {} -o -", report["generations"].as_str().unwrap()));
    assert_eq!(cells_in_rle(built.text()), cells_in_rle("bo$obo$bo!"));
}

#[test]
fn all_objects_are_saved_as_a_library() {
    let folder = folder();
    for name in ["all.rle", "all.lib", "all.rle.gz"] {
        assert_eq!(folder.vivarium(&format!("find --period 2 --size 4x4 --all --json -o {name}")).json()["count"], 4);
        assert_eq!(folder.vivarium(&format!("identify {name} --each")).text().matches("oscillator").count(), 4);
    }
    folder.vivarium("find --period 2 --size 4x4 --all -o all.mc").fails(1, "holds one pattern");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_search_says_how_far_it_got() {
    use std::process::{Command, Stdio};
    let folder = folder();
    let mut command = folder.command("find --period 19 --size 9x9 --threads 2 --json");
    let search = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Its own thread, those for signals and memory, and a helper that shows that the search has begun.
    while std::fs::read_dir(format!("/proc/{}/task", search.id())).unwrap().count() < 4 {
        std::thread::yield_now();
    }
    assert!(Command::new("kill").args(["-INT", &search.id().to_string()]).status().unwrap().success());
    let report = cli_support::Outcome::from(search.wait_with_output().unwrap()).json();
    assert!(report["result"] == "gave up" && report["dead_ends"] != "0");
}
