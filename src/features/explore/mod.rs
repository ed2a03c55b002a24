//! Explore: the gallery of wonders, and guided tours of those and of patterns with a LifeViewer script.

mod gallery;
mod itinerary;
mod printer;
mod tour;
mod tour_bar;
mod wonder;

use crate::shell::{CommandSpec, Feature, Findable, Place, icons};

pub const FEATURE: Feature = Feature {
    commands: &[EXPLORE],
    update: tour::update,
    intercept: tour::intercept,
    findables,
    panel: tour_bar::show,
    ..Feature::NONE
};

const EXPLORE: CommandSpec = CommandSpec::dialog("Explore", "Explore the wonders…", gallery::dialog)
    .at(&[Place::StartButtons])
    .button(icons::COMPASS, "Explore");

fn findables() -> Vec<Findable> {
    let findable = |(index, wonder): (usize, &'static wonder::Wonder)| Findable {
        about: &wonder.listing,
        kind: "wonder",
        preview: Some((&wonder.document, "A wonder, with a tour.")),
        open: tour::open,
        index,
    };
    wonder::wonders().map(findable).collect()
}

#[cfg(test)]
mod tests;
