//! Files that hold several patterns: zips, posts and libraries.

use super::*;

#[test]
fn the_files_of_a_zip_share_the_limits_even_if_they_are_bad() {
    let bad = format!("#Life 1.05\n{}?", "#P\n60000*\n".repeat(5000));
    let message = try_open(zip_of(&[("a", &bad), ("b", &bad), ("c", "o!")])).unwrap_err().to_string();
    assert_eq!(message, "it spells out more than the limit of 500,000,000 live cells");
}

#[test]
fn a_zip_is_a_library_of_its_patterns() {
    let files = [
        ("b/glider.rle", "bo$2bo$3o!"),
        ("a.rle", SAMPLES[0]),
        ("README.txt", "o"),
        ("__MACOSX/a.rle", "o!"),
        ("bad.rle", "?"),
    ];
    let contents = try_open(zip_of(&files)).unwrap();
    let (documents, warnings) = (&contents.documents, contents.all_warnings());
    assert_eq!(documents.iter().map(|each| each.about.name.as_str()).collect::<Vec<_>>(), ["R", "glider"]);
    assert!(warnings[0].contains("bad.rle"), "{warnings:?}");
}

#[test]
fn a_zip_gives_every_warning() {
    let files = [("a.rle", "?"), ("b.rle", "x = 1, y = 1\nz!"), ("c.rle", "x = 1, y = 5\no"), ("d.txt", "Dear Bob")];
    let warnings = try_open(zip_of(&files)).unwrap().all_warnings();
    let starts: Vec<&str> = warnings.iter().map(|warning| &warning[..9]).collect();
    assert_eq!(starts, ["a.rle is ", "d.txt is ", "b.rle: ce", "c.rle: it"]);
}

#[test]
fn a_zip_that_is_packed_in_a_rare_way_or_is_a_workbook_is_named() {
    for (method, name) in [(12, "packed with bzip2"), (14, "packed with LZMA")] {
        let mut bytes = zip_of(&[("a.rle", "o!")]);
        let directory = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
        bytes[8] = method;
        bytes[directory + 10] = method;
        let message = try_open(bytes).unwrap_err().to_string();
        assert!(message.contains(name) && !message.contains("damaged"), "{message}");
    }
    assert!(
        try_open(zip_of(&[("xl/workbook.xml", "")])).unwrap_err().to_string().contains("the workbook cannot be read")
    );
}

#[test]
fn a_post_or_a_stream_with_several_patterns_is_a_library() {
    let cases = [
        "One: [code]x = 1, y = 1\no![/code] and two: [code]x = 2, y = 1\n2o![/code]",
        "One:\n```\nO\n```\nA script:\n```python\nimport golly\n```\nTwo:\n```text\n##\n```\n",
        "x = 1, y = 1\no!\nAnd in a block:\n```\n2o!\n```\n",
        "x = 1, y = 1\no!\n\nx = 2, y = 1\n2o!\n",
        "x = 1, y = 1 o! x = 2, y = 1 2o!",
        "o!\n2o!\n",
        "xs1_1\nxs2_11\n",
        "!Name: one\nO\n!Name: two\nOO\n",
    ];
    for text in cases {
        let contents = try_open(text).unwrap();
        let cells: Vec<Pattern> = contents.documents.iter().map(|each| each.world.cells.at_origin()).collect();
        assert!(cells == [picture("O"), picture("OO")] && contents.kind == ContentKind::Series, "{text:?}");
    }
    let contents =
        try_open("#N A\nx = 1, y = 1\no!\n#N B\nx = 1, y = 1\n?!\n#N C\nx = 1, y = 1, rule = B2/S\no!").unwrap();
    let found: Vec<_> =
        contents.documents.iter().map(|each| format!("{} {}", each.about.name, each.world.rule)).collect();
    assert_eq!(found, ["A B3/S23", "C B2/S"]);
    assert!(contents.all_warnings()[0].starts_with("pattern 2 is skipped: line 6: '?'"));
}

#[test]
fn library_comments_go_to_the_shape_they_stand_by() {
    let Contents { documents, warnings, .. } =
        try_open("| first\n[a [b] ]\noo\n| also first\n\nSome prose.\n| second\n[c]\no\n").unwrap();
    let found: Vec<_> =
        documents.iter().map(|each| (each.about.name.as_str(), each.about.comments.join("+"))).collect();
    assert_eq!(found, [("a [b]", "first+also first".into()), ("c", "second".into())]);
    assert_eq!(warnings, ["line 6 is not a row of cells, and is skipped"]);
}
