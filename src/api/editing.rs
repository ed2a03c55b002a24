//! Changing a universe's cells and its rule.

use super::{Count, Error, ErrorKind, Reader, Universe};
use crate::pattern::{self, Cell, Pattern, Point, Rect, Site};
use crate::rule::Rule;
use crate::world::World;

/// Cells can be set this far from the origin.
const MAX_COORDINATE: u64 = 1 << 60;

/// A rectangle of cells.
///
/// ```
/// let area = vivarium::Area { x: 0, y: 0, width: 3, height: 1 };
/// assert_eq!(vivarium::read(b"3o!")?[0].bounds()?, Some(area));
/// # Ok::<(), vivarium::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its leftmost column.
    pub x: i64,
    /// Its top row.
    pub y: i64,
    /// How many columns it has.
    pub width: u64,
    /// How many rows it has.
    pub height: u64,
}

impl Area {
    pub(crate) fn rect(self) -> Option<Rect> {
        (self.width > 0 && self.height > 0).then(|| Rect::sized(Point::new(self.x, self.y), self.width, self.height))
    }

    pub(crate) fn of(rect: &Rect) -> Result<Self, Error> {
        let (((x, y), (width, height)), _) = (rect.min.small().zip(rect.size().small()).zip(rect.max.small()))
            .ok_or_else(|| Error::new(ErrorKind::TooLarge, "the cells are too far from the origin to measure"))?;
        Ok(Self { x, y, width: width as u64, height: height as u64 })
    }
}

/// A turn or a mirror about cell (0, 0).
///
/// ```
/// let mut universe = vivarium::Universe::new([(2, 1)], "Life")?;
/// universe.turn(vivarium::Turn::MirrorLeftRight);
/// assert_eq!(universe.cells()?, [(-2, 1)]);
/// # Ok::<(), vivarium::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A quarter turn, which takes right to down.
    Clockwise,
    /// A quarter turn, which takes right to up.
    Anticlockwise,
    /// Left and right change places.
    MirrorLeftRight,
    /// Top and bottom change places.
    MirrorTopBottom,
}

/// What [`Universe::paste`] does where there are cells already.
///
/// ```
/// let mut universe = vivarium::read(b"3o!")?.remove(0);
/// universe.paste(&vivarium::read(b"b3o!")?[0], vivarium::Blend::Xor);
/// assert_eq!(universe.cells()?, [(0, 0), (3, 0)]);
/// # Ok::<(), vivarium::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// The pasted cells lie over them.
    Or,
    /// The exclusive or of their states.
    Xor,
    /// They are kept only beneath pasted cells.
    And,
    /// Those beneath pasted cells are erased.
    Subtract,
}

impl Universe {
    /// Whatever lies outside a bounded world is left out.
    fn set_cells(&mut self, cells: &Pattern) {
        self.document.world = self.world().with_cells(cells);
    }

    /// The state of one cell.
    ///
    /// ```
    /// assert_eq!(vivarium::read(b"bo!")?[0].state(1, 0), 1);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn state(&self, x: i64, y: i64) -> u8 {
        self.world().cells.state_at(&Point::new(x, y))
    }

    /// Gives cells these states, in order. If one is outside a bounded world or has a state that the rule lacks,
    /// nothing changes.
    ///
    /// ```
    /// let mut universe = vivarium::read(b"2o!")?.remove(0);
    /// universe.set_states([(0, 0, 0), (5, 5, 1)])?;
    /// assert_eq!(universe.cells()?, [(1, 0), (5, 5)]);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn set_states(&mut self, states: impl IntoIterator<Item = (i64, i64, u8)>) -> Result<(), Error> {
        let rule = &self.world().rule;
        let state_count = rule.states();
        let checked = |(x, y, state): (i64, i64, u8)| match () {
            () if usize::from(state) >= state_count => Err(format!("the rule has no state {state}")),
            () if x.unsigned_abs().max(y.unsigned_abs()) >= MAX_COORDINATE || !rule.topology.contains(x, y) => {
                Err(format!("cell {x}, {y} is outside the world"))
            }
            () => Ok(Site { cell: Cell::new(x, y), state }),
        };
        let mut sites =
            states.into_iter().map(checked).collect::<Result<Vec<_>, _>>().map_err(ErrorKind::Invalid.because())?;
        // The last of a cell's states counts.
        sites.reverse();
        sites.sort_by_key(|site| site.cell);
        sites.dedup_by_key(|site| site.cell);
        let of_state = |is_dead: bool| {
            let chosen = sites.iter().filter(|site| (site.state == 0) == is_dead);
            Pattern::from_sites(chosen.map(|&site| Site { state: site.state.max(1), ..site }))
        };
        let mut cells = self.world().cells.clone();
        if sites.iter().any(|site| site.state == 0) {
            cells = cells.blend(pattern::Blend::Subtract, &of_state(true));
        }
        self.set_cells(&if cells.is_empty() {
            of_state(false)
        } else {
            cells.blend(pattern::Blend::Or, &of_state(false))
        });
        Ok(())
    }

    /// The bounding box of its cells, if it has any.
    ///
    /// ```
    /// assert_eq!(vivarium::read(b"bo$2bo$3o!")?[0].bounds()?.map(|area| area.width), Some(3));
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn bounds(&self) -> Result<Option<Area>, Error> {
        self.world().cells.bounds().as_ref().map(Area::of).transpose()
    }

    /// A universe with just the cells in an area, where they are, on the unbounded plane.
    ///
    /// ```
    /// let part = vivarium::read(b"5o!")?[0].crop(vivarium::Area { x: 3, y: 0, width: 9, height: 9 });
    /// assert_eq!(part.cells()?, [(3, 0), (4, 0)]);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    #[must_use]
    pub fn crop(&self, area: Area) -> Self {
        let cells = area.rect().map(|rect| self.world().cells.inside(&rect)).unwrap_or_default();
        self.beside(World { cells, rule: self.world().rule.unbounded(), ..self.world().clone() })
    }

    /// Empties an area.
    ///
    /// ```
    /// let mut universe = vivarium::read(b"5o!")?.remove(0);
    /// universe.erase(vivarium::Area { x: 1, y: 0, width: 9, height: 9 });
    /// assert_eq!(universe.cells()?, [(0, 0)]);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn erase(&mut self, area: Area) {
        if let Some(rect) = area.rect() {
            self.set_cells(&self.world().cells.outside(&rect));
        }
    }

    /// Empties it all.
    ///
    /// ```
    /// let mut universe = vivarium::read(b"5o!")?.remove(0);
    /// universe.clear();
    /// assert_eq!(universe.bounds()?, None);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn clear(&mut self) {
        self.document.world.cells = Pattern::default();
    }

    /// Adds another universe's cells, where they are. Those outside a bounded world are left out.
    ///
    /// ```
    /// let mut universe = vivarium::read(b"o!")?.remove(0);
    /// universe.paste(&vivarium::read(b"b2o!")?[0], vivarium::Blend::Or);
    /// assert_eq!(universe.identify()?.period, 2);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn paste(&mut self, other: &Self, blend: Blend) {
        let blend = match blend {
            Blend::Or => pattern::Blend::Or,
            Blend::Xor => pattern::Blend::Xor,
            Blend::And => pattern::Blend::And,
            Blend::Subtract => pattern::Blend::Subtract,
        };
        self.set_cells(&self.world().cells.blend(blend, &other.world().cells));
    }

    /// Moves all its cells rightward and downward. Those that leave a bounded world are lost.
    ///
    /// ```
    /// let mut universe = vivarium::read(b"o!")?.remove(0);
    /// universe.shift(3, -4);
    /// assert_eq!(universe.cells()?, [(3, -4)]);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn shift(&mut self, dx: i64, dy: i64) {
        self.set_cells(&self.world().cells.translated(&Point::new(dx, dy)));
    }

    /// Turns or mirrors all its cells as squares, whatever the rule. Those that leave a bounded world are lost.
    ///
    /// ```
    /// let mut universe = vivarium::Universe::new([(2, 0)], "Life")?;
    /// universe.turn(vivarium::Turn::Clockwise);
    /// assert_eq!(universe.cells()?, [(0, 2)]);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn turn(&mut self, turn: Turn) {
        let turn = match turn {
            Turn::Clockwise => pattern::Turn::CLOCKWISE,
            Turn::Anticlockwise => pattern::Turn::ANTICLOCKWISE,
            Turn::MirrorLeftRight => pattern::Turn::MIRROR_LEFT_RIGHT,
            Turn::MirrorTopBottom => pattern::Turn::MIRROR_TOP_BOTTOM,
        };
        self.set_cells(&self.world().cells.turned(turn));
    }

    /// Goes on under another rule. Cells outside its world are lost, and a state that it lacks becomes its highest.
    ///
    /// ```
    /// let mut universe = vivarium::read(b"9o!")?.remove(0);
    /// universe.set_rule("B36/S23:T8,8")?;
    /// assert_eq!(universe.population(), 4.into());
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn set_rule(&mut self, rule: &str) -> Result<(), Error> {
        self.put_under(Reader::new().rule(rule)?);
        Ok(())
    }

    pub(crate) fn put_under(&mut self, rule: Rule) {
        let highest = (rule.states() - 1) as u8;
        let cells = self.world().cells.mapped(|state| state.min(highest));
        self.document.world = World::new(&cells, rule, self.world().generation.clone());
    }

    /// Sets the counter. Under a rule whose generations alternate, that also says which comes next.
    ///
    /// ```
    /// let mut universe = vivarium::read(b"3o!")?.remove(0);
    /// universe.set_generation(1000);
    /// assert_eq!(universe.generation(), 1000.into());
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn set_generation(&mut self, generation: impl Into<Count>) {
        self.document.world = World::new(&self.world().cells, self.world().rule.clone(), generation.into().0);
    }
}
