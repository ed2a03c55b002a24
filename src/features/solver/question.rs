//! What the player has asked the solver, and the words for how that goes.

use crate::analysis;
use crate::job::Pace;
use crate::pattern::Pattern;
use crate::shell::Shell;
use crate::solver::{self, Answer, Effort, MAX_MARGIN, SolverError, Wanted};
use crate::world::World;

#[derive(Clone)]
pub enum Question {
    Past { generations: usize, margin: usize },
    Still { drawing: Pattern, margin: usize },
    Find(Wanted),
    Recipe(Pattern),
}

/// An answer, and what its object is called.
pub struct Reply {
    pub answer: Answer,
    pub name: Option<String>,
}

/// The answers that "Another" must not give again.
#[derive(Clone, Default)]
pub struct Earlier {
    pub cells: Vec<Pattern>,
    pub apgcodes: Vec<String>,
}

impl Question {
    pub fn past(generations: usize) -> Self {
        Self::Past { generations, margin: solver::usual_margin(generations) }
    }

    pub fn still(shell: &Shell) -> Self {
        Self::Still { drawing: shell.tab().selected_cells(), margin: solver::usual_margin(1) }
    }

    pub fn recipe(shell: &Shell) -> Self {
        Self::Recipe(shell.library.held().map_or_else(|| shell.tab().selected_cells(), Pattern::clone))
    }

    /// The same with more room, if it has a margin.
    pub fn wider(&self) -> Option<Self> {
        let mut wider = self.clone();
        let (Self::Past { margin, .. } | Self::Still { margin, .. }) = &mut wider else { return None };
        *margin *= 2;
        (*margin <= MAX_MARGIN).then_some(wider)
    }

    /// Whether an answer for one world holds for the other.
    pub fn outlasts(&self, asked_in: &World, now: &World) -> bool {
        match self {
            Self::Past { .. } | Self::Still { .. } => asked_in.is(now),
            Self::Find(_) => asked_in.rule == now.rule && asked_in.odd_phase == now.odd_phase,
            Self::Recipe(_) => true,
        }
    }

    pub async fn ask(
        &self,
        world: &World,
        earlier: &mut Earlier,
        effort: &Effort,
        pace: &Pace,
    ) -> Result<Reply, SolverError> {
        loop {
            let unlike = &earlier.cells;
            let answer = match self {
                &Self::Past { generations, margin } => solver::parent(world, generations, margin, effort, pace).await?,
                Self::Still { drawing, margin } => {
                    solver::complete(&world.with_cells(drawing), 1, *margin, unlike, effort, pace).await?
                }
                Self::Find(wanted) => solver::find(world, wanted, unlike, effort, pace).await?,
                Self::Recipe(cells) => solver::recipe(&on_the_plane(world, cells), effort, pace).await?,
            };
            let Answer::Found { world: found, .. } = &answer else { return Ok(Reply { answer, name: None }) };
            earlier.cells.push(found.cells.clone());
            let object = match self {
                Self::Past { .. } => return Ok(Reply { answer, name: None }),
                Self::Recipe(cells) => on_the_plane(world, cells),
                _ => found.clone(),
            };
            let identity = analysis::identify(&object, pace).await.ok();
            let name = identity.as_ref().and_then(|identity| identity.name).map(String::from);
            let apgcode = identity.and_then(|identity| identity.apgcode).filter(|_| matches!(self, Self::Find(_)));
            // The same ship in another place, or in another phase, is no other answer.
            if apgcode.as_ref().is_none_or(|apgcode| !earlier.apgcodes.contains(apgcode)) {
                earlier.apgcodes.extend(apgcode);
                return Ok(Reply { answer, name });
            }
        }
    }

    pub fn activity(&self) -> &'static str {
        match self {
            Self::Past { .. } => "Looking for a past",
            Self::Still { .. } => "Making it stand still",
            Self::Find(_) => "Looking for a pattern",
            Self::Recipe(_) => "Colliding gliders",
        }
    }

    /// What a complete search without a result has proved.
    pub fn denial(&self, has_earlier: bool) -> String {
        let other = if has_earlier { "other " } else { "" };
        match self {
            Self::Past { margin, .. } => format!("No such past fits within {margin} cells of this pattern."),
            Self::Still { margin, .. } => {
                format!("There is no {other}way to make it stand still within {margin} cells.")
            }
            _ => format!("There is no {other}such pattern in this box."),
        }
    }
}

fn on_the_plane(world: &World, cells: &Pattern) -> World {
    World::new(cells, world.rule.unbounded(), 0u8.into())
}
