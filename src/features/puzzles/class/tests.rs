//! A set goes out, and answers come back.

use rand::{RngExt, SeedableRng};

use super::super::attempt::{Attempt, Standing};
use super::super::class_comments::{place_in_set, sign};
use super::super::course::course;
use super::super::{COPY_SOLUTION_LINK, FOR_A_CLASS, MARK_ANSWERS};
use super::pile::SharedPile;
use super::*;
use crate::job::at_once;
use crate::sandbox::{Attachment, OpenAs, Source, write_link};
use crate::shell::tests::*;

fn following(link: &str) -> Action {
    Action::Open(Source::Link(link.into()), OpenAs::World)
}

fn wait(window: &mut Window) {
    window.with_game(|game| {
        (0..30).for_each(|_| {
            game.pass(Duration::from_millis(100));
            game.frames(1);
        })
    });
}

/// As its CSV has it.
fn table_of(message: &str) -> (Window, Vec<String>) {
    let mut teacher = Window::after_command(LAPTOP, MARK_ANSWERS);
    teacher.with_game(|game| game.clipboard = message.into());
    teacher.click("Paste answers");
    wait(&mut teacher);
    let table = rows_of(&teacher);
    (teacher, table)
}

fn rows_of(teacher: &Window) -> Vec<String> {
    let csv = teacher.state.get::<SharedPile>().unwrap().borrow().csv().unwrap();
    String::from_utf8(csv).unwrap().lines().skip(1).map(String::from).collect()
}

#[test]
fn a_set_is_played_in_order_across_a_restart_and_its_answers_are_judged_again() {
    let mut teacher = Window::after_command(PHONE, FOR_A_CLASS);
    teacher.click("One more cell");
    teacher.click("Make it blink");
    teacher.assert_controls_are_labelled_and_fit("choosing");
    teacher.click("Copy link");

    let mut pupil = Game::new();
    pupil.act(following(&teacher.clipboard));
    pupil.drag(&[(2, 2)]);
    pupil.frames(FIVE_SECONDS);
    let mut pupil = Window::new(PHONE, pupil.restarted());
    assert!(pupil.mentions("1 of 2. One more cell"));
    pupil.click("Skip");
    wait(&mut pupil);
    assert!(pupil.mentions("2 of 2. Make it blink"));
    pupil.with_game(|game| game.drag(&[(0, 1)]));
    pupil.act(COPY_SOLUTION_LINK);
    pupil.type_text("=Zoë");
    pupil.click("Copy");

    let answers = pupil.clipboard.clone();
    let first: Vec<char> = answers.lines().next().unwrap().chars().collect();
    let quoted: String = first.chunks(70).map(|line| format!("> {}\r\n", String::from_iter(line))).collect();
    let cut_off = &answers[answers.find('#').unwrap()..][..60];
    let mail = format!(
        "Dear Miss,\n{answers}Bye! See https://example.org/#v1.2\nBen: https://example.org/{cut_off}\n\nShe wrote:\n{quoted}"
    );
    let (mut teacher, table) = table_of(&mail);
    assert_eq!(
        table,
        [
            "'=Zoë,One more cell,yes,1,",
            "'=Zoë,Make it blink,no,,It is not the same again after 2 generations.",
            "Ben,,,,Cannot be read: it is cut off or damaged. Copy the whole link and try again.",
        ]
    );
    teacher.assert_controls_are_labelled_and_fit("marking");
    teacher.click("Replay =Zoë: One more cell");
    wait(&mut teacher);
    assert!(teacher.mentions("The answer of =Zoë") && teacher.options.scores.is_empty());
    assert_eq!(Attempt::of(teacher.tab()).unwrap().standing(), Standing::Solved);
}

fn link_to_a_set() -> String {
    String::from_utf8(sample("set-v1-link.txt")).unwrap()
}

#[test]
fn the_sets_link_cannot_be_undone_and_a_second_visit_goes_on_with_the_work() {
    let mut pupil = Game::new();
    pupil.act(following(&link_to_a_set()));
    assert!(!pupil.allows(Command::Undo));
    pupil.drag(&[(2, 1)]);
    assert!(pupil.tab().is_edited());
    let work = pupil.cells();
    pupil.act(following(&link_to_a_set()));
    assert_eq!((pupil.tabs.all().len(), pupil.cells()), (1, work));
}

#[test]
fn a_pupil_can_hand_in_from_an_unsolved_last_puzzle_and_is_told_of_one_that_was_closed() {
    let mut pupil = Window::new(SMALL_PHONE, Game::new());
    pupil.act(following(&link_to_a_set()));
    wait(&mut pupil);
    let first = pupil.tab().id();
    pupil.click("Skip");
    wait(&mut pupil);
    pupil.act(Action::CloseTab(first));
    pupil.with_game(|game| game.drag(&[(0, 1)]));
    pupil.assert_controls_are_labelled_and_fit("the last puzzle");
    pupil.click("Send");
    assert!(pupil.mentions("no answer open for puzzle 1."));
}

#[test]
fn the_teachers_own_link_in_a_reply_is_no_failed_answer() {
    let (teacher, table) = table_of(&format!("> Please do these: {}", link_to_a_set()));
    assert_eq!(table, ["Please do these,The toad,,,\"This is the puzzle itself, and no answer.\""]);
    assert!(teacher.mentions("Solved: 0 of 0."));
}

#[test]
fn the_table_comes_back_after_a_restart_and_after_starting_afresh() {
    let (mut teacher, table) = table_of(&String::from_utf8(sample("answer-v1-link.txt")).unwrap());
    let mut restarted = None;
    teacher.with_game(|game| {
        game.frames(FIVE_SECONDS);
        restarted = Some(std::mem::replace(game, Game::new()).crashed());
    });
    let mut teacher = Window::new(LAPTOP, restarted.unwrap());
    wait(&mut teacher);
    assert!(teacher.mentions("Solved: 1 of 1.") && rows_of(&teacher) == table);
    teacher.click("Start afresh");
    assert!(rows_of(&teacher).is_empty());
    teacher.act(Command::ReopenTab);
    wait(&mut teacher);
    assert_eq!(rows_of(&teacher), table);
}

#[test]
fn the_stored_answers_open() {
    let mut teacher = Window::new(LAPTOP, Game::new());
    let json = serde_json::from_slice(&sample("answers-v1.json")).unwrap();
    teacher
        .act(Intent::call(|shell| shell.tab_mut().keep_progress("answers", Attachment { json, patterns: Vec::new() })));
    wait(&mut teacher);
    assert_eq!(rows_of(&teacher), ["Zoë,The toad,yes,1,", "ben.rle,,,,It holds no puzzle with cells to add."]);
}

#[test]
fn an_answer_to_a_puzzle_that_was_made_easier_is_not_solved() {
    let level = course().iter().find(|level| level.title() == "Tame the blinker").unwrap();
    let mut answer = level.solved.clone();
    answer.about.comments.iter_mut().for_each(|line| *line = line.replace("Budget: 5", "Budget: 50"));
    sign(&mut answer.about, "Eve");
    let (_, table) = table_of(&at_once(async |pace| write_link(&answer, &set::any_camera(), pace).await).unwrap());
    assert!(table[0].starts_with("Eve,Tame the blinker,no,,\"Not a puzzle of yours"), "{table:?}");
}

#[test]
fn the_stored_set_and_answer_open() {
    let mut game = Game::new();
    game.act(following(&String::from_utf8(sample("set-v1-link.txt")).unwrap()));
    game.pass(Duration::from_secs(1));
    game.act(Intent::call(|shell| open_in_set(shell, 1)));
    assert_eq!((game.tab().title().as_str(), place_in_set(game.tab().about())), ("Make it blink", Some((1, 2))));
    assert_eq!(table_of(&String::from_utf8(sample("answer-v1-link.txt")).unwrap()).1, ["Zoë,The toad,yes,1,"]);
}

#[test]
fn any_damage_to_a_pile_gives_rows_and_never_a_false_solution() {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(3);
    let answer = sample("answer-v1-link.txt");
    let mut message = Vec::new();
    for _ in 0..300 {
        let mut damaged = answer.clone();
        let place = random.random_range(0..damaged.len());
        match random.random_range(0..3) {
            0 => damaged.truncate(place),
            1 => damaged[place] = random.random_range(32..127),
            _ => _ = damaged.remove(place),
        }
        message.extend(damaged.into_iter().chain(*b"\n\n"));
    }
    let (_, table) = table_of(&String::from_utf8_lossy(&message));
    let is_truthful = |row: &String| row == "Zoë,The toad,yes,1," || row.contains(",no,,") || row.contains(",,,");
    assert!(table.iter().any(|row| row.contains("Cannot be read")) && table.iter().all(is_truthful), "{table:?}");
}
