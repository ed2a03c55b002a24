//! Forms and questions.

use egui::Key;

use super::*;
use crate::sandbox::{Choice, Prompt, Question};

const GO_AHEAD: &str = "Lose the cells";
const SAFE_WAY: Choice = Choice { label: "Step instead", action: Action::Do(Command::Step) };

fn ask(window: &mut Window, safe_way: Option<Choice>) {
    let go_ahead = Choice { label: GO_AHEAD, action: Command::Clear.into() };
    let question = Question { title: "Clear the world?", text: "Its cells would be lost.".into(), go_ahead, safe_way };
    window.act(Intent::call(|shell| shell.outbox.prompts.push(Prompt::Question(Box::new(question)))));
}

#[test]
fn only_its_own_button_gives_the_answer_that_loses_work() {
    let mut window = Window::new(LAPTOP, Game::showing(GLIDER));
    ask(&mut window, None);
    window.press(Key::Enter);
    assert!(window.shows(GO_AHEAD));
    window.press(Key::Escape);
    assert!(!window.shows(GO_AHEAD));
    assert_eq!(window.cells().len(), 5);
    ask(&mut window, None);
    window.click(GO_AHEAD);
    assert!(window.cells().is_empty());
}

#[test]
fn enter_takes_the_safe_way() {
    for size in [LAPTOP, SMALL_PHONE] {
        let mut window = Window::new(size, Game::showing(GLIDER));
        ask(&mut window, Some(SAFE_WAY));
        window.assert_controls_are_labelled_and_fit("in a question");
        window.press(Key::Enter);
        assert_eq!(window.generation(), 1);
        assert!(!window.shows(GO_AHEAD));
    }
}

#[test]
fn the_enter_that_applies_a_rule_does_not_answer_the_question_that_follows() {
    let mut game = Game::new();
    game.drag(&[(-20, 0), (20, 0)]);
    let mut window = Window::new(LAPTOP, game);
    window.act(RULE);
    window.type_text("B3/S23:T10,10");
    window.press(Key::Enter);
    window.press(Key::Enter);
    assert!(window.shows("Cancel") && !window.shows("Apply"));
    assert_eq!(window.cells().len(), 41);
}

#[test]
fn a_click_on_a_count_or_a_picture_changes_only_that_part_of_an_isotropic_rule() {
    let mut window = Window::new(LAPTOP, Game::new());
    window.act(Action::SetRule("B3-k/S2-i3-k4cen".parse().unwrap()));
    for (control, rule) in [("Survival with 3 neighbours", "B3-k/S2-i34cen"), ("Birth 2e", "B2e3-k/S2-i34cen")] {
        window.act(RULE);
        window.click("Edit the rule");
        window.click(control);
        window.click("Apply");
        assert_eq!(window.world().rule.to_string(), rule);
    }
}

#[test]
fn a_card_chooses_its_rule_whose_states_are_then_offered_by_name() {
    let mut window = Window::after_command(LAPTOP, RULE);
    assert!(!window.shows("Draw alive (1)"));
    window.click("WireWorld");
    window.click("Apply");
    window.click("Draw wire (3)");
    window.with_game(|game| game.drag(&[(0, 0)]));
    assert_eq!(window.world().cells.highest_state(), 3);
    window.assert_controls_are_labelled_and_fit("with a palette of states");
}

#[test]
fn the_rule_windows_ticks_write_the_rule_and_bad_text_is_explained() {
    let mut window = Window::after_command(LAPTOP, RULE);
    window.click("Edit the rule");
    window.click("Birth with 6 neighbours");
    window.click("Apply");
    assert_eq!(window.world().rule.to_string(), "B36/S23");
    window.act(RULE);
    window.type_text("B02/S/C3");
    window.press(Key::Enter);
    assert!(window.mentions("Generations"));
    assert_eq!(window.world().rule.to_string(), "B36/S23");
}

#[test]
fn a_form_is_about_its_own_tab_whatever_loads_or_is_shown_beneath_it() {
    for (action, other_title) in [(opening("#N Loaded\n3o!"), "Loaded"), (Command::NewTab.into(), "Untitled")] {
        let mut window = Window::new(LAPTOP, Game::showing(GLIDER));
        window.act(command("Details"));
        window.act(action);
        window.type_into("Author", "Ada");
        window.click("OK");
        let details: Vec<_> = window.tabs.all().iter().map(|tab| (tab.title(), tab.about().author.clone())).collect();
        assert_eq!(details, [("test.rle".into(), "Ada".into()), (other_title.into(), String::new())]);
    }
}

#[test]
fn a_late_question_waits_for_the_form_and_one_about_leaving_only_interrupts_it() {
    let mut window = Window::new(LAPTOP, Game::new());
    window.with_game(|game| {
        game.fill_storage();
        game.drag(&[(0, 0)]);
    });
    window.act(command("Details"));
    window.type_into("Author", "Ada");
    ask(&mut window, None);
    assert!(!window.shows(GO_AHEAD));
    window.act(Command::Exit);
    assert!(window.shows("Exit anyway"));
    window.click("Cancel");
    window.click("OK");
    assert!(window.tab().about().author == "Ada" && window.shows(GO_AHEAD));
}

#[test]
fn the_search_prefers_a_whole_name_to_the_start_of_one() {
    let mut window = Window::new(LAPTOP, Game::showing(GLIDER));
    window.act(COMMAND_SEARCH);
    window.type_text("line");
    window.press(Key::Enter);
    assert!(window.mentions("Length in cells"));
}

#[test]
fn the_search_takes_words_in_any_order_and_says_when_nothing_has_them() {
    let mut window = Window::after_command(LAPTOP, COMMAND_SEARCH);
    window.type_text("soup search");
    assert!(window.mentions("Search random soups"));
    window.type_text(" zzz");
    assert!(window.mentions("Nothing has those words"));
}

#[test]
fn an_earlier_world_has_a_picture_and_opens() {
    for size in [LAPTOP, PHONE, SMALL_PHONE] {
        let mut game = Game::new();
        game.drag(&[(0, 0), (6, 0)]);
        game.act(Command::CloseTab);
        game.frames(600);
        let mut window = Window::new(size, game);
        window.act(command("Earlier"));
        assert!(window.mentions("Picture of"));
        window.click("Delete");
        window.assert_controls_are_labelled_and_fit("in Earlier worlds");
        window.click("Open");
        assert_eq!(window.cells().len(), 7);
    }
}

#[test]
fn a_file_that_reads_two_ways_is_imported_as_the_player_says() {
    for size in [LAPTOP, PHONE] {
        let mut window = Window::new(size, Game::new());
        window.act(opening("A title\n.#+\n..#\n###\n"));
        window.with_game(Game::settle);
        window.assert_controls_are_labelled_and_fit("importing");
        assert!(window.mentions("6 alive") && window.cells().is_empty());
        window.click("State of +");
        window.click("Dead");
        window.with_game(Game::settle);
        assert!(window.mentions("5 alive"));
        window.press(egui::Key::Enter);
        window.assert_shows(GLIDER);
    }
}

#[test]
fn typing_goes_on_in_a_form_after_the_command_search() {
    let mut window = Window::new(LAPTOP, Game::showing("OOO"));
    window.act(crate::shell::GO_TO);
    window.type_text("5");
    window.act(crate::shell::COMMAND_SEARCH);
    window.press(egui::Key::Escape);
    window.type_text("7");

    window.press(egui::Key::Enter);
    assert_eq!(window.generation(), 57);
}
