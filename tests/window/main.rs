//! The real window under Xvfb, with real mouse and key events.
//! Run with `cargo test --test window -- --ignored`.

#![cfg(test)]
#![cfg(all(feature = "gui", target_os = "linux"))]

mod aiming;
mod board;
mod clipboard;
mod desktop;
mod files;
mod launch;
mod monkey;
mod probe;
mod restarts;
mod screenshot;
mod showing;
mod tabs;
mod world;
