//! Fonts and icons, and text in the scripts that those fonts lack.

pub mod fonts;
mod foreign;
pub mod lettering;

pub use fonts::icons;
pub use foreign::ForeignText;
