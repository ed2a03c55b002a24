//! The edits along the timeline. Their marks stand above the slider's rail, and leave the rail itself free.

use dashu_int::UBig;
use egui::{
    Button, CursorIcon, Popup, PopupCloseBehavior, Pos2, Rangef, Rect, RectAlign, Response, RichText, ScrollArea,
    Sense, Stroke, TextWrapMode, Ui, pos2, vec2,
};

use crate::number::readable;
use crate::sandbox::{Action, Command, Mark, MarkState};
use crate::shell::{PanelContext, menus, widgets};

/// Marks closer than this, in points, become one. It is also how wide a target each is.
const MOUSE_SPACING: f32 = 12.0;
const FINGER_SPACING: f32 = 24.0;
/// How far a mark's middle is above the rail's.
const HEIGHT: f32 = 10.0;

/// A drag that began on a mark.
pub struct Drag {
    pub x: f32,
    pub has_just_begun: bool,
}

/// Edits that are shown as one mark. There is at least one.
struct Cluster {
    x: f32,
    edits: Vec<Mark>,
}

/// `place_of` gives a generation's x on the slider.
pub fn show(ui: &Ui, context: &mut PanelContext, slider: Rect, place_of: impl Fn(&UBig) -> f32) -> Option<Drag> {
    let spacing = if context.has_large_controls { FINGER_SPACING } else { MOUSE_SPACING };
    let lane = Rangef::new(slider.top() - 4.0, slider.center().y - 2.0);
    let mut drag = None;
    for cluster in clusters(context.tab.timeline().marks(), place_of, spacing) {
        let target = Rect::from_x_y_ranges(Rangef::point(cluster.x).expand(spacing / 2.0), lane);
        let id = ui.id().with(("mark", cluster.edits[0].id));
        let response = ui.interact(target, id, Sense::CLICK | Sense::DRAG).on_hover_cursor(CursorIcon::PointingHand);
        let response = widgets::labelled(response, &cluster.description());
        cluster.paint(ui, pos2(cluster.x, slider.center().y - HEIGHT), &response);
        if (response.dragged() || response.drag_stopped())
            && let Some(pointer) = response.interact_pointer_pos()
        {
            drag = Some(Drag { x: pointer.x, has_just_begun: response.drag_started() });
        }
        // In a run the mark would slide away, and its menu with it.
        if response.clicked() {
            context.act(Command::Pause);
        }
        let menu = Popup::menu(&response).align(RectAlign::TOP_START);
        menu.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| cluster.menu(ui, context));
    }
    drag
}

fn clusters(edits: Vec<Mark>, place_of: impl Fn(&UBig) -> f32, spacing: f32) -> Vec<Cluster> {
    let mut clusters: Vec<Cluster> = Vec::new();
    for edit in edits {
        let x = place_of(&edit.generation);
        match clusters.last_mut() {
            Some(cluster) if x - cluster.x < spacing => cluster.edits.push(edit),
            _ => clusters.push(Cluster { x, edits: vec![edit] }),
        }
    }
    clusters
}

impl Cluster {
    fn count(&self, state: MarkState) -> usize {
        self.edits.iter().filter(|edit| edit.state == state).count()
    }

    fn description(&self) -> String {
        let [first, .., last] = &self.edits[..] else { return describe(&self.edits[0]) };
        let mut words = format!("{} edits ", readable(self.edits.len()));
        if first.generation == last.generation {
            words += &format!("at generation {}", readable(&first.generation));
        } else {
            words += &format!("from generation {} to {}", readable(&first.generation), readable(&last.generation));
        }
        let left_out = self.count(MarkState::LeftOut);
        if left_out > 0 {
            words += &format!(", {} left out", readable(left_out));
        }
        words
    }

    /// A dot for what has been done, a ring for what is to come, and a cross for what was left out.
    fn paint(&self, ui: &Ui, middle: Pos2, response: &Response) {
        let visuals = ui.visuals();
        let painter = ui.painter();
        let radius = if self.edits.len() > 1 { 4.0 } else { 3.0 };
        let backing = if response.hovered() { visuals.selection.bg_fill } else { visuals.panel_fill };
        // The handle passes behind.
        painter.circle_filled(middle, radius + 2.0, backing);
        if self.count(MarkState::LeftOut) > 0 {
            for arm in [vec2(radius, radius), vec2(radius, -radius)] {
                painter.line_segment([middle - arm, middle + arm], Stroke::new(1.8, visuals.error_fg_color));
            }
        } else if self.count(MarkState::Waiting) > 0 {
            painter.circle_stroke(middle, radius - 0.5, Stroke::new(1.3, visuals.text_color()));
        } else {
            painter.circle_filled(middle, radius + 0.5, visuals.text_color());
        }
    }

    fn menu(&self, ui: &mut Ui, context: &mut PanelContext) {
        ui.set_width(240.0);
        ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.label(RichText::new(self.description()).small().weak());
        ui.separator();
        if let [edit] = &self.edits[..] {
            return choices(ui, context, edit);
        }
        let height = ui.ctx().content_rect().height() / 2.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for edit in &self.edits {
                let note = if edit.state == MarkState::LeftOut { ", left out" } else { "" };
                let title = format!("Generation {}{note}", readable(&edit.generation));
                ui.push_id(edit.id, |ui| menus::unfolding(ui, &title, |ui| choices(ui, context, edit)));
            }
        });
    }
}

fn describe(edit: &Mark) -> String {
    let state = match edit.state {
        MarkState::Applied => "",
        MarkState::Waiting => ", to be made again when the run gets there",
        MarkState::LeftOut => ", left out because it no longer fits",
    };
    format!("Edit at generation {}{state}", readable(&edit.generation))
}

fn choices(ui: &mut Ui, context: &mut PanelContext, edit: &Mark) {
    menus::item(ui, context, Button::new("Go to it"), Action::GoTo(edit.generation.clone()));
    ui.add_enabled_ui(edit.generation > *context.tab.timeline().start(), |ui| {
        menus::item(ui, context, Button::new("Move to the start"), Action::MoveEditToStart(edit.id));
    });
    menus::item(ui, context, Button::new("Remove"), Action::RemoveEdit(edit.id));
}
