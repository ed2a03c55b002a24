//! What each call does. The command line and the window share all of it.

mod cells;
mod control;
mod files;
mod layers;
mod selection;
mod viewing;

use serde_json::{Value, json};

use super::Session;
use super::call::Call;
use super::{Question, ScriptError};
use crate::api::{self, Area};
pub use files::usual_folders;
pub use selection::Clip;

/// Why a call fails. The script gets most of these as exceptions.
#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    #[error(transparent)]
    Library(#[from] api::Error),
    #[error("an argument will not do: {}", .0.to_string().split(" at line").next().unwrap_or_default())]
    Arguments(serde_json::Error),
    #[error("there is no selection")]
    NoSelection,
    #[error("there is no layer {0}")]
    NoSuchLayer(usize),
    #[error("{0}")]
    Refused(&'static str),
    #[error("cannot write {}: {}", .0.display(), crate::host::describe(.1))]
    Write(std::path::PathBuf, std::io::Error),
    #[error("the user has cancelled")]
    Cancelled,
    #[error(transparent)]
    Frontend(#[from] ScriptError),
}

type Outcome<T = ()> = Result<T, CommandError>;

pub fn carry_out(session: &mut Session, call: Call) -> Outcome<Value> {
    match call {
        Call::Sync | Call::Finished | Call::Failed(_) => {}

        Call::Limits => {
            let rule = &session.universe().world().rule;
            return Ok(json!([rule.states(), rule.topology.size[0], rule.topology.size[1]]));
        }
        Call::Tile(x, y, side) => {
            return Ok(cells::tile(session.universe(), Area { x, y, width: side.into(), height: side.into() })?.into());
        }
        Call::SetCells(triples) => cells::set(session.universe(), &triples)?,
        Call::PutCells(list, transform, mode) => cells::put(session.universe(), &list, transform, mode)?,
        Call::GetCells(area) => return Ok(cells::list(&session.universe().crop(area.into()))?.into()),
        Call::GetRect => return Ok(cells::bounds(session.universe()).into()),
        Call::Hash(area) => return Ok(cells::hash(session.universe(), area.into())?.into()),
        Call::Evolve(list, generations) => return Ok(control::evolve(session, &list, &generations)?.into()),
        Call::New(title) => control::new(session, title),

        Call::Select(area) => selection::select(session.content(), area.map(Area::from)),
        Call::GetSelRect => {
            return Ok(session
                .content()
                .selection
                .map_or(json!([]), |area| json!([area.x, area.y, area.width, area.height])));
        }
        Call::Shrink(removes_if_empty) => selection::shrink(session.content(), removes_if_empty)?,
        Call::Clear(is_outside) => selection::clear(session.content(), is_outside)?,
        Call::Advance(is_outside, generations) => selection::advance(session.content(), is_outside, &generations)?,
        Call::Flip(is_top_bottom) => selection::flip(session.content(), is_top_bottom)?,
        Call::Rotate(is_anticlockwise) => selection::rotate(session.content(), is_anticlockwise)?,
        Call::RandFill(percentage) => selection::fill_at_random(session.content(), percentage)?,
        Call::Copy => selection::copy(session)?,
        Call::Paste(x, y, mode) => selection::paste(session, x, y, mode)?,
        Call::GetClip => return Ok(selection::clip_list(session)?.into()),

        Call::Run(generations) => control::run(session.content(), generations.parse()?)?,
        Call::Step => control::step(session.content())?,
        Call::Reset => control::reset(session.content()),
        Call::SetStep(exponent) => session.content().exponent = exponent,
        Call::GetStep => return Ok(session.content().exponent.into()),
        Call::SetBase(base) => session.content().base = Some(base),
        Call::GetBase => return Ok(control::base(session.content()).into()),
        Call::SetGen(number, is_relative) => control::set_generation(session.content(), &number, is_relative)?,
        Call::GetGen => return Ok(session.universe().generation().to_string().into()),
        Call::GetPop => return Ok(session.universe().population().to_string().into()),
        Call::SetAlgo(name) => control::set_algorithm(session.content(), name),
        Call::GetAlgo => return Ok(control::algorithm(session.content()).into()),
        Call::SetRule(rule) => files::set_rule(session, &rule)?,
        Call::GetRule => return Ok(session.universe().rule().into()),

        Call::Open(path) => files::open(session, path)?,
        Call::Save(path, format) => files::save(session.content(), path, &format)?,
        Call::Load(path) => return Ok(files::load(session, &path)?.into()),
        Call::Store(list, path) => files::store(session, &list, path)?,
        Call::GetDir(name) => return Ok(files::folder(session, &name)?.to_string_lossy().into()),
        Call::SetDir(name, path) => files::set_folder(session, &name, path)?,
        Call::GetInfo => return Ok(files::comments(session.content()).into()),
        Call::GetPath => return Ok(session.content().path.clone().unwrap_or_default().to_string_lossy().into()),

        Call::Layers => return Ok(json!([session.layers.current, session.layers.all.len(), layers::MAX_LAYERS])),
        Call::AddLayer(kind) => return Ok(layers::add(session, kind)?.into()),
        Call::DelLayer => layers::delete(session.layers)?,
        Call::MoveLayer(from, to) => layers::reorder(session.layers, from, to)?,
        Call::SetLayer(index) => session.layers.current = layers::checked(session.layers, Some(index))?,
        Call::SetName(name, index) => session.layers.rename(layers::checked(session.layers, index)?, name),
        Call::GetName(index) => return Ok(session.layers.name_of(layers::checked(session.layers, index)?).into()),
        Call::SetColors(list) => layers::set_colours(session.content(), &list)?,
        Call::GetColors => return Ok(layers::colours(session.content()).into()),
        Call::SetDrawingState(state) if usize::from(state) < session.universe().state_count() => {
            session.layers.drawing_state = state
        }
        Call::SetDrawingState(_) => return Err(CommandError::Refused("the rule has no such state")),
        Call::GetDrawingState => {
            return Ok(usize::from(session.layers.drawing_state).min(session.universe().state_count() - 1).into());
        }

        Call::SetPos(x, y) => viewing::set_position(session, &x, &y)?,
        Call::GetPos => {
            let middle = viewing::view(session).centre();
            return Ok(json!([middle.x.to_string(), middle.y.to_string()]));
        }
        Call::SetMag(magnification) => viewing::magnify(session, magnification),
        Call::GetMag => return Ok((viewing::view(session).zoom().level().round() as i64).into()),
        Call::Fit => {
            let bounds = session.universe().world().cells.bounds();
            viewing::fit(session, bounds)
        }
        Call::FitSel => {
            let area = session.content().selection.ok_or(CommandError::NoSelection)?;
            viewing::fit(session, area.rect())
        }
        Call::VisRect(area) => {
            return Ok(Area::from(area).rect().is_some_and(|area| viewing::view(session).shows(&area)).into());
        }
        Call::GetView => {
            let [min, max] = viewing::view(session).canvas();
            return Ok(json!([max[0] - min[0], max[1] - min[1]]));
        }
        Call::Update => viewing::update(session),

        Call::Show(message) => session.frontend.show(&message),
        Call::Print(text) => session.frontend.print(&text),
        Call::Note(words, may_cancel) => match ask(session, Question::Note { words, may_cancel })? {
            None if may_cancel => return Err(CommandError::Cancelled),
            _ => {}
        },
        Call::GetString(prompt, initial) => {
            return Ok(ask(session, Question::Text { prompt, initial })?.ok_or(CommandError::Cancelled)?.into());
        }
        Call::Query(words, [yes, no], cancel) => {
            let labels: Vec<String> =
                [yes, no].into_iter().chain(Some(cancel).filter(|label| !label.is_empty())).collect();
            let last = labels[labels.len() - 1].clone();
            return Ok(ask(session, Question::Choice { words, labels })?.unwrap_or(last).into());
        }
        Call::ChoosePath(title, kind, folder, name) => {
            return Ok(ask(session, Question::Path { title, kind, folder, name })?.unwrap_or_default().into());
        }
        Call::GetClipStr => return Ok(session.frontend.clipboard().into()),
        Call::SetClipStr(text) => session.frontend.set_clipboard(text),
        Call::GetEvent(are_wanted) => return Ok(session.frontend.event(are_wanted).unwrap_or_default().into()),
        Call::GetXy => {
            return Ok(session
                .frontend
                .pointer()
                .map(|cell| format!("{} {}", cell.x, cell.y))
                .unwrap_or_default()
                .into());
        }
    }
    Ok(Value::Null)
}

/// The user sees the board as it is while they think.
fn ask(session: &mut Session, question: Question) -> Outcome<Option<String>> {
    viewing::update(session);
    Ok(session.frontend.ask(question)?)
}
