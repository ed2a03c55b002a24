//! Posts as LifeViewer reads them, by the rules in its source, and as they come back when pasted.

use super::*;
use crate::format::script::{Note, NoteKind, Script};
use crate::format::tests::open;
use crate::job::at_once;

fn post(document: &Document, keeps_place: bool) -> ForumPost {
    at_once(async |pace| write_for_forum(document.clone(), keeps_place, pace).await).unwrap()
}

fn block(file: &str) -> String {
    let text = post(&open(file), false).text;
    text.strip_prefix("[code]\n").unwrap().strip_suffix("[/code]\n").unwrap().into()
}

fn notes(document: &Document) -> Vec<Note> {
    Script::of(&document.about).notes
}

#[test]
fn on_the_plane_a_post_has_no_position_and_its_labels_count_from_the_corner() {
    let rest = "#C [[ LABEL 2 1 8 \"end\" ]]\nx = 3, y = 2, rule = B3/S23\no$3o!\n";
    assert_eq!(block(&format!("#CXRLE Pos=-5000,90000\n{rest}")), rest);
    assert_eq!(block(&format!("#CXRLE Pos=1,1 Gen=7\n{rest}")), format!("#CXRLE Gen=7\n{rest}"));
}

#[test]
fn in_a_bounded_world_labels_count_from_its_middle_and_come_back_to_their_cells() {
    let file = "#CXRLE Pos=-9,4\n#C [[ LABEL 2 1 8 \"end\" ]]\nx = 3, y = 2, rule = B3/S23:T20,20\no$3o!\n";
    let posted = block(file);
    assert!(posted.starts_with("#CXRLE Pos=-9,4\n") && posted.contains("LABEL -7 5 8"), "{posted}");
    assert_eq!(open(posted), open(file));
    let tube = block("#CXRLE Pos=70000,4\n#C [[ LABEL 2 0 8 \"end\" ]]\nx = 3, y = 1, rule = B3/S23:T0,20\n3o!\n");
    assert!(tube.starts_with("#CXRLE Pos=-1,4\n") && tube.contains("LABEL 1 4 8"), "{tube}");
    assert_eq!(notes(&open(tube))[0].at, Point::new(1, 4));
}

#[test]
fn a_place_that_must_be_kept_is_hidden_from_lifeviewer() {
    for rule in ["B3/S23", "B3/S23:T0,20"] {
        let document = open(format!("#CXRLE Pos=9000,-3\n#C [[ ARROW 0 0 2 0 8 ]]\nx = 3, y = 1, rule = {rule}\n3o!"));
        let text = post(&document, true).text;
        assert!(!text.contains("Pos=9000"), "{text}");
        assert_eq!(open(text), document);
    }
}

#[test]
fn timed_labels_go_on_from_where_they_are() {
    let file = "#CXRLE Gen=100\n#C [[ LABELTRACK 1/2 0 LABEL 0 0 8 \"always\" ]]\n\
                #C [[ LABELT 0 50 0 LABEL 0 0 8 \"over\" ]]\n#C [[ LABELT 80 110 15 LABEL 0 0 8 \"now\" ]]\n\
                #C [[ LABELT 120 130 0 LABEL 0 0 8 \"later\" ]]\nx = 1, y = 1\no!";
    let posted = block(file);
    assert!(!posted.contains("Gen=") && posted.contains("LABELT 0 10 5 "), "{posted}");
    let shown = |document: &Document, time: f64| -> Vec<_> {
        let is_due = |note: &Note| note.timing.generations.as_ref().is_none_or(|span| span.contains(&time));
        let placed = |note: Note| (note.at.offset(note.timing.moved_by(time)[0], 0), note.kind);
        notes(document).into_iter().filter(is_due).map(placed).collect()
    };
    let label = |x, text: &str| (Point::new(x, 0), NoteKind::Label(text.into()));
    assert_eq!(shown(&open(&posted), 0.0), [label(50, "always"), label(10, "now")]);
    for time in [0.0, 10.0, 12.0, 20.0, 26.0, 40.0] {
        assert_eq!(shown(&open(&posted), time), shown(&open(file), 100.0 + time));
    }
}

/// What LifeViewer shows of the one label in a block, less what has no width. It panics where LifeViewer would fail.
fn label_in_lifeviewer(block: &str) -> String {
    let line = block.lines().find(|line| line.contains("LABEL")).unwrap();
    let words: Vec<&str> = line.split([' ', '\t', '{', '}']).filter(|word| !word.is_empty()).skip(6).collect();
    let (string, rest) = words.split_at(words.iter().position(|word| word.ends_with('"')).unwrap() + 1);
    assert_eq!(rest, ["]]"], "{line}");
    let string = string.join(" ");
    let pieces: Vec<&str> = string[1..string.len() - 1].split("##").collect();
    assert!(pieces.iter().all(|piece| piece.split('#').skip(1).all(|rest| rest.starts_with('\u{200c}'))), "{line}");
    let message = pieces.join("#");
    assert!(!["#G", "#H", "#I", "#J", "#P"].iter().any(|variable| message.contains(variable)), "{line}");
    message.replace(r"\n", "\n").replace('\u{200c}', "")
}

proptest::proptest! {
    #[test]
    fn any_label_reads_the_same_here_and_in_lifeviewer(text in r##"["\\# nPGNa\n]{0,12}"##) {
        let mut document = open("o!");
        document.about.add_note(&Point::ORIGIN, &NoteKind::Label(text.clone()), 8.0);
        let posted = post(&document, false).text;
        assert_eq!(label_in_lifeviewer(&posted), text);
        assert_eq!(notes(&open(posted))[0].kind, NoteKind::Label(text));
    }
}

#[test]
fn labels_that_were_saved_with_escapes_are_spelled_anew() {
    for (saved, shown) in
        [(r#""say \"a\" b""#, "say \"a\" b"), (r#""a\\b ##P""#, r"a\b #P"), ("\" a {b}\"", " a ｛b｝")]
    {
        assert_eq!(label_in_lifeviewer(&block(&format!("#C [[ LABEL 0 0 8 {saved} ]]\no!"))), shown);
    }
    assert!(block("#C [[ LABEL 0 0 8 \"Generation #G\" ]]\no!").contains("\"Generation #G\""));
}

#[test]
fn a_wide_pattern_asks_for_the_largest_grid_and_a_far_label_is_left_out() {
    let wide = |gap: u32| post(&open(format!("o{gap}bo!")), false);
    let outcomes = [8000, 9000, 17_000].map(wide).map(|post| (post.text.contains("MAXGRIDSIZE 14"), post.is_playable));
    assert_eq!(outcomes, [(false, true), (true, true), (true, false)]);
    assert_eq!(block("#C [[ LABEL -9000 0 8 \"far\" ]]\no!"), "x = 1, y = 1, rule = B3/S23\no!\n");
}
