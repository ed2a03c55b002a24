//! Run all tabs together. The other tabs follow the one that is showing, generation for generation, and that one
//! waits for the slowest.

use dashu_int::{IBig, UBig};

use crate::sandbox::{Activity, OpenTab, Sandbox, StepKind, TabId, WorldId};
use crate::shell::{CommandSpec, Feature, Place, Shell};

pub const FEATURE: Feature = Feature { commands: &[TOGETHER], update, ..Feature::NONE };

const TOGETHER: CommandSpec = CommandSpec::call("RunAllTabs", "Run all tabs together", toggle)
    .at(&[Place::PlayMenu])
    .allowed_if(|shell| is_possible(shell))
    .on_if(|shell| shell.state.get::<Lockstep>().is_some());

/// The leader may be so many steps ahead, which keeps its pace even.
const MAX_LEAD: u8 = 2;

/// It exists while the tabs go together.
struct Lockstep {
    leader: TabId,
    /// The generations since they set out.
    elapsed: IBig,
}

/// One tab's place in that.
struct Member {
    world: WorldId,
    /// Its generation when none had elapsed.
    origin: IBig,
    /// Its first move is an undo step.
    has_moved: bool,
}

/// A tab with a guide keeps its own time.
fn is_possible(sandbox: &Sandbox) -> bool {
    sandbox.tabs.all().len() > 1 && sandbox.tab().guide.is_none()
}

fn toggle(shell: &mut Shell) {
    if shell.state.get::<Lockstep>().is_some() {
        shell.tab_mut().runner.stop();
        return end(shell);
    }
    for tab in shell.tabs.all_mut() {
        tab.runner.cancel();
    }
    shell.state.insert(Lockstep { leader: shell.tab().id(), elapsed: IBig::ZERO });
    shell.tab_mut().run();
}

fn end(shell: &mut Shell) {
    shell.state.remove::<Lockstep>();
    for tab in shell.tabs.all_mut() {
        tab.state.remove::<Member>();
        tab.runner.hold_at = None;
    }
}

fn update(shell: &mut Shell) {
    let Some(Lockstep { leader, elapsed }) = shell.state.get_mut() else { return };
    let sandbox = &mut shell.sandbox;
    let tabs = sandbox.tabs.all();
    if !is_possible(sandbox) || tabs.iter().any(|tab| tab.activity() == Some(Activity::Failed)) {
        return end(shell);
    }
    let old_leader = std::mem::replace(leader, sandbox.tab().id());
    if let Some(old) = sandbox.tabs.find_mut(old_leader).filter(|old| old.id() != *leader && old.runner.is_running()) {
        old.runner.cancel();
        sandbox.tab_mut().run();
    }

    let origin = member(sandbox.tab_mut(), elapsed).origin.clone();
    *elapsed = sandbox.tab().heading() - &origin;
    let is_running = sandbox.tab().runner.is_running();
    let followers = sandbox.tabs.all_mut().iter_mut().filter(|tab| tab.id() != *leader && tab.guide.is_none());
    let lag = followers.map(|tab| follow(tab, elapsed, is_running)).max().unwrap_or_default();
    let hold = sandbox.tab().heading() + sandbox.speed().step() * MAX_LEAD - lag;
    sandbox.tab_mut().runner.hold_at = is_running.then(|| UBig::try_from(hold).unwrap_or_default());
}

/// A world that is new joins at the generation that it has.
fn member<'a>(tab: &'a mut OpenTab, elapsed: &IBig) -> &'a mut Member {
    let world = tab.world_id();
    let origin = &tab.world().generation - elapsed;
    let known = tab.state.remove::<Member>().filter(|member| member.world == world);
    tab.state.insert(known.unwrap_or(Member { world, origin, has_moved: false }));
    tab.state.get_mut().expect("it has just been inserted")
}

/// Sends a hidden tab on its way, and gives how far behind it is.
fn follow(tab: &mut OpenTab, elapsed: &IBig, is_running: bool) -> IBig {
    let target =
        UBig::try_from(&member(tab, elapsed).origin + elapsed).unwrap_or_default().max(tab.timeline().start().clone());
    // A jump is left to end, or a fast run would outdate each one before it did.
    if *tab.heading() > target || (*tab.heading() < target && !tab.runner.is_moving()) {
        let has_moved = std::mem::replace(&mut member(tab, elapsed).has_moved, true);
        tab.go_to(target.clone(), (!has_moved).then_some(StepKind::Run));
    }
    tab.runner.hold_at = is_running.then(|| target.clone());
    IBig::from(target) - &tab.world().generation
}

#[cfg(test)]
mod tests;
