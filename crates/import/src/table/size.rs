//! Decides which columns hold the sizes.

use super::body::Body;
use super::lookup::{choose, find};
use super::profile::{Cost, Profile, counts_rows};
use crate::Error;
use crate::ladder::is_ladder;
use crate::options::{SIZE_NAMES, Wanted, find_letter};
use crate::transform::{Transform, resolve};
use crate::typed::rough_size;
use crate::units::Unit;
use crate::words::{is_among, words};

#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub column: usize,
    pub transform: Transform,
}

/// `free` has the columns that no flag has taken. `has_values` tells whether one names the values.
pub(crate) fn sizes(
    body: &Body,
    profiles: &[Profile],
    free: &[usize],
    wanted: &[Wanted],
    has_values: bool,
) -> Result<Vec<Size>, Error> {
    let as_it_is = |column| Size { column, transform: Transform::NONE };
    let mut sizes: Vec<Size> = Vec::new();
    for size in wanted {
        let is_open = |column: &usize| sizes.iter().all(|size| size.column != *column);
        // The claim's `T` is not the `t (ms)` of the times.
        let may_be = |&column: &usize| {
            !matches!(profiles[column].unit, Some(Unit::Seconds(_) | Unit::Rate(..)))
                || size.letter == Some(&body.names[column])
        };
        let open = Vec::from_iter(free.iter().copied().filter(is_open).filter(may_be));
        let names = open.iter().map(|&column| (column, Unit::in_header(&body.names[column]).0));
        sizes.push(match (size.chosen, size.letter) {
            (Some(chosen), _) => match resolve(chosen, |name| choose(body, name).ok()) {
                Some((column, found)) => {
                    Size { column, transform: found.unwrap_or(Transform::NONE) }
                }
                None => as_it_is(choose(body, chosen)?),
            },
            (_, Some(letter)) if let Some(column) = find_letter(letter, names) => {
                let alike = Vec::from_iter(
                    open.iter().copied().filter(|&it| body.names[it] == body.names[column]),
                );
                if alike.len() > 1 {
                    return Err(Error::UnclearSize { columns: body.describe_all(alike) });
                }
                as_it_is(column)
            }
            (_, Some(letter)) if wanted.len() > 1 => {
                return Err(Error::NoLetter { letter: letter.into(), columns: body.names.clone() });
            }
            _ if body.is_turned => as_it_is(0),
            _ => as_it_is(infer(body, profiles, free, size, has_values)?),
        });
    }
    Ok(sizes)
}

fn infer(
    body: &Body,
    profiles: &[Profile],
    free: &[usize],
    wanted: &Wanted,
    has_values: bool,
) -> Result<usize, Error> {
    let has_no_unit = |&column: &usize| profiles[column].unit.is_none();
    let unitless = Vec::from_iter(free.iter().copied().filter(has_no_unit));
    if let Some(named) = find(body, &unitless, SIZE_NAMES).filter(|_| wanted.takes_usual_name()) {
        return Ok(named);
    }
    let numeric = Vec::from_iter(free.iter().copied().filter(|&it| profiles[it].is_numeric));
    let surest = numeric.iter().map(|&it| profiles[it].cost).max().unwrap_or(Cost::Unknown);
    let has_values = has_values || surest > Cost::Unknown;
    let numbers = |column: usize| body.filled(column).filter_map(rough_size);
    let varies = |&column: &usize| {
        numbers(column).next().is_some_and(|it| numbers(column).any(|other| other != it))
    };
    let is_no_cost = |&column: &usize| surest == Cost::Unknown || profiles[column].cost < surest;
    let mut candidates = Vec::from_iter(numeric.iter().copied().filter(is_no_cost));
    if candidates.iter().any(varies) {
        candidates.retain(varies);
    }
    let is_whole = |&column: &usize| numbers(column).all(|number| number.fract() == 0.0);
    let whole = Vec::from_iter(candidates.iter().copied().filter(is_whole));
    let guess = |columns: &[usize]| Error::UnclearSize {
        columns: body.describe_all(columns.iter().copied()),
    };

    // Bytes are the size only where they are called so, or come first under no header.
    let in_bytes = Vec::from_iter(
        numeric.iter().copied().filter(|&it| matches!(profiles[it].unit, Some(Unit::Bytes(_)))),
    );
    let named_bytes = find(body, &in_bytes, SIZE_NAMES);
    let Some(&first) = candidates.first() else {
        let unnamed =
            in_bytes.first().filter(|&it| !body.has_header && numeric.first() == Some(it));
        let lacking = || Error::NoColumn { role: "size", columns: body.names.clone() };
        return named_bytes.or(unnamed.copied()).ok_or_else(lacking);
    };
    if let Some(bytes) = named_bytes.filter(|_| numeric.len() > 2) {
        return Err(guess(&[&candidates[..], &[bytes]].concat()));
    }
    let says_size =
        |&it: &usize| words(&body.names[it]).iter().any(|word| is_among(word, &["size", "length"]));
    if let [named] = Vec::from_iter(candidates.iter().copied().filter(says_size))[..]
        && wanted.takes_usual_name()
    {
        return Ok(named);
    }
    if has_values {
        let is_unnamed_counter = |&it: &usize| !body.has_header && counts_rows(body, it);
        return match (&candidates[..], &whole[..]) {
            (&[only], _) | (_, &[only]) => Ok(only),
            (_, &[counter, size]) if is_unnamed_counter(&counter) => Ok(size),
            _ => Err(guess(&candidates)),
        };
    }
    // Nothing says which are the values. The size comes first, unless another looks more like one.
    let others = Vec::from_iter(whole.iter().copied().filter(|&column| column != first));
    let has_ladder = |&column: &usize| {
        let mut sizes = Vec::from_iter(numbers(column));
        sizes.sort_by(f64::total_cmp);
        sizes.dedup();
        is_ladder(&sizes)
    };
    let is_counter = counts_rows(body, first) && numeric.len() > 2;
    let is_doubtful = !others.is_empty() && (is_counter || !is_whole(&first))
        || others.iter().any(has_ladder) && !has_ladder(&first);
    if is_doubtful { Err(guess(&candidates)) } else { Ok(first) }
}
