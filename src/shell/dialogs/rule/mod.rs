//! The rule window. The text is the one source: every other control reads it and rewrites it.

mod arrangements;
mod cards;
mod editor;
mod world;

use egui::{Button, ScrollArea, Ui};

use crate::rule::{Rule, RuleBook, RuleError};
use crate::sandbox::{Action, rules};
use crate::shell::{Dialog, MainField, PanelContext, Shell, form, icons, number_field};

/// Room for the rule's field and the buttons, which must stay in sight, and the margin below the window.
const FOOTER_HEIGHT: f32 = 190.0;

/// The window's two sides. It opens on the one that it was left on.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Page {
    #[default]
    Explore,
    Edit,
}

pub fn dialog(shell: &mut Shell) -> Dialog {
    let rule = &shell.world().rule;
    let book = shell.rule_book();
    let mut form = RuleForm {
        rule: MainField::with_text(rule.to_string()),
        read: Some((rule.to_string(), Ok(rule.clone()))),
        shown: rule.clone(),
        cards: cards::Cards::new(&shell.options, &book),
        book,
    };
    Dialog::form("Rule and world", 660.0, move |ui, context| {
        context.with_state(|page, context| form.show(ui, context, page))
    })
}

/// The rule, as typed.
struct RuleForm {
    book: RuleBook,
    rule: MainField,
    /// The last text that was read, and what came of it. Reading may look for files.
    read: Option<(String, Result<Rule, RuleError>)>,
    /// The last text that was a rule.
    shown: Rule,
    cards: cards::Cards,
}

impl RuleForm {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, page: &mut Page) {
        let mut wanted = None;
        ui.horizontal(|ui| {
            ui.selectable_value(page, Page::Explore, "Explore");
            ui.selectable_value(page, Page::Edit, "Edit the rule");
            if ui.button(format!("{} Surprise me", icons::DICE_FIVE)).clicked() {
                let seed = (context.host.clock)().as_nanos() as u64 ^ context.host.seed;
                wanted = Some(rules::surprise(seed).in_world(self.shown.topology).to_string());
            }
        });
        ui.separator();
        let room = (ui.ctx().content_rect().bottom() - ui.cursor().top() - FOOTER_HEIGHT).max(60.0);
        let edited = match page {
            Page::Explore => self.cards.show(ui, context, &self.shown, room),
            Page::Edit => {
                ScrollArea::vertical()
                    .max_height(room)
                    .min_scrolled_height(room)
                    .auto_shrink([false, true])
                    .show(ui, |ui| editor::show(ui, &self.shown))
                    .inner
            }
        };
        if let Some(text) = wanted.or(edited) {
            self.rule.text = text;
        }
        ui.separator();
        self.rule.show(ui, "Rule", "B3/S23, a name, or the name of a rule file");
        let rule = self.read().inspect_err(|error| form::complain(ui, error)).ok();
        form::buttons_and_more(ui, context, "Apply", rule.clone().map(Action::SetRule), |ui, context| {
            let is_ready = rule.is_some() && !number_field::is_any_refused(ui);
            let watch = ui.add_enabled(is_ready, Button::new(format!("{} Watch", icons::PLAY)));
            let watch = watch.on_hover_text("Open a start that shows this rule off, and keep this world as it is");
            if let Some(rule) = rule.filter(|_| watch.clicked()) {
                context.close_dialog_and(Action::WatchRule(rule));
            }
        });
    }

    fn read(&mut self) -> Result<Rule, RuleError> {
        let text = &self.rule.text;
        self.read.take_if(|(read, _)| read != text);
        let (_, outcome) = self.read.get_or_insert_with(|| (text.clone(), self.book.rule(text)));
        outcome.clone().inspect(|rule| self.shown = rule.clone())
    }
}
