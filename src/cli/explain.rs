//! `identify`, `census` and `render`.

use dashu_int::UBig;
use serde_json::json;

use super::arguments::{Census, Input, Render};
use super::progress::supervise;
use super::{Failure, files, print};
use crate::analysis::{self, Fate, Identity};
use crate::engine::Evolver;
use crate::picture::export::Picture;

pub fn identify(input: &Input, as_json: bool) -> Result<(), Failure> {
    let world = files::open(input)?.world;
    if world.rule.topology.is_bounded() {
        super::tell("note", "the cells are identified on the unbounded plane, without the world's edges");
    }
    let report = match supervise("Identifying", async |pace| analysis::identify(&world, pace).await)? {
        Ok(it) if as_json => {
            let Identity { period, dx, dy, apgcode, name } = &it;
            json!({"kind": it.kind(), "period": period, "dx": dx, "dy": dy, "apgcode": apgcode, "name": name})
                .to_string()
        }
        Ok(ref it @ Identity { name: Some(_), apgcode: Some(ref code), .. }) => format!("{it}, {code}"),
        Ok(it) => it.to_string(),
        Err(reason) if as_json => json!({
            "kind": "unknown", "period": null, "dx": null, "dy": null, "apgcode": null, "name": null, "reason": reason.to_string(),
        })
        .to_string(),
        Err(reason) => format!("unknown: {reason}"),
    };
    print(format!("{report}\n").as_bytes())
}

pub fn census(options: &Census) -> Result<(), Failure> {
    let (start, settings) = (files::open(&options.input)?.world, options.engine.settings());
    let outcome =
        supervise("Settling", async |pace| analysis::run_to_fate(&start, &options.generations, settings, pace).await)?
            .map_err(|error| error.to_string())?;
    let (headline, is_settled) = match &outcome {
        Ok(fate) => (fate.to_string(), true),
        Err(world) => {
            (format!("Not settled by generation {}: {} cells", world.generation, world.cells.population()), false)
        }
    };
    let (world, census) = match outcome {
        Ok(Fate { world, census }) => (world, census),
        Err(world) => {
            let census =
                supervise("Counting", async |pace| analysis::census(&world, pace).await)?.unwrap_or_else(|reason| {
                    super::tell("warning", &reason.to_string());
                    analysis::Census { unknown_cells: world.cells.root().population() as usize, ..Default::default() }
                });
            (world, census)
        }
    };
    let report = if options.json {
        let objects = census.tallies.iter().map(|tally| {
            let Identity { apgcode, name, .. } = &tally.identity;
            json!({"apgcode": apgcode, "name": name, "count": tally.places.len()})
        });
        let generation = world.generation.to_string();
        json!({
            "settled_at": is_settled.then_some(&generation),
            "generation": generation,
            "population": world.cells.population().to_string(),
            "objects": objects.collect::<Vec<_>>(),
            "unknown_cells": census.unknown_cells.to_string(),
        })
        .to_string()
    } else {
        let rows = census
            .tallies
            .iter()
            .map(|tally| format!("\n{:>8}  {} ({})", tally.places.len(), tally.label(), tally.identity.kind()));
        let unknown =
            (census.unknown_cells > 0).then(|| format!("\n{:>8}  cells in no known object", census.unknown_cells));
        std::iter::once(headline).chain(rows).chain(unknown).collect()
    };
    print(format!("{report}\n").as_bytes())
}

pub fn render(options: &Render) -> Result<(), Failure> {
    let kind = files::picture_kind(&options.output)?;
    let (start, settings) = (files::open(&options.input)?.world, options.engine.settings());
    let work = async |pace: &_| {
        let mut evolver = Evolver::new(settings);
        let last = options.generations.clone().min(UBig::ONE);
        let before = evolver.advance(&start, &(&options.generations - &last), pace).await.finished()?;
        let world = evolver.advance(&before, &last, pace).await.finished()?;
        let (zoom, frames, stride) = (options.zoom, options.frames, options.step.clone());
        let picture =
            Picture { world, before: before.cells, area: None, zoom, palette: options.theme.palette(), frames, stride };
        picture.encode(kind, settings, pace).await
    };
    files::save_bytes(&supervise("Drawing", work)?.map_err(|error| error.to_string())?, &options.output)
}
