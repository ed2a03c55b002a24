//! The subcommands as a script sees them: output, JSON keys, messages and exit codes.

mod cli_support;

use std::io::Write;

use cli_support::{Folder, at_origin, cells_in_rle};
use serde_json::json;

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
const R_PENTOMINO: &str = "#N R\n#O Conway\n#C Lasts.\nx = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n";

/// A scratch folder with two patterns and a library.
fn folder() -> Folder {
    let library = include_str!("../assets/life.lib");
    Folder::with(&[("glider.rle", GLIDER), ("r.rle", R_PENTOMINO), ("life.lib", library)])
}

#[test]
fn run_reports_the_same_on_every_engine() {
    let folder = folder();
    for engine in ["auto", "list", "tiles --threads 3", "hashlife --max-memory 8M"] {
        let report = folder.vivarium(&format!("run r.rle --generations 1103 --json --engine {engine}")).json();
        assert_eq!(report, json!({"generation": "1103", "population": "116", "rule": "B3/S23"}), "{engine}");
    }
    let plain = folder.vivarium("run r.rle -g 1103");
    assert_eq!((plain.text(), &*plain.stderr), ("Generation 1103: population 116 under B3/S23\n", ""));
}

#[test]
fn generations_count_from_the_files_own_and_may_be_vast() {
    let folder = folder();
    folder.vivarium("run glider.rle -g 2^100 --output far.mc").text();
    let header = |generation: u128| format!("#CXRLE Pos={0},{0} Gen={generation}\n{GLIDER}", generation / 4);
    assert_eq!(folder.vivarium("run far.mc -g 0 -o -").text(), header(1 << 100));
    assert_eq!(folder.vivarium("run far.mc -g 1e9 -o -").text(), header((1 << 100) + 1_000_000_000));
}

#[test]
fn a_given_rule_replaces_the_files() {
    let folder = folder();
    let report = folder.vivarium("run glider.rle -g 1 --rule 23/ --json").json();
    assert_eq!(report, json!({"generation": "1", "population": "3", "rule": "B/S23"}));
    assert!(folder.vivarium("run glider.rle -g 0 --rule Life:T2,2").stderr.contains("do not fit"));
    folder
        .vivarium("run glider.rle -g 1 --rule 345/2/1")
        .fails(1, "\"345/2/1\": a Generations rule has 2 to 256 states");
    folder.vivarium("run glider.rle -g 1 --rule Life:T9,9 --engine hashlife").fails(1, "only the unbounded plane");
}

#[test]
fn a_dash_is_a_standard_stream_and_only_the_pattern_goes_down_a_pipe() {
    let folder = folder();
    let outcome = folder.piped("run - -g 4 -o -", ".O\n..O\nOOO\n");
    assert_eq!(outcome.text(), format!("#CXRLE Pos=1,1 Gen=4\n{GLIDER}"));
    assert!(outcome.stderr.contains("population 5"));
    folder.piped("identify -", "").fails(1, "error: standard input: it is empty");
}

#[test]
fn convert_writes_the_format_that_the_name_asks_for() {
    let folder = folder();
    let starts =
        [("RLE", "#N R"), ("cells", "!Name: R"), ("lif", "#Life 1.06"), ("mc", "[M2]"), ("lib", "|"), ("gol", "3\n3")];
    for (extension, start) in starts {
        for (name, start) in [(format!("a.{extension}"), start.as_bytes()), (format!("a.{extension}.gz"), b"\x1f\x8b")]
        {
            assert_eq!(folder.vivarium(&format!("convert r.rle {name}")).text(), "");
            assert!(folder.bytes(&name).starts_with(start), "{name}");
            let back = folder.vivarium(&format!("convert {name} -"));
            assert_eq!(at_origin(&cells_in_rle(back.text())), cells_in_rle(R_PENTOMINO), "{name}");
            assert!(extension == "gol" || back.text() == R_PENTOMINO, "{name}");
        }
    }
}

#[test]
fn what_is_not_saved_is_said() {
    let outcome = folder().vivarium("run r.rle -g 1 --rule HighLife -o a.cells");
    assert_eq!(outcome.code, Some(0));
    assert_eq!(outcome.stderr, "warning: a .cells file leaves out the rule (B36/S23), the generation\n");
}

#[test]
fn a_library_gives_its_first_shape_unless_one_is_named() {
    let folder = folder();
    let first = folder.vivarium("identify life.lib");
    assert!(first.text().starts_with("glider") && first.stderr.contains("--shape NAME picks another"));
    assert_eq!(folder.vivarium("identify life.lib --shape BLOCK").text(), "block: still life, xs4_33\n");
    folder.vivarium("identify life.lib --shape nonesuch").fails(1, "no shape named \"nonesuch\"");
}

#[test]
fn a_folder_converts_to_a_library_without_its_bad_files() {
    let folder = Folder::with(&[("all/r.rle", R_PENTOMINO), ("all/ships/small.rle", GLIDER), ("all/bad.rle", "?")]);
    assert!(folder.vivarium("convert all all.lib").stderr.contains("bad.rle is skipped: line 1"));
    let library = folder.text("all.lib");
    assert_eq!(library.lines().filter(|line| line.starts_with('[')).collect::<Vec<_>>(), ["[R]", "[small]"]);
}

#[test]
fn identify_names_an_object_or_says_why_not() {
    let folder = folder();
    assert_eq!(
        folder.vivarium("identify glider.rle --json").json(),
        json!({
            "kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "apgcode": "xq4_153", "name": "glider",
            "bounding_box": {"width": "3", "height": "3"}, "population": {"min": "5", "max": "5"},
            "heat": 4.0, "volatility": null, "mod": 2,
            "min_rule": "B3aijn/S2ae3jnr", "max_rule": "B2ikn34-r5-n678/S0234-k5678",
            "digest": "5e47fba96faa5354", "trend": {"class": "bounded", "exponent": null, "generations": null},
        })
    );
    assert!(folder.vivarium("identify glider.rle --measures").text().contains("xq4_153\nbounding box: 3 × 3\n"));
    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    let report = folder.piped("identify - --json", gun).json();
    assert_eq!(report["growth"], json!({"kind": "gun", "period": 30, "dx": 0, "dy": 0}));
    assert_eq!([&report["kind"], &report["period"]], [&json!("unknown"), &json!(null)]);
    assert_eq!(folder.piped("census - -g 100 --json", gun).json()["machines"][0]["name"], "Gosper glider gun");
    let reason = "it dies out in generation 1";
    assert_eq!(
        folder.piped("identify - --json", "2o!").json(),
        json!({
            "kind": "unknown", "period": null, "dx": null, "dy": null, "apgcode": null, "name": null, "reason": reason,
            "digest": "58d5cb8ca9d50b2b", "trend": {"class": "bounded", "exponent": null, "generations": null},
            "becomes": {"generation": "1", "objects": [], "population": "0", "unknown_cells": "0"},
        })
    );
}

#[test]
fn census_counts_what_is_left_or_says_that_it_has_not_settled() {
    let folder = folder();
    let report = folder.vivarium("census r.rle --json").json();
    assert_eq!([&report["settled_at"], &report["population"], &report["unknown_cells"]], ["1103", "116", "0"]);
    assert_eq!(report["objects"][0], json!({"apgcode": "xs4_33", "name": "block", "count": 8}));
    let words = "Settled at generation 1103: 116 cells, 6 gliders escaping\n       8  block (still life)\n";
    assert!(folder.vivarium("census r.rle").text().starts_with(words));
    let early = folder.vivarium("census r.rle -g 500 --json").json();
    assert_eq!([&early["settled_at"], &early["generation"]], [&json!(null), &json!("500")]);
}

#[test]
fn census_gives_the_exact_number_of_unknown_cells_in_a_vast_pattern() {
    let nodes: String = (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let report = folder().piped("census - -g 0 --json", format!("[M2]\n**$**$\n{nodes}")).json();
    assert_eq!(report["unknown_cells"], (1u128 << 76).to_string());
}

#[test]
fn render_draws_a_still_and_one_period_of_a_film() {
    let folder = folder();
    folder.vivarium("render glider.rle --output a.png --zoom 1").text();
    let bytes = folder.bytes("a.png");
    let mut reader = png::Decoder::new(std::io::Cursor::new(&bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as i64;
    let drawn = (0..).zip(&pixels).filter(|(_, pixel)| **pixel != pixels[0]).map(|(at, _)| (at % width, at / width));
    assert_eq!(at_origin(&drawn.collect()), cells_in_rle(GLIDER));
    assert_eq!(folder.vivarium("render glider.rle -o - --zoom 1").stdout, bytes);

    for (options, frames) in [("", 4), (" --frames 7 --step 2 --theme light", 7)] {
        folder.vivarium(&format!("render glider.rle -o a.gif{options}")).text();
        let film = gif::DecodeOptions::new().read_info(std::io::Cursor::new(folder.bytes("a.gif"))).unwrap();
        assert_eq!(film.into_iter().map(Result::unwrap).count(), frames);
    }
}

#[test]
fn render_has_the_other_schemes_and_refuses_an_endless_envelope() {
    let folder = Folder::with(&[("blinker.rle", "3o!")]);
    let pixels_by_colour = |scheme: &str| {
        let png = folder.vivarium(&format!("render blinker.rle -g 20 -o - --zoom 15 --scheme {scheme}")).stdout;
        let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        let mut counts = std::collections::BTreeMap::<[u8; 3], usize>::new();
        for &pixel in pixels.as_chunks().0 {
            *counts.entry(pixel).or_default() += 1;
        }
        // The two commonest are the background and the grid.
        let mut counts: Vec<usize> = counts.into_values().collect();
        counts.sort();
        counts[..counts.len() - 2].to_vec()
    };
    let (cell, dot) = (14 * 14, 6 * 6);
    assert_eq!(pixels_by_colour("changes"), [2 * dot, cell, 2 * cell]);
    assert_eq!(pixels_by_colour("age"), [cell, 2 * cell]);
    assert_eq!(pixels_by_colour("trails"), [2 * dot, 3 * cell]);
    assert_eq!(pixels_by_colour("envelope"), [2 * dot, 3 * cell]);
    folder.vivarium("render blinker.rle -g 1e9 -o a.png --scheme envelope").fails(1, "100,000 generations at most");
}

#[test]
fn bad_input_exits_1_with_the_file_line_and_cause() {
    let wires = "x = 1, y = 1, rule = Wires\nA!";
    let folder = Folder::with(&[("bad.rle", "x = 3, y = 3\nbo$\n2b?o!"), ("wires.rle", wires), ("a.txt", "\x1b[2J?")]);
    folder.vivarium("run bad.rle -g 1").fails(1, "error: bad.rle: line 3: '?' is not an RLE symbol");
    folder.vivarium("census wires.rle").fails(1, "error: wires.rle: line 1: cannot run the rule \"Wires\"");
    folder.vivarium("identify missing.rle").fails(1, "error: missing.rle: ");
    let escape = folder.vivarium("identify a.txt");
    escape.fails(1, "is not part of any pattern format");
    assert!(!escape.stderr.contains('\x1b'));
}

#[test]
fn bad_usage_exits_2() {
    let folder = folder();
    let mistakes = [
        ("run r.rle", "--generations"),
        ("run r.rle -g 1.5", "not a whole number"),
        ("run r.rle -g -1", "not a whole number"),
        ("run r.rle -g 2^2001", "the limit is 2^2000"),
        ("run r.rle -g 1 --rule=", "--rule"),
        ("run r.rle -g 1 --engine quick", "hashlife"),
        ("run r.rle -g 1 --threads 0", "--threads"),
        ("run r.rle -g 1 --max-memory lots", "500M"),
        ("render r.rle -o a.png --zoom 4", "the zooms are"),
        ("convert r.rle", "<OUTPUT>"),
    ];
    for (arguments, message) in mistakes {
        folder.vivarium(arguments).fails(2, message);
    }
}

#[test]
fn a_bad_destination_is_refused_before_the_input_is_read() {
    let folder = Folder::with(&[("taken.rle/inside", "")]);
    folder.vivarium("run missing -g 1 -o a.doc").fails(1, "cannot save a.doc: the name must end in .rle");
    folder.vivarium("convert missing taken.rle").fails(1, "it is a folder");
    folder.vivarium("render missing -o a.jpg").fails(1, ".png, .svg or .gif");
    folder.vivarium("render missing -o nowhere/a.png").fails(1, "its folder does not exist");
}

#[test]
fn a_failed_save_keeps_the_old_file() {
    let folder = Folder::with(&[("wide.rle", "o1000000000000bo!"), ("a.cells", "old")]);
    let before = folder.names();
    folder.vivarium("convert wide.rle a.cells").fails(1, "too large for this format; save it as macrocell");
    assert_eq!((folder.text("a.cells"), folder.names()), ("old".into(), before));
}

#[test]
fn a_run_that_is_out_of_memory_saves_the_last_finished_generation() {
    let folder = folder();
    let outcome = folder.vivarium("run life.lib --shape max -g 1e6 --engine tiles --max-memory 1M -o last.rle");
    outcome.fails(1, "the memory limit");
    let saved = folder.vivarium("run last.rle -g 0 --json").json();
    let generation = saved["generation"].as_str().unwrap();
    assert!(outcome.stderr.contains(&format!("stopped at generation {generation} ")) && generation != "0");
    assert_eq!(saved, folder.vivarium(&format!("run life.lib --shape max -g {generation} --json")).json());
}

/// Asserts that the command is refused for this cause, and leaves the file as it was.
#[track_caller]
fn assert_keeps(folder: &Folder, name: &str, arguments: &str, cause: &str) {
    let before = folder.bytes(name);
    let message = format!("it is also the input, and {cause} would be lost; save to another file");
    folder.vivarium(arguments).fails(1, &message);
    assert!(folder.bytes(name) == before, "{arguments}");
}

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).expect(name);
        zip.write_all(text.as_bytes()).expect(name);
    }
    zip.finish().expect("a zip").into_inner()
}

const THREE_SHAPES: &str = "[block]\noo\noo\n[blinker]\nooo\n[glider]\n.o\n..o\nooo\n";
const TWO_OF_THREE: &str = "2 of its 3 patterns";
const UNREAD: &str = "what was not read from it";

#[test]
fn a_library_is_not_replaced_by_one_of_its_shapes() {
    let folder = Folder::with(&[("my.lib", THREE_SHAPES), ("my.rle", THREE_SHAPES), ("my.png", THREE_SHAPES)]);
    assert_eq!(
        folder.vivarium("run my.lib -g 1 -o my.lib").stderr,
        "error: cannot save my.lib: it is also the input, and 2 of its 3 patterns would be lost; save to another file\n"
    );
    // This run would take years, so the refusal comes before it.
    assert_keeps(&folder, "my.lib", "run my.lib --shape glider -g 1e17 --engine list -o my.lib", TWO_OF_THREE);
    assert_keeps(&folder, "my.lib", "convert my.lib my.lib --shape block", TWO_OF_THREE);
    assert_keeps(&folder, "my.rle", "convert my.rle my.rle", TWO_OF_THREE);
    assert_keeps(&folder, "my.png", "render my.png -o my.png", TWO_OF_THREE);
}

#[cfg(unix)]
#[test]
fn the_input_is_known_under_any_name() {
    let folder = Folder::with(&[("my.lib", THREE_SHAPES), ("inner/other", "")]);
    std::os::unix::fs::symlink("my.lib", folder.path("soft.lib")).unwrap();
    std::fs::hard_link(folder.path("my.lib"), folder.path("hard.lib")).unwrap();
    for name in ["./my.lib", "inner/../my.lib", "soft.lib", "hard.lib"] {
        assert_keeps(&folder, name, &format!("run my.lib -g 1 -o {name}"), TWO_OF_THREE);
        assert_keeps(&folder, name, &format!("run {name} -g 1 -o my.lib"), TWO_OF_THREE);
    }
    let library = std::fs::File::open(folder.path("my.lib")).unwrap();
    let redirected = folder.command("run - -g 1 -o my.lib").stdin(library).output().unwrap();
    cli_support::Outcome::from(redirected).fails(1, TWO_OF_THREE);
    assert_eq!(folder.text("my.lib"), THREE_SHAPES);
}

#[test]
fn any_file_that_holds_more_than_is_written_back_is_kept() {
    let folder = Folder::with(&[("two.rle", &[GLIDER, R_PENTOMINO].concat())]);
    assert_keeps(&folder, "two.rle", "run two.rle -g 1 -o two.rle", "1 of its 2 patterns");
    assert_keeps(&folder, "two.rle", "convert two.rle two.rle", "1 of its 2 patterns");
    folder.write("zip.rle", zip_of(&[("a.rle", GLIDER), ("b.rle", R_PENTOMINO)]));
    assert_keeps(&folder, "zip.rle", "convert zip.rle zip.rle", "1 of its 2 patterns");
    folder.write("zip.lib", zip_of(&[("a.rle", GLIDER), ("bad.rle", "?")]));
    assert_keeps(&folder, "zip.lib", "convert zip.lib zip.lib", UNREAD);
}

#[test]
fn no_subcommand_leaves_less_of_its_input_than_there_was() {
    const FORMAT: &str = "what this format cannot hold";
    let folder = Folder::with(&[]);
    for (name, text, arguments, cause) in [
        ("a.rle", "x = 9, y = 1, rule = B3/S23:T4,4\n9o!", "convert a.rle a.rle", UNREAD),
        ("a.rle", "Look:\n[code]\nx = 3, y = 1\n3o!\n[/code]\nNice.", "convert a.rle a.rle", UNREAD),
        ("a.lib", "[One]\nIt is small.\nooo\n", "convert a.lib a.lib", UNREAD),
        ("a.cells", "x = 3, y = 1, rule = B36/S23\n3o!", "run a.cells -g 1 -o a.cells", FORMAT),
        ("a.gol", "# Mine\n2\n2\n01\n11\n", "convert a.gol a.gol", FORMAT),
        ("a.gif", "3o!", "render a.gif -o a.gif", FORMAT),
        ("a.rle", "x = 2, y = 1, rule = LifeHistory\nAD!", "run a.rle -g 0 -o a.rle", "its marks"),
        ("a.rle", "9o!", "convert a.rle a.rle --rule B3/S23:T4,4", "cells that do not fit in B3/S23:T4,4"),
        (
            "a.rle",
            "x = 2, y = 1, rule = /2/3\nAB!",
            "convert a.rle a.rle --rule Life",
            "cells that do not fit in B3/S23",
        ),
    ] {
        folder.write(name, text);
        assert_keeps(&folder, name, arguments, cause);
    }
    for name in ["a.rle", "a.mc.gz", "a.cells", "a.lif", "a.lib", "a.gol", "a.viv"] {
        folder.piped(&format!("convert - {name}"), GLIDER).text();
        let before = folder.bytes(name);
        folder.vivarium(&format!("convert {name} {name}")).text();
        assert!(folder.bytes(name) == before, "{name}");
    }
}

#[test]
fn every_subcommand_refuses_what_needs_more_than_its_memory_limit() {
    let folder = Folder::with(&[("long.rle", "60000000o!"), ("out.rle", "old")]);
    let before = folder.names();
    for arguments in [
        "run long.rle -g 1 -o out.rle",
        "convert long.rle out.rle",
        "identify long.rle",
        "census long.rle",
        "render long.rle -o out.png",
        "search --soups 8 --size 1024x1024 --symmetry D8_1",
    ] {
        folder.vivarium(&format!("{arguments} --max-memory 30M")).fails(1, "more than the memory limit of 30.0 MB");
        assert_eq!((folder.text("out.rle"), folder.names()), ("old".into(), before.clone()));
    }
}

#[test]
fn a_result_too_large_to_write_within_the_memory_limit_is_saved_as_viv() {
    let folder = folder();
    folder.write("last.rle.viv", "old");
    // As RLE it has 100 MB, and as a tree next to nothing.
    let run = "run life.lib --shape max -g 14000 --engine hashlife";
    let outcome = folder.vivarium(&format!("{run} --max-memory 80M -o last.rle"));
    outcome.fails(1, "generation 14000 is saved as last.rle.viv.viv");
    assert_eq!(folder.text("last.rle.viv"), "old");
    let saved = folder.vivarium("run last.rle.viv.viv -g 0 --json").json();
    assert_eq!(saved, folder.vivarium(&format!("{run} --json")).json());
}

#[cfg(target_os = "linux")]
#[test]
fn a_system_that_gives_no_more_memory_is_named_as_the_cause() {
    let folder = Folder::with(&[("long.rle", "60000000o!")]);
    let mut shell = std::process::Command::new("sh");
    // The window's build maps more than 100 MB of its own.
    let script = "ulimit -v 500000 && exec \"$0\" convert long.rle -";
    let output = shell.args(["-c", script, env!("CARGO_BIN_EXE_vivarium")]).current_dir(folder.root()).output();
    cli_support::Outcome::from(output.unwrap()).fails(1, "memory");
}

#[test]
fn a_file_in_a_folder_is_replaced_only_by_its_own_patterns() {
    let folder = Folder::with(&[
        ("all/a.rle", GLIDER),
        ("all/b.rle", R_PENTOMINO),
        ("all/bad.rle", "?"),
        ("all/more/my.lib", THREE_SHAPES),
    ]);
    assert_keeps(&folder, "all/b.rle", "run all -g 1 -o all/b.rle", "1 of its 1 pattern");
    assert_keeps(&folder, "all/bad.rle", "convert all all/bad.rle", UNREAD);
    assert_keeps(&folder, "all/more/my.lib", "run all --shape block -g 1 -o all/more/my.lib", TWO_OF_THREE);

    folder.vivarium("run all --shape R -g 1 -o all/b.rle").text();
    folder.vivarium("convert all all/more/my.lib").text();
    folder.vivarium("run all -g 1 -o all/new.rle").text();
    for _ in 0..2 {
        folder.vivarium("render all -o all/picture.png").text();
    }
}

#[test]
fn an_input_that_is_written_back_whole_may_be_replaced() {
    let folder = Folder::with(&[("glider.rle", GLIDER), ("my.lib", THREE_SHAPES), ("other.lib", THREE_SHAPES)]);
    folder.vivarium("run glider.rle -g 4 -o glider.rle").text();
    assert_eq!(folder.text("glider.rle"), format!("#CXRLE Pos=1,1 Gen=4\n{GLIDER}"));
    folder.vivarium("convert my.lib my.lib").text();
    assert_eq!(folder.text("my.lib").matches('[').count(), 3);
    folder.vivarium("run my.lib -g 1 -o other.lib").text();
    folder.vivarium("run other.lib -g 1 -o other.lib").text();
    assert_eq!(folder.text("other.lib").matches('[').count(), 1);
}

#[cfg(unix)]
mod signals {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::process::{Child, Command, Stdio};

    use super::GLIDER;
    use super::cli_support::{Folder, Outcome};

    const SIGNALS: [&str; 3] = ["INT", "TERM", "HUP"];
    const NOTHING_WRITTEN: &str = "error: interrupted; nothing was written";
    /// Its `.cells` file is quick to make, and 50 MB to write.
    const WIDE: &str = "o50000000bo!";

    /// With SIGHUP at its default, which it would not inherit if the tests themselves ran under `nohup`.
    fn start(mut command: Command) -> Child {
        if cfg!(target_os = "linux") {
            let inner = std::mem::replace(&mut command, Command::new("env"));
            command.arg("--default-signal=HUP").arg(inner.get_program()).args(inner.get_args());
            command.current_dir(inner.get_current_dir().unwrap_or(".".as_ref()));
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("vivarium starts")
    }

    fn send(signal: &str, child: &Child) {
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().expect("a shell").success());
    }

    fn outcome_of(child: Child) -> Outcome {
        child.wait_with_output().expect("vivarium ends").into()
    }

    /// Writes more than a pipe holds, so the child is reading by the time that this returns.
    fn feed_blank_lines(child: &mut Child) {
        child.stdin.as_mut().expect("a pipe").write_all(&vec![b'\n'; 2 << 20]).expect("vivarium reads");
    }

    #[test]
    fn an_interrupted_run_leaves_the_old_file_and_nothing_else() {
        let history = "x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!";
        let folder = Folder::with(&[("history.rle", history), ("a.rle", "old")]);
        let before = folder.names();
        for signal in SIGNALS {
            let mut child = start(folder.command("run history.rle -g 1e15 --engine list -o a.rle"));
            let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
            // The note about the rule shows that the run has begun.
            let first = messages.next();
            send(signal, &child);
            assert_eq!(child.wait().unwrap().code(), Some(1));
            assert!(first.unwrap().starts_with("note"));
            assert_eq!(messages.collect::<Vec<_>>(), [NOTHING_WRITTEN]);
            assert_eq!(folder.text("a.rle"), "old");
            assert_eq!(folder.names(), before);
        }
    }

    #[test]
    fn a_signal_ends_the_wait_for_input() {
        let folder = Folder::with(&[("a.rle", "old"), ("a.png", "old")]);
        let before = folder.names();
        for arguments in ["run - -g 1 -o a.rle", "convert - a.rle", "render - -o a.png"] {
            for signal in SIGNALS {
                let mut child = start(folder.command(arguments));
                feed_blank_lines(&mut child);
                let _still_open = child.stdin.take();
                send(signal, &child);
                outcome_of(child).fails(1, NOTHING_WRITTEN);
                assert_eq!([folder.text("a.rle"), folder.text("a.png")], ["old"; 2]);
                assert_eq!(folder.names(), before);
            }
        }
    }

    #[test]
    fn a_signal_ends_the_wait_for_a_reader_of_the_output() {
        let folder = Folder::with(&[("long.rle", &format!("{}!", "ob".repeat(1 << 20)))]);
        let mut child = start(folder.command("convert long.rle -"));
        let mut unread = child.stdout.take().unwrap();
        unread.read_exact(&mut [0]).unwrap();
        send("TERM", &child);
        outcome_of(child).fails(1, "interrupted; the output may be cut off");
    }

    /// Sends the signals as soon as a temporary file is seen. A child that is too quick for that gets none.
    fn interrupt_while_saving(folder: &Folder, arguments: &str, signals: &[&str]) -> Outcome {
        let mut child = start(folder.command(arguments));
        while child.try_wait().expect("a child").is_none() {
            if folder.names().iter().any(|name| name.starts_with(".vivarium-")) {
                // Stopped, it cannot finish between one signal and the next.
                send("STOP", &child);
                for signal in signals {
                    send(signal, &child);
                }
                send("CONT", &child);
                break;
            }
            std::thread::yield_now();
        }
        outcome_of(child)
    }

    /// What this asserts holds at whatever moment the signals land, so a slow machine cannot fail it.
    #[test]
    fn signals_during_a_save_leave_one_whole_file() {
        let cases = [
            ("convert wide.rle a.cells", "a.cells"),
            ("run wide.rle -g 0 -o a.cells", "a.cells"),
            ("render glider.rle -o a.png", "a.png"),
        ];
        for (arguments, output) in cases {
            let folder = Folder::with(&[("wide.rle", WIDE), ("glider.rle", GLIDER)]);
            folder.vivarium(arguments).text();
            let new = folder.bytes(output);
            let names = folder.names();
            for signals in [&["TERM"][..], &SIGNALS] {
                folder.write(output, "old");
                let outcome = interrupt_while_saving(&folder, arguments, signals);
                let expected: &[u8] = if outcome.stderr.contains(NOTHING_WRITTEN) { b"old" } else { &new };
                assert_eq!(folder.names(), names, "{arguments}");
                assert!(folder.bytes(output) == expected, "{arguments}: {}", outcome.stderr);
                assert_eq!(outcome.code, Some(outcome.stderr.contains("interrupted").into()), "{arguments}");
            }
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn under_nohup_a_hangup_is_ignored() {
        let mut command = Command::new("nohup");
        command.args([env!("CARGO_BIN_EXE_vivarium"), "convert", "-", "-"]);
        let mut child = start(command);
        feed_blank_lines(&mut child);
        send("HUP", &child);
        child.stdin.take().unwrap().write_all(GLIDER.as_bytes()).unwrap();
        assert_eq!(outcome_of(child).text(), GLIDER);
    }
}

#[test]
fn help_version_and_completions_go_to_standard_output() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.vivarium("--version").text(), format!("vivarium {}\n", env!("CARGO_PKG_VERSION")));
    for arguments in ["--help", "completions bash"] {
        let outcome = folder.vivarium(arguments);
        assert!(["run", "convert", "identify", "census", "render"].iter().all(|name| outcome.text().contains(name)));
    }
}

#[test]
fn only_a_reversible_rule_runs_backward() {
    let drawing = "3obo$bob2o$2o2bo$5o!";
    let folder = Folder::with(&[("a.rle", &format!("x = 5, y = 4, rule = Critters:T12,12\n{drawing}"))]);
    folder.vivarium("run a.rle -g 25 -o b.rle").text();
    let back = cells_in_rle(folder.vivarium("run b.rle -g 25 --backward -o -").text());
    assert_eq!(at_origin(&back), cells_in_rle(drawing));
    folder.vivarium("run a.rle -g 1 --backward --rule B3/S23").fails(1, "reversible");
}

#[test]
fn paths_may_have_spaces_and_accents() {
    let name = std::path::Path::new("Zoë's Müll").join("déjà vu 生命.rle");
    let folder = Folder::with(&[(name.to_str().unwrap(), GLIDER)]);

    let saved = folder.command("run -g 4 -o").args([&name, &name]).output().unwrap();
    cli_support::Outcome::from(saved).text();
    assert_eq!(folder.text(name.to_str().unwrap()), format!("#CXRLE Pos=1,1 Gen=4\n{GLIDER}"));
}

/// As an editor or a virus scanner may hold it.
#[cfg(windows)]
#[test]
fn a_file_that_another_program_holds_is_named_and_kept() {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    let folder = Folder::with(&[("glider.rle", GLIDER), ("held.rle", "old")]);
    let before = folder.names();
    let held = std::fs::File::options().read(true).share_mode(FILE_SHARE_READ).open(folder.path("held.rle")).unwrap();
    folder.vivarium("convert glider.rle held.rle").fails(1, "cannot save held.rle: another program has it open");
    assert_eq!((folder.text("held.rle"), folder.names()), ("old".into(), before));
    drop(held);
    folder.vivarium("convert glider.rle held.rle").text();
}
