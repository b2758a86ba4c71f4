//! `--param`: the sizes and the families of input that the commands are measured on.

use thetalab_results::Experiment;
use thetalab_results::internal::{Input, Pace};

use super::built_in::NamedInput;
use super::sizes::Sizes;
use crate::failure::Failure;

/// A letter with fewer values than this is a size only if a claim names it.
const FEWEST_SIZES: usize = 4;
const MOST_FAMILIES: usize = 100;
/// A built-in input is held in memory, at up to 40 bytes an integer. A search ends at the first of
/// these sizes, and none is made past the second.
const LARGEST_SOUGHT: u64 = 1 << 24;
const LARGEST_BUILT_IN: u64 = 1 << 27;

/// One `--param`.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    /// Its values as names of families. A range with no end has none.
    pub words: Vec<String>,
    sizes: Option<Sizes>,
}

impl Parameter {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (name, values) =
            text.split_once('=').ok_or("write it like family=random,sorted or m=16..512:x2")?;
        Self::new(name, values)
    }

    pub fn new(name: &str, values: &str) -> Result<Self, String> {
        let (name, values) = (name.trim(), values.trim());
        let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_letter) {
            return Err(format!("'{name}' cannot name a parameter; use letters, digits, _ and -"));
        } else if name == "seed" {
            return Err("{seed} is filled by --seed and --seeds".into());
        }
        let is_range = values.contains("..") && values.starts_with(|c: char| c.is_ascii_digit());
        let sizes = if is_range { Some(Sizes::parse(values)?) } else { Sizes::parse(values).ok() };
        let words = match &sizes {
            Some(Sizes { pace: Pace::Search, .. }) => Vec::new(),
            Some(sizes) if is_range => sizes.ladder.iter().map(u64::to_string).collect(),
            _ => Vec::from_iter(values.split(',').map(|word| word.trim().to_owned())),
        };
        let is_flawed = |(index, word): (usize, &String)| {
            word.is_empty() || word.contains(char::is_control) || words[..index].contains(word)
        };
        match words.iter().enumerate().any(is_flawed) {
            true => Err("give each value once, on one line, with commas between them".into()),
            false => Ok(Self { name: name.into(), words, sizes }),
        }
    }

    /// Its letter and values, if it is a size.
    fn size(&self, claimed: &[char]) -> Option<(char, Sizes)> {
        let (letter, sizes) = (self.name.parse::<char>().ok()?, self.sizes.clone()?);
        let is_named = claimed.iter().chain(&['n']).any(|it| it.eq_ignore_ascii_case(&letter));
        (is_named || sizes.ladder.len() >= FEWEST_SIZES).then_some((letter, sizes))
    }
}

/// The name and the value of each parameter.
pub type Family = Vec<(String, String)>;

/// What the commands are measured on.
pub struct Inputs {
    /// The letter of the first size, which fills `{n}` too.
    pub letter: char,
    pub ladder: Vec<u64>,
    pub pace: Pace,
    second: Option<(char, Vec<u64>)>,
    /// Each family's parameters. There is at least one, which may have none.
    pub families: Vec<Family>,
}

impl Inputs {
    /// `claimed` are the claims' letters, and `is_used` tells whether a command takes a parameter.
    pub fn new(
        sizes: Option<&Sizes>,
        parameters: &[Parameter],
        claimed: &[char],
        is_used: impl Fn(&str) -> bool,
    ) -> Result<Self, Failure> {
        let (mut named, mut families) = (Vec::new(), vec![Vec::new()]);
        for (index, parameter @ Parameter { name, words, .. }) in parameters.iter().enumerate() {
            if parameters[..index].iter().any(|other| other.name.eq_ignore_ascii_case(name)) {
                return Err(refusal(name, "it is given twice; list its values with commas"));
            } else if !is_used(name) {
                return Err(refusal(name, &format!("no command has {{{name}}}")));
            } else if let Some(size) = parameter.size(claimed) {
                named.push(size);
                continue;
            } else if name == "n" || words.is_empty() {
                return Err(refusal(name, "a size is one letter, with values like 16..512:x2"));
            }
            families = extended(&families, name, words)?;
        }

        named.sort_by_key(|size| size.0 != 'n');
        let (first, second) = match (sizes, &named[..]) {
            (None, [first, second]) => (first.clone(), Some(second.clone())),
            (None, [only]) if only.0 == 'n' || !is_used("n") => (only.clone(), None),
            (_, [] | [_]) if named.iter().all(|size| size.0 != 'n') => {
                let second = named.pop();
                let sizes = sizes.cloned().unwrap_or_else(|| Sizes::search_from(1));
                ((first_letter(claimed, second.as_ref().map(|it| it.0), is_used), sizes), second)
            }
            _ => {
                return Err(Failure::input(
                    "there may be two sizes: --sizes and a --param other than n, or two of --param",
                ));
            }
        };
        let is_open = |sizes: &Sizes| sizes.pace != Pace::Fixed;
        let is_open = is_open(&first.1) || second.as_ref().is_some_and(|it| is_open(&it.1));
        Ok(Self {
            letter: first.0,
            ladder: first.1.ladder,
            pace: if is_open { Pace::Search } else { Pace::Fixed },
            second: second.map(|(letter, sizes)| (letter, sizes.ladder)),
            families,
        })
    }

    /// Keeps the sizes to those that can be made, and gives each input its own families if there are
    /// several, or if a search will add one.
    pub fn make_room_for(
        &mut self,
        given: &[NamedInput],
        is_searched: bool,
    ) -> Result<(), Failure> {
        if given.iter().any(NamedInput::is_built_in) {
            if self.pace != Pace::Fixed {
                let last = LARGEST_SOUGHT.max(self.ladder[0]);
                self.ladder.retain(|&size| size <= last);
            }
            if self.ladder.iter().any(|&size| size > LARGEST_BUILT_IN) {
                let largest = crate::console::count(LARGEST_BUILT_IN);
                return Err(Failure::limit(format!(
                    "--sizes: a built-in input goes up to {largest}"
                )));
            }
        }
        if given.len() > 1 || is_searched {
            let names = Vec::from_iter(given.iter().map(|it| it.name.clone()));
            self.families = extended(&self.families, Input::PARAMETER, &names)?;
        }
        Ok(())
    }

    pub fn letters(&self) -> Option<[char; 2]> {
        Some([self.letter, self.second.as_ref()?.0])
    }

    /// The experiment on one family, with no variants yet.
    pub fn experiment(&self, family: &[(String, String)]) -> Experiment {
        let plain = Experiment::new("commands", "Commands").pace(self.pace);
        let plain = plain.size_label(self.letter).size_letter(self.letter);
        let mut experiment = family.iter().fold(plain, |it, (name, value)| it.family(name, value));
        if !family.is_empty() {
            experiment.id = Vec::from_iter(experiment.family.values().cloned()).join(",");
            experiment.title = experiment.family_name();
        }
        self.second.iter().fold(experiment, |experiment, (letter, sizes)| {
            experiment.second_size(&letter.to_string(), sizes.iter().copied())
        })
    }
}

/// Each family with each value of one more parameter.
fn extended(families: &[Family], name: &str, words: &[String]) -> Result<Vec<Family>, Failure> {
    if families.len() * words.len() > MOST_FAMILIES {
        let cause = format!("that makes over {MOST_FAMILIES} families of input");
        return Err(Failure { code: 3, ..refusal(name, &cause) });
    }
    let with =
        |family: &Family, word: &String| [&family[..], &[(name.into(), word.clone())]].concat();
    Ok(families.iter().flat_map(|family| words.iter().map(|word| with(family, word))).collect())
}

/// What to call the size that `--sizes` gives. Beside no other size, any letter of a claim means n.
fn first_letter(claimed: &[char], second: Option<char>, is_used: impl Fn(&str) -> bool) -> char {
    let is_first = |letter: &&char| match second {
        Some(second) => !second.eq_ignore_ascii_case(letter),
        None => !is_used("n") && is_used(&letter.to_string()),
    };
    claimed.iter().find(is_first).copied().unwrap_or('n')
}

fn refusal(name: &str, cause: &str) -> Failure {
    Failure::input(format!("--param {name}: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The letters of the sizes, and the number of families.
    fn read(
        sizes: Option<&str>,
        parameters: &str,
        claimed: &str,
    ) -> Result<(String, usize), Failure> {
        let sizes = sizes.map(|text| Sizes::parse(text).unwrap());
        let parameters =
            Vec::from_iter(parameters.split(' ').map(|it| Parameter::parse(it).unwrap()));
        let is_used = |name: &str| name != "typo" && (name != "n" || sizes.is_some());
        let inputs =
            Inputs::new(sizes.as_ref(), &parameters, &Vec::from_iter(claimed.chars()), is_used)?;
        let letters = inputs.letters().map_or(inputs.letter.into(), String::from_iter);
        Ok((letters, inputs.families.len()))
    }

    #[test]
    fn words_are_families_and_a_letters_sizes_are_a_size() {
        for (sizes, parameters, claimed, letters, families) in [
            (Some("1..8"), "family=a,b,c order=up,down", "n", "n", 6),
            (Some("1..8"), "m=16..512:x2", "", "nm", 1),
            (Some("1..8"), "E=16,32", "EV", "VE", 1),
            (Some("1..8"), "k=3,5 threads=1..8:x2", "n", "n", 8),
            (None, "V=4..64 E=4.. shape=tree", "VE", "VE", 1),
            (None, "T=4..64", "T", "T", 1),
        ] {
            assert_eq!(
                read(sizes, parameters, claimed),
                Ok((letters.into(), families)),
                "{parameters}"
            );
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (parameters, words) in [
            ("typo=a", "no command has {typo}"),
            ("f=a f=b", "twice"),
            ("m=1..99 k=1..99", "two sizes"),
            ("edges=4..", "one letter"),
            ("rows=1..99 columns=1..99", "over 100 families"),
        ] {
            let failure = read(Some("1..8"), parameters, "").unwrap_err();
            assert!(failure.message.contains(words), "{failure:?}");
        }
        for text in ["family", "f=a,,b", "f=a,a", "seed=1", "m=9..3", "{f}=a"] {
            assert!(Parameter::parse(text).is_err(), "{text}");
        }
    }
}
