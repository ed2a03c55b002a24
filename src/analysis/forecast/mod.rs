//! What would happen if a shape were placed. A forecast is a pure function of the world and the shape, and claims
//! nothing beyond the generations that it has run.

mod lanes;
mod light_cone;
mod sweep;
mod trial;
mod verdict;

use crate::job::Pace;
use crate::pattern::{Pattern, Point};
use crate::world::World;
pub use lanes::{Lane, Offset};
use light_cone::LightCone;
pub use sweep::{Choice, Sweep, sweep};
pub use trial::Forecast;
pub use verdict::Verdict;

/// All that helps to aim a shape.
#[derive(Clone, Debug)]
pub struct Aim {
    pub forecast: Forecast,
    /// What the lanes are counted from.
    pub origin: Point,
    pub lanes: Vec<Lane>,
    pub offset: Option<Offset>,
}

/// There is none if nothing is near the shape, or far too much.
pub async fn aim(world: &World, shape: &Pattern, pace: &Pace) -> Option<Aim> {
    let light_cone = LightCone::around(world, shape, &LightCone::room_for(shape)?, pace).await?;
    if light_cone.undisturbed[0].is_empty() {
        return None;
    }
    let alone = light_cone.run(light_cone.list(shape), pace).await;
    let forecast = trial::Forecaster::new(&light_cone).forecast(&alone, pace).await;
    let (lanes, offset) = lanes::lanes(&light_cone, &alone, pace).await;
    Some(Aim { forecast, origin: light_cone.origin, lanes, offset })
}

#[cfg(test)]
mod tests;
