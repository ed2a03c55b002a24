//! A tab as an autosave holds it: JSON in which worlds, edits and comments are listed once and then named
//! by their places, beside a list of nodes. All field names here are a stored format.

use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::rc::Rc;

use dashu_int::UBig;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::attachments::{self, StoredAttachments};
use super::record::{Damage, stored_world};
use crate::format::{About, NodeTable, NodeWriter};
use crate::job::Pace;
use crate::number::parse_stored;
use crate::pattern::{Point, Rect};
use crate::rule::Rule;
use crate::sandbox::tab::{
    Camera, Edit, EditId, EditList, FileStamp, Graph, History, Location, Revision, Saved, Snapshot, State, Step,
    StepKind, Version,
};
use crate::world::World;

/// The whole of the JSON.
#[derive(Serialize, Deserialize)]
pub struct StoredTab {
    #[serde(flatten)]
    tables: Tables,
    present: StoredMoment,
    undo: Vec<StoredStep>,
    redo: Vec<StoredStep>,
    saved: Vec<StoredSaved>,
    camera: Camera,
    last_revision: Revision,
    #[serde(default)]
    graph: Graph,
    #[serde(default)]
    number: usize,
    /// All the other keys.
    #[serde(flatten)]
    attachments: StoredAttachments,
}

/// What several moments may share.
#[derive(Default, Serialize, Deserialize)]
struct Tables {
    worlds: Vec<StoredWorld>,
    edits: Vec<StoredEdit>,
    abouts: Vec<About>,
    /// Rule files.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    definitions: Vec<String>,
}

/// Big integers are strings, which JSON cannot round.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct StoredWorld {
    rule: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    definition: Option<usize>,
    generation: String,
    #[serde(rename = "flashed")]
    odd_phase: bool,
    /// A number in the list of nodes.
    root: u32,
    centre: Point,
}

/// An [`Edit`].
#[derive(Serialize, Deserialize)]
struct StoredEdit {
    id: Revision,
    revision: Revision,
    before: usize,
    after: usize,
    bytes: usize,
}

/// A [`State`] with its [`EditList`].
#[derive(Serialize, Deserialize)]
struct StoredMoment {
    world: usize,
    about: usize,
    selection: Option<[Point; 2]>,
    begun: Revision,
    about_revision: Revision,
    is_archived: bool,
    applied: Vec<usize>,
    waiting: Vec<usize>,
    left_out: Vec<usize>,
    end: String,
}

/// A [`Step`].
#[derive(Serialize, Deserialize)]
struct StoredStep {
    kind: StepKind,
    moment: StoredMoment,
    camera: Option<Camera>,
    bytes: usize,
}

/// A [`Saved`].
#[derive(Serialize, Deserialize)]
struct StoredSaved {
    begun: Revision,
    cells: Revision,
    about: Revision,
    generation: String,
    path: Option<String>,
    stamp: Option<FileStamp>,
    is_partly_read: bool,
}

impl StoredTab {
    /// Appends the nodes that it refers to.
    pub async fn write(snapshot: &Snapshot, nodes: &mut Vec<u8>, pace: &Pace) -> Self {
        let mut writer = Writer {
            nodes: NodeWriter::new(nodes),
            tables: Tables::default(),
            worlds: FxHashMap::default(),
            edits: FxHashMap::default(),
            abouts: FxHashMap::default(),
            pace,
        };
        let present = writer.moment(&snapshot.state, &snapshot.edits).await;
        let undo = writer.steps(snapshot.history.undo.iter()).await;
        let redo = writer.steps(snapshot.history.redo.iter()).await;
        Self {
            attachments: attachments::write(&snapshot.attachments, &mut writer.nodes, pace).await,
            tables: writer.tables,
            present,
            undo,
            redo,
            saved: snapshot.saved.iter().map(StoredSaved::of).collect(),
            camera: snapshot.camera.clone(),
            last_revision: snapshot.last_revision,
            graph: snapshot.graph.clone(),
            number: snapshot.number,
        }
    }

    /// With the nodes, all that two copies of one world have in common.
    pub fn fingerprint(&self) -> impl std::hash::Hash {
        let abouts: Vec<_> =
            self.tables.abouts.iter().map(|about| (&about.name, &about.author, &about.comments)).collect();
        (&self.tables.worlds, abouts, &self.tables.definitions, &self.attachments)
    }

    pub async fn read(self, nodes: &NodeTable, pace: &Pace) -> Result<Snapshot, Damage> {
        let mut reader = Reader { abouts: self.tables.abouts.into_iter().map(Rc::new).collect(), ..Reader::default() };
        let mut rules = FxHashMap::<_, Rule>::default();
        for world in self.tables.worlds {
            let rule = match rules.entry((world.rule, world.definition)) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(new) => {
                    let definition = world.definition.map(|place| at(&self.tables.definitions, place)).transpose()?;
                    let rule = Rule::restored(&new.key().0, definition.as_deref())?;
                    new.insert(rule).clone()
                }
            };
            let cells = nodes.pattern(world.root, world.centre)?;
            reader.worlds.push(stored_world(&cells, rule, &world.generation, world.odd_phase)?);
            pace.yield_if_due().await;
        }
        for StoredEdit { id, revision, before, after, bytes } in self.tables.edits {
            let before = at(&reader.worlds, before)?;
            let after = at(&reader.worlds, after)?;
            reader.edits.push(Rc::new(Edit { id: EditId(id), revision, before, after, weight: bytes.into() }));
        }
        let (state, edits) = reader.moment(self.present)?;
        let snapshot = Snapshot {
            state,
            edits,
            history: History { undo: reader.steps(self.undo)?.into(), redo: reader.steps(self.redo)?.into() },
            saved: self.saved.into_iter().map(StoredSaved::read).collect::<Result<_, _>>()?,
            attachments: attachments::read(self.attachments, nodes)?,
            graph: self.graph,
            number: self.number,
            camera: self.camera,
            revision: self.last_revision,
            last_revision: self.last_revision,
        };
        if snapshot.is_consistent() { Ok(snapshot) } else { Err(Damage::Number) }
    }
}

impl StoredSaved {
    fn of(Saved { version, location }: &Saved) -> Self {
        Self {
            begun: version.begun,
            cells: version.cells,
            about: version.about,
            generation: version.generation.to_string(),
            path: location.as_ref().and_then(|location| location.path.to_str()).map(String::from),
            stamp: location.as_ref().and_then(|location| location.stamp),
            is_partly_read: location.as_ref().is_some_and(|location| location.is_partly_read),
        }
    }

    fn read(self) -> Result<Saved, Damage> {
        let Self { begun, cells, about, generation, path, stamp, is_partly_read } = self;
        Ok(Saved {
            version: Version { begun, cells, about, generation: count(&generation)? },
            location: path.map(|path| Location { path: PathBuf::from(path), stamp, is_partly_read }),
        })
    }
}

/// Fills the tables, and remembers what is already in them.
struct Writer<'a> {
    nodes: NodeWriter<'a>,
    tables: Tables,
    worlds: FxHashMap<StoredWorld, usize>,
    edits: FxHashMap<*const Edit, usize>,
    abouts: FxHashMap<*const About, usize>,
    pace: &'a Pace,
}

impl Writer<'_> {
    async fn steps(&mut self, steps: impl Iterator<Item = &Step>) -> Vec<StoredStep> {
        let mut stored = Vec::new();
        for step in steps {
            let moment = self.moment(&step.state, &step.edits).await;
            stored.push(StoredStep {
                kind: step.kind,
                moment,
                camera: step.camera.clone(),
                bytes: step.weight.bytes(),
            });
        }
        stored
    }

    async fn moment(&mut self, state: &State, edits: &EditList) -> StoredMoment {
        let about = *self.abouts.entry(Rc::as_ptr(&state.about)).or_insert_with(|| {
            self.tables.abouts.push(About::clone(&state.about));
            self.tables.abouts.len() - 1
        });
        StoredMoment {
            world: self.world(&state.world).await,
            about,
            selection: state.selection.clone().map(|area| [area.min, area.max]),
            begun: state.begun,
            about_revision: state.about_revision,
            is_archived: state.is_archived,
            applied: self.edits(&edits.applied).await,
            waiting: self.edits(&edits.waiting).await,
            left_out: self.edits(&edits.left_out).await,
            end: edits.end.to_string(),
        }
    }

    async fn edits(&mut self, edits: &[Rc<Edit>]) -> Vec<usize> {
        let mut places = Vec::new();
        for edit in edits {
            if !self.edits.contains_key(&Rc::as_ptr(edit)) {
                let before = self.world(&edit.before).await;
                let after = self.world(&edit.after).await;
                self.edits.insert(Rc::as_ptr(edit), self.tables.edits.len());
                let Edit { id, revision, .. } = **edit;
                let bytes = edit.weight.bytes();
                self.tables.edits.push(StoredEdit { id: id.0, revision, before, after, bytes });
            }
            places.push(self.edits[&Rc::as_ptr(edit)]);
        }
        places
    }

    async fn world(&mut self, world: &World) -> usize {
        self.pace.yield_if_due().await;
        let definitions = &mut self.tables.definitions;
        let definition = world.rule.definition().map(|text| {
            definitions.iter().position(|known| known == text).unwrap_or_else(|| {
                definitions.push(text.into());
                definitions.len() - 1
            })
        });
        let stored = StoredWorld {
            rule: world.rule.to_string(),
            definition,
            generation: world.generation.to_string(),
            odd_phase: world.odd_phase,
            root: self.nodes.add(&world.cells, self.pace).await,
            centre: world.cells.centre().clone(),
        };
        *self.worlds.entry(stored).or_insert_with_key(|stored| {
            self.tables.worlds.push(stored.clone());
            self.tables.worlds.len() - 1
        })
    }
}

/// The tables, read back.
#[derive(Default)]
struct Reader {
    worlds: Vec<World>,
    edits: Vec<Rc<Edit>>,
    abouts: Vec<Rc<About>>,
}

impl Reader {
    fn steps(&self, stored: Vec<StoredStep>) -> Result<Vec<Step>, Damage> {
        let step = |StoredStep { kind, moment, camera, bytes }| {
            let (state, edits) = self.moment(moment)?;
            Ok(Step { kind, state, edits, camera, weight: bytes.into() })
        };
        stored.into_iter().map(step).collect()
    }

    fn moment(&self, stored: StoredMoment) -> Result<(State, EditList), Damage> {
        let edits =
            |places: Vec<usize>| places.into_iter().map(|place| at(&self.edits, place)).collect::<Result<_, _>>();
        let state = State {
            world: at(&self.worlds, stored.world)?,
            about: at(&self.abouts, stored.about)?,
            selection: stored.selection.map(|[min, max]| Rect::spanning(&min, &max)),
            piece: None,
            begun: stored.begun,
            about_revision: stored.about_revision,
            is_archived: stored.is_archived,
        };
        let edits = EditList {
            applied: edits(stored.applied)?,
            waiting: edits(stored.waiting)?,
            left_out: edits(stored.left_out)?,
            end: count(&stored.end)?,
        };
        Ok((state, edits))
    }
}

fn at<T: Clone>(table: &[T], place: usize) -> Result<T, Damage> {
    table.get(place).cloned().ok_or(Damage::Number)
}

fn count(digits: &str) -> Result<UBig, Damage> {
    parse_stored(digits).map_err(|_| Damage::Number)
}
