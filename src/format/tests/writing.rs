//! Write-then-read for every format.

use super::*;

#[test]
fn the_smallest_walled_worlds_read_back_from_gol() {
    for (width, height) in [(1, 1), (1, 2), (1, 10), (1, 11), (2, 1), (2, 2), (2, 10), (10, 1), (11, 1), (11, 11)] {
        for cells in [Pattern::default(), soup(-7, -7, 14, 14, 1), Pattern::cell(&Point::ORIGIN)] {
            let world = World::new(&cells, Rule::default().in_world(Topology::walled(width, height)), UBig::ZERO);
            let document = Document { world, ..Document::default() };
            assert_eq!(open(save(&document, Format::Gol).unwrap().bytes), document, "{width} x {height}");
        }
    }
}

#[test]
fn a_vast_pattern_saves_only_as_a_tree() {
    let side = IBig::ONE << 40;
    let document = Document {
        world: life(Pattern::default().filled_like(&Rect::sized(Point::ORIGIN, side.clone(), side))),
        ..Document::default()
    };
    for format in Format::ALL {
        let is_tree = matches!(format, Format::Macrocell | Format::Viv);
        match save(&document, format) {
            Ok(written) => assert!(is_tree && open(written.bytes) == document),
            Err(error) => assert!(!is_tree && error == WriteError::TooLarge),
        }
    }
    let far_apart = Pattern::cell(&Point::ORIGIN).blend(Blend::Or, &Pattern::cell(&Point::new(10i64.pow(12), 5)));
    let document = Document { world: life(far_apart), ..Document::default() };
    assert_eq!(save(&document, Format::Plaintext).unwrap_err(), WriteError::TooLarge);
    assert_eq!(open(save(&document, Format::Rle).unwrap().bytes), document);
}

#[test]
fn what_a_format_leaves_out_is_said() {
    let document = open("#CXRLE Pos=5,5 Gen=9\nx = 1, y = 1, rule = B36/S23\no!");
    let notes = |format| save(&document, format).unwrap().notes.join("; ");
    assert_eq!(notes(Format::Rle), "");
    assert_eq!(notes(Format::Plaintext), "a .cells file leaves out the rule (B36/S23), the position, the generation");
    assert!(notes(Format::Gol).contains("walls"));
}

#[test]
fn what_golly_would_not_open_is_said_with_a_format_that_it_does() {
    let notes = |text: &str, format| save(&open(text), format).unwrap().notes.join("; ");
    for format in [Format::Rle, Format::Life106] {
        assert!(notes("x = 1, y = 1\no2147483647bo!", format).contains("macrocell"));
        assert!(notes("#CXRLE Pos=0,-2147483649\nx = 1, y = 1\no!", format).contains("macrocell"));
        assert_eq!(notes("x = 1, y = 1\no2000000000bo!", format), "");
    }
    assert!(notes("x = 1, y = 1, rule = B03/S23\no!", Format::Macrocell).contains("RLE"));
    assert_eq!(notes("x = 1, y = 1, rule = B03/S238\no!", Format::Macrocell), "");
}

#[test]
fn whatever_is_written_from_far_away_reads_back() {
    for bits in [59, 60, 63, 64, 98, 1998, 2040, 2046, 2047, 2048, 2100, 2300] {
        let far = Point::new(-(IBig::ONE << bits), (IBig::ONE << bits) - 1);
        let document = Document { world: life(picture(GLIDER).translated(&far)), ..Document::default() };
        for format in [Format::Rle, Format::Macrocell, Format::Life106, Format::Viv] {
            match save(&document, format) {
                Ok(written) => assert!(try_open(written.bytes).unwrap().documents[0] == document, "{bits} {format:?}"),
                Err(_) => assert!(format == Format::Life106 || bits > 2040, "{bits} {format:?}"),
            }
        }
    }
}

#[test]
fn a_library_that_would_not_read_back_is_not_written() {
    let shapes = vec![open("o!"); MAX_ENTRIES + 1];
    assert_eq!(
        at_once(async |pace| write(&shapes, Format::Library.into(), pace).await).unwrap_err(),
        WriteError::TooManyShapes
    );
}

#[test]
fn a_flashing_background_keeps_its_phase_after_the_counter_is_reset() {
    let mut document = open("#CXRLE Gen=1\nx = 1, y = 1, rule = B03/S23\no!");
    document.world.generation = UBig::ZERO;
    assert!(open(save(&document, Format::Rle).unwrap().bytes).world.odd_phase);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_format_reads_back_what_it_wrote(
        cells in any_pattern(), rule in any_rule(), topology in prop::option::of(any_bounded_topology()),
        generation: u128, gzip: bool, name in "([A-Z][a-z ]{0,9}[a-z])?", comments in prop::collection::vec("[a-z][a-z é]{0,9}[a-z]", 0..3),
    ) {
        let cells = cells.blend(Blend::Or, &soup(-70, 0, 140, 3, generation as u64));
        let world = World::new(&cells, rule.in_world(topology.unwrap_or_default()), generation.into());
        let document = Document { world, about: About { author: name.clone(), name, comments } };
        for format in Format::ALL {
            let back = open(save(&document, Target { format, gzip }).unwrap().bytes);
            prop_assert!(back.world.cells.at_origin() == document.world.cells.at_origin(), "{format:?}");
            prop_assert!(format != Format::Life106 || back.world.cells == document.world.cells);
            prop_assert!(format != Format::Life106 || back.world.rule == document.world.rule);
            prop_assert!(format == Format::Gol || back.about == document.about, "{format:?}");
            prop_assert!(!matches!(format, Format::Rle | Format::Macrocell | Format::Viv) || back == document, "{format:?}");
        }
    }

    #[test]
    fn a_walled_world_of_any_size_reads_back_from_gol(width in 1..14i64, height in 1..14i64, seed: u64) {
        let rule = Rule::default().in_world(Topology::walled(width, height));
        let world = World::new(&soup(-7, -7, 14, 14, seed), rule, UBig::ZERO);
        let document = Document { world, ..Document::default() };
        let back = try_open(save(&document, Format::Gol).unwrap().bytes).map(|contents| contents.documents);
        prop_assert_eq!(back, Ok(vec![document]));
    }

    #[test]
    fn an_apgcode_reads_back_the_same(cells in prop::collection::btree_set((0..120i64, 0..22i64), 1..30)) {
        let code = apgcode::encode(&cells.iter().copied().collect::<Vec<_>>());
        prop_assert!(open(format!("xp2_{code}")).world.cells == Pattern::from_cells(cells), "{code}");
    }

    #[test]
    fn text_in_a_name_never_becomes_cells_or_a_header(
        pieces in prop::collection::vec(prop::sample::select(vec![
            "\n", "\r", "\u{2028}", "\u{85}", "\x1b[2J", "\0", "x = 9, y = 9, rule = B2/S", "ooo!", "OOO", "[M2]", "M2", "]", "[code]", "[/code]",
            "#R B2/S", "XRLE Gen=5", "Name: ", "```", "4 4",
        ]), 1..6),
    ) {
        let text = pieces.concat();
        let document = Document { world: life(picture(GLIDER)), about: About { name: text.clone(), author: text.clone(), comments: vec![text] } };
        for format in Format::ALL.into_iter().filter(|&format| format != Format::Gol) {
            let bytes = save(&document, format).unwrap().bytes;
            prop_assert!(format == Format::Viv || bytes.iter().all(|&byte| byte >= b' ' || byte == b'\n'));
            let About { name, author, comments } = open(&bytes).about;
            prop_assert!(![name, author, comments.concat()].concat().contains(char::is_control));
            prop_assert!(open(&bytes).world == document.world, "{}", String::from_utf8_lossy(&bytes));
        }
    }

    #[test]
    fn a_damaged_file_never_panics(sample in prop::sample::select(&SAMPLES[..]), damage in prop::collection::vec((any::<usize>(), any::<u8>()), 1..40)) {
        for (at, byte) in damage {
            let mut bytes = sample.as_bytes().to_vec();
            bytes[at % sample.len()] = byte;
            prop_assert!(try_open(bytes).map_or_else(|error| !error.to_string().is_empty(), |contents| !contents.documents.is_empty()));
        }
    }
}

#[test]
fn cells_too_scattered_to_read_back_are_not_written() {
    let cells = Pattern::from_cells((0..100_000).map(|index| (0, index << 43)));
    let document = Document { world: life(cells), ..Document::default() };
    assert_eq!(save(&document, Format::Rle).unwrap_err(), WriteError::TooLarge);
}

#[test]
fn a_generation_too_late_to_read_back_is_not_written() {
    let mut document = open("#CXRLE Gen=2^2000\nx = 1, y = 1\no!");
    for format in [Format::Rle, Format::Macrocell, Format::Viv] {
        assert_eq!(open(save(&document, format).unwrap().bytes), document);
    }
    document.world.generation += 1u8;
    assert_eq!(save(&document, Format::Viv).unwrap_err(), WriteError::TooLate);
}

#[test]
fn a_margolus_world_has_the_same_future_after_saving_or_posting_at_any_place_and_phase() {
    use crate::engine::tests::after;
    for (shift, generation) in [(0, 0u8), (1, 0), (0, 1), (1, 1)] {
        let cells = crate::pattern::tests::soup(shift, 0, 9, 9, 3);
        let document = Document {
            world: World::new(&cells, "Critters".parse().unwrap(), generation.into()),
            ..Document::default()
        };
        assert!(open(save(&document, Format::Rle).unwrap().bytes).world == document.world);
        let post = at_once(async |pace| write_for_forum(document.clone(), false, pace).await).unwrap().text;
        assert!(open(&post).world == document.world);
        // LifeViewer reads neither of our own lines, and begins with the first of the two steps.
        let plain: String =
            post.lines().filter(|line| !line.starts_with('#')).map(|line| format!("{line}\n")).collect();
        let world = World { rule: "BBM".parse().unwrap(), ..document.world };
        let posted = World { rule: world.rule.clone(), ..open(plain).world };
        assert!(after(&posted, 7).cells.at_origin() == after(&world, 7).cells.at_origin());
    }
}
