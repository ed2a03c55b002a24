//! `convert`: saves a pattern or a library in another format, perhaps turned, shifted or merged with others.

use std::path::{Path, PathBuf};

use super::arguments::{ConvertArgs, Input, Mirror, parse_point};
use super::error::CliError;
use super::messages::tell;
use super::output::PatternOutput;
use super::{input, opening, stamps};
use crate::builtin;
use crate::format::Document;
use crate::format::script::Script;
use crate::pattern::{Blend, Cell, Lattice, Pattern, Point, Turn};
use crate::world::World;

pub fn convert(mut options: ConvertArgs) -> Result<(), CliError> {
    let path = options.output.take().map_or_else(|| take_lone_file(&mut options.input), Ok)?;
    let options = &options;
    let output = PatternOutput::checked(&path)?;
    let mut documents = if options.stamps {
        vec![stamps::collect(input::open_list(&options.input, output.path)?, options.columns)?.document]
    } else {
        input::open_all(&options.input, output.path, output.target.format)?
    };
    let others = options.merge.iter().map(|text| open_other(text, options, &path)).collect::<Result<Vec<_>, _>>()?;
    let saved = if output.target.format.holds_many() { documents.len() } else { 1 };
    for document in &mut documents[..saved] {
        reshape(document, options)?;
        for (name, other) in options.merge.iter().zip(&others) {
            merge(&mut document.world, other, name)?;
        }
    }
    output.save(&documents)
}

/// With `--shape`, a lone file is the one to write. A library is not, since the output may only have been forgotten.
fn take_lone_file(input: &mut Input) -> Result<PathBuf, CliError> {
    let file = input.file.take().ok_or_else(|| CliError::job("name the file to write, or - for standard output"))?;
    let existing = Input { file: Some(file.clone()), ..Input::default() };
    if file.is_file() && opening::open(&existing, None).is_ok_and(|opened| opened.contents.documents.len() > 1) {
        return Err(CliError::job(format!(
            "{} holds several patterns; name the file to write after it",
            file.display()
        )));
    }
    Ok(file)
}

/// Mirrors, turns and shifts the cells and their labels.
fn reshape(Document { world, about }: &mut Document, options: &ConvertArgs) -> Result<(), CliError> {
    let lattice = world.rule.lattice();
    let turns = turns(options, lattice)?;
    if turns.is_empty() && options.shift.is_none() {
        return Ok(());
    }
    let corner = |cells: &Pattern| cells.bounds().map(|bounds| bounds.min).unwrap_or_default();
    let mut cells = world.cells.clone();
    for &turn in &turns {
        cells = cells.turned_on(lattice, turn).map_err(CliError::job)?;
        let [right, down] = [Cell::new(1, 0), Cell::new(0, 1)].map(|step| lattice.symmetry(turn).apply(step));
        about.map_notes(|Point { x, y }| Point::new(x * right.x + y * down.x, x * right.y + y * down.y));
    }
    let back = &corner(&world.cells) - &corner(&cells);
    // In a bounded world it is first turned where it fits.
    let fitted = world.rule.topology.fitted_in(&cells.translated(&back));
    let way = &(&corner(&fitted) - &corner(&cells)) + &options.shift.clone().unwrap_or_default();
    about.move_notes(&way);
    if !turns.is_empty() && (about.has_timed_notes() || Script::of(about).presentation.is_played()) {
        tell("warning", "its labels are turned, but not the movements of its script");
    }
    set_cells(world, &cells.translated(&way))
}

fn turns(options: &ConvertArgs, lattice: Lattice) -> Result<Vec<Turn>, CliError> {
    let unit = if lattice == Lattice::Hexagonal { 60 } else { 90 };
    let degrees = options.turn.unwrap_or(0).rem_euclid(360);
    if degrees % unit != 0 {
        return Err(CliError::Angle(unit));
    }
    let mirror = options.mirror.map(|mirror| match mirror {
        Mirror::LeftRight => Turn::MIRROR_LEFT_RIGHT,
        Mirror::TopBottom => Turn::MIRROR_TOP_BOTTOM,
    });
    Ok(mirror.into_iter().chain(std::iter::repeat_n(Turn::CLOCKWISE, (degrees / unit) as usize)).collect())
}

/// Reads `FILE` or `FILE@X,Y`, or else the built-in shape of that name.
fn open_other(text: &str, options: &ConvertArgs, output: &Path) -> Result<World, CliError> {
    let placed = text.rsplit_once('@').filter(|_| !Path::new(text).exists());
    let (name, corner) = match placed {
        Some((name, place)) => {
            (name, Some(parse_point(place).map_err(|cause| CliError::job(format!("--merge {text}: {cause}")))?))
        }
        None => (text, None),
    };
    let is_built_in = !Path::new(name).exists() && builtin::shape_named(name).is_ok();
    let other = Input {
        file: (!is_built_in).then(|| name.into()),
        shape: is_built_in.then(|| name.into()),
        rule: options.input.rule.clone(),
        rules: options.input.rules.clone(),
        keep_marks: true,
        ..Input::default()
    };
    let mut world = input::open_one_apart_from(&other, None, &[output])?.world;
    if let Some(corner) = corner {
        world.cells = world.cells.at_origin().translated(&corner);
    }
    Ok(world)
}

fn merge(world: &mut World, other: &World, name: &str) -> Result<(), CliError> {
    let [rule, other_rule] = [&*world, other].map(|world| world.rule.unbounded());
    // Life's shapes go among the marks of LifeHistory as they are.
    if rule != other_rule && rule.unmarked().as_ref() != Some(&other_rule) {
        return Err(CliError::MergedRule { input: name.into(), other: other_rule.to_string(), rule: rule.to_string() });
    }
    set_cells(world, &world.cells.blend(Blend::Or, &other.cells))
}

/// Fails if a cell would be lost.
fn set_cells(world: &mut World, cells: &Pattern) -> Result<(), CliError> {
    *world = world.with_cells(cells);
    let count = cells.population() - world.cells.population();
    if count.is_zero() { Ok(()) } else { Err(CliError::LeavesWorld { count, rule: world.rule.to_string() }) }
}
