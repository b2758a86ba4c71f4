//! Names for files and links, made from anything.

use std::collections::HashSet;

const LONGEST: usize = 80;

/// Hands out each name once.
#[derive(Default)]
pub(crate) struct Names(HashSet<String>);

impl Names {
    pub fn fresh(&mut self, wish: &str) -> String {
        let words =
            wish.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
        stem.truncate(LONGEST);
        let stem =
            Some(stem.trim_end_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("plot");
        let mut name = stem.to_owned();
        for number in 2.. {
            if self.0.insert(name.clone()) {
                break;
            }
            name = format!("{stem}-{number}");
        }
        name
    }
}

/// The target of a link. Different ids get different anchors.
pub(crate) fn anchor(kind: &str, id: &str) -> String {
    let safe = |c: char| match c {
        'a'..='z' | '0'..='9' | '.' | '-' => c.to_string(),
        _ => format!("_{:x}_", u32::from(c)),
    };
    format!("{kind}-{}", id.chars().map(safe).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_safe_and_never_repeat() {
        let mut names = Names::default();
        let wishes = ["../A b", "a/b", "a-b-2", "中", &"x".repeat(300)];
        let given = wishes.map(|wish| names.fresh(wish));
        assert_eq!(given, ["a-b", "a-b-2", "a-b-2-2", "plot", &"x".repeat(LONGEST)]);
    }
}
