//! Parses rule strings. It is given the sources of rule files as closures, so that nothing here reads a disk.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::alternating::{Alternating, AlternatingError};
use super::file::{self, FileError, RuleFile};
use super::generations::{Generations, GenerationsError};
use super::hexagonal::Hexagonal;
use super::investigator::Investigator;
use super::margolus::{Margolus, MargolusError};
use super::marked::{Marked, Marking};
use super::mcell::{self, McellRuleError};
use super::notation::{NotationError, map_digits, squeezed};
use super::ranged::{Ranged, RangedError};
use super::topology::{Topology, TopologyError};
use super::transition::TransitionFunction;
use super::two_state::TwoState;
use super::von_neumann::VonNeumann;
use super::wolfram::{Wolfram, WolframError};
use super::{Family, Neighbourhood, Rule, names};
use crate::edition::IS_SMALL_PLAYER;

const MAX_NAME_CHARS: usize = 200;
/// A `.table` or `.tree` file is given the line `@RULE`, and then `@TABLE` or `@TREE`.
const LINES_ABOVE_A_BARE_FILE: usize = 2;

/// A source of rule files. It gives the text of the file with a name such as `WireWorld.rule`.
pub type Source = Arc<dyn Fn(&str) -> Option<String> + Send + Sync>;

/// Where rule files are looked for. The default has only those that are built in.
#[derive(Clone, Default)]
pub struct RuleBook {
    /// In the order in which they are tried.
    sources: Vec<Source>,
    /// The rule for a pattern whose own is missing or cannot be run.
    pub stand_in: Option<Rule>,
    /// What to do about a missing rule file, such as "open that file first".
    pub advice: &'static str,
}

/// A rule string that was refused, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule \"{name}\": {reason}")]
pub struct RuleError {
    name: String,
    reason: Reason,
}

impl RuleError {
    /// The name of the rule, if the only problem is that its rule file is missing.
    pub fn missing_file(&self) -> Option<&str> {
        if let Reason::MissingFile { name, .. } = &self.reason { Some(name) } else { None }
    }
}

/// Which part of a rule string is at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Reason {
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Generations(#[from] GenerationsError),
    #[error(transparent)]
    Ranged(#[from] RangedError),
    #[error(transparent)]
    Wolfram(#[from] WolframError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Alternating(#[from] AlternatingError),
    #[error(transparent)]
    Margolus(#[from] MargolusError),
    #[error(transparent)]
    Mcell(#[from] McellRuleError),
    #[error(transparent)]
    Topology(#[from] TopologyError),
    #[error("with marks, a rule that has B0 must also let a cell survive with all its neighbours alive")]
    FlashingBase,
    #[error("it needs the full player")]
    NeedsFullPlayer,
    #[error("unless that is a typing slip, it needs the rule file {name}.rule{}{advice}", if advice.is_empty() { "" } else { "; " })]
    MissingFile { name: String, advice: &'static str },
}

impl RuleBook {
    /// With a source that is tried before all others.
    pub fn with_source(&self, source: Source) -> Self {
        Self { sources: [&[source], &self.sources[..]].concat(), ..self.clone() }
    }

    /// With one rule file, under the name that it gives itself, before all others.
    pub fn with_definition(&self, text: &str) -> Self {
        self.with_definitions([text])
    }

    /// The same for any number of rule files.
    pub fn with_definitions<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Self {
        let named =
            |text: &str| Some((format!("{}.rule", file_stem(file::stated_name(text)?)), text.trim_start().into()));
        let files: HashMap<String, String> = texts.into_iter().filter_map(named).collect();
        self.with_source(Arc::new(move |wanted| files.get(wanted).cloned()))
    }

    /// Reads a rule with its world.
    pub fn rule(&self, text: &str) -> Result<Rule, RuleError> {
        let text = text.trim();
        let refused = |reason| RuleError { name: text.chars().take(MAX_NAME_CHARS).collect(), reason };
        let (body, suffix) = match text.split_once(':') {
            Some((body, suffix)) => (body.trim(), Some(suffix)),
            None => (text, None),
        };
        let family = match self.family(body).map_err(refused)? {
            Family::Marked(Marked { base, .. }) | Family::Investigator(Investigator { base }) if base.flashes() => {
                return Err(refused(Reason::FlashingBase));
            }
            family @ (Family::TwoState(_) | Family::Generations(_) | Family::Marked(_)) if suffix.is_none() => family,
            _ if IS_SMALL_PLAYER => return Err(refused(Reason::NeedsFullPlayer)),
            family => family,
        };
        if IS_SMALL_PLAYER {
            return Ok(family.into());
        }
        let topology = suffix.map_or(Ok(Topology::default()), |suffix| world_for(&family, suffix)).map_err(refused)?;
        Ok(Rule { family, topology })
    }

    /// A rule string comes first, then a rule file, and last a common name.
    fn family(&self, body: &str) -> Result<Family, Reason> {
        let fault = match spelled(body) {
            Some(Ok(family)) => return Ok(family),
            Some(Err(fault)) => Some(fault),
            None => None,
        };
        let common = names::spelling_of(body);
        let elementary = || spelled(&names::elementary(body)?);
        if let Some(family) = common.and_then(spelled).or_else(elementary).filter(|_| !self.has_file(body)) {
            return family;
        }
        if IS_SMALL_PLAYER {
            return Err(Reason::NeedsFullPlayer);
        }
        // A common name stands for the built-in table, whatever is installed under that table's name.
        let built_in = Self::default();
        for (book, name) in [(self, Some(body)), (&built_in, common), (self, other_file_name(body))] {
            if let Some(name) = name
                && let Some(definition) = book.definition(name)
            {
                let is_bare = !book.has_file(name)
                    && [".table", ".tree"].iter().any(|ending| book.files(name, ending).count() > 0);
                let added_lines = if is_bare { LINES_ABOVE_A_BARE_FILE } else { 0 };
                let file = compiled(name, definition).map_err(|error| error.without_lines(added_lines))?;
                return Ok(Family::File(file));
            }
        }
        let name = file_stem(other_file_name(body).unwrap_or(body)).chars().take(MAX_NAME_CHARS).collect();
        Err(fault.unwrap_or(Reason::MissingFile { name, advice: self.advice }))
    }

    /// The files with this name and ending, from each source that has one.
    fn files(&self, name: &str, ending: &str) -> impl Iterator<Item = String> {
        let file_name = format!("{}{ending}", file_stem(name));
        // The name will stand in the headers of files.
        let is_plain = !name.contains(|each: char| each.is_whitespace() || each.is_control());
        self.sources.iter().filter(move |_| is_plain).filter_map(move |source| source(&file_name))
    }

    fn has_file(&self, name: &str) -> bool {
        self.files(name, ".rule").any(|text| file::has_transitions(&text))
    }

    /// All that the sources say of a rule, as one file.
    fn definition(&self, name: &str) -> Option<String> {
        let bare = |ending, heading| self.files(name, ending).map(move |text| format!("{heading}\n{text}"));
        let files = self.files(name, ".rule").chain(bare(".table", "@TABLE")).chain(bare(".tree", "@TREE"));
        let mut looks = Vec::new();
        for text in files.chain(names::built_in_file(name).map(String::from)) {
            if file::has_transitions(&text) {
                let shared = name.rsplit_once('-').and_then(|(stem, _)| self.files(stem, "-shared.rule").next());
                return Some(file::joined(name, &text, &looks, shared.as_deref()));
            }
            looks.push(text);
        }
        // If no file has transitions, any will do: compiling it reports what is missing.
        looks.into_iter().next()
    }
}

/// A rule's name as a file's, which cannot lead out of its folder.
fn file_stem(name: &str) -> String {
    name.replace(['/', '\\'], "_")
}

/// Golly has this rule built in, under two names in any case. It is published only as a table.
fn other_file_name(name: &str) -> Option<&'static str> {
    ["hutton32", "modjvn-32"].contains(&squeezed(name).as_str()).then_some("Hutton32")
}

/// Compiles a file, unless the same one is in use already: the patterns of a folder or an autosave share their rules.
fn compiled(name: &str, definition: String) -> Result<Arc<RuleFile>, FileError> {
    static IN_USE: Mutex<Vec<Weak<RuleFile>>> = Mutex::new(Vec::new());
    let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    let is_same = |file: &Arc<RuleFile>| file.definition == definition && file.spelling() == name;
    if let Some(file) = in_use().iter().filter_map(Weak::upgrade).find(is_same) {
        return Ok(file);
    }
    let file = Arc::new(RuleFile::compile(name, definition)?);
    let mut in_use = in_use();
    in_use.retain(|file| file.strong_count() > 0);
    in_use.push(Arc::downgrade(&file));
    Ok(file)
}

fn world_for(family: &Family, suffix: &str) -> Result<Topology, Reason> {
    let topology = Topology::parse(suffix)?;
    let rule = Rule::from(family.clone());
    let topology = match family {
        Family::Ranged(ranged) => ranged.fitted(topology)?,
        Family::Margolus(_) => Margolus::check_world(topology)?,
        _ if rule.needs_blocks() => {
            let shortest = 2 * rule.transition().reach();

            let has_room = topology.size.iter().all(|side| !(1..shortest).contains(side));
            if !(topology.is_plain() && has_room) {
                return Err(McellRuleError::World(shortest).into());
            }
            topology
        }
        _ => topology,
    };
    Ok(topology.checked()?)
}

/// Parses a rule string of any family. `None` if it looks like a name instead.
fn spelled(body: &str) -> Option<Result<Family, Reason>> {
    if let Some((first, second)) = body.split_once('|') {
        if IS_SMALL_PLAYER {
            return None;
        }
        return Some(
            Alternating::parse(first, second).map(|rule| Family::Alternating(rule.into())).map_err(Reason::from),
        );
    }
    let fault = match TwoState::parse(body) {
        Ok(rule)
            if rule.neighbourhood == Neighbourhood::Hexagonal
                && rule.counts().is_none()
                && map_digits(body).is_none() =>
        {
            return Some(Ok(Family::Hexagonal(Hexagonal(rule))));
        }
        Ok(rule) => return Some(Ok(Family::TwoState(rule))),
        Err(fault) => fault,
    };
    let text = squeezed(body);
    if let Some(outcome) = with_word(body) {
        return Some(outcome.map_err(Reason::from));
    }
    if IS_SMALL_PLAYER {
        return Generations::parse(body)?.ok().map(|rule| Ok(rule.into()));
    }
    if let Some(outcome) = Margolus::parse(&text) {
        return Some(outcome.map(Family::Margolus).map_err(Reason::from));
    }
    if let Some(outcome) = mcell::parse(&text) {
        return Some(outcome.map_err(Reason::from));
    }
    if let Some(outcome) = Ranged::parse(&text) {
        return Some(outcome.map(|ranged| Family::Ranged(ranged.into())).map_err(Reason::from));
    }
    if let Some(outcome) = Generations::parse(body) {
        return Some(outcome.map(Family::from).map_err(Reason::from));
    }
    if let Some(outcome) = Wolfram::parse(&text) {
        return Some(outcome.map(Family::Wolfram).map_err(Reason::from));
    }
    if let Ok(von_neumann) = text.parse::<VonNeumann>() {
        return Some(Ok(Family::VonNeumann(von_neumann)));
    }
    looks_two_state(body).then_some(Err(fault.into()))
}

/// Whether the text begins as `B3/S23`, `23/3` or a `MAP` does.
fn looks_two_state(body: &str) -> bool {
    let text = squeezed(body);
    let rest = text.strip_prefix(['b', 's']).unwrap_or(&text);
    map_digits(body).is_some() || rest.starts_with(|first: char| first.is_ascii_digit() || first == '/')
}

/// A two-state rule, by its string or its name, and then `History`, `Super` or `Investigator`.
fn with_word(body: &str) -> Option<Result<Family, NotationError>> {
    let before = |word: &str| {
        let (base, end) = body.split_at_checked(body.len().checked_sub(word.len())?)?;
        end.eq_ignore_ascii_case(word).then_some(base.trim_end())
    };
    let (text, marking) = match (before("History"), before("Super")) {
        (Some(text), _) => (text, Some(Marking::History)),
        (_, Some(text)) => (text, Some(Marking::Super)),
        _ => (before("Investigator")?, None),
    };
    let named = || TwoState::parse(names::spelling_of(text)?).ok();
    let base = match TwoState::parse(text).or_else(|fault| named().ok_or(fault)) {
        Ok(base) => base,
        Err(fault) => return looks_two_state(text).then_some(Err(fault)),
    };
    Some(Ok(
        marking.map_or(Family::Investigator(Investigator { base }), |marking| Family::Marked(Marked { base, marking }))
    ))
}
