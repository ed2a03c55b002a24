//! Makes layers of the tabs, and makes the tabs follow the layers.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::api::Area;
use crate::format::{Document, printable};
use crate::picture::View;
use crate::rule::Rule;
use crate::sandbox::{Action, Camera, Change, Framing, NewWorld, Rewriting, Sandbox, TabId};
use crate::script::{Content, Layer, LayerId, Layers};

/// A layer's tab, and how far that has followed.
struct Follower {
    tab: TabId,
    /// As the script last had it. A tab is left alone while that stays the same.
    document: Document,
    replacements: u64,
    moves: u64,
    has_undo_step: bool,
}

/// The colours that a script has set in a tab, which the next may read while the rule stays.
struct Colours(Rule, Vec<[u8; 3]>);

#[derive(Default)]
pub struct Mirror {
    followers: BTreeMap<LayerId, Follower>,
    current: LayerId,
}

impl Mirror {
    /// Puzzles are left out, and every run stops.
    pub fn of(sandbox: &mut Sandbox) -> (Self, Layers) {
        let (mut mirror, mut layers) = (Self::default(), Layers::default());
        let shown = sandbox.tab().id();
        layers.drawing_state = sandbox.tools.state(sandbox.tab());
        for tab in sandbox.tabs.all_mut().iter_mut().filter(|tab| tab.restriction().is_none()) {
            tab.runner.stop();
            let mut content = Content::new(tab.document(), tab.title());
            let first = tab.timeline().first_world();
            content.start = (first.generation < tab.world().generation)
                .then(|| Document { world: first.clone(), ..tab.document() });
            if let Some(Colours(_, colours)) = tab.state.get().filter(|Colours(rule, _)| *rule == tab.world().rule) {
                content.colours.clone_from(colours);
            }
            content.path = tab.path().map(Into::into);
            content.selection = tab.selection().and_then(|area| Area::of(area).ok());
            let id = layers.add(Some(content), tab.view().clone());
            mirror.followers.insert(
                id,
                Follower { tab: tab.id(), document: tab.document(), replacements: 0, moves: 0, has_undo_step: false },
            );
            if tab.id() == shown {
                mirror.current = id;
            }
        }
        layers.current = mirror.current;
        (mirror, layers)
    }

    pub fn views(&self, sandbox: &Sandbox) -> impl Iterator<Item = (LayerId, View)> {
        self.followers.iter().filter_map(|(&id, follower)| Some((id, sandbox.tabs.find(follower.tab)?.view().clone())))
    }

    pub fn follow(&mut self, sandbox: &mut Sandbox, layers: &Layers) {
        let shown = sandbox.tab().id();
        let order = |mirror: &Self| -> Vec<TabId> {
            layers.all.iter().filter_map(|layer| mirror.followers.get(&layer.id)).map(|follower| follower.tab).collect()
        };
        layers.all.iter().for_each(|layer| self.follow_layer(sandbox, layer, layers.content_of(layer)));
        for (_, gone) in self.followers.extract_if(.., |id, _| layers.all.iter().all(|layer| layer.id != *id)) {
            sandbox.apply(Action::CloseTab(gone.tab));
        }
        let order = order(self);
        if !sandbox.tabs.all().iter().map(|tab| tab.id()).filter(|id| order.contains(id)).eq(order.iter().copied()) {
            order.iter().enumerate().for_each(|(place, &id)| sandbox.tabs.move_to(id, place));
        }
        // The player may look at another tab, until the script changes layers.
        let has_changed = std::mem::replace(&mut self.current, layers.layer().id) != self.current;
        let wanted = self.followers.get(&self.current).filter(|_| has_changed).map_or(shown, |follower| follower.tab);
        if wanted != sandbox.tab().id() {
            sandbox.apply(Action::ShowTab(wanted));
        }
    }

    fn follow_layer(&mut self, sandbox: &mut Sandbox, layer: &Layer, content: &Content) {
        let follower = match self.followers.entry(layer.id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => match sandbox.tabs.add() {
                Ok(tab) => entry.insert(Follower {
                    tab: tab.id(),
                    document: tab.document(),
                    replacements: u64::MAX,
                    moves: u64::MAX,
                    has_undo_step: false,
                }),
                Err(error) => return sandbox.outbox.notices.fail(error.to_string()),
            },
        };
        let Some(tab) = sandbox.tabs.find_mut(follower.tab) else { return };
        let mut document = content.universe.document.clone();
        let is_newly_opened = content.replacements > 0 && content.path.is_some() && document.about.name.is_empty();
        if let Some(name) = layer.name.as_ref().or(is_newly_opened.then_some(&content.name)) {
            document.about.name = printable(name);
        }
        tab.state.insert(Colours(document.world.rule.clone(), content.colours.clone()));
        let is_replaced = std::mem::replace(&mut follower.replacements, content.replacements) != content.replacements;
        let Document { world, about } = std::mem::replace(&mut follower.document, document.clone());
        if is_replaced || about != document.about || !(world.is(&document.world) || world == document.world) {
            let world = NewWorld { document, location: None, framing: Framing::At(tab.camera()) };
            let is_first = !std::mem::replace(&mut follower.has_undo_step, true);
            tab.apply(Change::Rewrite(Rewriting { world, is_replaced, is_first }.into()));
        }
        let selection = content.selection.and_then(Area::rect);
        if tab.selection() != selection.as_ref() {
            tab.select(selection);
        }
        if std::mem::replace(&mut follower.moves, layer.moves) != layer.moves {
            tab.cut_to(&Camera { centre: layer.view.centre(), zoom: layer.view.zoom() });
        }
    }
}
