//! Looks up a column by its name or number.

use super::body::{Body, is_named};
use crate::Error;

/// The column in `among` that has one of the `names`, of which an earlier one is preferred. A name
/// that several columns share is passed over.
pub(crate) fn find(body: &Body, among: &[usize], names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| {
        let mut named = among.iter().copied().filter(|&column| is_named(&body.names[column], name));
        // `time (heap)` and `time (quick)` are two series, and neither is the one column of times.
        named.next().filter(|_| named.next().is_none())
    })
}

/// The column that a flag names or numbers.
pub(crate) fn choose(body: &Body, name: &str) -> Result<usize, Error> {
    let columns = Vec::from_iter(0..body.names.len());
    let exact = body.names.iter().position(|header| header == name);
    let numbered =
        || name.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < columns.len());
    let found = exact.or_else(|| find(body, &columns, &[name])).or_else(numbered);
    found.ok_or_else(|| {
        Error::unknown("the table", "column", name, body.names.iter().map(String::as_str))
    })
}
