//! Refuses the formats that the [embedded player](crate::edition) does without.

use super::error::{Cause, ReadError};
use crate::edition::{IS_PLAYER, IS_SMALL_PLAYER, unless};

#[inline(always)]
pub fn unless_small_player<'a, T: 'a>(
    reader: impl Future<Output = Result<T, ReadError>> + 'a,
) -> impl Future<Output = Result<T, ReadError>> {
    unless(IS_SMALL_PLAYER, reader, || Err(ReadError::new(Cause::NeedsFullPlayer)))
}

#[inline(always)]
pub fn unless_player<'a, T: 'a>(
    reader: impl Future<Output = Result<T, ReadError>> + 'a,
) -> impl Future<Output = Result<T, ReadError>> {
    unless(IS_PLAYER, reader, || Err(ReadError::new(Cause::NeedsGame)))
}
