//! RLE in a `[code]` block, as LifeViewer plays it on the forums.
//!
//! LifeViewer differs from Golly. It lays a pattern in the middle of a grid of limited size, and counts labels from its
//! corner there. `Pos` moves the cells but not the labels. In a bounded world, labels count from the world's middle.
//! Its clock starts at 0 whatever `Gen` says.
//!
//! So the copy has no `Pos` on the plane, and a puzzle's place is in `#CVIVARIUM Corner=x,y`. In a bounded world,
//! `#CVIVARIUM Labels=x,y` is the cell that labels count from. Moving and timed labels are written as they stand now.
//! Braces in labels, which LifeViewer takes for spaces, become full-width ones.

use dashu_int::{IBig, UBig};

use super::about::CommentPrefixes;
use super::error::WriteError;
use super::{Document, MAX_BYTES, rle};
use crate::job::Pace;
use crate::pattern::{Point, Rect};
use crate::rule::{Family, Margolus};
use crate::world::World;

/// The sides of LifeViewer's grid: its usual one, and the largest, which a script must ask for.
const USUAL_GRID: i64 = 8192;
const LARGEST_GRID: i64 = 16_384;
const FOR_LARGEST_GRID: &str = "[[ MAXGRIDSIZE 14 ]]";
/// The margin that LifeViewer keeps free along the edges, unless a long range needs more.
const BORDER: i64 = 64;

/// A block for a post.
pub struct ForumPost {
    pub text: String,
    /// Whether LifeViewer has room for the pattern.
    pub is_playable: bool,
}

/// With `keeps_place`, Vivarium reads the cells back to where they are, however far out that is.
pub async fn write_for_forum(document: Document, keeps_place: bool, pace: &Pace) -> Result<ForumPost, WriteError> {
    let Document { world, mut about } = document;
    let bounds = world.cells.bounds().unwrap_or_else(|| Rect::sized(Point::ORIGIN, 1, 1));
    let bounds = with_blocks_in_step(&world, bounds);
    let position = lifeviewers_position(&world, &bounds);
    // Where the cells' corner is among LifeViewer's labels.
    let corner = position.clone().unwrap_or_default();

    let mut generation = world.generation.clone();
    if about.has_timed_notes() {
        about.restart_clock(std::mem::take(&mut generation).to_f64().value());
    }
    // A file takes the rule's phase from its generation.
    if world.rule.has_phases() && world.odd_phase != (&generation % 2u8 == 1) {
        generation += 1u8;
    }
    about.move_notes(&(&corner - &bounds.min));
    let side = side_needed(&world, &bounds.size(), &corner);
    let asks_for_more = side > USUAL_GRID.into() && !about.comments.iter().any(|line| line.contains("MAXGRIDSIZE"));
    if asks_for_more {
        about.comments.push(FOR_LARGEST_GRID.into());
    }
    let grid = if side > USUAL_GRID.into() { LARGEST_GRID } else { USUAL_GRID } as f64;
    about.suit_lifeviewer(-grid..2.0 * grid);

    let mut text = extension_line("#CXRLE", [field("Pos", position.as_ref()), counted("Gen", &generation)]);
    let is_displaced = (keeps_place || world.rule.minds_parity()) && position.as_ref() != Some(&bounds.min);
    let own_corner = is_displaced.then_some(&bounds.min);
    let label_origin = own_corner.unwrap_or(&corner) - &corner;
    let has_own_origin = corner != Point::ORIGIN && about.has_script();
    let own_fields = [field("Corner", own_corner), field("Labels", has_own_origin.then_some(&label_origin))];
    text += &extension_line(rle::OWN_EXTENSIONS, own_fields);
    text += &about.lines(CommentPrefixes::GOLLY);

    let mut bytes = text.into_bytes();
    rle::write_from_header(&world, &bounds.min, &mut bytes, pace).await?;
    if bytes.len() > MAX_BYTES {
        return Err(WriteError::TooLarge);
    }
    // No comment may end the block.
    let block = String::from_utf8_lossy(&bytes).replace("[/", "[ /");
    Ok(ForumPost { text: format!("[code]\n{block}[/code]\n"), is_playable: side <= LARGEST_GRID.into() })
}

/// LifeViewer puts the top-left cell of any RLE at the bottom right of one of Margolus's blocks, so blanks may be needed.
fn with_blocks_in_step(world: &World, bounds: Rect) -> Rect {
    let Family::Margolus(_) = world.rule.family() else { return bounds };
    let place = Margolus::place_in_block(world.rule.topology.parity(&bounds.min), world.odd_phase);
    Rect { min: bounds.min.offset(place.x - 1, place.y - 1), ..bounds }
}

/// Only a bounded world gives cells a place that matters. Along an endless side they are brought to the middle.
fn lifeviewers_position(world: &World, bounds: &Rect) -> Option<Point> {
    let topology = world.rule.topology;
    let centred = &bounds.min - &bounds.centre();
    let [is_wide, is_tall] = topology.size.map(|side| side == 0);
    topology.is_bounded().then(|| Point {
        x: if is_wide { centred.x } else { bounds.min.x.clone() },
        y: if is_tall { centred.y } else { bounds.min.y.clone() },
    })
}

/// The side of the grid that LifeViewer asks for. It counts the position twice, on top of the pattern's size.
fn side_needed(world: &World, size: &Point, position: &Point) -> IBig {
    let offset =
        [&position.x, &position.y].map(|place| place.clone().max(-place)).into_iter().max().unwrap_or_default();
    let pattern = size.x.clone().max(size.y.clone()) + offset * 2u8;
    let [width, height] = world.rule.topology.size;
    pattern.max(width.max(height).into()) + BORDER.max(6 * world.rule.transition().reach() + 1)
}

fn field(key: &str, point: Option<&Point>) -> String {
    point.map(|Point { x, y }| format!(" {key}={x},{y}")).unwrap_or_default()
}

fn counted(key: &str, count: &UBig) -> String {
    if count.is_zero() { String::new() } else { format!(" {key}={count}") }
}

/// A `#CXRLE` or `#CVIVARIUM` line, or an empty string if there are no fields.
fn extension_line(mark: &str, fields: [String; 2]) -> String {
    let fields = fields.concat();
    if fields.is_empty() { fields } else { format!("{mark}{fields}\n") }
}

#[cfg(test)]
mod tests;
