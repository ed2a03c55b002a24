//! Running, and Golly's steps and algorithms.

use dashu_int::{IBig, UBig};

use super::{CommandError, Outcome, cells, viewing};
use crate::api::Count;
use crate::format::Document;
use crate::number::MAX_COUNT_BITS;
use crate::rule::Family;
use crate::script::Session;
use crate::script::call::Mode;
use crate::script::layer::Content;
use crate::world::World;

pub fn emptied(world: &World) -> Document {
    Document { world: World { rule: world.rule.clone(), ..World::default() }, ..Document::default() }
}

pub fn new(session: &mut Session, title: String) {
    let content = session.content();
    content.replace(emptied(content.universe.world()));
    let title = if title.is_empty() { std::mem::take(&mut content.name) } else { title };
    content.rename(title);
    viewing::fit(session, None);
}

pub fn run(content: &mut Content, generations: Count) -> Outcome {
    content.start.get_or_insert_with(|| content.universe.document.clone());
    Ok(content.universe.advance(generations)?)
}

pub fn step(content: &mut Content) -> Outcome {
    let (base, exponent) = (base(content), content.exponent.max(0) as usize);
    if exponent * base.ilog2() as usize > MAX_COUNT_BITS {
        return Err(CommandError::Refused("the step is too large"));
    }
    run(content, Count(UBig::from(base).pow(exponent)))
}

pub fn reset(content: &mut Content) {
    if let Some(start) = content.start.take() {
        content.universe.document.world = start.world;
    }
}

pub fn evolve(session: &mut Session, list: &[i64], generations: &str) -> Outcome<Vec<i64>> {
    session.scratch.document = emptied(session.universe().world());
    cells::put(&mut session.scratch, list, cells::UNCHANGED, Mode::Or)?;
    session.scratch.advance(generations.parse::<Count>()?)?;
    cells::list(&session.scratch)
}

pub fn set_generation(content: &mut Content, number: &str, is_relative: bool) -> Outcome {
    let size = IBig::from(number.trim_start_matches('-').parse::<Count>()?.0);
    let from = if is_relative { content.universe.generation().0 } else { UBig::ZERO };
    let generation = UBig::try_from(from + if number.starts_with('-') { -size } else { size }).unwrap_or_default();
    content.start.take_if(|start| start.world.generation >= generation);
    content.universe.set_generation(Count(generation));
    Ok(())
}

pub fn base(content: &Content) -> u32 {
    content.base.unwrap_or(if algorithm(content) == "QuickLife" { 10 } else { 8 })
}

/// The engine is still chosen by the race. Only the name is kept, and the step starts afresh.
pub fn set_algorithm(content: &mut Content, name: String) {
    if name != algorithm(content) {
        (content.algorithm, content.base, content.exponent) = (Some(name), None, 0);
    }
}

/// The one that the script chose, or else the one that Golly has for the rule.
pub fn algorithm(content: &Content) -> &str {
    content.algorithm.as_deref().unwrap_or(match content.universe.world().rule.family() {
        Family::TwoState(_) | Family::Wolfram(_) => "QuickLife",
        Family::Generations(_) => "Generations",
        Family::Ranged(_) => "Larger than Life",
        Family::VonNeumann(_) => "JvN",
        Family::Marked(_) | Family::Investigator(_) => "Super",
        _ => "RuleLoader",
    })
}
