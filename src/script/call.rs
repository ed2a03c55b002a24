//! What the Python module can ask for. Each is the JSON `{"name": arguments}`, and most are named as Golly's commands.

use std::path::PathBuf;

use serde::Deserialize;

use crate::api::Area;
use crate::sandbox::PathKind;

/// Golly's `[x, y, width, height]`.
#[derive(Clone, Copy, Deserialize)]
pub struct Rectangle(i64, i64, u32, u32);

impl From<Rectangle> for Area {
    fn from(Rectangle(x, y, width, height): Rectangle) -> Self {
        Self { x, y, width: width.into(), height: height.into() }
    }
}

/// How cells are put among others.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    And,
    Copy,
    Not,
    Or,
    Xor,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NewLayer {
    Empty,
    Clone,
    Duplicate,
}

/// Counts and far positions are decimal strings, so that they are exact.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Call {
    Sync,
    Finished,
    Failed(String),

    Limits,
    /// The states of a square, from its corner and its side.
    Tile(i64, i64, u8),
    SetCells(Vec<i64>),
    PutCells(Vec<i64>, [i64; 6], Mode),
    GetCells(Rectangle),
    GetRect,
    Hash(Rectangle),
    Evolve(Vec<i64>, String),
    New(String),

    Select(Option<Rectangle>),
    GetSelRect,
    Shrink(bool),
    /// With these four, `true` is Golly's 1: outside, top to bottom, and anticlockwise.
    Clear(bool),
    Advance(bool, String),
    Flip(bool),
    Rotate(bool),
    RandFill(u8),
    Copy,
    Paste(i64, i64, Mode),
    GetClip,

    Run(String),
    Step,
    Reset,
    SetStep(i32),
    GetStep,
    SetBase(u32),
    GetBase,
    /// The number, and whether it counts from the present.
    SetGen(String, bool),
    GetGen,
    GetPop,
    SetAlgo(String),
    GetAlgo,
    SetRule(String),
    GetRule,

    Open(PathBuf),
    Save(PathBuf, String),
    Load(PathBuf),
    Store(Vec<i64>, PathBuf),
    GetDir(String),
    SetDir(String, PathBuf),
    GetInfo,
    GetPath,

    Layers,
    AddLayer(NewLayer),
    DelLayer,
    MoveLayer(usize, usize),
    SetLayer(usize),
    SetName(String, Option<usize>),
    GetName(Option<usize>),
    SetColors(Vec<i64>),
    GetColors,
    SetDrawingState(u8),
    GetDrawingState,

    SetPos(String, String),
    GetPos,
    SetMag(i32),
    GetMag,
    Fit,
    FitSel,
    VisRect(Rectangle),
    GetView,
    Update,

    Show(String),
    Print(String),
    /// The words, and whether it can be cancelled.
    Note(String, bool),
    GetString(String, String),
    Query(String, [String; 2], String),
    ChoosePath(String, PathKind, PathBuf, String),
    GetClipStr,
    SetClipStr(String),
    GetEvent(bool),
    GetXy,
}
