//! What searches and tournaments find, as plain data.

pub(crate) mod evidence;
pub(crate) mod exhibit;
pub(crate) mod introduction;
pub mod picture;
pub(crate) mod ruling;
