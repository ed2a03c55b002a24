//! Tells formats apart by their content, since extensions lie.

use super::text::{Lines, integer_pair, quoted, strip_prefix_any_case};
use super::{Contents, ReadError, apgcode, gol, library, life105, life106, macrocell, plaintext, rle};

pub async fn read(mut lines: Lines<'_>) -> Result<Contents, ReadError> {
    let mut first = lines.clone().next_filled().await.ok_or(ReadError::new("it is empty"))?;
    let is_prose = !first.starts_with(['#', '!', '|']) && !rle::is_header(first) && !first.starts_with("[M2]");
    if is_prose && let Some(inside) = code_block(&lines).await {
        lines = inside;
        first = lines.clone().next_filled().await.ok_or(lines.error("the code block is empty"))?;
    }
    if first.starts_with('|') {
        return library::read(lines).await;
    }
    if first.starts_with('!') && !lines.any(rle::is_header).await {
        return plaintext::read(lines).await;
    }
    // A header says what follows, even if it stands further down in a letter or a forum post.
    let mut probe = lines.clone();
    loop {
        let here = probe.clone();
        let Some(line) = probe.next().await.map(str::trim_start) else { break };
        let version = strip_prefix_any_case(line, "#Life").map(str::trim_start).unwrap_or_default();
        if rle::is_header(line) {
            return rle::read(lines, true).await;
        } else if version.starts_with("1.05") {
            return life105::read(here).await;
        } else if version.starts_with("1.06") {
            return life106::read(here, false).await;
        } else if strip_prefix_any_case(line, "#MCell").is_some() {
            return Err(probe.error("MCell files are not read; if its rule has two states, save it as RLE from Golly"));
        } else if strip_prefix_any_case(line, "[M2]").is_some() && macrocell::follows(&probe).await {
            return macrocell::read(probe).await;
        }
    }
    without_header(lines).await
}

async fn without_header(lines: Lines<'_>) -> Result<Contents, ReadError> {
    let is_data = |line: &str| !line.is_empty() && !line.starts_with('#');
    let mut at_data = lines.clone();
    let first = at_data.find(is_data).await.ok_or(ReadError::new("it holds comments but no cells"))?;
    let only = async |allowed: &dyn Fn(&str) -> bool| !lines.any(|line| is_data(line) && !allowed(line)).await;
    let made_of = |symbols: &'static [u8]| move |line: &str| line.bytes().all(|byte| symbols.contains(&byte));
    if made_of(b".*oO")(first) && lines.any(|line| line.starts_with("#P")).await {
        life105::read(lines).await
    } else if lines.any(|line| line.starts_with('|') || library::name(line).is_some()).await {
        library::read(lines).await
    } else if let Some(layout) = gol::layout(&lines).await? {
        gol::read(lines, layout).await
    } else if only(&|line| integer_pair::<i64>(line).is_some()).await {
        life106::read(lines, true).await
    } else if apgcode::is_code(first) && at_data.clone().next_filled().await.is_none() {
        apgcode::read(first, at_data).await
    } else if rle::is_bare(&lines).await {
        rle::read(lines, false).await
    } else if lines.any(|line| line.starts_with('#') && made_of(b"#. ")(line) && line.len() > 1).await {
        Err(at_data.error("# could be a comment or a live cell here; draw live cells as O or *"))
    } else if only(&|line| line.starts_with('!') || made_of(b".*oO \t")(line)).await {
        plaintext::read(lines).await
    } else if only(&made_of(b".*oO$ \t")).await {
        library::read(lines).await
    } else {
        let mut at_fault = lines;
        let line = at_fault.find(|line| is_data(line) && !made_of(b".*oO \t")(line)).await.unwrap_or(first);
        Err(at_fault.error(format!("{} is not part of any pattern format that Vivarium knows", quoted(line))))
    }
}

/// The inside of the first `[code]` or Markdown block.
async fn code_block<'a>(lines: &Lines<'a>) -> Option<Lines<'a>> {
    let mut probe = lines.clone();
    loop {
        let mut inside = probe.clone();
        let line = probe.next().await?;
        let closing = if line.trim_start().starts_with("```") {
            inside = probe;
            "```"
        } else if let Some(start) = line.find("[code]") {
            inside.rest = &inside.rest[start + "[code]".len()..];
            "[/code]"
        } else {
            continue;
        };
        inside.rest = inside.rest.split_once(closing)?.0;
        return Some(inside);
    }
}
