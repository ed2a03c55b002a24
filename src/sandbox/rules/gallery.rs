//! Rules that are worth a look, each with a start that shows it off.

use dashu_int::UBig;

use crate::format::{About, Document, snippet};
use crate::job::at_once;
use crate::pattern::random::{Amount, in_states, scatter};
use crate::pattern::{Pattern, Point, Rect};
use crate::rule::Rule;
use crate::world::World;

/// One rule of the gallery.
pub struct Card {
    /// It is also a way to type the rule.
    pub name: &'static str,
    pub description: &'static str,
    start: Start,
    speed_factor: u32,
    /// How many cells it needs on each side of its start.
    room: i64,
}

/// The cells that a rule is shown with.
enum Start {
    /// A square of this side, with this share of its cells alive.
    Soup(i64, f64),
    /// RLE without a header.
    Cells(&'static str),
}

const fn card(name: &'static str, description: &'static str, start: Start) -> Card {
    Card { name, description, start, speed_factor: 1, room: USUAL_ROOM }
}

const USUAL_ROOM: i64 = 32;
const USUAL_START: Start = Start::Soup(32, 0.35);
/// A clock that feeds two diodes, one each way round.
const DIODES: &str = "15.2C$10.6C.9C$9.C5.2C$.CBA2C3.C$C5.3C$.5C3.C$9.C5.2C$10.5C.10C$15.2C!";
const ROW: &str = "3ob2o2bob4obo2b3obob2o3b5obo2bob3ob2obo2b4ob2obo!";
const LOOP: &str = ".8B$BAG.AD.ADB$B.6B.B$BGB4.BAB$BAB4.BAB$B.B4.BAB$BGB4.BAB$BA6BA5B$B.GA.GA.G5AB$.13B!";

pub const GALLERY: [Card; 32] = [
    card("Life", "Conway's own: gliders fly out of a bubbling soup.", Start::Soup(40, 0.37)),
    card("Brian's Brain", "Cells fire, rest and fire again. Nearly everything flies.", Start::Soup(20, 0.3)),
    Card {
        room: 4,
        ..card("WireWorld", "Electrons run along wires. A diode lets them pass one way.", Start::Cells(DIODES))
    },
    card("Star Wars", "Fleets of ships fire at the forts that others have built.", Start::Soup(24, 0.45)),
    Card {
        speed_factor: 64,
        ..card("Langton's Ant", "It wanders for 10,000 steps, and then builds a highway.", Start::Cells("B!"))
    },
    Card {
        speed_factor: 4,
        ..card("Langton's Loops", "A loop copies itself, and its copies do the same.", Start::Cells(LOOP))
    },
    card("Bosco's Rule", "Each cell sees 120 neighbours, and round bugs swim about.", Start::Soup(60, 0.5)),
    card(
        "HighLife",
        "Like Life, but with a small pattern that copies itself.",
        Start::Cells("2b3o$bo2bo$o3bo$o2bo$3o!"),
    ),
    card("Day & Night", "Life and death are mirror images. Islands boil and shrink.", Start::Soup(56, 0.56)),
    card("Hexagonal Life", "Six neighbours each, and a zoo of small oscillators.", Start::Soup(30, 0.35)),
    card("LifeHistory", "Life, leaving a trail wherever a cell has been.", Start::Cells(".2A$2A$.A!")),
    card("Seeds", "Every cell dies at once, and still it explodes.", Start::Cells("2o2$2bo$bo!")),
    card("Maze", "A speck grows into a labyrinth.", Start::Soup(7, 0.5)),
    card("Life without Death", "Nothing dies. Ladders shoot out of a spreading blot.", Start::Soup(8, 0.4)),
    card("Fireworks", "Sparks burst, glow and fade through 21 states.", Start::Cells("A!")),
    card("Spirals", "Waves curl round their own tails.", Start::Soup(40, 0.2)),
    card("BelZhab", "Rings spread as they do in a famous chemical reaction.", Start::Soup(30, 0.25)),
    card("Serviettes", "From a small square it weaves a lace mat.", Start::Cells("2o$2o!")),
    card("Replicator", "Whatever you draw comes back, eight times over.", Start::Cells("bobo2$o3bo$b3o!")),
    card("Diamoeba", "Solid diamonds with restless edges.", Start::Soup(44, 0.58)),
    card("Anneal", "Each cell and its neighbours vote. Noise settles into smooth shores.", Start::Soup(64, 0.53)),
    card("Coral", "It grows slowly, in crinkled layers.", Start::Soup(16, 0.6)),
    card("Walled Cities", "Crowds stir for ever inside walls that never move.", Start::Soup(48, 0.5)),
    card("W30", "Wolfram's rule 30. Each row makes the next, and chaos follows.", Start::Cells("o!")),
    card(
        "Critters",
        "Blocks of four cells take turns. Small creatures crawl away, and it all runs backward too.",
        Start::Soup(20, 0.5),
    ),
    card("Billiard Balls", "Balls fly and bounce, and nothing is ever lost.", Start::Soup(24, 0.15)),
    card("Tick-Tock", "Two rules take turns, and weave a carpet.", Start::Cells("o!")),
    card("Callahan's Hexagons", "It matters where among the six a neighbour lies.", Start::Soup(40, 0.3)),
    card("313", "Rock, paper, scissors: each colour eats the one before.", Start::Soup(64, 0.67)),
    card("Ben's Rule", "Corners weigh more than sides. Small ships swarm.", Start::Soup(32, 0.3)),
    card("Busy Brain", "A table says what each state does. Sparks leave tracks.", Start::Soup(20, 0.4)),
    card("Code 52", "Each row makes the next from five cells above.", Start::Cells(ROW)),
];

fn card_of(rule: &Rule) -> Option<&'static Card> {
    let name = rule.name().map_or_else(|| rule.unbounded().to_string(), String::from);
    GALLERY.iter().find(|card| card.name == name)
}

/// How many times faster than usual a rule should be watched.
pub fn speed_factor(rule: &Rule) -> u32 {
    card_of(rule).map_or(1, |card| card.speed_factor)
}

/// The same soup every time, about the origin.
pub(super) fn soup(side: i64, density: f64, rule: &Rule) -> Pattern {
    let area = Rect::sized(Point::new(-side / 2, -side / 2), side, side);
    let cells = at_once(async |pace| {
        in_states(&scatter(&area, Amount::Density(density), 1, pace).await?, rule.states_in_soups(), 1, pace).await
    });
    cells.unwrap_or_default()
}

/// The gallery's start for a rule, or else a soup.
pub fn start_of(rule: &Rule) -> Document {
    const MAX_SIDE: i64 = 400;
    let card = card_of(rule);
    let cells = match card.map_or(&USUAL_START, |card| &card.start) {
        Start::Soup(side, density) if card.is_some() => soup(*side, *density, rule),
        Start::Soup(side, _) if rule.transition().reach() > 1 => {
            soup((side + 8 * rule.transition().reach()).min(MAX_SIDE), 0.5, rule)
        }
        Start::Soup(side, density) => soup(*side, *density, rule),
        Start::Cells(rle) => {
            let cells = snippet::read(rle).unwrap_or_default();
            cells.bounds().map_or_else(Pattern::default, |bounds| cells.translated(&-&bounds.centre()))
        }
    };
    let mut about = About::named(&rule.name().map_or_else(|| rule.to_string(), String::from));
    about.comments.extend(card.map(|card| card.description.into()));
    Document { world: World::new(&cells, rule.clone(), UBig::ZERO), about }
}

/// What to look at while a start runs: a bounded world, or the cells with room to spread.
pub fn view_of(start: &World) -> Rect {
    let cells = start.cells.bounds().unwrap_or(Rect::sized(Point::ORIGIN, 1, 1));
    let room = card_of(&start.rule).map_or(USUAL_ROOM, |card| card.room);
    start.rule.topology.area().unwrap_or(cells.grown(room))
}
