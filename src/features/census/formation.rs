//! Going back to the generation in which one of the counted objects formed.

use crate::analysis::{self, Sighting};
use crate::number::readable;
use crate::sandbox::{JobHandle, Priority, Task, Version};
use crate::shell::Shell;

struct Tracing {
    job: JobHandle<Option<Sighting>>,
    version: Version,
}

/// For the object at this index among those of a code. It looks no further back than the latest edit.
pub fn start(shell: &mut Shell, apgcode: &str, index: usize) {
    let tab = shell.tab_mut();
    let Some(Ok(survey)) = tab.answer::<super::Census>() else { return };
    let tally = survey.rest.tallies.iter().find(|tally| tally.identity.apgcode.as_deref() == Some(apgcode));
    let Some(specimen) = tally.and_then(|tally| tally.specimens.get(index)).cloned() else { return };
    let end = tab.world().clone();
    let start = tab.timeline().source_of(&end.generation).after.clone();
    let settings = tab.jobs.settings();
    let task = Task::new("Looking back", async move |pace| {
        analysis::formations(&start, &end, &[&specimen], settings, pace).await.ok()?.pop()?
    });
    let tracing = Tracing { job: tab.jobs.start(Priority::Foreground, task), version: tab.version() };
    tab.state.insert(tracing);
}

/// If the world has changed meanwhile, it is left alone.
pub fn update(shell: &mut Shell) {
    let tab = shell.tab_mut();
    match tab.state.get().and_then(|Tracing { job, version }| job.take().filter(|_| *version == tab.version())) {
        Some(Some(sighting)) => {
            let words = format!("It has been there since generation {}.", readable(&sighting.generation));
            tab.go_to_object(sighting);
            shell.outbox.notices.tell(words);
        }
        Some(None) => shell.outbox.notices.fail("It cannot be followed back."),
        None => {}
    }
}
