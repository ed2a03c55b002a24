//! Messages for the player. News fades by itself. A warning or a failure is hidden after a while, and can be
//! recalled until it is dismissed. Either ends as soon as it is no longer true.

use std::path::{Path, PathBuf};
use std::time::Duration;

use dashu_int::UBig;

use super::action::{Action, Choice};
use super::tab::{EditId, Revision, Tab, TabId, Version};
use crate::format::printable;
use crate::job::Clock;
use crate::number::{readable, shortened};
use crate::rule::Rule;

const NEWS_TIME: Duration = Duration::from_secs(6);
const TROUBLE_TIME: Duration = Duration::from_secs(12);
/// A notice with a button stays long enough to be answered.
const OFFER_TIME: Duration = Duration::from_secs(20);
const MAX_NOTICES: usize = 3;
const MAX_CHARS: usize = 500;

/// How much a notice matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    News,
    Warning,
    Failure,
}

/// What a notice is about, which decides how long it is true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// It ends when the world or its rule is replaced, or what led to it is undone. News ends at any edit.
    World,
    EditLeftOut(EditId),
    TimelineStart(UBig),
    /// What became of a save, which stays true. This and the rest outlast the world.
    Saving,
    UnsavedFile(PathBuf),
    UnsavedOptions,
}

/// One message.
#[derive(Debug)]
pub struct Notice {
    pub text: String,
    pub severity: Severity,
    pub offer: Option<Choice>,
    /// It no longer covers the board.
    pub is_hidden: bool,
    since: Duration,
    subject: Subject,
    /// What was on the board when it was raised. It is filled in once the change that raised it is complete.
    occasion: Option<Occasion>,
}

/// A tab at one moment.
#[derive(Clone, Debug)]
struct Occasion {
    revision: Revision,
    version: Version,
    rule: Rule,
}

impl Occasion {
    fn of(tab: &Tab) -> Self {
        Self { revision: tab.revision(), version: tab.version(), rule: tab.world().rule.clone() }
    }
}

impl Notice {
    fn is_true_of(&mut self, tab: &Tab) -> bool {
        match &self.subject {
            Subject::World => {
                let now = Occasion::of(tab);
                let then = self.occasion.get_or_insert_with(|| now.clone());
                let (new, old) = (&now.version, &then.version);
                let is_before = new.cells < old.cells || new.generation < old.generation;
                let is_old_news = self.severity == Severity::News && new.cells != old.cells;
                let is_same_world = new.begun == old.begun && now.rule == then.rule;
                now.revision == then.revision || (is_same_world && !is_before && !is_old_news)
            }
            Subject::EditLeftOut(id) => tab.timeline().is_left_out(*id),
            Subject::TimelineStart(start) => tab.timeline().start() == start,
            _ => true,
        }
    }

    fn end(&self) -> Duration {
        let lifetime = match self.severity {
            _ if self.offer.is_some() => OFFER_TIME,
            Severity::News => NEWS_TIME,
            Severity::Warning | Severity::Failure => TROUBLE_TIME,
        };
        self.since + lifetime
    }
}

/// The messages on the screen, the oldest first.
pub struct Notices {
    clock: Clock,
    shown: Vec<Notice>,
    /// The tab that they are about.
    tab: Option<TabId>,
}

impl Notices {
    pub fn new(clock: Clock) -> Self {
        Self { clock, shown: Vec::new(), tab: None }
    }

    pub fn shown(&self) -> &[Notice] {
        &self.shown
    }

    pub fn tell(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::News, Subject::World);
    }

    pub fn warn(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::Warning, Subject::World);
    }

    /// Warns of each, or if they would push each other out, of the first with a button for the rest.
    pub fn warn_of_all(&mut self, subject: &str, warnings: Vec<String>) {
        if warnings.len() < MAX_NOTICES {
            for warning in warnings {
                self.warn(format!("{subject}: {warning}"));
            }
        } else {
            self.warn(format!("{subject} has {} warnings. The first: {}", readable(warnings.len()), warnings[0]));
            self.offer(Choice { label: "Show all", action: Action::ListWarnings(warnings.into()) });
        }
    }

    pub fn fail(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::Failure, Subject::World);
    }

    pub fn warn_about_saving(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::Warning, Subject::Saving);
    }

    pub fn warn_about(&mut self, subject: Subject, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::Warning, subject);
    }

    pub fn fail_to_save(&mut self, path: &Path, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::Failure, Subject::UnsavedFile(path.into()));
    }

    pub fn end(&mut self, subject: &Subject) {
        self.shown.retain(|notice| notice.subject != *subject);
    }

    /// For when what could not be done has been done, or has become possible. Failures to save stay.
    pub fn end_failures(&mut self) {
        self.shown.retain(|notice| notice.severity != Severity::Failure || notice.subject != Subject::World);
    }

    /// Gives the latest notice a button.
    pub fn offer(&mut self, choice: Choice) {
        if let Some(latest) = self.shown.last_mut() {
            latest.offer = Some(choice);
        }
    }

    /// Ends the notices about any other tab, whose buttons would act on the wrong one.
    pub fn show_tab(&mut self, tab: TabId) {
        if self.tab.replace(tab).is_some_and(|before| before != tab) {
            self.change_world();
        }
    }

    /// Lets some work on a tab leave notices. Of a hidden tab's, only trouble is passed on: after the tab's title, and
    /// without buttons, which would act on the tab that is showing.
    pub fn about_tab(&mut self, tab: &mut Tab, work: impl FnOnce(&mut Tab, &mut Self)) {
        if self.tab.is_none_or(|shown| shown == tab.id()) {
            return work(tab, self);
        }
        let mut own = Self::new(self.clock);
        work(tab, &mut own);
        for notice in own.shown.iter().filter(|notice| notice.severity != Severity::News) {
            self.warn(format!("{}: {}", tab.title(), notice.text));
        }
    }

    /// Ends the notices that are no longer true of the tab that is showing.
    pub fn follow(&mut self, tab: &Tab) {
        self.shown.retain_mut(|notice| notice.is_true_of(tab));
    }

    /// Ends the notices about the world that was showing.
    pub fn change_world(&mut self) {
        self.shown.retain(|notice| {
            !matches!(notice.subject, Subject::World | Subject::EditLeftOut(_) | Subject::TimelineStart(_))
        });
    }

    pub fn dismiss(&mut self, index: usize) {
        if index < self.shown.len() {
            self.shown.remove(index);
        }
    }

    pub fn recall(&mut self) {
        for notice in &mut self.shown {
            notice.is_hidden = false;
            notice.since = (self.clock)();
        }
    }

    pub fn expire(&mut self) {
        let now = (self.clock)();
        for notice in &mut self.shown {
            notice.is_hidden |= notice.end() <= now;
        }
        self.shown.retain(|notice| !notice.is_hidden || notice.severity != Severity::News);
    }

    /// How long until a notice fades or is hidden.
    pub fn rest(&self) -> Option<Duration> {
        let end = self.shown.iter().filter(|notice| !notice.is_hidden).map(Notice::end).min()?;
        Some(end.saturating_sub((self.clock)()))
    }

    fn add(&mut self, text: &str, severity: Severity, subject: Subject) {
        let text = shortened(&printable(text), MAX_CHARS);
        self.shown.retain(|notice| notice.text != text && notice.severity != Severity::News);
        if self.shown.len() == MAX_NOTICES {
            self.shown.remove(0);
        }
        let since = (self.clock)();
        self.shown.push(Notice { text, severity, offer: None, is_hidden: false, since, subject, occasion: None });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn news_gives_way_to_any_notice_and_only_trouble_with_saving_outlasts_the_world() {
        let mut notices = Notices::new(|| Duration::ZERO);
        notices.tell("news");
        notices.fail("bad file");
        notices.fail_to_save(Path::new("a.rle"), "full disk");
        let texts = |notices: &Notices| notices.shown().iter().map(|notice| notice.text.clone()).collect::<Vec<_>>();
        assert_eq!(texts(&notices), ["bad file", "full disk"]);
        notices.change_world();
        assert_eq!(texts(&notices), ["full disk"]);
    }
}
