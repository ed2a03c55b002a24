//! Patterns and rules on disk, and Golly's folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{CommandError, Outcome, cells, control, viewing};
use crate::api::{Reader, Universe};
use crate::host;
use crate::rule::Rule;
use crate::script::Session;
use crate::script::call::Mode;
use crate::script::layer::Content;
use crate::script::process::glife_folders;

pub fn usual_folders(script: &Path, temporary: &Path) -> BTreeMap<&'static str, PathBuf> {
    let beside = script.parent().unwrap_or(script).to_path_buf();
    let with_glife = glife_folders(script).filter(|folder| folder.ends_with("Scripts/Python"));
    let homes = with_glife.filter_map(|folder| Some(folder.parent()?.parent()?.to_path_buf()));
    let golly = homes.chain(host::gollys_folders("")).find(|home| home.join("Patterns").is_dir());
    let data = host::user_folders().map_or(temporary.into(), |folders| folders.data_local_dir().to_path_buf());
    BTreeMap::from([
        ("app", golly.unwrap_or(beside.clone())),
        ("files", beside),
        ("temp", temporary.join("temp")),
        ("rules", data.join("rules")),
        ("download", data.join("downloads")),
        ("data", data.join("scripts")),
    ])
}

/// It is made if it is not there.
pub fn folder(session: &Session, name: &str) -> Outcome<PathBuf> {
    let path = session.folders.get(name).ok_or(CommandError::Refused("there is no folder of that name"))?;
    std::fs::create_dir_all(path).map_err(|error| CommandError::Write(path.clone(), error))?;
    Ok(path.clone())
}

pub fn set_folder(session: &mut Session, name: &str, path: PathBuf) -> Outcome {
    let folder =
        session.folders.get_mut(name).filter(|_| ["rules", "files", "download"].contains(&name) && path.is_dir());
    *folder.ok_or(CommandError::Refused("only rules, files and download can be set, to a folder that exists"))? = path;
    Ok(())
}

pub fn reader(session: &Session) -> Reader {
    Reader::new().keep_marks(true).rules(&session.folders["rules"])
}

pub fn first(universes: Vec<Universe>) -> Outcome<Universe> {
    universes.into_iter().next().ok_or(CommandError::Refused("there is no pattern in it"))
}

pub fn set_rule(session: &mut Session, text: &str) -> Outcome {
    // Rule files are looked for afresh, since scripts write them.
    let rule = reader(session).rule(text)?;
    put_under(session.content(), rule);
    Ok(())
}

fn put_under(content: &mut Content, rule: Rule) {
    content.algorithm.take_if(|name| !(rule.is_classic() && name.ends_with("Life") && !name.contains(' ')));
    content.colours.clear();
    content.universe.put_under(rule);
}

pub fn open(session: &mut Session, path: PathBuf) -> Outcome {
    let opened = first(reader(session).open(&path)?)?;
    let content = session.content();
    put_under(content, opened.world().rule.clone());
    if path.extension().is_some_and(|ending| ending == "rule") {
        return Ok(());
    }
    let bounds = opened.world().cells.bounds();
    content.replace(opened.document);
    name_after(content, path);
    viewing::fit(session, bounds);
    Ok(())
}

fn name_after(content: &mut Content, path: PathBuf) {
    content.name = path.file_name().unwrap_or_default().to_string_lossy().into();
    content.path = Some(path);
}

/// With their corner at the origin.
pub fn load(session: &Session, path: &Path) -> Outcome<Vec<i64>> {
    let opened = first(reader(session).open(path)?)?;
    let Some(bounds) = opened.bounds()? else { return Ok(Vec::new()) };
    let mut cells = opened.crop(bounds);
    cells.shift(bounds.x.saturating_neg(), bounds.y.saturating_neg());
    cells::list(&cells)
}

fn write(universe: &Universe, path: &Path, format: &str) -> Outcome {
    let bytes = universe.write(&format!("pattern.{format}"))?;
    host::write_atomically(path, &bytes).map_err(|error| CommandError::Write(path.into(), error))
}

pub fn save(content: &mut Content, path: PathBuf, format: &str) -> Outcome {
    write(&content.universe, &path, format)?;
    name_after(content, path);
    Ok(())
}

pub fn store(session: &mut Session, list: &[i64], path: PathBuf) -> Outcome {
    let mut universe = Universe::of(control::emptied(session.universe().world()));
    cells::put(&mut universe, list, cells::UNCHANGED, Mode::Or)?;
    write(&universe, &path, "rle")
}

/// As the lines of an RLE file.
pub fn comments(content: &Content) -> String {
    let about = &content.universe.document.about;
    let named = [("#N", &about.name), ("#O", &about.author)].into_iter().filter(|(_, text)| !text.is_empty());
    named.chain(about.comments.iter().map(|line| ("#C", line))).map(|(mark, text)| format!("{mark} {text}\n")).collect()
}
