//! A run that undoes a reversible rule. The engine runs the inverse rule forward, and counts from 0.

use dashu_int::UBig;

use crate::world::World;

/// What a backward run adds to a forward one.
pub struct Backward {
    /// The generation that it began at.
    from: UBig,
    /// How far it goes, unless that is for ever.
    pub distance: Option<UBig>,
    /// It goes the whole distance at once, and not at the tab's speed.
    pub is_jump: bool,
    /// How far the board has gone.
    shown: UBig,
}

impl Backward {
    /// It pauses at generation 0, unless it begins there.
    pub fn run(from: &UBig) -> Self {
        Self { distance: (!from.is_zero()).then(|| from.clone()), is_jump: false, ..Self::jump(from, UBig::ZERO) }
    }

    pub fn jump(from: &UBig, distance: UBig) -> Self {
        Self { from: from.clone(), distance: Some(distance), is_jump: true, shown: UBig::ZERO }
    }

    /// What the engine is given.
    pub fn start(world: &World) -> Option<World> {
        Some(World { generation: UBig::ZERO, ..world.time_reversed()? })
    }

    /// The world that the engine's stands for, and how long before the board's that is. The counter stops at 0.
    pub fn reach(&mut self, computed: &World) -> Option<(World, UBig)> {
        let steps = &computed.generation - std::mem::replace(&mut self.shown, computed.generation.clone());
        let generation = &self.from - (&self.shown).min(&self.from);
        Some((World { generation, ..computed.time_reversed()? }, steps)).filter(|(_, steps)| !steps.is_zero())
    }

    pub fn has_arrived(&self) -> bool {
        self.distance.as_ref() == Some(&self.shown)
    }
}
