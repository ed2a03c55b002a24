//! From a question to a figure: the jobs of docs/figures.md, and the options that they rest on.

#![cfg(test)]

mod cli_support;

use std::collections::BTreeSet;

use cli_support::{Cells, Folder, Outcome, at_origin, cells_in_rle};
use serde_json::{Value, json};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";

/// Runs the commands under a heading of the manual's page, and compares what it shows them to print.
fn follow_the_manual(folder: &Folder, heading: &str) -> Outcome {
    let page = include_str!("../docs/figures.md");
    let section = page.split("\n## ").find(|section| section.starts_with(heading)).expect(heading);
    let examples: Vec<&str> = section.split("\n    $ vivarium ").skip(1).collect();
    assert!((1..=2).contains(&examples.len()), "{heading}");
    let run = |example: &str| {
        let mut lines = example.lines();
        let parts = lines.next().unwrap().split('"').zip([false, true].into_iter().cycle());
        let words: Vec<&str> = parts
            .flat_map(|(part, is_quoted)| if is_quoted { vec![part] } else { part.split_whitespace().collect() })
            .collect();
        let outcome = Outcome::from(folder.command(words[0]).args(&words[1..]).output().unwrap());
        let shown: Vec<&str> = lines.map_while(|line| line.strip_prefix("    ")).collect();
        assert_eq!(outcome.text().lines().take(shown.len()).collect::<Vec<_>>(), shown);
        outcome
    };
    examples.into_iter().map(run).collect::<Vec<_>>().pop().unwrap()
}

/// What the `text` elements of an SVG say.
fn texts(svg: &str) -> Vec<&str> {
    svg.split("</text>")
        .filter(|part| part.contains("<text"))
        .map(|part| part.rsplit('>').next().unwrap().trim())
        .collect()
}

fn labels(rle: &str) -> Vec<&str> {
    rle.lines().filter(|line| line.contains("LABEL")).map(|line| line.split('"').nth(1).unwrap()).collect()
}

#[test]
fn a_breeder_is_plotted_and_its_growth_is_named() {
    let folder = Folder::with(&[]);
    follow_the_manual(&folder, "Plot");
    assert!(folder.text("breeder.csv").lines().last().unwrap().starts_with("50000,1011314,"));
    let svg = folder.text("breeder.svg");
    assert!(["Generation", "Population", "50,000", "1,000,000"].iter().all(|text| texts(&svg).contains(text)));
}

#[test]
fn the_rarest_object_is_cut_out_of_a_large_soups_ash() {
    let mut state = 1u64;
    let mut cell = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        if state >> 63 == 1 { 'o' } else { 'b' }
    };
    let rows: Vec<String> = (0..1000).map(|_| (0..1000).map(|_| cell()).collect()).collect();
    let folder = Folder::with(&[("soup.rle", &format!("x = 1000, y = 1000\n{}!", rows.join("$\n")))]);
    let report = follow_the_manual(&folder, "Cut");
    let object = folder.vivarium("identify rarest.rle --json").json();
    let name = object["name"].as_str().or(object["apgcode"].as_str()).unwrap();
    assert!(report.text().lines().nth(1).unwrap().trim().starts_with(&format!("1  {name} (")), "{}", report.text());
    let (left, top) = (at(&folder, |cell| cell.0), at(&folder, |cell| cell.1));
    assert!(report.text().contains(&format!("at {left},{top}, formed at generation ")), "{}", report.text());

    fn at(folder: &Folder, along: fn(&(i64, i64)) -> i64) -> i64 {
        cells_in_rle(&folder.text("rarest.rle")).iter().map(along).min().unwrap()
    }
}

#[test]
fn the_rarest_objects_of_a_rule_become_one_pattern_with_their_names_from_life() {
    let folder = Folder::with(&[]);
    let report = follow_the_manual(&folder, "Post");
    let rle = folder.text("finds.rle");
    let labels = labels(&rle);
    assert!(labels.len() == 20 && rle.contains("rule = B36/S23"), "{rle}");
    assert!(["xp7_13090c8", "zz_REPLICATOR", "pond"].iter().all(|label| labels.contains(label)), "{labels:?}");
    assert!(!report.text().contains("Cut off"));
}

#[test]
fn the_duplicates_in_a_folder_are_listed() {
    let files = [
        ("patterns/glider.rle", GLIDER),
        ("patterns/later.rle", "obo$b2o$bo!"),
        ("patterns/turned.cells", "....\n.OOO\n.O..\n..O.\n"),
    ];
    let folder = Folder::with(&files);
    assert_eq!(follow_the_manual(&folder, "List").text().lines().count(), 1);
    let table = folder.vivarium("identify patterns --each --csv -");
    let rows: Vec<Vec<&str>> = table.text().lines().map(|line| line.split(',').collect()).collect();
    let column = |name: &str| {
        rows[1..].iter().map(|row| row[rows[0].iter().position(|each| *each == name).unwrap()]).collect::<Vec<_>>()
    };
    assert!(matches!(column("digest")[..], [one, other, third] if one == third && one != other));
    assert_eq!((column("population_max"), column("bounding_box_width")), (vec!["5"; 3], vec!["3"; 3]));
}

#[test]
fn a_slide_has_real_text_and_black_cells() {
    let folder = Folder::with(&[]);
    follow_the_manual(&folder, "Make a slide");
    let svg = folder.text("slide.svg");
    assert_eq!(texts(&svg), [0, 1, 2, 3, 4].map(|number| format!("Generation {number}")));
    assert!(svg.contains("viewBox=\"0 0 1920 1080\"") && svg.matches("fill=\"#000000\"").count() == 5);
}

#[test]
fn an_svg_has_the_cells_of_its_region_and_keeps_a_label_as_text() {
    let folder =
        Folder::with(&[("a.rle", "#CXRLE Pos=0,0\n#C [[ LABEL 1 1 10 \"<b> & c\" ]]\nx = 9, y = 1\n2obo4bo!")]);
    folder.vivarium("render a.rle --region 0,0,4,3 --margin 1 --zoom 10 --theme print --labels -o a.svg").text();
    let svg = folder.text("a.svg");
    assert!(
        svg.contains("viewBox=\"0 0 61 51\"")
            && svg.contains("d=\"M10.5 10.5H30.5V20.5H10.5zM40.5 10.5H50.5V20.5H40.5z\""),
        "{svg}"
    );
    assert_eq!(texts(&svg), ["&lt;b&gt; &amp; c"]);
}

#[test]
fn identify_says_what_a_pattern_becomes_or_how_it_grows() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.piped("identify -", "2o$o!").text(), "becomes a block at generation 1\n");
    assert_eq!(folder.piped("identify -", "2o!").text(), "dies out at generation 1\n");
    let answer = folder.vivarium("identify --shape r-pentomino --json").json();
    assert_eq!(
        [&answer["kind"], &answer["becomes"]["generation"], &answer["trend"]["class"]],
        ["unknown", "1103", "bounded"]
    );
    // The second tooth of this sawtooth ends after 68 million generations.
    for (shape, class) in [("sawtooth", "sawtooth"), ("gosperglidergun", "linear")] {
        assert_eq!(folder.vivarium(&format!("identify --shape {shape} -g 1e8 --json")).json()["trend"]["class"], class);
    }
    // On the plane, these stripes would fray at their ends.
    assert_eq!(folder.piped("identify - --json", "x = 4, y = 4, rule = B3/S23:T4,4\n4o2$4o!").json()["period"], 1);
}

#[test]
fn a_longer_look_finds_a_longer_period() {
    let folder = Folder::with(&[]);
    folder.vivarium("convert --shape 60P312 all.rle --merge beluchenkosp37@100,0").text();
    let period = |options: &str| folder.vivarium(&format!("identify all.rle --json{options}")).json()["period"].clone();
    assert_eq!([period(""), period(" -g 20000")], [Value::Null, json!(312 * 37)]);
}

#[test]
fn a_run_is_noted_at_even_or_doubling_steps() {
    let folder = Folder::with(&[("g.rle", &format!("#CXRLE Pos=0,0\n{GLIDER}"))]);
    let rows = ["generation,population,x,y,width,height", "0,5,0,0,3,3", "4,5,1,1,3,3", "8,5,2,2,3,3", "10,5,2,3,3,3"];
    assert!(folder.vivarium("run g.rle -g 10 --every 4").text().lines().eq(rows));
    let doubling = folder.vivarium("run g.rle -g 30 --every 3 --doubling");
    assert!(
        doubling.text().lines().skip(1).map(|row| row.split(',').next().unwrap()).eq(["0", "3", "6", "12", "24", "30"])
    );
    assert!(folder.piped("run - -g 1 --every 1", "o!").text().ends_with("1,0,,,0,0\n"));
    folder.piped("run - -g 2^1500 --doubling --plot far.svg", "2o$2o!").text();
    folder.piped("run - -g 2^1500 --plot far.svg", "2o$2o!").fails(1, "--doubling");
    folder.vivarium("run g.rle -g 1e9 --every 1").fails(1, "1,000,000 rows");
    folder.vivarium("run g.rle -g 4 --every 0").fails(1, "at least 1");
    folder.vivarium("run g.rle -g 4 --csv g.rle").fails(1, "also the input");
    folder.vivarium("run g.rle -g 4 --csv a.rle -o ./a.rle").fails(1, "another of the outputs");
    folder.vivarium("run g.rle -g 4 --plot a.png").fails(1, ".svg");
}

#[test]
fn a_search_plots_its_densities_and_counts_a_switch_engine_with_the_rest_of_its_soup() {
    let folder = Folder::with(&[]);
    folder.vivarium("search --soups 5 --density 20%,50% --plot a.svg").text();
    assert!(texts(&folder.text("a.svg")).contains(&"Final density, in %"));
    folder.vivarium("search --soups 5 --plot a.svg").fails(1, "several densities");

    let report = folder.vivarium("search --soups 1 --seed sf16729 --json --keep kept").json();
    let engine =
        report["objects"].as_array().unwrap().iter().find(|object| object["name"] == "block-laying switch engine");
    assert_eq!(engine.unwrap()["apgcode"], "yl144_1_16_afb5f3db909e60548f086e22ee3353ac");
    assert_eq!([&report["growing"], &report["cut_off"]], [1, 0]);
    // Its trail has thousands of blocks by then.
    let counts = report["objects"].as_array().unwrap().iter().map(|object| object["count"].as_u64().unwrap());
    assert!((5..200).contains(&counts.sum::<u64>()), "{report}");
    assert!(folder.path("kept/block-laying-switch-engine.sf167290-B3-S23-C1-16x16-0-5.rle").exists());
}

#[test]
fn census_places_each_object_and_saves_what_made_one() {
    let folder = Folder::with(&[("r.rle", "#CXRLE Pos=0,0\nx = 3, y = 3\nb2o$2o$bo!")]);
    let report = folder.vivarium("census r.rle --places --json").json();
    let objects = report["objects"].as_array().unwrap();
    assert!(objects.iter().all(|object| object["count"] == object["places"].as_array().unwrap().len()));
    // The first glider that anyone saw.
    assert_eq!(objects.iter().find(|object| object["name"] == "glider").unwrap()["places"][0]["formed_at"], "69");

    let boat: Cells = cells_in_rle(folder.vivarium("census r.rle --object Boat -o -").text());
    folder.vivarium("census r.rle --object xs5_253 --before 12 -o before.rle").text();
    let after =
        |generations: u8| cells_in_rle(folder.vivarium(&format!("run before.rle -g {generations} -o -")).text());
    assert!(boat.len() == 5 && boat.is_subset(&after(12)) && !boat.is_subset(&after(0)));
    folder.vivarium("census r.rle --object pulsar").fails(1, "no pulsar; its rarest objects are");
    folder.vivarium("census r.rle --object boat -o r.rle").fails(1, "also the input");
}

#[test]
fn convert_crops_mirrors_turns_shifts_and_merges() {
    let folder = Folder::with(&[
        ("l.rle", "#CXRLE Pos=0,0\n#C [[ LABEL 2 0 8 \"tip\" ]]\nx = 3, y = 2\n3o$o!"),
        ("h.rle", "x = 1, y = 1, rule = B36/S23\no!"),
    ]);
    let cells = |options: &str| cells_in_rle(folder.vivarium(&format!("convert l.rle - {options}")).text());
    assert_eq!(cells("--turn 90"), BTreeSet::from([(0, 0), (1, 0), (1, 1), (1, 2)]));
    assert_eq!(cells("--turn -90 --shift -5,7"), BTreeSet::from([(-5, 7), (-5, 8), (-5, 9), (-4, 9)]));
    assert_eq!(cells("--mirror left-right"), BTreeSet::from([(0, 0), (1, 0), (2, 0), (2, 1)]));
    assert_eq!(cells("--crop 1,-4,9,9 --merge block@4,0 --merge l.rle@0,5").len(), 2 + 4 + 4);
    assert!(folder.vivarium("convert l.rle - --turn 90").text().contains("LABEL 1 2 8"));
    folder.vivarium("convert l.rle - --turn 45").fails(1, "multiple of 90");
    folder.vivarium("convert l.rle - --rule B3/S23:T8,8 --shift 3,0").fails(1, "2 cells would lie outside");
    folder.vivarium("convert l.rle - --merge h.rle").fails(1, "B36/S23");
    folder.vivarium("convert l.rle l.rle --crop 0,0,2,2").fails(1, "also the input");
    folder.vivarium("convert --shape block l.rle --merge l.rle").fails(1, "also the input");
}

#[test]
fn a_shape_of_the_catalogue_needs_no_file() {
    let folder = Folder::with(&[]);
    assert_eq!(cells_in_rle(folder.vivarium("convert --shape snark -").text()).len(), 49);
    assert!(folder.vivarium("recipe --shape block --json").json()["result"] == "found");
    folder.vivarium("identify --shape gosper").fails(1, "there are \"Gosper glider gun\"");
    folder.vivarium("identify").fails(2, "required");
}

#[test]
fn a_list_becomes_a_stamp_collection_in_which_nothing_touches() {
    let folder = Folder::with(&[("codes.txt", "xs4_33\nxp2_7\nxp15_4r4z4r4\nxs12_0g8o652z121\n")]);
    folder.vivarium("convert codes.txt all.rle --stamps --columns 4").text();
    assert_eq!(labels(&folder.text("all.rle")), ["block", "blinker", "pentadecathlon", "xs12_0g8o652z121"]);
    assert_eq!(folder.vivarium("identify all.rle --json").json()["period"], 30);
    assert!(at_origin(&cells_in_rle(&folder.text("all.rle"))).iter().all(|&(_, y)| y < 16));
    folder.vivarium("render codes.txt --stamps -o all.svg").text();
    assert_eq!(texts(&folder.text("all.svg")).len(), 4);
    folder.piped("convert - - --stamps", "x = 1, y = 1\no!\nx = 1, y = 1, rule = B36/S23\no!").fails(1, "one rule");
}

#[test]
fn a_shape_of_the_catalogue_never_replaces_a_library_whose_output_was_forgotten() {
    let library = "#N glider\nx = 0, y = 0\nbo$2bo$3o!\n#N block\nx = 0, y = 0\n2o$2o!\n";
    let folder = Folder::with(&[("all.rle", library)]);
    folder.vivarium("convert all.rle --shape glider").fails(1, "holds several patterns");
    assert_eq!(folder.text("all.rle"), library);
    folder.vivarium("convert --shape glider").fails(1, "name the file to write");
    assert!(folder.vivarium("convert all.rle --shape block -").text().contains("2o$2o!"));
}
