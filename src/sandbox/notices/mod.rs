//! Messages for the player. News fades by itself, while trouble stays until it is dismissed or another world is
//! shown. Trouble with saving outlasts the world too.

use std::time::Duration;

use super::action::Choice;
use super::tab::TabId;
use crate::format::printable;
use crate::job::Clock;

const NEWS_TIME: Duration = Duration::from_secs(6);
/// News with a button stays long enough to be answered.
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

/// What a notice is about, which decides whether it outlasts the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    World,
    Saving,
}

/// One message.
#[derive(Debug)]
pub struct Notice {
    pub text: String,
    pub severity: Severity,
    pub offer: Option<Choice>,
    since: Duration,
    subject: Subject,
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

    pub fn fail(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::Failure, Subject::World);
    }

    pub fn warn_about_saving(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::Warning, Subject::Saving);
    }

    pub fn fail_to_save(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::Failure, Subject::Saving);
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

    /// Ends the notices about the world that was showing.
    pub fn change_world(&mut self) {
        self.shown.retain(|notice| notice.subject == Subject::Saving);
    }

    pub fn dismiss(&mut self, index: usize) {
        if index < self.shown.len() {
            self.shown.remove(index);
        }
    }

    pub fn expire(&mut self) {
        if self.rest() == Some(Duration::ZERO) {
            self.shown.retain(|notice| notice.severity != Severity::News);
        }
    }

    /// How long until the news fades.
    pub fn rest(&self) -> Option<Duration> {
        let news = self.shown.iter().find(|notice| notice.severity == Severity::News)?;
        let lifetime = if news.offer.is_some() { OFFER_TIME } else { NEWS_TIME };
        Some((news.since + lifetime).saturating_sub((self.clock)()))
    }

    fn add(&mut self, text: &str, severity: Severity, subject: Subject) {
        let text: String = printable(text).chars().take(MAX_CHARS).collect();
        self.shown.retain(|notice| notice.text != text && notice.severity != Severity::News);
        if self.shown.len() == MAX_NOTICES {
            self.shown.remove(0);
        }
        self.shown.push(Notice { text, severity, offer: None, since: (self.clock)(), subject });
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
        notices.fail_to_save("full disk");
        let texts = |notices: &Notices| notices.shown().iter().map(|notice| notice.text.clone()).collect::<Vec<_>>();
        assert_eq!(texts(&notices), ["bad file", "full disk"]);
        notices.change_world();
        assert_eq!(texts(&notices), ["full disk"]);
    }
}
