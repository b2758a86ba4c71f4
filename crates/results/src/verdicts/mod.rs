//! From evidence to one result a claim, and from those to an exit code.

pub(crate) mod blame;
mod clock_check;
mod comparison;
mod decide;
pub(crate) mod doubt;
pub(crate) mod gate;
mod judge;
pub(crate) mod result;
pub(crate) mod stops;
mod studies;
