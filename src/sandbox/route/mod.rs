//! Hands each action, reply and slice of time to the parts that it concerns.

mod actions;
mod commands;
mod frame;
mod guiding;
mod handling;
mod replies;
