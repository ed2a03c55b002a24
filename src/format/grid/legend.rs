//! Gives each value of a table its state: as the user says, by convention, or else by a guess and with a doubt.

use super::table::{Table, Value};
use crate::format::Doubt;
use crate::format::Symbol;
use crate::format::draft::Draft;
use crate::format::error::{Excerpt, ReadError};

/// Spreadsheets write TRUE and FALSE in their own language.
const DEAD: &str = ". - _ · ∙ □ ░ ○ ◯ b d f n dead empty no off none null false falsch faux falso onwaar";
/// Dead beside most things, but not beside a dot.
const FAINT: &str = "0 ⬜ ⬛ ⚪ ⚫ ◻ ◼";
const ALIVE: &str =
    "1 255 # x * @ o + █ ▓ ■ ● • t y alive live living yes on true wahr vrai verdadero verdadeiro vero waar";
/// WireWorld's states from 1. A dot is wire too, unless something else is.
const WIRE: [&str; 3] = ["h @ head", "t ~ tail", "# c w = wire conductor"];
pub const WIRE_LETTERS: &str = "HhTtCcWw";
/// With more values than this, a text is no board.
const MAX_SYMBOLS: usize = 256;

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|each| each.eq_ignore_ascii_case(word))
}

/// How alive a word looks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Liveness {
    Dead,
    Faint,
    Unknown,
    Alive,
}

impl Liveness {
    fn of(word: &str) -> Self {
        let lists = [(DEAD, Self::Dead), (FAINT, Self::Faint), (ALIVE, Self::Alive)];
        lists.into_iter().find(|(words, _)| is_among(words, word)).map_or(Self::Unknown, |(_, liveness)| liveness)
    }
}

/// Whether it is a word such as `TRUE` or `dead`.
pub fn is_known_word(word: &str) -> bool {
    let is_state =
        Liveness::of(word) != Liveness::Unknown || WIRE.iter().chain(&["dying"]).any(|words| is_among(words, word));
    word.len() > 1 && word.is_ascii() && is_state
}

/// Whether the table is worth a question, as opposed to a word or a line of dashes under a title.
pub fn is_board(table: &Table, has_prose: bool, draft: &Draft) -> bool {
    let tally = table.tally();
    let words: Vec<&str> = tally.iter().map(|&(value, _)| table.word(value)).collect();
    let has = |wanted: &[Liveness]| words.iter().any(|word| wanted.contains(&Liveness::of(word)));
    let has_rows = table.rows.iter().filter(|row| row.len() > 0).count() > 1;
    match words.len() {
        _ if !table.points.is_empty() || !draft.answers.states.is_empty() => true,
        0 => table.is_delimited && !has_prose,
        1 if has_prose => has_rows && table.has_blanks() && !has(&[Liveness::Dead]),
        1 => !has(&[Liveness::Unknown]) || (has_rows && table.has_blanks()),
        2 if !has_rows => !has_prose && has(&[Liveness::Dead, Liveness::Faint]) && has(&[Liveness::Alive]),
        // Words have nearly as many different symbols as they have symbols.
        count => {
            has_rows && count <= MAX_SYMBOLS && (count < 5 || 2 * count <= tally.iter().map(|&(_, times)| times).sum())
        }
    }
}

/// The state of each value, by its id. It may set the draft's rule. A blank is always empty.
pub fn states(table: &Table, draft: &mut Draft) -> Result<Vec<u8>, ReadError> {
    let tally = table.tally();
    let words: Vec<&str> = tally.iter().map(|&(value, _)| table.word(value)).collect();
    let numbers: Option<Vec<u8>> = words.iter().map(|word| word.parse::<u8>().ok()).collect();
    let highest = numbers.iter().flatten().copied().max().unwrap_or_default();
    let is_wireworld = draft.rule.name() == Some("WireWorld");
    let all_states = || (0..=u8::MAX).take(draft.rule.states());
    let named = |word: &&str| all_states().find(|&state| draft.rule.state_name(state).eq_ignore_ascii_case(word));
    let by_rule = numbers
        .clone()
        .filter(|_| usize::from(highest) < draft.rule.states())
        .or_else(|| words.iter().map(named).collect());
    let as_wire = wire_states(&words)
        .filter(|states| is_wireworld || (!draft.has_rule && states.contains(&1) && states.contains(&2)));

    let line_of = |&(value, _): &(Value, usize)| table.first_line_with(value);
    let (usual, doubt) = match (by_rule, as_wire, dead_and_alive(&words, table)) {
        (Some(states), ..) => (states, None),
        (_, Some(states), _) => (with_rule("WireWorld", states, draft)?, None),
        (_, _, (states, true)) if numbers.is_none() || highest == 255 => (states, None),
        (_, _, (states, _)) => match numbers {
            Some(numbers) => {
                let line = numbers.iter().position(|&state| state == highest).and_then(|index| line_of(&tally[index]));
                (numbers, Some(Doubt::States { state: highest, line }))
            }
            None => {
                let symbols = words.iter().map(|word| Excerpt::of(word)).collect();
                (states, Some(Doubt::Symbols { symbols, line: tally.get(2..).and_then(<[_]>::last).and_then(line_of) }))
            }
        },
    };
    let answered: Vec<Option<u8>> = words.iter().map(|word| draft.answers.state_of(word)).collect();
    // A symbol that every convention takes for dead or alive needs no answer, once the others have theirs.
    let is_plain = |index: usize| {
        matches!(
            (usual[index], Liveness::of(words[index])),
            (0, Liveness::Dead | Liveness::Faint) | (1, Liveness::Alive)
        )
    };
    let is_settled = answered.iter().any(Option::is_some)
        && (0..words.len()).all(|index| answered[index].is_some() || is_plain(index));
    draft.interpretation.doubts.extend(doubt.filter(|_| !is_settled));
    let chosen: Vec<u8> = answered.iter().zip(usual).map(|(answer, usual)| answer.unwrap_or(usual)).collect();
    let chosen = within_rule(chosen, draft)?;

    let mut states = vec![0; table.words.len() + 1];
    for (&(value, count), state) in tally.iter().zip(chosen) {
        states[usize::from(value)] = state;
        draft.interpretation.symbols.push(Symbol { text: table.word(value).into(), count, state });
    }
    if states.iter().all(|&state| state == 0) && words.iter().any(|&word| word != "0") {
        draft.warn("all its cells are dead");
    }
    Ok(states)
}

fn with_rule(rule: &str, states: Vec<u8>, draft: &mut Draft) -> Result<Vec<u8>, ReadError> {
    if !draft.has_rule {
        let world = draft.rule.topology;
        draft.set_rule(rule).and_then(|()| draft.set_world(world)).map_err(ReadError::new)?;
    }
    Ok(states)
}

/// Without a rule, the best reading of more states is the best-known rule that has as many. Otherwise they are alive.
pub(in crate::format) fn within_rule(states: Vec<u8>, draft: &mut Draft) -> Result<Vec<u8>, ReadError> {
    let highest = states.iter().copied().max().unwrap_or_default();
    if usize::from(highest) < draft.rule.states() {
        return Ok(states);
    }
    if draft.interpretation.doubts.is_empty() {
        draft.interpretation.doubts.push(Doubt::States { state: highest, line: None });
    }
    match highest {
        _ if draft.has_rule => Ok(states.into_iter().map(|state| draft.state(state.into()).unwrap_or(1)).collect()),
        2 => with_rule("Brian's Brain", states, draft),
        3 => with_rule("WireWorld", states, draft),
        _ => with_rule(&format!("23/3/{}", usize::from(highest) + 1), states, draft),
    }
}

fn wire_states(words: &[&str]) -> Option<Vec<u8>> {
    let has_wire = words.iter().any(|word| is_among(WIRE[2], word));
    let state = |word: &&str| match WIRE.iter().position(|names| is_among(names, word)) {
        Some(index) => Some(index as u8 + 1),
        None if *word == "." && !has_wire => Some(3),
        None => (Liveness::of(word) <= Liveness::Faint).then_some(0),
    };
    words.iter().map(state).collect()
}

/// The likeliest reading with two states, and whether convention allows no other. The words come commonest first.
fn dead_and_alive(words: &[&str], table: &Table) -> (Vec<u8>, bool) {
    let looks: Vec<Liveness> = words.iter().map(|word| Liveness::of(word)).collect();
    let deadest = looks.iter().copied().min().unwrap_or(Liveness::Dead);
    let is_known = deadest == Liveness::Dead || (deadest == Liveness::Faint && (looks.len() > 1 || words == ["0"]));
    let has_dead_word = is_known || (looks.len() > 1 && !table.has_inner_blanks() && table.points.is_empty());
    let dead = looks.iter().position(|&look| look == deadest).filter(|_| has_dead_word);
    let states =
        (0..looks.len()).map(|index| u8::from(Some(index) != dead && looks[index] != Liveness::Dead)).collect();
    let is_settled = match looks[..] {
        [] | [_] => true,
        [one, other] => is_known && one != other,
        _ => false,
    };
    (states, is_settled)
}
