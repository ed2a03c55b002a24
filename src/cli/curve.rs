//! `run --every`: the population and the bounding box along a run, as a table or a plot.

use std::path::Path;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, EstimatedLog2};

use super::arguments::RunArgs;
use super::error::CliError;
use super::output;
use super::plot::{self, Chart};
use crate::format::Document;
use crate::pattern::Rect;
use crate::world::World;

const MAX_ROWS: u64 = 1_000_000;
/// By default a run has at least two to this power of rows.
const USUAL_ROWS_BITS: usize = 8;

pub struct Curve<'a> {
    every: UBig,
    is_doubling: bool,
    table: Option<&'a Path>,
    plot: Option<&'a Path>,
    rows: Vec<Row>,
}

struct Row {
    generation: UBig,
    population: UBig,
    bounds: Option<Rect>,
}

impl<'a> Curve<'a> {
    /// `None` if no option asks for one.
    pub fn checked(options: &'a RunArgs) -> Result<Option<Self>, CliError> {
        let plot = options.plot.as_deref();
        let has_steps = options.every.is_some() || options.doubling;
        let table = options.csv.as_deref().or((has_steps && plot.is_none()).then_some(Path::new("-")));
        if table.or(plot).is_none() {
            return Ok(None);
        }
        table.map(output::check_place).transpose()?;
        plot.map(plot::check_path).transpose()?;
        // A power of two suits HashLife.
        let usual_bits =
            if options.doubling { 0 } else { options.generations.bit_len().saturating_sub(USUAL_ROWS_BITS + 1) };
        let every = options.every.clone().unwrap_or(UBig::ONE << usual_bits);
        if every.is_zero() || (!options.doubling && options.generations > &every * MAX_ROWS) {
            return Err(CliError::Rows(MAX_ROWS));
        }
        Ok(Some(Self { every, is_doubling: options.doubling, table, plot, rows: Vec::new() }))
    }

    pub fn paths(&self) -> impl Iterator<Item = &'a Path> + use<'a> {
        self.table.into_iter().chain(self.plot)
    }

    /// The generations to the next row, after so many.
    pub fn step_after(&self, done: &UBig) -> UBig {
        if self.is_doubling { done.max(&self.every).clone() } else { self.every.clone() }
    }

    pub fn note(&mut self, World { generation, cells, .. }: &World) {
        self.rows.push(Row { generation: generation.clone(), population: cells.population(), bounds: cells.bounds() });
    }

    pub fn save(&self, document: &Document) -> Result<(), CliError> {
        self.table.map(|path| output::save_bytes(self.as_table().as_bytes(), path)).transpose()?;
        self.plot.map_or(Ok(()), |path| plot::save(&[self.as_chart(document)], path))
    }

    fn as_table(&self) -> String {
        let line = |Row { generation, population, bounds }: &Row| match bounds {
            Some(area @ Rect { min, .. }) => {
                format!("{generation},{population},{},{},{},{}\n", min.x, min.y, area.size().x, area.size().y)
            }
            None => format!("{generation},0,,,0,0\n"),
        };
        ["generation,population,x,y,width,height\n".into()].into_iter().chain(self.rows.iter().map(line)).collect()
    }

    fn as_chart(&self, Document { world, about }: &Document) -> Chart {
        let scaled = |number: &UBig| match self.is_doubling {
            true => (!number.is_zero()).then(|| f64::from(number.log2_est()) * std::f64::consts::LOG10_2),
            false => Some(number.to_f64().value()),
        };
        let point = |row: &Row| Some([scaled(&row.generation)?, scaled(&row.population)?]);
        Chart {
            title: if about.name.is_empty() { world.rule.to_string() } else { about.name.clone() },
            axes: ["Generation", "Population"],
            points: self.rows.iter().filter_map(point).collect(),
            is_logarithmic: self.is_doubling,
        }
    }
}
