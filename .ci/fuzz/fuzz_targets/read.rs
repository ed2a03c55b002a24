//! Any bytes give a pattern or a harmless message, and a pattern survives being saved and opened again.

#![no_main]

use vivarium::{Reader, Universe};

/// Saving larger patterns would only slow the search.
const MOST_CELLS_SAVED: u64 = 10_000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // With a guess, a grid or a picture that reads two ways is read to its end.
    match Reader::new().guess(true).read(bytes) {
        Ok(universes) => survives_saving(&universes[0]),
        Err(error) => assert!(!error.to_string().is_empty() && !error.to_string().contains(char::is_control)),
    }
});

fn survives_saving(universe: &Universe) {
    if !universe.population().to_string().parse().is_ok_and(|cells: u64| cells <= MOST_CELLS_SAVED) {
        return;
    }
    let facts = |each: &Universe| (each.rule(), each.generation().to_string(), each.cells().ok());
    // Macrocell only names a rule file, which must then lie beside it.
    let has_rule_file = universe.write("a.rle").is_ok_and(|rle| rle.windows(6).any(|bytes| bytes == b"\n@RULE"));
    let names = if has_rule_file { &["a.rle", "a.viv"][..] } else { &["a.rle", "a.mc", "a.viv"] };
    for saved in names.iter().filter_map(|name| universe.write(name).ok()) {
        let back = vivarium::read(&saved).expect("a saved file opens");
        assert_eq!(facts(&back[0]), facts(universe));
    }
}
