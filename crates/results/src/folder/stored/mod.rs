//! What a folder's files hold, in types of their own, and the one conversion to and from the model.
//!
//! These types are the format. A change to one of them needs a new version and a migration in
//! `earlier`, while the model in memory may change freely. Keywords such as units, and the exhibits
//! and evidence of a finding, are plain values that both share; the fixtures pin their spelling.

pub(super) mod earlier;
pub(super) mod plan;
pub(super) mod records;
pub(super) mod rows;
pub(super) mod run;

/// The version of the folder's layout that this crate writes.
pub(super) const FORMAT_VERSION: u32 = 3;
