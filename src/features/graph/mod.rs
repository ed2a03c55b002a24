//! The population graph, and its export as CSV.

mod panel;

use dashu_int::UBig;

use crate::format::Written;
use crate::sandbox::{FileExport, Sandbox};
use crate::shell::{CommandSpec, Feature, Key, Place, icons, shortcut};

pub const FEATURE: Feature = Feature { commands: &[GRAPH, EXPORT], panel: panel::show, ..Feature::NONE };

const GRAPH: CommandSpec = CommandSpec::switch("Graph", "Population graph")
    .keys(&[shortcut::shift(Key::Char('G'))])
    .at(&[Place::ViewMenu, Place::Toolbar])
    .button(icons::CHART_LINE, "Graph");

const EXPORT: CommandSpec = CommandSpec::call("ExportGraph", "Export graph as CSV…", |shell| export(shell));

fn export(sandbox: &mut Sandbox) {
    let tab = sandbox.tab();
    let mut csv = String::from("generation,population\n");
    for (generation, population) in tab.timeline().graph().lines(&UBig::ZERO).concat() {
        csv += &format!("{generation},{population}\n");
    }
    let file = FileExport::new(tab.title(), "csv", async move |_, _| {
        Ok(Written { bytes: csv.clone().into(), notes: Vec::new() })
    });
    sandbox.apply(file.request(tab));
}

#[cfg(test)]
mod tests;
