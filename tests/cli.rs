//! The subcommands as a script sees them: output, JSON keys, messages and exit codes.

mod cli_support;

use cli_support::{Folder, at_origin, cells_in_rle};
use serde_json::json;

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
const R_PENTOMINO: &str = "#N R\n#O Conway\n#C Lasts.\nx = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n";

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
    folder.vivarium("run glider.rle -g 1 --rule 345/2/4").fails(1, "\"345/2/4\": it is a Generations rule");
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
    assert!(folder.vivarium("convert all all.lib").stderr.contains("files skipped: 1; the first is bad.rle"));
    let library = folder.text("all.lib");
    assert_eq!(library.lines().filter(|line| line.starts_with('[')).collect::<Vec<_>>(), ["[R]", "[small]"]);
}

#[test]
fn identify_names_an_object_or_says_why_not() {
    let folder = folder();
    assert_eq!(
        folder.vivarium("identify glider.rle --json").json(),
        json!({"kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "apgcode": "xq4_153", "name": "glider"})
    );
    let reason = "it dies out in generation 1";
    assert_eq!(
        folder.piped("identify - --json", "2o!").json(),
        json!({
            "kind": "unknown", "period": null, "dx": null, "dy": null, "apgcode": null, "name": null, "reason": reason,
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
fn bad_input_exits_1_with_the_file_line_and_cause() {
    let wires = "x = 1, y = 1, rule = WireWorld\nA!";
    let folder = Folder::with(&[("bad.rle", "x = 3, y = 3\nbo$\n2b?o!"), ("wires.rle", wires), ("a.txt", "\x1b[2J?")]);
    folder.vivarium("run bad.rle -g 1").fails(1, "error: bad.rle: line 3: '?' is not an RLE symbol");
    folder.vivarium("census wires.rle").fails(1, "error: wires.rle: line 1: cannot run the rule \"WireWorld\"");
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
    mistakes.into_iter().for_each(|(arguments, message)| folder.vivarium(arguments).fails(2, message));
}

#[test]
fn a_bad_destination_is_refused_before_the_input_is_read() {
    let folder = Folder::with(&[("taken.rle/inside", "")]);
    folder.vivarium("run missing -g 1 -o a.doc").fails(1, "cannot save a.doc: the name must end in .rle");
    folder.vivarium("convert missing taken.rle").fails(1, "it is a folder");
    folder.vivarium("render missing -o a.jpg").fails(1, ".png or .gif");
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

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_the_old_file_and_nothing_else() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = Folder::with(&[("history.rle", "x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!"), ("a.rle", "old")]);
    let before = folder.names();
    let mut command = Command::new(env!("CARGO_BIN_EXE_vivarium"));
    command.args("run history.rle -g 1e15 --engine list -o a.rle".split(' ')).current_dir(folder.root());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    // The warning about the rule shows that the run has begun.
    let first = messages.next();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(first.unwrap().starts_with("warning"));
    assert_eq!(messages.collect::<Vec<_>>(), ["error: interrupted; nothing was written"]);
    assert_eq!((folder.text("a.rle"), folder.names()), ("old".into(), before));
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
