//! The shape in hand, on a bare tab.

use std::time::Duration;

use super::*;
use crate::engine::tests::life;
use crate::pattern::tests::picture;
use crate::sandbox::tab::tests::{drawn, empty};

#[test]
fn only_an_empty_world_with_no_name_of_its_own_takes_a_pasted_patterns() {
    let mut named = empty();
    named.apply(Change::About(About::named("Mine")));
    for (mut tab, name) in [(empty(), "Theirs"), (drawn(". O"), ""), (named, "Mine")] {
        let mut library = Library::default();
        let shape = Document { world: life(picture("OO")), about: About::named("Theirs") };
        library.take_up(shape, Placing::Or, &mut tab, &mut Notices::new(|| Duration::ZERO));
        library.lay(&picture("OO"), &mut tab);
        assert_eq!((tab.about().name.as_str(), library.held()), (name, None));
    }
}

#[test]
fn a_shape_from_the_list_does_not_name_the_world() {
    let mut library = Library::default();
    let mut tab = empty();
    library.pick(0, &mut tab, &mut Notices::new(|| Duration::ZERO));
    library.lay(&library.held().unwrap().clone(), &mut tab);
    assert_eq!((tab.title().as_str(), tab.world().cells.root().population()), ("Untitled", 5));
}
