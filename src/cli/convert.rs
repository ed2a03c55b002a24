//! `convert`: saves a pattern, or a library, in another format.

use super::arguments::ConvertArgs;
use super::error::CliError;
use super::input;
use super::output::PatternOutput;

pub fn convert(options: &ConvertArgs) -> Result<(), CliError> {
    let output = PatternOutput::checked(&options.output)?;
    let documents = input::open_all(&options.input, output.path, output.target.format)?;
    output.save(&documents)
}
