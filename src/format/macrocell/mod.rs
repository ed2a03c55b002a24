//! Golly's macrocell format: a quadtree whose equal nodes are written once. It is read and written
//! as a tree, never as cells.

mod writer;

use super::budget::Limit;
use super::draft::Draft;
use super::error::{Cause, Excerpt, ReadError, SyntaxError};
use super::spec::{Losses, Spec};
use super::text::Lines;
use super::words::is_data;
use super::{About, Document, Reading};
use crate::pattern::{LEAF_LEVEL, MAX_LEVEL, MIN_LEVEL, NO_ROWS, Node, Pattern, Point, Rows, set_bits};
use crate::rule::Family;
pub use writer::write;

pub const SPEC: Spec = Spec {
    extensions: &["mc"],
    description: "Golly's macrocell, for huge patterns.",
    is_text: true,
    holds_many: false,
    holds_generation: true,
    holds_states: true,
    losses,
};

fn losses(document: &Document) -> Losses {
    let rule = &document.world.rule;
    let remark = match rule.family() {
        Family::Ranged(_) => Some("Golly opens no macrocell under Larger than Life; it does open RLE"),
        _ if rule.has_phases() => Some("Golly opens no macrocell under a B0 rule that flashes; it does open RLE"),
        _ => rule.definition().map(|_| "a .mc file names its rule file but does not hold it; RLE and .viv do"),
    };
    Losses { remark, ..Losses::default() }
}

/// The file's own leaves are 8x8.
const BITMAP_LEVEL: usize = 3;

/// The root's south-east quadrant starts here.
fn root_centre() -> Point {
    Point::new(0, 1)
}

/// What can be wrong with a line of a macrocell file.
#[derive(Debug, thiserror::Error)]
enum MacrocellError {
    #[error("{0} is not a node: expected a level and four node numbers")]
    MissingNumbers(Excerpt),
    #[error("{0} is not a node")]
    NotANode(Excerpt),
    #[error("the tree is deeper than the limit of {MAX_LEVEL} levels")]
    TooDeep,
    #[error("node {parent} refers to node {child}, which is not defined before it")]
    UndefinedChild { parent: usize, child: u32 },
    #[error("a node of level {parent} has a child of level {child}")]
    WrongLevel { parent: usize, child: usize },
    #[error("a leaf is larger than 8 x 8")]
    LargeLeaf,
    #[error("{0:?} cannot stand in a leaf, which has only . * and $")]
    LeafSymbol(char),
}

impl SyntaxError for MacrocellError {}

/// One node of the file.
struct FileNode {
    level: usize,
    part: Part,
}

/// A node's cells, in the form that suits its size.
enum Part {
    /// 8x8 cells, a byte a row.
    Bitmap(u64),
    /// 2x2 cells, in a file with more than two states.
    States([u8; 4]),
    /// Smaller than a pattern's leaf: the numbers of its quadrants.
    Small([u32; 4]),
    Tree(Node),
}

/// Whether the lines after `[M2]` are a macrocell's, and not a `.lib` shape of that name.
pub async fn follows(lines: &Lines<'_>) -> bool {
    let first = lines.clone().find(is_data).await;
    first.is_none_or(|line| {
        line.starts_with(char::is_numeric) || (line.ends_with('$') && !line.contains(['o', 'O', '|']))
    })
}

/// Reads the lines after the `[M2]` heading.
pub async fn read(heading: &str, mut lines: Lines<'_>) -> Result<Reading, ReadError> {
    let empty = FileNode { level: 0, part: Part::Bitmap(0) };
    let mut reader =
        Reader { draft: Draft::new(&lines), entries: vec![empty], has_parent: vec![true], is_timeline: false };
    // The heading may name the program that wrote the file.
    let program = heading["[M2]".len()..].trim();
    if program.is_empty() || (program.starts_with('(') && program.find(')') == Some(program.len() - 1)) {
        reader.draft.account.keep(heading);
    }
    while let Some(line) = lines.next_filled().await {
        reader.read_line(line).map_err(|cause| lines.error(cause))?;
    }
    // The format has no end mark, but a whole tree has just one node without a parent.
    let roots = reader.has_parent.iter().filter(|&&has_parent| !has_parent).count();
    if reader.is_timeline {
        reader.draft.warn("it holds a Golly timeline, of which only the last frame is read");
    } else if roots > 1 {
        reader.draft.warn("it may be cut off: some of its nodes are not part of the last one, and are left out");
    }
    let cells = reader.root();
    Ok(reader.draft.finish_with(&cells))
}

/// The nodes so far, by their numbers in the file. Number 0 is the empty node.
struct Reader {
    draft: Draft,
    entries: Vec<FileNode>,
    has_parent: Vec<bool>,
    is_timeline: bool,
}

impl Reader {
    fn read_line(&mut self, line: &str) -> Result<(), Cause> {
        if line.starts_with('#') {
            return self.read_comment(line);
        }
        self.draft.account.keep(line);
        self.draft.budget.spend(Limit::Nodes, 1)?;
        let entry = if line.starts_with(['.', '*', '$']) { read_bitmap(line)? } else { self.read_branch(line)? };
        self.entries.push(entry);
        self.has_parent.push(false);
        Ok(())
    }

    fn read_comment(&mut self, line: &str) -> Result<(), Cause> {
        let comment = &line[1..];
        let (tag, text) = comment.split_once([' ', '\t']).unwrap_or((comment, ""));
        let draft = &mut self.draft;
        match tag.to_ascii_uppercase().as_str() {
            "R" => draft.set_rule(text).map(|()| draft.account.keep(line))?,
            "G" => draft.set_generation(text).map(|()| draft.account.keep(line))?,
            "N" => draft.note(line, About::add_name, text),
            "O" => draft.note(line, About::add_author, text),
            "C" | "D" => draft.note(line, About::add_comment, &comment[1..]),
            "FRAMES" | "FRAME" => self.is_timeline = true,
            _ => draft.note(line, About::add_comment, comment),
        }
        Ok(())
    }

    fn read_branch(&mut self, line: &str) -> Result<FileNode, Cause> {
        let mut words = line.split_ascii_whitespace();
        let numbers: [Option<u32>; 5] = std::array::from_fn(|_| words.next()?.parse().ok());
        let [Some(level), Some(nw), Some(ne), Some(sw), Some(se)] = numbers else {
            return Err(MacrocellError::MissingNumbers(Excerpt::of(line)).into());
        };
        let level = level as usize;
        let quadrants = [nw, ne, sw, se];
        if words.next().is_some() || level == 0 {
            return Err(MacrocellError::NotANode(Excerpt::of(line)).into());
        }
        if level > MAX_LEVEL {
            return Err(MacrocellError::TooDeep.into());
        }
        if level > 1 {
            self.link_children(level, quadrants)?;
        }
        let part = match level {
            1 => {
                let [nw, ne, sw, se] = quadrants.map(|state| self.draft.state(state));
                Part::States([nw?, ne?, sw?, se?])
            }
            LEAF_LEVEL => {
                let leaf = self.leaf(level, &Part::Small(quadrants));
                let planes = if leaf.highest_state() > 1 { leaf.planes().len() } else { 0 };
                self.draft.budget.spend(Limit::Blocks, 1 + planes as u64)?;
                Part::Tree(leaf)
            }
            MIN_LEVEL.. => Part::Tree(Node::branch(quadrants.map(|number| self.tree(number)))),
            _ => Part::Small(quadrants),
        };
        Ok(FileNode { level, part })
    }

    /// Checks that each child is an earlier node of the level below, and notes that it has a parent.
    fn link_children(&mut self, level: usize, quadrants: [u32; 4]) -> Result<(), MacrocellError> {
        for number in quadrants.into_iter().filter(|&number| number != 0) {
            let Some(child) = self.entries.get(number as usize) else {
                return Err(MacrocellError::UndefinedChild { parent: self.entries.len(), child: number });
            };
            if child.level + 1 != level {
                return Err(MacrocellError::WrongLevel { parent: level, child: child.level });
            }
            self.has_parent[number as usize] = true;
        }
        Ok(())
    }

    /// The node with this number, which is empty or at least as large as a pattern's leaf.
    fn tree(&self, number: u32) -> Node {
        match &self.entries[number as usize].part {
            Part::Tree(node) => node.clone(),
            _ => Node::Empty,
        }
    }

    /// A leaf with the part in its top-left corner.
    fn leaf(&self, level: usize, part: &Part) -> Node {
        let mut planes = vec![NO_ROWS];
        self.paint(level, part, 0, 0, &mut planes);
        Node::of_planes(&planes)
    }

    /// Sets the part's cells in the planes of a leaf, from this corner.
    fn paint(&self, level: usize, part: &Part, left: usize, top: usize, planes: &mut Vec<Rows>) {
        match part {
            Part::Bitmap(0) => {}
            Part::Bitmap(cells) => {
                for y in 0..8 {
                    planes[0][top + y] |= (cells >> (8 * y) & 0xff) << left;
                }
            }
            Part::States(states) => {
                for (index, &state) in states.iter().enumerate() {
                    for bit in set_bits(state.into()) {
                        planes.resize(planes.len().max(bit + 1), NO_ROWS);
                        planes[bit][top + index / 2] |= 1 << (left + index % 2);
                    }
                }
            }
            Part::Small(quadrants) => {
                for (index, &number) in quadrants.iter().enumerate() {
                    let left = left + ((index % 2) << (level - 1));
                    let top = top + ((index / 2) << (level - 1));
                    self.paint(level - 1, &self.entries[number as usize].part, left, top, planes);
                }
            }
            Part::Tree(leaf) => *planes = leaf.planes().into(),
        }
    }

    /// The last node as a pattern.
    fn root(&self) -> Pattern {
        match self.entries.last() {
            Some(FileNode { level: level @ MIN_LEVEL.., part: Part::Tree(root) }) => {
                Pattern::new(root.clone(), *level, root_centre())
            }
            Some(FileNode { level: level @ 1.., part }) => {
                let root = Node::branch([Node::Empty, Node::Empty, Node::Empty, self.leaf(*level, part)]);
                let half = 1 << (level - 1);
                Pattern::new(root, MIN_LEVEL, root_centre().offset(-half, -half))
            }
            _ => Pattern::default(),
        }
    }
}

fn read_bitmap(line: &str) -> Result<FileNode, MacrocellError> {
    let mut cells = 0;
    let mut x = 0;
    let mut y = 0;
    for symbol in line.chars() {
        match symbol {
            '$' => {
                x = 0;
                y += 1;
            }
            '.' | '*' if x < 8 && y < 8 => {
                cells |= u64::from(symbol == '*') << (8 * y + x);
                x += 1;
            }
            '.' | '*' => return Err(MacrocellError::LargeLeaf),
            _ => return Err(MacrocellError::LeafSymbol(symbol)),
        }
    }
    Ok(FileNode { level: BITMAP_LEVEL, part: Part::Bitmap(cells) })
}
