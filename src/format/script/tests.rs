//! Scripts as forums and collections have them.

use super::*;
use crate::format::{self, Document, Format};
use crate::job::at_once;

fn about(comments: &str) -> About {
    About { comments: comments.lines().map(String::from).collect(), ..About::default() }
}

fn read(bytes: &[u8]) -> Document {
    at_once(async |pace| format::read(bytes, pace).await).unwrap().documents.remove(0)
}

#[test]
fn labels_arrows_and_the_first_view_are_read_from_among_other_commands() {
    let script = Script::of(&about(
        "LABEL 1 1 1 \"prose\"\n[[ THEME 2 ZOOM -4 X 3 GPS 10 STEP 3 COLOR LABEL 255 0 0 \"message\"\n\
         LABELTRACK 1/2 -.25 LABEL 5.4 -6 9 FIXED \"say \\\"a\\\"\\nb ]] c\" ]]\n\
         [[ ARROWT 3 9 0 ARROW 1 2 3 4 8 T 100 ZOOM 20 Y 7 ]]",
    ));
    let start = &script.presentation.start;
    assert_eq!((start.zoom, start.offset, start.generations_a_second()), (Some(0.25), Some([3.0, 0.0]), Some(30.0)));
    let [label, arrow] = &script.notes[..] else { panic!("{script:?}") };
    assert_eq!((&label.at, &label.kind), (&Point::new(5, -6), &NoteKind::Label("say \"a\"\nb ]] c".into())));
    assert_eq!(label.timing, Timing { velocity: [0.5, -0.25], generations: None });
    assert_eq!((&arrow.kind, &arrow.timing.generations), (&NoteKind::ArrowTo(Point::new(3, 4)), &Some(3.0..=9.0)));
}

#[test]
fn broken_commands_are_passed_over() {
    for text in [
        "[[ LABEL",
        "[[ LABEL 1 2 3",
        "[[ LABEL 1 2 0 \"a\" ]]",
        "[[ ARROW 1 2 3 4 ]]",
        "[[ PASTE",
        "[[ COLOR",
        "[[ Z 1/0 X nan",
    ] {
        let mut about = about(text);
        assert_eq!(Script::of(&about), Script::default(), "{text}");
        about.move_notes(&Point::new(1, 1));
    }
}

#[test]
fn whatever_is_typed_stays_one_label() {
    for (typed, read) in [("\" ]] [[ ZOOM 2 \"", "\" ] ] [ [ ZOOM 2 \""), ("a\\", "a\\"), ("#G\n\\n", "#G\n\\n")] {
        let mut about = about("[[ LABELTRACK 1 1 ]]");
        about.add_note(&Point::new(1, 2), &NoteKind::Label(typed.into()), 15.0);
        let script = Script::of(&about);
        assert_eq!((script.notes.len(), script.presentation.start.zoom), (1, None));
        assert_eq!((&script.notes[0].kind, script.notes[0].timing.velocity), (&NoteKind::Label(read.into()), [0.0; 2]));
        about.remove_note(&script.notes[0]);
        assert_eq!(about.comments, ["[[ LABELTRACK 1 1 ]]"]);
    }
}

#[test]
fn a_label_stays_on_its_cell_in_every_format_that_has_comments() {
    let file =
        "#CXRLE Pos=-10,20\n#C [[ LABEL 2 1  8 \"end\" POLYLINE 0 0.5 2 2 8 ]]\nx = 3, y = 2, rule = B3/S23\no$3o!\n";
    let document = read(file.as_bytes());
    assert_eq!(Script::of(&document.about).notes[0].at, Point::new(-8, 21));
    for name in ["a.rle", "a.mc", "a.cells", "a.lif", "a.lib", "a.viv"] {
        let target = format::Target::for_name(name).unwrap();
        let documents = std::slice::from_ref(&document);
        let bytes = at_once(async |pace| format::write(documents, target, pace).await).unwrap().bytes;
        assert!(target.format != Format::Rle || bytes == file.as_bytes());
        let again = read(&bytes);
        assert_eq!(Script::of(&again.about).notes[0].at, again.world.cells.bounds().unwrap().max, "{name}");
    }
}

#[test]
fn a_label_stays_on_its_cell_when_the_dying_cells_are_left_out() {
    let documents = [read(b"#C [[ LABEL 2 0 8 \"live\" ]]\nx = 3, y = 1, rule = 345/2/4\n2BA!\n")];
    let written = at_once(async |pace| format::write(&documents, Format::Plaintext.into(), pace).await).unwrap();
    assert_eq!(Script::of(&read(&written.bytes).about).notes[0].at, Point::ORIGIN);
}

fn followed(text: &str) -> format::Contents {
    format::tests::try_answered(text, &Default::default()).unwrap()
}

#[test]
fn pastes_become_cells_once() {
    let cases = [
        ("o!\n[[ PASTE 2o! 2 1 ]]", "O ..OO"),
        ("[[\nRLE hook\n2o$\no!\nPASTE hook 3 0 RCW\n]]\no$o!", "O.OO O..O"),
        ("#C [[ RLE a 3o! PASTE a[1] 2 1 ]]\nx = 1, y = 1\no!", "O..O ...O ...O"),
        ("Look:\n[[ PASTEMODE XOR ]]\nx = 3, y = 1\n3o!\n[[ PASTE o! 1 0 ]]\nNice.", "O.O"),
        ("4o!\n[[ PASTEMODE COPY PASTE obo! ]]", "O.OO"),
        ("3o!\n[[ STARTFROM 3 ]]", "O O O"),
    ];
    for (text, cells) in cases {
        let contents = followed(text);
        let document = &contents.documents[0];
        assert!(document.world.cells.at_origin() == crate::pattern::tests::picture(cells), "{text}");
        assert!(contents.warnings.is_empty() && contents.documents.len() == 1, "{text}");
        let saved = String::from_utf8(format::tests::save(document, Format::Rle).unwrap().bytes).unwrap();
        assert!(followed(&saved).documents[0].world == document.world, "{saved}");
    }
}

#[test]
fn a_change_of_cells_that_is_not_followed_is_said_and_kept_in_its_place() {
    let cases = [
        ("PASTET 30 PASTE 2o! 5 0", "PASTET"),
        ("PASTE unknown", "PASTE"),
        ("RANDOMIZE", "RANDOMIZE"),
        ("STARTFROM 99999999", "STARTFROM"),
    ];
    for (script, word) in cases {
        let contents = followed(&format!("#C [[ {script} ]]\nx = 1, y = 1\no!"));
        assert!(contents.warnings[0].contains(&format!("incomplete: its script changes cells by {word},")), "{script}");
        assert!(contents.documents[0].about.comments[0].contains(script));
    }
    let document = followed("#C [[ PASTE o! -2 0 PASTET 30 PASTE 2o! ]]\nx = 1, y = 1\no!").documents.remove(0);
    let saved = String::from_utf8(format::tests::save(&document, Format::Rle).unwrap().bytes).unwrap();
    assert!(saved.contains("PASTET 30 PASTE 2o! 2 0"), "{saved}");
}

#[test]
fn waypoints_inherit_from_each_other_and_notes_take_the_colour_before_them() {
    let script = Script::of(&about(
        "[[ TITLE \"No words\" ZOOM 4 AUTOSTART LOOP 90 T 30 X 10 \"On the way\" PAUSE 2 POI POIT 5 \"Here\" ]]\n\
         [[ COLOR BACKGROUND White COLOR POLY 255 0 0 POLYFILL 0 0 4 0 4 4 8 COLOR ALIVE #00ff00 ]]",
    ));
    let Presentation { start, later, starts_itself: true, stop: None, repeat: Some(90) } = &script.presentation else {
        panic!("{script:?}")
    };
    let found: Vec<_> = later.iter().map(|each| (each.cue, each.zoom, each.offset, each.words.as_str())).collect();
    assert_eq!(start.words, "");
    assert_eq!(
        found,
        [
            (Cue::Generation(30), Some(4.0), Some([10.0, 0.0]), "On the way"),
            (Cue::Pause(2.0), Some(4.0), Some([10.0, 0.0]), ""),
            (Cue::Chosen(Some(5)), Some(4.0), None, "Here"),
        ]
    );
    assert_eq!((script.colours.background, script.colours.alive), (Some([255; 3]), Some([0, 255, 0])));
    let polygon = NoteKind::Polygon { corners: vec![Point::new(4, 0), Point::new(4, 4)], is_filled: true };
    assert_eq!((&script.notes[0].kind, script.notes[0].colour), (&polygon, Some([255, 0, 0])));
}
