//! What suits the device and the moment, and presenting.

use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::picture::Scheme;
use crate::sandbox::Placing;
use crate::shell::{Key, shortcut};

#[test]
fn the_hint_fits_the_moment_and_the_device() {
    let mut window = Window::new(PHONE, Game::started());
    assert!(window.mentions("Point at anything") && !window.mentions("press Run"));
    window.use_fingers();
    assert!(window.mentions("Pinch to zoom"));
    window.act(Command::Pause);
    assert!(window.mentions("tap Run"));
}

#[test]
fn a_list_opens_over_its_dialog_the_second_time_too() {
    let mut window = Window::new(LAPTOP, Game::showing(GLIDER));
    for (name, rule) in [("Day & Night", "B3678/S34678"), ("HighLife", "B36/S23")] {
        window.act(RULE);
        window.click("Edit the rule");
        window.harness.get_by_role_and_label(Role::ComboBox, "Name").click();
        window.settle();
        window.click(name);
        window.click("Apply");
        assert_eq!(window.world().rule.to_string(), rule);
    }
}

#[test]
fn a_warning_can_be_dismissed_over_a_dialog_and_steps_aside_until_it_is_recalled() {
    let mut window = Window::new(LAPTOP, Game::showing(GLIDER));
    window.act(Command::Paste);
    let text = window.notices()[0].text.clone();
    window.with_game(|game| game.frames(800));
    assert!(!window.shows(&text));
    window.click("Show the warnings again");
    window.act(command("Help"));
    assert!(window.shows(&text));
    window.click("Dismiss");
    assert!(window.notices().is_empty() && window.mentions("Life is played"));
}

#[test]
fn an_old_search_does_not_hide_a_new_library() {
    let mut window = Window::after_command(LAPTOP, SHAPES);
    window.type_text("no such shape");
    assert!(window.mentions("No shape matches"));
    window.click("Catalogue");
    assert!(!window.mentions("No shape matches"));
}

#[test]
fn fingers_reach_the_placing_mode_and_the_colours_and_have_large_controls() {
    for size in [PHONE, SMALL_PHONE, SIDEWAYS_PHONE] {
        let mut window = Window::after_command(size, SHAPES);
        window.use_fingers();
        assert!(window.rect_of("Step (Space)").height() >= 40.0);
        window.click("How the shape combines with the cells beneath");
        window.click("Add cells (OR)");
        assert_eq!(window.library.placing(), Placing::Or);
        window.act(OPTIONS);
        assert!(window.mentions("has room for"));
        window.choose("   Born");
        let before = window.options.palette.born;
        let square = window.harness.get_by_label_contains("   Born").rect().left_bottom() + [40.0, 130.0].into();
        window.drag(square, square + [20.0, 10.0].into());
        assert_ne!(window.options.palette.born, before, "in {size}");
    }
}

#[test]
fn the_legend_names_the_colours_and_offers_the_other_schemes() {
    let mut window = Window::new(LAPTOP, Game::showing(GLIDER));
    window.click("Colours: born, survived, died");
    window.choose("fading trails");
    assert_eq!(window.options.scheme, Scheme::Trails);
    assert!(window.shows("Colours: alive, just died, earlier"));
}

#[test]
fn the_engine_is_named_only_among_the_details() {
    let mut window = Window::new(LAPTOP, Game::showing(GLIDER));
    assert!(window.shows("Population 5") && !window.mentions("Engine"));
    window.choose("Details");
    assert!(window.mentions("Engine auto"));
}

#[test]
fn presenting_leaves_only_the_board_and_the_caption() {
    let mut window = Window::new(LAPTOP, Game::showing(GLIDER));
    window.act(command("Caption"));
    window.type_text("A glider");
    window.click("Set");
    assert!(!window.shows("A glider"));
    window.act(PRESENT);
    window.harness.run_steps(20);
    assert!(window.rect_of("A glider").height() > 40.0);
    assert_eq!(window.harness.query_all_by_role(Role::Button).count(), 0);
}

#[test]
fn the_arrow_leads_to_life_that_has_left_the_view() {
    const ARROW: &str = "Show the life outside the view";
    let mut window = Window::new(LAPTOP, Game::showing(GLIDER));
    assert!(!window.shows(ARROW));
    window.act(Action::GoTo(4000u32.into()));
    assert!(window.rect_of(ARROW).center().y > 500.0 && window.rect_of(ARROW).center().x > 800.0);
    window.click(ARROW);
    assert!(window.tab().view().shows(&window.world().cells.bounds().unwrap()) && !window.shows(ARROW));
}

#[test]
fn a_key_that_is_chosen_shows_in_the_tooltips() {
    let mut window = Window::new(LAPTOP, Game::showing(GLIDER));
    window.act(KEYS);
    window.click("Change the key for Step: Space");
    window.act(Intent::call(|shell| shell.bind_shortcut(Some(shortcut::plain(Key::Char('J'))))));
    assert!(window.shows("Step (J)"));
    window.click("Go back to the usual keys");
    assert!(window.shows("Step (Space)"));
}
