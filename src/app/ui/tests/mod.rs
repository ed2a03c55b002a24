//! The panels without a window, found by the labels that a screen reader would read.

mod dialogs;
mod faults;
mod guides;
mod handling;
mod layout;
mod legibility;
mod messages;
mod numbers;
mod showing;
mod tabs;
mod timeline;
mod window;
