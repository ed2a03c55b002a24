mod tours;
mod wonders;

use super::wonder::*;
use super::*;
