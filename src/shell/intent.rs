//! What keys, gestures and panels emit. It is carried out at the start of the next frame.

use crate::sandbox::{Action, Command};
use crate::shell::{CommandSpec, Shell};

#[derive(derive_more::From)]
pub enum Intent {
    #[from]
    Act(Action),
    #[from]
    Command(CommandSpec),
    CloseSidePanel,
    /// A feature's own function, with its arguments.
    Call(Box<dyn FnOnce(&mut Shell) + Send + Sync>),
}

impl Intent {
    pub fn call(function: impl FnOnce(&mut Shell) + Send + Sync + 'static) -> Self {
        Self::Call(Box::new(function))
    }
}

impl From<Command> for Intent {
    fn from(command: Command) -> Self {
        Self::Act(command.into())
    }
}
