//! Result folders, and how rows become verdicts.

mod evidence;
mod store;
