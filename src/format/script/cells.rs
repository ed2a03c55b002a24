//! The commands that change a pattern's cells. Those that are followed leave the comments, since the cells then hold
//! their result. Any other stays, and brings a warning.

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::tokens::{Span, Token, tokens};
use super::{Command, commands, whole_number};
use crate::engine::{Evolver, Settings};
use crate::format::{Contents, Document, snippet};
use crate::job::Pace;
use crate::pattern::{Blend, Pattern, Point, Turn};
use crate::world::World;

/// What one file may ask for, so that opening it stays quick.
const MAX_GENERATIONS: u64 = 20_000;
const MAX_PASTES: usize = 10_000;
/// LifeViewer's name for each mode, by its number. Its bits are the results for 00, 01, 10 and 11, the pasted cell first.
const MODES: &str = "ZERO AND 0010 COPY 0100 Y XOR OR NOR XNOR NOTY 1011 NOT 1101 NAND ONE";
const OR: usize = 7;
/// In the order of [`Turn::numbered`].
const TURNS: &str = "IDENTITY SWAPXY FLIPX RCW FLIPY RCCW FLIP SWAPXYFLIP";

/// What `PASTE`, or `RLE` and its name, go on with.
pub(super) struct Placed<'a> {
    /// A name, or RLE in one word or several.
    pub cells: &'a [Token<'a>],
    /// The x and y, if they are given.
    pub place: &'a [Token<'a>],
    turn: Option<Turn>,
}

impl<'a> Placed<'a> {
    fn of(tokens: &'a [Token<'a>]) -> Option<Self> {
        let is_open_rle = |token: &Token<'_>| {
            token.number().is_none()
                && token.text.chars().all(|each| each.is_ascii_digit() || "bo$.ABCDEF".contains(each))
        };
        let open = tokens.iter().take_while(|token| is_open_rle(token)).count();
        let is_closed = tokens.get(open).is_some_and(|token| token.text.ends_with('!'));
        let (cells, rest) = tokens.split_at_checked(if is_closed { open + 1 } else { 1 })?;
        let place = rest.get(..2).filter(|pair| pair.iter().all(|token| token.number().is_some())).unwrap_or_default();
        let number = rest.get(place.len()).and_then(|token| TURNS.split(' ').position(|name| name == token.text));
        let turn = number.map(|number| Turn::numbered(number as u8));
        Some(Self { cells, place, turn })
    }

    fn length(&self) -> usize {
        self.cells.len() + self.place.len() + usize::from(self.turn.is_some())
    }

    fn text(&self) -> String {
        self.cells.iter().map(|token| token.text).collect()
    }

    /// Turns the cells about the origin, and moves them.
    fn put(&self, cells: &Pattern) -> Pattern {
        let [x, y] = [0, 1].map(|axis| self.place.get(axis).and_then(whole_number).unwrap_or_default());
        self.turn.map_or_else(|| cells.clone(), |turn| cells.turned(turn)).translated(&Point { x, y })
    }
}

pub(super) fn pasted<'a>(command: &Command<'a>) -> Option<Placed<'a>> {
    Placed::of(&command.tokens[1..]).filter(|placed| command.keyword == "PASTE" && placed.text() != "RANDCELLS")
}

/// Follows the script of each document. Says whether any has lost what its file had.
pub(in crate::format) async fn follow_all(contents: &mut Contents, pace: &Pace) -> bool {
    let mut allowance = Allowance { generations: MAX_GENERATIONS, pastes: MAX_PASTES };
    let mut has_changed = false;
    // LifeViewer pastes in generation 0, so a later one holds the result already.
    for document in
        contents.documents.iter_mut().filter(|each| each.about.has_script() && each.world.generation.is_zero())
    {
        let (followed, ignored) = follow(document, &mut allowance, pace).await;
        has_changed |= !followed.is_empty();
        document.about.rewrite(followed.into_iter().map(|span| (span, String::new())).collect());
        let warning = format!(
            "the pattern is incomplete: its script changes cells by {}, which is not followed",
            ignored.join(" and ")
        );
        if !ignored.is_empty() && !contents.warnings.contains(&warning) {
            contents.warnings.push(warning);
        }
    }
    has_changed
}

/// What is left of the limits.
struct Allowance {
    generations: u64,
    pastes: usize,
}

impl Allowance {
    async fn advance(&mut self, world: &World, generations: u64, pace: &Pace) -> Option<World> {
        self.generations = self.generations.checked_sub(generations)?;
        Evolver::new(Settings::default()).advance(world, &generations.into(), pace).await.finished().ok()
    }
}

/// Gives the words of the commands that were followed, and the names of those that were not.
async fn follow(document: &mut Document, allowance: &mut Allowance, pace: &Pace) -> (Vec<Span>, Vec<&'static str>) {
    let Document { world, about } = document;
    let tokens = tokens(&about.comments);
    let mut named = FxHashMap::<&str, Pattern>::default();
    let mut followed = Vec::new();
    let mut ignored = Vec::new();
    let mut mode = Some(OR);
    let mut is_at_start = true;
    let mut start_from = None;
    for command in commands(&tokens) {
        let word = command.tokens.get(1).map_or("", |token| token.text);
        let mut erase =
            |length: usize| followed.extend(command.tokens[..length].iter().map(|token| token.span.clone()));
        match (command.keyword, &command.numbers[..]) {
            ("RLE", _) => {
                let placed = command.tokens.get(2..).and_then(Placed::of);
                named.extend(placed.and_then(|placed| Some((word, placed.put(&read(&placed.text())?)))));
            }
            ("PASTEMODE", _) => {
                let alias = match word {
                    "X" => "COPY",
                    "NOTX" => "NOT",
                    word => word,
                };
                let number = if word.len() == 4 { usize::from_str_radix(word, 2) } else { word.parse() };
                mode = number.ok().filter(|&mode| mode < 16).or(MODES.split(' ').position(|name| name == alias));
            }
            ("PASTET", numbers) => {
                let has_recipe = command.tokens.get(2).is_some_and(|token| token.text.contains(char::is_lowercase));
                is_at_start = numbers == [0.0] && !has_recipe;
            }
            ("PASTE", _) if !is_at_start => ignored.push("PASTET"),
            ("PASTE", _) => match (pasted(&command), mode) {
                (Some(placed), Some(mode))
                    if is_all_of(&command, &placed)
                        && let Some(cells) = cells_of(&placed, &named, world, allowance, pace).await =>
                {
                    *world = world.with_cells(&combined(&world.cells, &cells, mode));
                    erase(1 + placed.length());
                }
                _ => ignored.push("PASTE"),
            },
            ("RANDOMIZE", _) => ignored.push("RANDOMIZE"),
            ("KILLGLIDERS", _) => ignored.push("KILLGLIDERS"),
            ("STARTFROM", &[generation, ..]) => start_from = Some((generation as u64, &command.tokens[..2])),
            _ => {}
        }
        pace.yield_if_due().await;
    }
    if let Some((generation, words)) = start_from {
        match allowance.advance(world, generation, pace).await {
            Some(later) => {
                *world = later;
                followed.extend(words.iter().map(|token| token.span.clone()));
            }
            None => ignored.push("STARTFROM"),
        }
    }
    followed.sort_by_key(|span| (span.line, span.bytes.start));
    followed.dedup();
    ignored.sort_unstable();
    ignored.dedup();
    (followed, ignored)
}

/// A paste may go on with a slow salvo.
fn is_all_of(command: &Command<'_>, placed: &Placed<'_>) -> bool {
    command.tokens.get(1 + placed.length()).is_none_or(|next| !["XT", "YT"].contains(&next.text))
}

fn read(rle: &str) -> Option<Pattern> {
    let rle = rle.trim_end_matches('!');
    rle.contains(['o', 'A', 'B', 'C', 'D', 'E', 'F']).then(|| snippet::read(&format!("{rle}!")))?
}

/// The cells in their place. `name[10]` is those cells after ten generations.
async fn cells_of(
    placed: &Placed<'_>,
    named: &FxHashMap<&str, Pattern>,
    world: &World,
    allowance: &mut Allowance,
    pace: &Pace,
) -> Option<Pattern> {
    allowance.pastes = allowance.pastes.checked_sub(1)?;
    let text = placed.text();
    let (name, generations) = text.strip_suffix(']').and_then(|rest| rest.split_once('[')).unwrap_or((&text, "0"));
    let cells = placed.put(&named.get(name).cloned().or_else(|| read(name))?);
    let alone = World::new(&cells, world.rule.unbounded(), UBig::ZERO);
    Some(allowance.advance(&alone, generations.parse().ok()?, pace).await?.cells)
}

/// The mode holds within the box of the pasted cells. Where both are alive, the pasted state wins.
fn combined(present: &Pattern, pasted: &Pattern, mode: usize) -> Pattern {
    let Some(area) = pasted.bounds() else { return present.clone() };
    let beneath = present.inside(&area);
    let parts = [
        present.filled_like(&area).blend(Blend::Subtract, &beneath.blend(Blend::Or, pasted)),
        beneath.blend(Blend::Subtract, pasted),
        pasted.blend(Blend::Subtract, &beneath),
        pasted.blend(Blend::And, &beneath),
    ];
    let kept = parts.iter().zip([8, 4, 2, 1]).filter(|&(_, bit)| mode & bit != 0);
    kept.fold(present.outside(&area), |all, (part, _)| all.blend(Blend::Or, part))
}
