//! What searches, tournaments and profiles find, as plain data.

pub mod evidence;
pub mod exhibit;
pub mod introduction;
pub mod picture;
pub mod profile;
pub mod ruling;
