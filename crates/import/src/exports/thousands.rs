//! Tells the comma of `scan 1,000` from that of `mul(100,200)`, by the other names of the same benchmark.

use std::collections::HashSet;

/// A name's later joints are left as they are, since no more numbers than this are read from it.
const MOST_JOINTS: usize = 4 * super::MAX_PARAMETERS;
const MARKS: [char; 8] = [',', '_', '.', '\'', ' ', '\u{A0}', '\u{2009}', '\u{202F}'];

/// A mark between two digits.
struct Joint {
    at: usize,
    mark: char,
    /// Whether up to three digits stand before it, and just three after it.
    is_well_formed: bool,
    /// Whether those three start with a zero, as a number of its own would not.
    is_padded: bool,
}

/// What the names that start with the same words show.
#[derive(Default)]
pub(super) struct Thousands {
    /// The marks that surely set off thousands, after each stem.
    sure: HashSet<(String, char)>,
    /// The joints, counted from the left, that part two numbers in some name.
    parting: HashSet<(String, usize)>,
}

/// A name without the marks that set off thousands.
pub(super) struct Plain {
    pub name: String,
    /// Whether a comma was taken for one, though no name shows that it is.
    pub is_assumed: bool,
}

impl Thousands {
    pub(super) fn among<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Self {
        let has_no_point = |name: &&str| joints(name).all(|joint| joint.mark != '.');
        let without_points: HashSet<&str> = names.clone().filter(has_no_point).map(stem).collect();
        let mut found = Self::default();
        for name in names {
            let mut last_point = None;
            for (place, joint) in joints(name).enumerate() {
                if !joint.is_well_formed {
                    found.parting.insert((stem(name).to_owned(), place));
                    continue;
                }
                // `1.050` is a decimal fraction. `1.000.000` is none, nor is `1.000` beside `500`.
                let is_sure = match joint.mark {
                    '.' => {
                        last_point.replace(joint.at).is_some_and(|it| it + ".000".len() == joint.at)
                            || name[joint.at..].starts_with(".000")
                                && without_points.contains(stem(name))
                    }
                    _ => joint.is_padded,
                };
                found.sure.extend(is_sure.then(|| (stem(name).to_owned(), joint.mark)));
            }
        }
        found
    }

    pub(super) fn remove_from(&self, name: &str) -> Plain {
        let mut plain = Plain { name: String::new(), is_assumed: false };
        let mut copied = 0;
        for (place, joint) in joints(name).enumerate().filter(|(_, it)| it.is_well_formed) {
            let is_sure = self.sure.contains(&(stem(name).to_owned(), joint.mark));
            let parts_numbers = self.parting.contains(&(stem(name).to_owned(), place))
                && !(joint.is_padded && joint.mark != '.');
            let is_in_call = name[..joint.at].contains(['(', '<']);
            if !parts_numbers && (is_sure || joint.mark == ',' && !is_in_call) {
                plain.name += &name[copied..joint.at];
                plain.is_assumed |= !is_sure;
                copied = joint.at + joint.mark.len_utf8();
            }
        }
        plain.name += &name[copied..];
        plain
    }
}

/// What comes before the first digit.
fn stem(name: &str) -> &str {
    name.split(|c: char| c.is_ascii_digit()).next().unwrap_or(name)
}

fn joints(name: &str) -> impl Iterator<Item = Joint> {
    name.char_indices()
        .filter(|(_, c)| MARKS.contains(c))
        .filter_map(|(at, mark)| {
            let rest = &name[at + mark.len_utf8()..];
            let before = name[..at].bytes().rev().take_while(u8::is_ascii_digit).count();
            let after = rest.bytes().take_while(u8::is_ascii_digit).count();
            let is_well_formed = before <= 3 && after == 3;
            let is_padded = rest.starts_with('0');
            (before > 0 && after > 0).then_some(Joint { at, mark, is_well_formed, is_padded })
        })
        .take(MOST_JOINTS)
}
