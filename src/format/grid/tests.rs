//! Grids as courses, spreadsheets and programs write them.

use proptest::prelude::*;

use crate::engine::tests::GLIDER;
use crate::format::tests::{as_people_save_it, open, try_answered, try_open};
use crate::format::{Answers, Layout, snippet};
use crate::pattern::tests::{picture, seeded};
use crate::pattern::{Pattern, Point};

/// Each holds a glider, and needs no guess.
const CLEAR: &[&str] = &[
    "+---+\n| # |\n|  #|\n|###|\n+---+\n",
    "|----|\n|-X--|\n|--X-|\n|XXX-|\n",
    "╔═══════╗\n║ . O . ║\n║ . . O ║\n║ O O O ║\n╚═══════╝\n",
    "+-+-+-+\n| |X| |\n+-+-+-+\n| | |X|\n+-+-+-+\n|X|X|X|\n+-+-+-+\n",
    "| 0 | 1 | 0 |\n|---|:-:|---|\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |\n",
    "0|1|0\n0|0|1\n1|1|1\n",
    "┌─┬─┬─┐\n│ │●│ │\n│ │ │●│\n│●│●│●│\n└─┴─┴─┘\n",
    "0E+00,1E+00,0\n0,0,1\n1,1,1\n",
    "FAUX;VRAI;FAUX\nFAUX;FAUX;VRAI\nVRAI;VRAI;VRAI\n",
    ".#.\n..#\n###\n",
    "# A glider\n#\n-X-\n--X\nXXX\n",
    "// glider\n_@_\n__@\n@@@\n",
    " x\n  x\nxxx\n",
    " #\n  #\n###\n",
    ". # .\n. . #\n# # #\n",
    "░█░\n░░█\n███\n",
    "⬜\u{fe0f}🟩⬜\u{fe0f}\n⬜\u{fe0f}⬜\u{fe0f}🟩\n🟩🟩🟩\n",
    "bob\nbbo\nooo\n",
    "0o0\n00o\nooo\n",
    "!Name: Glider\n.X.\n..X\nXXX\n",
    ".#.\n\n..#\n\n###\n",
    "0,1,0\n0,0,1\n1,1,1\n",
    "0, 1, 0,\n0, 0, 1,\n1, 1, 1,\n",
    ",1,\n,,1\n1,1,1\n",
    ";x;\n;;x\nx;x;x\n",
    "\t1\t\n\t\t1\n1\t1\t1\n",
    "\to\n\t\to\no\to\to\n",
    "0.0,1.0,0.0\n0.0,0.0,1.0\n1.0,1.0,1.0\n",
    "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0\n",
    "0.000e+00 1.000e+00 0.000e+00\n0.000e+00 0.000e+00 1.000e+00\n1.000e+00 1.000e+00 1.000e+00\n",
    "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"\n",
    "sep=;\n0;1;0\n0;0;1\n1;1;1\n",
    "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE\n",
    "0 255 0\n0 0 255\n255 255 255\n",
    "x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n",
    "row,col\n0,1\n1,2\n2,0\n2,1\n2,2\n",
    "[[0,1,0],[0,0,1],[1,1,1]]\n",
    "{\"name\": \"Glider\", \"cells\": [[false, true, false], [false, false, true], [true, true, true]]}\n",
    "{\"width\": 3, \"cells\": [0, 1, 0, 0, 0, 1, 1, 1, 1]}\n",
    "[\".O.\", \"..O\", \"OOO\"]\n",
    "[{\"x\":1,\"y\":0},{\"x\":2,\"y\":1},{\"x\":0,\"y\":2},{\"x\":1,\"y\":2},{\"x\":2,\"y\":2}]\n",
    "# It's a glider\nglider = [\n  [0, 1, 0],  # top\n  [0, 0, 1],\n  [1, 1, 1],\n]\n",
    "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]\n",
    "array([[False,  True, False],\n       [False, False,  True],\n       [ True,  True,  True]], dtype=bool)\n",
    "int grid[3][3] = {{0,1,0},{0,0,1},{1,1,1}};\n",
    "['...', '.#.', '..#', '###']\n",
    "G = [0 1 0; 0 0 1; 1 1 1];\n",
    "['.', '#', '.']\n['.', '.', '#']\n['#', '#', '#']\n",
    "My glider,,\n,,\n0,1,0\n0,0,1\n1,1,1\n",
    ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n",
    "\"V1\",\"V2\",\"V3\"\n0,1,0\n0,0,1\n1,1,1\n",
    "010\n001\n\n111\n",
    "Generation 0\n+---+\n|.#.|\n|..#|\n|###|\n+---+\n",
    "| A | B | C |\n|---|---|---|\n|   | x |   |\n|   |   | x |\n| x | x | x |\n",
    "> m\n     [,1]  [,2]\n[1,] FALSE  TRUE\n[2,] FALSE FALSE\n[3,]  TRUE  TRUE\n     [,3]\n[1,] FALSE\n[2,]  TRUE\n[3,]  TRUE\n",
    "A =\n\n  Columns 1 through 2\n\n   0   1\n   0   0\n   1   1\n\n  Column 3\n\n   0\n   1\n   1\n\n>> \n",
    "x,y,alive\n0,0,false\n1,0,true\n2,1,true\n0,2,true\n1,2,true\n2,2,true\n",
    "[{\"row\":0,\"col\":0,\"alive\":false},{\"row\":0,\"col\":1,\"alive\":true},{\"row\":1,\"col\":2,\"alive\":true},{\"row\":2,\"col\":0,\"alive\":true},{\"row\":2,\"col\":1,\"alive\":true},{\"row\":2,\"col\":2,\"alive\":true}]\n",
    "[[{\"on\":0},{\"on\":1},{\"on\":0}],[{\"on\":0},{\"on\":0},{\"on\":1}],[{\"on\":1},{\"on\":1},{\"on\":1}]]\n",
];

#[test]
fn a_clear_grid_gives_its_cells_without_a_word_however_it_was_saved() {
    for sample in CLEAR {
        for (index, bytes) in as_people_save_it(sample).iter().enumerate() {
            let contents = try_open(bytes).unwrap_or_else(|error| panic!("variant {index} of {sample:?}: {error}"));
            assert!(contents.documents[0].world.cells.at_origin() == picture(GLIDER), "variant {index} of {sample:?}");
            assert_eq!(contents.all_warnings(), [""; 0], "variant {index} of {sample:?}");
        }
    }
}

#[test]
fn what_convention_settles_but_may_surprise_is_said() {
    let cases = [
        ("[[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]", "x and y"),
        ("cells = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}", "x and y"),
        ("Point(1, 0)\nPoint(2, 1)\nPoint(0, 2)\nPoint(1, 2)\nPoint(2, 2)\n", "x and y"),
        ("10 10\n5\n1 0\n2 1\n0 2\n1 2\n2 2\n", "size above the coordinates"),
        ("10 10\n1 0\n2 1\n0 2\n1 2\n2 2\n", "taken for a size"),
        ("50\n3 3\n.#.\n..#\n###\n", "the number 50"),
        ("3 3\n50\n.#.\n..#\n###\n", "the number 50"),
    ];
    for (text, expected) in cases {
        let contents = try_open(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert!(contents.documents[0].world.cells.at_origin() == picture(GLIDER), "{text:?}");
        assert!(contents.warnings.join("\n").contains(expected), "{text:?}: {:?}", contents.warnings);
    }
}

fn states(pairs: &[(&str, u8)]) -> Answers {
    Answers { states: pairs.iter().map(|&(symbol, state)| (symbol.into(), state)).collect(), ..Answers::default() }
}

#[test]
fn what_reads_two_ways_is_a_question_whose_best_reading_and_whose_answer_give_the_cells() {
    let layout = |layout| Answers { layout: Some(layout), ..Answers::default() };
    let life = Answers { rule: Some(Default::default()), ..Answers::default() };
    let cases = [
        ("aqaa\naaqa\nqqqa\n", "which of \"a\", \"q\"", states(&[("q", 1), ("a", 0)])),
        ("OXOO\nOOXO\nXXXO\n", "which of \"O\", \"X\"", states(&[("O", 0)])),
        ("⬛⬜⬛⬛\n⬛⬛⬜⬛\n⬜⬜⬜⬛\n", "which of", states(&[("⬜", 1)])),
        (".#.\n..+\n###\n", "line 2: it is unclear", states(&[("+", 1)])),
        ("  *\n    *\n* * *\n", "one character wide or two", layout(Layout::WideRows)),
        ("  ██\n    ██\n██████\n", "one character wide or two", layout(Layout::WideRows)),
        ("[[1,0,1],[2,1,1],[0,2,1],[1,2,1],[2,2,1],[7,7,0]]", "cells or coordinates", layout(Layout::ColumnFirst)),
        (
            ".#.\n..#\n###\nStep two\n...\n##.\n",
            "line 4: there is text",
            Answers { lines: vec![(4..=9, false)], ..Answers::default() },
        ),
        ("rule = make_rule()\ngrid = [[0,1,0],[0,0,1],[1,1,1]]\n", "\"rule\" may change", life.clone()),
        ("{\"neighbourhood\": \"hex\", \"grid\": [[0,1,0],[0,0,1],[1,1,1]]}", "\"neighbourhood\" may change", life),
    ];
    let best = Answers { takes_best_reading: true, ..Answers::default() };
    for (text, question, answers) in cases {
        let error = try_open(text).map(|_| text).unwrap_err();
        assert!(error.question().is_some() && error.to_string().contains(question), "{text:?}: {error}");
        for answers in [&answers, &best] {
            let contents = try_answered(text, answers).unwrap_or_else(|error| panic!("{text:?}: {error}"));
            assert!(contents.documents[0].world.cells.at_origin() == picture(GLIDER), "{text:?}: {answers:?}");
        }
    }
}

#[test]
fn boards_with_more_states_open_under_the_rule_that_they_name_or_show() {
    let wireworld = Answers { rule: Some("WireWorld".parse().unwrap()), ..Answers::default() };
    let cases = [
        ("#tH#\n#  #\n####\n", Answers::default()),
        (".tH.\n.  .\n....\n", Answers::default()),
        ("#tH#\n#..#\n####\n", Answers::default()),
        ("wire,tail,head,wire\nwire,,,wire\nwire,wire,wire,wire\n", Answers::default()),
        ("% rule = WireWorld\n3213\n3003\n3333\n", Answers::default()),
        ("{\"rule\": \"WireWorld\", \"rows\": [[3,2,1,3],[3,0,0,3],[3,3,3,3]]}", Answers::default()),
        ("3;2;1;3\n3;0;0;3\n3;3;3;3\n", wireworld.clone()),
        ("cbac\nc  c\ncccc\n", Answers { rule: wireworld.rule, ..states(&[("a", 1), ("b", 2), ("c", 3)]) }),
    ];
    for (text, answers) in cases {
        for bytes in as_people_save_it(text) {
            let world = try_answered(bytes, &answers)
                .unwrap_or_else(|error| panic!("{text:?}: {error}"))
                .documents
                .remove(0)
                .world;
            assert!(Some(world.cells.at_origin()) == snippet::read("CBAC$C2.C$4C!"), "{text:?}");
            assert_eq!(world.rule.to_string(), "WireWorld");
        }
    }
}

#[test]
fn the_keys_of_json_give_the_rule_and_the_world_or_are_kept_as_comments() {
    let cells = "\"cells\": [{\"x\": 9, \"y\": 11}, {\"x\": 10, \"y\": 12}]";
    let cases = [
        ("\"rule\": \"B3/S23:T11,13\"", "B3/S23:T11,13"),
        ("\"width\": 11, \"height\": 13, \"wrap\": true", "B3/S23:T11,13"),
        ("\"settings\": {\"cols\": 11, \"rows\": 13, \"boundary\": \"dead\"}", "B3/S23:P11,13"),
        ("\"rules\": {\"birth\": [3, 6], \"survival\": [2, 3]}", "B36/S23"),
    ];
    for (keys, rule) in cases {
        let document = open(format!("{{{keys}, \"speed\": 5, {cells}}}"));
        assert_eq!(document.world.rule.to_string(), rule);
        assert!(document.world.cells.at_origin() == picture("O .O"), "{keys}");
        assert_eq!(document.about.comments, ["speed: 5"]);
    }
}

#[test]
fn empty_rows_and_fields_are_dead_cells_and_a_size_may_come_either_way_round() {
    let cases = [
        ("1,1,1\n,,\n,1,\n", "OOO . .O", "B3/S23"),
        ("1,1\n\n1,1\n", "OO . OO", "B3/S23"),
        ("1,1\n1,1\n", "OO OO", "B3/S23"),
        ("1\t\t\t1\n\t\t\t\n\t1\t\t\n", "O..O . .O", "B3/S23"),
        ("##\n##\n", "OO OO", "B3/S23"),
        ("###\n\n#..\n.#.\n", "OOO . O .O", "B3/S23"),
        ("██\n██\n", "OO OO", "B3/S23"),
        ("2 4\n0 1 1 0\n1 0 0 1\n", ".OO. O..O", "B3/S23:P4,2"),
        ("4 2\n0 1 1 0\n1 0 0 1\n", ".OO. O..O", "B3/S23:P4,2"),
        ("2\n4\n-XX-\nX--X\n", ".OO. O..O", "B3/S23:P4,2"),
        ("2x4\n.##.\n#..#\n", ".OO. O..O", "B3/S23:P4,2"),
        ("2,4,,\n,1,1,\n1,,,1\n", ".OO. O..O", "B3/S23:P4,2"),
        ("3 2\n0 1\n1 0\n1 1\n", ".O O. OO", "B3/S23:P2,3"),
        ("3\n010\n001\n111\n", GLIDER, "B3/S23:P3,3"),
        ("3 3 100\n010\n001\n111\n", GLIDER, "B3/S23:P3,3"),
        ("{\"rule\": \"B36/S23\", \"grid\": [[1,1,1],[0,0,0]]}", "OOO", "B36/S23"),
        ("rule = 'B36/S23'\ngrid = [[1,1,1],[0,0,0]]\n", "OOO", "B36/S23"),
        ("# Rule: B36/S23\n###\n.#.\n", "OOO .O.", "B36/S23"),
    ];
    for (text, cells, rule) in cases {
        let world = try_open(text).unwrap_or_else(|error| panic!("{text:?}: {error}")).documents.remove(0).world;
        assert!(world.cells.at_origin() == picture(cells), "{text:?}");
        assert_eq!(world.rule.to_string(), rule, "{text:?}");
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_its_cause() {
    let cases = [
        ("aq\nqa\n", "which of"),
        ("X,O,\n,X,X\n", "which of"),
        ("0,1,0\n0,0,7\n1,1,1\n", "line 2: it has the state 7"),
        ("error,1,0,0\n0,0,1,0\n1,1,1,0\n0,0,0,0\n", "line 1: "),
        ("#N/A,1,0,0\n0,0,1,0\n1,1,1,0\n0,0,0,0\n", "line 1: "),
        ("[[NaN, 1, 0], [0, 0, 1], [1, 1, 1]]", "\"NaN\""),
        ("4 3\n011001\n100110\n", "line 2: the row is longer"),
        ("[[0, 1], [1, 0], [1, 1]]", "cells or coordinates"),
        ("[[0 0 0 ... 0 0 0]\n [0 1 0 ... 0 0 0]]", "print it whole"),
        ("[[0, 1, 0], [0, 0", "cut off"),
        ("[0, 1, 0, 0, 0, 1, 1, 1, 1]", "nothing gives its width"),
        ("{\"colour\": \"red\"}", "no rows of cells"),
        ("Step one\n.#.\n.#.\nStep two\n...\n##.\n", "line 4: there is text between the rows"),
        ("+--+\n|#.|\n|.#|\n+--+\n+--+\n|#.|\n|..|\n+--+\n", "line 5: there is text between the rows"),
        ("Shopping\n--------\n", "not part of any"),
        ("hi", "not part of any"),
        ("Call it like this\nf(0, 0, 1)\n", "not part of any"),
        ("move(1, 0)\nturn(2, 1)\nstop(0, 2)\n", "not part of any"),
    ];
    for (text, expected) in cases {
        let message = try_open(text).map(|_| text).unwrap_err().to_string();
        assert!(message.contains(expected), "{text:?}: {message}");
    }
}

#[test]
fn several_lists_make_a_library_under_their_names() {
    for text in ["{\"bar\": [[1,1,1]], \"hook\": [[1,1,0],[1,0,0]]}", "bar = [[1,1,1]]\nhook = [[1,1,0],[1,0,0]]\n"] {
        let documents = try_open(text).unwrap().documents;
        let found: Vec<_> = documents.iter().map(|each| (each.about.name.as_str(), each.world.cells.clone())).collect();
        assert!(found == [("bar", picture("OOO")), ("hook", picture("OO O."))], "{text:?}");
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_grid_in_any_spelling_gives_its_cells(
        rows in (3..12usize).prop_flat_map(|width| prop::collection::vec(prop::collection::vec(any::<bool>(), width), 2..12)),
        (dead, alive, between) in prop::sample::select(vec![
            ("0", "1", ""), ("0", "1", " "), ("0", "1", ","), (".", "#", ""), ("-", "X", " "), ("", "1", ","), ("", "x", "\t"),
            ("0.0", "1.0", ";"), ("FALSE", "TRUE", "\t"), (".", "*", ""), ("_", "@", ","),
        ]),
        size in 0..3,
    ) {
        let cells = rows.iter().enumerate().flat_map(|(y, row)| (0..row.len()).filter(|&x| row[x]).map(move |x| (x as i64, y as i64)));
        let cells = Pattern::from_cells(cells);
        prop_assume!(cells.root().population() > 2);
        let [width, height] = [rows[0].len(), rows.len()];
        let mut text = [String::new(), format!("{width} {height}\n"), format!("{height}\n{width}\n")][size as usize].clone();
        for row in &rows {
            text += &(row.iter().map(|&cell| if cell { alive } else { dead }).collect::<Vec<_>>().join(between) + "\n");
        }
        let found = open(&text).world.cells;
        prop_assert!(found.at_origin() == cells.at_origin(), "{text}");
        prop_assert!(size == 0 || found == cells.translated(&Point::new(-(width as i64 / 2), -(height as i64 / 2))), "{text}");
    }
}
