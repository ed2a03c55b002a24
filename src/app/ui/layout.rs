//! Where each panel goes, from a phone to a wall.

use bevy_egui::egui::{CentralPanel, Frame, Margin, Panel, Rect, Ui, Vec2};

use super::arrow::Arrow;
use super::canvas::{Canvas, WindowPixels};
use super::census::CensusPanel;
use super::context::{PanelContext, SIDEWAYS_PHONE_HEIGHT};
use super::dialogs::Dialogs;
use super::export::ExportPanel;
use super::graph::GraphPanel;
use super::guide::{PuzzleCard, tour};
use super::lens::Lens;
use super::maker::Maker;
use super::panels::Panels;
use super::picker::Picker;
use super::presenting::Presenter;
use super::scrollbars::Scrollbars;
use super::soups::SoupPanel;
use super::style::Look;
use super::tabs::{TabControl, TabStrip};
use super::thumbnail::Thumbnails;
use super::{aim, brush, danger, differences, messages, notes, stage, states, toolbar, transport};
use crate::app::commands::Keymap;
use crate::app::device::Device;
use crate::app::intent::{Intent, Side};
use crate::sandbox::{Action, Sandbox};

/// Below this width in points, side panels lie below the board.
const PHONE_WIDTH: f32 = 620.0;
const SIDE_WIDTH: f32 = 310.0;
const SIDE_WIDTH_FOR_THUMBS: f32 = 360.0;
/// The height of a puzzle's card on a phone. It is set, so that the board stays where it is as the words change.
const CARD_HEIGHT: f32 = 230.0;
const SHAPE_ROW_HEIGHT: f32 = 30.0;
const CARD_WIDTH: f32 = 325.0;
/// Below this width there is no room for a puzzle's card and a side panel both.
const ROOM_FOR_TWO_SIDES: f32 = 1000.0;
/// A window of this many logical pixels is on a 4K screen that the system does not scale, so the game does.
const HUGE_WINDOW: Vec2 = Vec2::new(3000.0, 1700.0);
const HUGE_WINDOW_SCALE: f32 = 2.0;
/// However large the interface is made, this much of it still fits across.
const LEAST_WIDTH: f32 = 360.0;
/// The interface is enlarged only while the window still has a small phone's room, either way up.
const LEAST_LENGTH: f32 = 640.0;

/// All the panels, with what they keep between frames.
#[derive(Default)]
pub struct Interface {
    look: Option<Look>,
    tab_strip: TabStrip,
    picker: Picker,
    census: CensusPanel,
    export: ExportPanel,
    maker: Maker,
    soups: SoupPanel,
    puzzle_card: PuzzleCard,
    graph: GraphPanel,
    lens: Lens,
    scrollbars: Scrollbars,
    arrow: Arrow,
    presenter: Presenter,
    dialogs: Dialogs,
    thumbnails: Thumbnails,
}

/// All that the panels are made from.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub sandbox: &'a Sandbox,
    pub panels: &'a Panels,
    pub device: Device,
    pub window: WindowPixels,
}

/// What came of laying them out.
pub struct Outcome {
    /// The part of the window where the pointer works on the board.
    pub board: Rect,
    pub is_animated: bool,
}

impl Interface {
    pub fn show(&mut self, ui: &mut Ui, scene: Scene, intents: &mut Vec<Intent>) -> Outcome {
        let Scene { sandbox, panels, device, window } = scene;
        let screen = ui.max_rect();
        let is_phone = screen.width() < PHONE_WIDTH;
        let is_for_thumbs = is_phone || device.is_touch_only || screen.height() < SIDEWAYS_PHONE_HEIGHT;
        let size = window.middle * 2.0 / window.ratio;
        let base_scale = if size.x >= HUGE_WINDOW.x && size.y >= HUGE_WINDOW.y { HUGE_WINDOW_SCALE } else { 1.0 };
        let largest_scale = largest_scale(size / base_scale);
        ui.ctx().set_zoom_factor(base_scale * sandbox.options().interface_scale.min(largest_scale));
        self.take_look(ui, Look { theme: sandbox.options().theme, is_for_thumbs });

        let mut thumbnails = std::mem::take(&mut self.thumbnails);
        let context = &mut PanelContext {
            sandbox,
            panels,
            intents,
            thumbnails: &mut thumbnails,
            keymap: Keymap::new(sandbox.options(), device.is_mac),
            device,
            is_phone,
            is_for_thumbs,
            largest_scale,
            is_animated: false,
            has_puzzle_card: false,
        };
        if !panels.is_presenting() {
            self.show_bars(ui, context);
        }
        if panels.side() != Some(Side::Export) && sandbox.preview().wanted().is_some() {
            context.act(Action::Preview(None));
        }
        self.presenter.show(ui, context);
        let board = CentralPanel::no_frame().show(ui, |ui| self.show_board(ui, context, window)).inner;
        self.dialogs.show(ui, context);
        let is_animated = context.is_animated;
        self.thumbnails = thumbnails;
        Outcome { board, is_animated }
    }

    fn show_board(&mut self, ui: &Ui, context: &mut PanelContext, window: WindowPixels) -> Rect {
        let canvas = Canvas::claim(ui, context, window);
        if let Some(puzzle) = self.maker.puzzle().filter(|_| context.panels.side() == Some(Side::Maker)) {
            stage::paint(ui, context.sandbox, &canvas, puzzle);
        } else if let Some(attempt) = context.sandbox.attempt() {
            stage::paint(ui, context.sandbox, &canvas, attempt.puzzle());
        }
        brush::paint_mirrors(ui, context.sandbox, &canvas);
        canvas.show(ui, context);
        notes::paint(ui, context.sandbox, &canvas);
        differences::mark(ui, context, &canvas);
        aim::show(ui, context, &canvas);
        self.lens.show(ui, context, &canvas);
        messages::show(ui, context, canvas.rect);
        if context.panels.is_presenting() {
            return canvas.rect;
        }
        let board = self.scrollbars.show(ui, context, canvas.rect);
        self.arrow.show(ui, context, &canvas, self.scrollbars.bounds());
        board
    }

    fn show_bars(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let PanelContext { sandbox, panels, is_phone, .. } = *context;
        let screen = ui.max_rect();
        let margin = Margin::symmetric(if is_phone { 6 } else { 10 }, if context.is_for_thumbs { 3 } else { 5 });
        let bar = Frame::new().fill(ui.visuals().panel_fill).inner_margin(margin);
        let tab_control = TabControl::suiting(context, screen.height());
        Panel::top("toolbar").frame(bar).show(ui, |ui| toolbar::show(ui, context, tab_control));
        if tab_control == TabControl::Strip {
            let frame = bar.inner_margin(Margin { top: 3, bottom: 0, ..margin });
            Panel::top("tabs").frame(frame).show(ui, |ui| self.tab_strip.show(ui, context));
        }
        if sandbox.world().rule.states() > 2 && sandbox.tour().is_none() {
            Panel::top("states")
                .frame(bar.inner_margin(Margin { top: 2, bottom: 2, ..margin }))
                .show(ui, |ui| states::show(ui, context));
        }
        if sandbox.danger().is_some() {
            let frame = bar.fill(danger::fill(ui));
            Panel::top("danger").frame(frame).show(ui, |ui| danger::show(ui, context));
        }
        Panel::bottom("transport").frame(bar).show(ui, |ui| transport::show(ui, context));
        if panels.shows_brush(sandbox) {
            Panel::top("brush")
                .frame(bar.inner_margin(Margin { top: 2, bottom: 2, ..margin }))
                .show(ui, |ui| brush::show(ui, context));
        }
        if panels.side().is_none() || screen.width() >= ROOM_FOR_TWO_SIDES {
            self.show_guide(ui, context, bar);
        }
        if let Some(side) = panels.side() {
            let panel = if is_phone {
                Panel::bottom("sheet").exact_size(screen.height() * 0.42)
            } else {
                Panel::right("side").exact_size(if context.is_for_thumbs { SIDE_WIDTH_FOR_THUMBS } else { SIDE_WIDTH })
            };
            panel.resizable(false).frame(bar.inner_margin(10)).show(ui, |ui| match side {
                Side::Shapes => self.picker.show(ui, context),
                Side::Census => self.census.show(ui, context),
                Side::Export => self.export.show(ui, context),
                Side::Maker => self.maker.show(ui, context),
                Side::Soups => self.soups.show(ui, context),
            });
        }
        if panels.shows_graph() {
            let panel = Panel::bottom("graph").exact_size((screen.height() * 0.3).clamp(120.0, 300.0));
            panel.resizable(false).frame(bar).show(ui, |ui| self.graph.show(ui, context));
        }
    }

    fn show_guide(&mut self, ui: &mut Ui, context: &mut PanelContext, bar: Frame) {
        let frame = bar.inner_margin(Margin::symmetric(10, if context.is_for_thumbs { 4 } else { 10 }));
        if let Some(attempt) = context.sandbox.attempt() {
            let panel = if context.is_phone {
                let for_shapes = if attempt.puzzle().shapes.is_empty() { 0.0 } else { SHAPE_ROW_HEIGHT };
                Panel::top("puzzle above").exact_size((CARD_HEIGHT + for_shapes).min(ui.available_height() * 0.55))
            } else {
                Panel::left("puzzle beside").exact_size(CARD_WIDTH)
            };
            context.has_puzzle_card = true;
            panel.resizable(false).frame(frame).show(ui, |ui| self.puzzle_card.show(ui, context, attempt));
        } else if let Some(guided) = context.sandbox.tour() {
            Panel::top("tour").frame(frame).show(ui, |ui| tour::show(ui, context, guided));
        }
    }

    fn take_look(&mut self, ui: &mut Ui, look: Look) {
        if self.look != Some(look) {
            self.look = Some(look);
            look.apply(ui.ctx());
            ui.set_style(ui.ctx().global_style());
            ui.ctx().request_repaint();
        }
    }
}

fn largest_scale(window: Vec2) -> f32 {
    let with_room = (window.min_elem() / LEAST_WIDTH).min(window.max_elem() / LEAST_LENGTH);
    with_room.max(1.0).min(window.x / LEAST_WIDTH).max(0.5)
}
