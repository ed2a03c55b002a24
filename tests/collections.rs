//! The command line on many patterns at once, on pictures, and on patterns that lie far away.

mod cli_support;

use cli_support::{Folder, at_origin, cells_in_rle};
use serde_json::{Value, json};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";
const STREAM: &str = "#N =1+1\nx = 2, y = 2\n2o$2o!\nx = 1, y = 1\n?!\n#N 3-4\nx = 3, y = 1\n3o!\n";

fn lines(bytes: &[u8]) -> Vec<String> {
    String::from_utf8_lossy(bytes).lines().map(String::from).collect()
}

#[test]
fn each_gives_a_line_for_every_pattern_and_a_bad_one_stops_nothing() {
    let outcome = Folder::with(&[]).piped("identify - --each", STREAM);
    let found = lines(&outcome.stdout);
    assert!(found[0].starts_with("=1+1: ") && found[0].ends_with("xs4_33"), "{found:?}");
    assert!(found[1].starts_with("pattern 2: error: line 5: '?'"), "{found:?}");
    assert!(found[2].starts_with("3-4: ") && found[2].ends_with("xp2_7") && found.len() == 3, "{found:?}");
    assert_eq!((outcome.code, &*outcome.stderr), (Some(1), "error: 1 of the 3 patterns failed\n"));
}

#[test]
fn each_stops_when_its_reader_has_gone_unless_a_table_is_wanted() {
    let folder = Folder::with(&[("three.rle", STREAM)]);
    let code_unread = |arguments| {
        let (_, closed_pipe) = std::io::pipe().unwrap();
        folder.command(arguments).stdout(closed_pipe).output().unwrap().status.code()
    };
    // The second pattern is bad, so the exit code shows whether it was reached.
    assert_eq!(code_unread("identify three.rle --each"), Some(0));
    assert_eq!(code_unread("identify three.rle --each --csv all.csv"), Some(1));
    assert!(folder.text("all.csv").contains("xp2_7"));
}

#[test]
fn each_puts_the_measures_on_the_patterns_line() {
    let outcome = Folder::with(&[]).piped("identify - --each --measures", GLIDER);
    let found = lines(&outcome.stdout);
    assert!(found.len() == 1 && found[0].contains("xq4_153; bounding box: 3 × 3; population: 5; "), "{found:?}");
}

#[test]
fn each_gives_json_lines_with_the_usual_keys_for_a_folder() {
    let folder =
        Folder::with(&[("all/a.rle", GLIDER), ("all/b.txt", "Dear Bob"), ("all/c.lib", "[p]\nooo\n[q]\noo\noo\n")]);
    let records = |arguments| -> Vec<Value> {
        lines(&folder.vivarium(arguments).stdout).iter().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let named = records("identify all --each --json");
    let column = |key: &str| Value::from_iter(named.iter().map(|record| record[key].clone()));
    assert_eq!(column("index"), json!([1, 2, 3, 4]));
    assert_eq!(column("pattern"), json!(["a", null, "p", "q"]));
    assert_eq!(column("source"), json!(["a.rle", "b.txt", "c.lib", "c.lib"]));
    assert_eq!(column("apgcode"), json!(["xq4_153", null, "xp2_7", "xs4_33"]));
    assert!(named[1]["error"].as_str().unwrap().contains("Dear Bob"));
    let alone = folder.vivarium("census all/a.rle --json").json();
    let counted = records("census all --each --json");
    assert!(alone.as_object().unwrap().iter().all(|(key, value)| counted[0][key] == *value), "{counted:?}");
}

#[test]
fn each_lists_a_folder_in_which_every_file_is_bad() {
    let outcome = Folder::with(&[("all/a.rle", "?"), ("all/b.rle", "")]).vivarium("census all --each");
    assert_eq!((outcome.code, lines(&outcome.stdout).len()), (Some(1), 2));
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_the_table_never_replaces_the_input() {
    let folder = Folder::with(&[("all.rle", STREAM)]);
    folder.vivarium("census all.rle --each --csv out.csv");
    let rows = lines(&folder.bytes("out.csv"));
    assert_eq!(rows[0], "index,pattern,source,settled_at,generation,population,unknown_cells,error,block,blinker");
    assert_eq!([&rows[1], &rows[3]], ["1,'=1+1,pattern 1,0,0,4,0,,1,0", "3,'3-4,pattern 3,0,0,3,0,,0,1"]);
    folder.vivarium("identify all.rle --each --csv all.rle").fails(1, "also the input");
    assert_eq!(folder.text("all.rle"), STREAM);
}

#[test]
fn an_exported_png_opens_again_exactly_until_its_pixels_change() {
    let pattern = "#CXRLE Pos=-7,900 Gen=5\n#N Fading\n#C Short.\nx = 4, y = 1, rule = 345/2/4\nBA2C!\n";
    let folder = Folder::with(&[("a.rle", pattern), ("glider.rle", GLIDER)]);
    for zoom in ["10", "1:4"] {
        folder.vivarium(&format!("render a.rle -o a.png --zoom {zoom}")).text();
        let back = folder.vivarium("convert a.png -");
        assert_eq!((back.text(), &*back.stderr), (pattern, ""));
    }
    // One picture's chunk, which comes just before the end, behind the pixels of another.
    folder.vivarium("render glider.rle -o glider.png").text();
    let split = |name| {
        let mut bytes = folder.bytes(name);
        let chunk = bytes.split_off(bytes.windows(4).position(|kind| kind == b"tEXt").unwrap() - 4);
        (bytes, chunk)
    };
    folder.write("edited.png", [split("glider.png").0, split("a.png").1].concat());
    let edited = folder.vivarium("convert edited.png -");
    assert_eq!(at_origin(&cells_in_rle(edited.text())), cells_in_rle(GLIDER));
    assert!(edited.stderr.contains("has been changed"), "{}", edited.stderr);
}

#[test]
fn a_photograph_is_traced_only_when_asked() {
    let folder = Folder::with(&[("photo.pgm", "P2\n4 2\n255\n0 90 170 255\n0 90 170 255\n")]);
    folder.vivarium("convert photo.pgm -").fails(1, "--image-width");
    let traced = |options| at_origin(&cells_in_rle(folder.vivarium(&format!("convert photo.pgm - {options}")).text()));
    assert_eq!(traced("--threshold 200"), cells_in_rle("3o$3o!"));
    assert_eq!(traced("--threshold 200 --invert"), cells_in_rle("o$o!"));
    assert_eq!(traced("--image-width 2"), cells_in_rle("o!"));
}

#[test]
fn the_options_for_pictures_apply_to_a_board_too() {
    let folder = Folder::with(&[("dots.pbm", "P1\n3 2\n1 0 0\n0 1 1\n"), ("glider.rle", GLIDER)]);
    let side = |cell: usize| (0..30).map(move |pixel| if pixel / 6 == cell { "0 " } else { "255 " });
    let rows: Vec<String> = [1, 2, 3, 1, 0].iter().flat_map(|&cell| vec![side(cell).collect(); 6]).collect();
    folder.write("board.pgm", format!("P2\n30 30\n255\n{}\n", rows.join("\n")));
    let cells = |arguments: &str| cells_in_rle(folder.vivarium(&format!("convert {arguments} -")).text());
    assert_eq!(cells("dots.pbm --invert"), cells_in_rle("b2o$o!"));
    let [usual, inverted] = ["board.pgm", "board.pgm --invert"].map(cells);
    assert!(usual.len() == 5 && inverted.len() == 20 && usual.is_disjoint(&inverted));
    assert_eq!(cells("board.pgm --image-width 10").len(), 20);
    assert!(folder.vivarium("convert glider.rle - --invert").stderr.contains("not used"));
}

#[test]
fn a_far_block_is_a_block_and_a_far_glider_reads_back() {
    let folder = Folder::with(&[]);
    for x in ["9223372036854775808", "316912650057057350374175801343"] {
        folder.piped("convert - far.mc", format!("#CXRLE Pos={x},0\nx = 2, y = 2\n2o$2o!")).text();
        assert_eq!(folder.vivarium("identify far.mc --json").json()["apgcode"], "xs4_33");
    }
    folder.piped("run - -g 2^2000 -o far.rle", GLIDER).text();
    assert_eq!(folder.vivarium("identify far.rle --json").json()["apgcode"], "xq4_153");
}
