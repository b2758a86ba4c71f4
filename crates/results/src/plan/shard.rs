//! One part of a sweep that is spread over several jobs.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MOST_SHARDS: usize = 10_000;

/// Part K of N, written `K/N` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    part: usize,
    parts: usize,
}

impl Shard {
    /// Whether the piece of work with this index is this shard's.
    pub fn owns(self, index: usize) -> bool {
        index % self.parts == self.part - 1
    }

    /// All N shards, this one among them.
    pub(crate) fn siblings(self) -> impl Iterator<Item = Self> {
        (1..=self.parts).map(move |part| Self { part, ..self })
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse::<usize>().ok();
        match text.split_once('/').and_then(|(part, parts)| number(part).zip(number(parts))) {
            Some((part, parts)) if (1..=parts).contains(&part) && parts <= MOST_SHARDS => {
                Ok(Self { part, parts })
            }
            _ => Err(format!(
                "'{text}' is no shard; write K/N with K from 1 to N and N up to {MOST_SHARDS}, like 2/8"
            )),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_piece_of_work_has_one_owner() {
        let shard: Shard = "2/3".parse().unwrap();
        for index in 0..20 {
            assert_eq!(shard.siblings().filter(|sibling| sibling.owns(index)).count(), 1);
        }
    }

    #[test]
    fn parts_outside_the_whole_are_refused() {
        for text in ["0/3", "4/3", "1/0", "3", "a/b", "1/99999"] {
            assert!(text.parse::<Shard>().unwrap_err().contains(text));
        }
    }
}
