//! Claims as flags give them: one for all, one for each in order, or `NAME=CLAIM`.

use std::str::FromStr;

use thetalab_growth::{AnyClaim, ParseError};

use crate::failure::Failure;

/// A claim, and the series, command or family that it is for.
#[derive(Clone, Debug)]
pub struct NamedClaim {
    pub name: Option<String>,
    pub claim: AnyClaim,
}

impl FromStr for NamedClaim {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(match text.rsplit_once('=') {
            Some((name, claim)) => Self { name: Some(name.trim().into()), claim: claim.parse()? },
            None => Self { name: None, claim: text.parse()? },
        })
    }
}

/// The claim for the subject at `index`, which goes by these `names`. A named one comes first.
pub fn find<'a>(claims: &'a [NamedClaim], index: usize, names: &[&str]) -> Option<&'a AnyClaim> {
    let named = |name: &&str| claims.iter().find(|it| it.name.as_deref() == Some(name));
    let unnamed = || claims.iter().filter(|it| it.name.is_none());
    let found = names.iter().find_map(named).or(unnamed().nth(index)).or(unnamed().next());
    found.map(|it| &it.claim)
}

/// Checks that a flag's claims fit `count` subjects, and that each name is among the `known` ones.
pub fn check(
    flag: &str,
    claims: &[NamedClaim],
    (count, subjects): (usize, &str),
    known: &[&str],
) -> Result<(), Failure> {
    let given = claims.iter().filter(|it| it.name.is_none()).count();
    if given > 1 && given != count {
        return Err(Failure::input(format!(
            "{flag} is given {given} times for {count} {subjects}; give it once for each, or as NAME=CLAIM"
        )));
    }
    let names = Vec::from_iter(claims.iter().filter_map(|it| it.name.as_deref()));
    for (index, name) in names.iter().enumerate() {
        if !known.contains(name) {
            let advice = thetalab_sheet::internal::advise(name, known.iter().copied());
            return Err(Failure::input(format!("{flag}: nothing is called '{name}'; {advice}")));
        } else if names[..index].contains(name) {
            return Err(Failure::input(format!("{flag} is given twice for '{name}'; keep one")));
        }
    }
    Ok(())
}

/// Each letter that the claims name, once. Those of a claim in two sizes come first.
pub fn letters<'a>(claims: impl IntoIterator<Item = &'a NamedClaim>) -> Vec<char> {
    let mut lists = Vec::from_iter(claims.into_iter().map(|it| it.claim.letters()));
    lists.sort_by_key(|letters| std::cmp::Reverse(letters.len()));
    let mut letters = Vec::new();
    for letter in lists.concat() {
        if !letters.iter().any(|known: &char| known.eq_ignore_ascii_case(&letter)) {
            letters.push(letter);
        }
    }
    letters
}

/// Checks that a claim is in the measured sizes, which are two if they have `letters`.
pub fn check_sizes(claim: &AnyClaim, letters: Option<[char; 2]>) -> Result<(), Failure> {
    match (letters, &claim.letters()[..]) {
        (Some(letters @ [first, second]), _) if claim.in_sizes(letters).is_err() => Err(
            Failure::input(format!("{claim} is not in the measured sizes, {first} and {second}")),
        ),
        (None, [_, second]) => Err(Failure::input(format!(
            "{claim} has two sizes; give the second like --param {second}=16..1024:x2, and put {{{second}}} in the command"
        ))),
        _ => Ok(()),
    }
}
