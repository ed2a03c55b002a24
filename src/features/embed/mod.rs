//! Putting a pattern on a web page, in the embedded player: as two lines of HTML, or as a whole page.

mod html;
#[cfg(test)]
mod tests;

use crate::format::{self, Format, Written};
use crate::sandbox::{CopyReceipt, FileExport, Request, Sandbox, Task, write_link};
use crate::shell::{CommandSpec, Feature, Place};

pub const FEATURE: Feature = Feature { commands: &[COPY_CODE, EXPORT_PAGE], ..Feature::NONE };

const COPY_CODE: CommandSpec =
    CommandSpec::call("CopyEmbedCode", "Copy embed code", |shell| copy_code(shell)).at(&[Place::ShareMenu]);
/// Only the web game has the player's files, since building them takes a WebAssembly toolchain.
const EXPORT_PAGE: CommandSpec = CommandSpec::call("ExportPage", "Export as a web page…", |shell| export_page(shell))
    .at(if cfg!(target_arch = "wasm32") { &[Place::ExportMenu] } else { &[] });

/// As `web/player/src/source.js` has it.
const MAX_PATTERN_MB: usize = 32;

fn copy_code(sandbox: &mut Sandbox) {
    let document = sandbox.tab().shared_document();
    let camera = sandbox.tab().camera();
    let site = sandbox.site();
    sandbox.copy(Task::new("Making the embed code", async move |pace| {
        let code = html::embed_code(&site, &write_link(&document, &camera, pace).await?);
        let advice = if site.is_empty() { ", and put the player's files beside that" } else { "" };
        Ok(Request::Copy(code, CopyReceipt::Tell(format!("Embed code copied. Paste it into a page's HTML{advice}."))))
    }));
}

fn export_page(sandbox: &mut Sandbox) {
    let Some(fetch_file) = sandbox.host.fetch_file else {
        return sandbox
            .outbox
            .notices
            .tell("Only the web game can export a page. Copy a link, open it there, and export it.");
    };
    let tab = sandbox.tab();
    let documents = [tab.shared_document()];
    let title = tab.title();
    let site = sandbox.site();
    let file = FileExport::new(tab.title(), "html", async move |_, pace| {
        let Written { bytes: pattern, notes } = format::write(&documents, Format::Viv.into(), pace).await?;
        if pattern.len() > MAX_PATTERN_MB << 20 {
            return Err(format!("the pattern is larger than the player's limit of {MAX_PATTERN_MB} MB").into());
        }
        let script = String::from_utf8(fetch_file("vivarium-player.js").await?)?;
        let program = fetch_file("vivarium-player-full.wasm").await?;
        let page = html::Page {
            title: &title,
            about: &documents[0].about,
            pattern: &pattern,
            site: &site,
            script: &script,
            program: &program,
        };
        Ok(Written { bytes: page.html().into(), notes })
    });
    sandbox.apply(file.request(tab));
}
