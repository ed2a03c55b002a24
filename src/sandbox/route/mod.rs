//! Hands each action, reply, result and slice of time to the parts that it concerns.

mod actions;
mod commands;
mod frame;
mod handling;
mod opening;
mod replies;
mod results;

pub use results::Finished;
