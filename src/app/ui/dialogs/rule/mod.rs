//! The rule window. The text is the one source: every other control reads it and rewrites it.

mod arrangements;
mod cards;
mod editor;
mod world;

use bevy_egui::egui::{Button, Ui};

use super::form::{self, MainField};
use crate::app::ui::context::PanelContext;
use crate::app::ui::fonts::icons;
use crate::app::ui::number_field;
use crate::rule::{Rule, RuleError};
use crate::sandbox::{Action, Sandbox, rules};

/// The window's two sides.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Page {
    #[default]
    Explore,
    Edit,
}

/// The rule, as typed.
#[derive(Default)]
pub struct RuleForm {
    pub page: Page,
    rule: MainField,
    /// The last text that was read, and what came of it. Reading may look for files.
    read: Option<(String, Result<Rule, RuleError>)>,
    /// The last text that was a rule.
    shown: Rule,
    cards: cards::Cards,
}

impl RuleForm {
    pub fn new(sandbox: &Sandbox, page: Page) -> Self {
        let rule = &sandbox.world().rule;
        let read = Some((rule.to_string(), Ok(rule.clone())));
        Self {
            page,
            rule: MainField::with_text(rule.to_string()),
            read,
            shown: rule.clone(),
            cards: cards::Cards::new(sandbox),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let mut wanted = None;
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.page, Page::Explore, "Explore");
            ui.selectable_value(&mut self.page, Page::Edit, "Edit the rule");
            if ui.button(format!("{} Surprise me", icons::DICE_FIVE)).clicked() {
                let seed = (context.sandbox.host().clock)().as_nanos() as u64 ^ context.sandbox.host().seed;
                wanted = Some(rules::surprise(seed).in_world(self.shown.topology).to_string());
            }
        });
        ui.separator();
        let edited = match self.page {
            Page::Explore => self.cards.show(ui, context, &self.shown),
            Page::Edit => editor::show(ui, &self.shown),
        };
        if let Some(text) = wanted.or(edited) {
            self.rule.text = text;
        }
        ui.separator();
        self.rule.show(ui, "Rule", "B3/S23, a name, or the name of a rule file");
        let rule = self.read(context.sandbox).inspect_err(|error| form::complain(ui, error)).ok();
        form::buttons_and_more(ui, context, "Apply", rule.clone().map(Action::SetRule), |ui, context| {
            let is_ready = rule.is_some() && !number_field::is_any_refused(ui);
            let watch = ui.add_enabled(is_ready, Button::new(format!("{} Watch", icons::PLAY)));
            let watch = watch.on_hover_text("Open a start that shows this rule off, and keep this world as it is");
            if let Some(rule) = rule.filter(|_| watch.clicked()) {
                context.close_dialog_and(Action::WatchRule(rule));
            }
        });
    }

    fn read(&mut self, sandbox: &Sandbox) -> Result<Rule, RuleError> {
        let text = &self.rule.text;
        self.read.take_if(|(read, _)| read != text);
        let (_, outcome) = self.read.get_or_insert_with(|| (text.clone(), sandbox.read_rule(text)));
        outcome.clone().inspect(|rule| self.shown = rule.clone())
    }
}
