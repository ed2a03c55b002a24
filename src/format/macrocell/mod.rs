//! Golly's macrocell format: a quadtree whose equal nodes are written once. It is read and written
//! as a tree, never as cells.

mod writer;

use super::budget::Limit;
use super::draft::Draft;
use super::text::{Lines, quoted};
use super::{Contents, ReadError};
use crate::pattern::{LEAF_LEVEL, MAX_LEVEL, MIN_LEVEL, NO_ROWS, Node, Pattern, Point, Rows};
pub use writer::write;

/// The file's own leaves are 8x8.
const BITMAP_LEVEL: usize = 3;

/// The root's south-east quadrant starts here.
fn root_centre() -> Point {
    Point::new(0, 1)
}

enum Part {
    /// Up to 8x8 cells, a byte a row.
    Bitmap(u64),
    /// Smaller than a pattern's leaf: the numbers of its quadrants.
    Small([u32; 4]),
    Tree(Node),
}

/// Whether the lines after `[M2]` are a macrocell's, and not a `.lib` shape of that name.
pub async fn follows(lines: &Lines<'_>) -> bool {
    let first = lines.clone().find(|line| !line.is_empty() && !line.starts_with('#')).await;
    first.is_none_or(|line| {
        line.starts_with(char::is_numeric) || (line.ends_with('$') && !line.contains(['o', 'O', '|']))
    })
}

pub async fn read(mut lines: Lines<'_>) -> Result<Contents, ReadError> {
    let (draft, parts) = (Draft::new(lines.budget), vec![(0, Part::Bitmap(0))]);
    let mut reader = Reader { draft, parts, has_parent: vec![true], is_timeline: false };
    while let Some(line) = lines.next_filled().await {
        reader.read_line(line).map_err(|cause| lines.error(cause))?;
    }
    // The format has no end mark, but a whole tree has just one node without a parent.
    if reader.is_timeline {
        reader.draft.warn("it holds a Golly timeline, of which only the last frame is read");
    } else if reader.has_parent.iter().filter(|&&has_parent| !has_parent).count() > 1 {
        reader.draft.warn("it may be cut off: some of its nodes are not part of the last one, and are left out");
    }
    let cells = reader.root();
    Ok(reader.draft.finish_with(&cells))
}

struct Reader {
    draft: Draft,
    /// Each with its level, by its number in the file.
    parts: Vec<(usize, Part)>,
    has_parent: Vec<bool>,
    is_timeline: bool,
}

impl Reader {
    fn read_line(&mut self, line: &str) -> Result<(), String> {
        if let Some(comment) = line.strip_prefix('#') {
            let (tag, text) = comment.split_once([' ', '\t']).unwrap_or((comment, ""));
            match tag.to_ascii_uppercase().as_str() {
                "R" => self.draft.set_rule(text)?,
                "G" => self.draft.set_generation(text)?,
                "N" => self.draft.about.add_name(text),
                "O" => self.draft.about.add_author(text),
                "C" | "D" => self.draft.about.add_comment(&comment[1..]),
                "FRAMES" | "FRAME" => self.is_timeline = true,
                _ => self.draft.about.add_comment(comment),
            }
            return Ok(());
        }
        self.draft.budget.spend(Limit::Nodes, 1)?;
        let part = if line.starts_with(['.', '*', '$']) {
            (BITMAP_LEVEL, read_bitmap(line)?)
        } else {
            self.read_branch(line)?
        };
        self.parts.push(part);
        self.has_parent.push(false);
        Ok(())
    }

    fn read_branch(&mut self, line: &str) -> Result<(usize, Part), String> {
        let mut numbers = line.split_ascii_whitespace().map(|word| word.parse::<u32>().ok());
        let [Some(level), Some(nw), Some(ne), Some(sw), Some(se)] = [(); 5].map(|()| numbers.next().flatten()) else {
            return Err(format!("{} is not a node: expected a level and four node numbers", quoted(line)));
        };
        let (level, quadrants) = (level as usize, [nw, ne, sw, se]);
        if numbers.next().is_some() || level == 0 {
            return Err(format!("{} is not a node", quoted(line)));
        }
        if level > MAX_LEVEL {
            return Err(format!("the tree is deeper than the limit of {MAX_LEVEL} levels"));
        }
        for number in quadrants.into_iter().filter(|&number| number != 0 && level > 1) {
            match self.parts.get(number as usize) {
                None => {
                    return Err(format!(
                        "node {} refers to node {number}, which is not defined before it",
                        self.parts.len()
                    ));
                }
                Some((found, _)) if found + 1 != level => {
                    return Err(format!("a node of level {level} has a child of level {found}"));
                }
                Some(_) => self.has_parent[number as usize] = true,
            }
        }
        let part = match level {
            ..=BITMAP_LEVEL => Part::Bitmap(self.join_bitmaps(level, quadrants)?),
            LEAF_LEVEL => {
                self.draft.budget.spend(Limit::Blocks, 1)?;
                let mut rows = NO_ROWS;
                self.paint(level, &Part::Small(quadrants), (0, 0), &mut rows);
                Part::Tree(Node::leaf(&rows))
            }
            MIN_LEVEL.. => Part::Tree(Node::branch(quadrants.map(|number| match &self.parts[number as usize].1 {
                Part::Tree(node) => node.clone(),
                _ => Node::Empty,
            }))),
            _ => Part::Small(quadrants),
        };
        Ok((level, part))
    }

    /// Multi-state files go down to level 1, whose quadrants are cell states.
    fn join_bitmaps(&mut self, level: usize, quadrants: [u32; 4]) -> Result<u64, String> {
        let mut joined = 0;
        for (index, number) in quadrants.into_iter().enumerate() {
            let cells = match self.parts.get(number as usize) {
                _ if level == 1 => self.draft.is_alive(number)?.into(),
                Some((_, Part::Bitmap(cells))) => *cells,
                _ => 0,
            };
            joined |= cells << ((index % 2 + index / 2 * 8) << (level - 1));
        }
        Ok(joined)
    }

    fn paint(&self, level: usize, part: &Part, (left, top): (usize, usize), rows: &mut Rows) {
        match part {
            Part::Bitmap(0) => {}
            Part::Bitmap(cells) => (0..8).for_each(|y| rows[top + y] |= (cells >> (8 * y) & 0xff) << left),
            Part::Small(quadrants) => {
                for (index, &number) in quadrants.iter().enumerate() {
                    let corner = (left + ((index % 2) << (level - 1)), top + ((index / 2) << (level - 1)));
                    self.paint(level - 1, &self.parts[number as usize].1, corner, rows);
                }
            }
            Part::Tree(leaf) => *rows = *leaf.rows(),
        }
    }

    fn root(&self) -> Pattern {
        match self.parts.last() {
            Some((level @ MIN_LEVEL.., Part::Tree(root))) => Pattern::new(root.clone(), *level, root_centre()),
            Some((level @ 1.., part)) => {
                let (mut rows, half) = (NO_ROWS, 1 << (level - 1));
                self.paint(*level, part, (0, 0), &mut rows);
                let root = Node::branch([Node::Empty, Node::Empty, Node::Empty, Node::leaf(&rows)]);
                Pattern::new(root, MIN_LEVEL, root_centre().offset(-half, -half))
            }
            _ => Pattern::default(),
        }
    }
}

fn read_bitmap(line: &str) -> Result<Part, String> {
    let (mut cells, mut x, mut y) = (0, 0, 0);
    for symbol in line.chars() {
        match symbol {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x < 8 && y < 8 => (cells, x) = (cells | u64::from(symbol == '*') << (8 * y + x), x + 1),
            '.' | '*' => return Err("a leaf is larger than 8 x 8".into()),
            _ => return Err(format!("{symbol:?} cannot stand in a leaf, which has only . * and $")),
        }
    }
    Ok(Part::Bitmap(cells))
}
