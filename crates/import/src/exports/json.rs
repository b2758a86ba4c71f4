//! JSON as benchmark tools write it, and enough of its shape to tell the tool.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;

use serde::de::{DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::Error;

/// Google Benchmark and Python write these, though JSON has no such words.
const NOT_FINITE: [&str; 4] = ["NaN", "nan", "Infinity", "inf"];
const MAX_KEYS: usize = 1000;

pub(crate) struct Json<'a> {
    /// With `null` for every number that is not finite.
    pub text: Cow<'a, str>,
    /// The keys of the first value, two deep, like `results.command`. A list stands for its first item.
    keys: HashSet<String>,
}

impl<'a> Json<'a> {
    /// `None` unless the text opens like JSON.
    pub(crate) fn new(text: &'a str) -> Result<Option<Self>, Error> {
        let opening = text.trim_start();
        let after_bracket = opening.strip_prefix('[').map(str::trim_start);
        if !opening.starts_with('{') && !after_bracket.is_some_and(|it| it.starts_with(['{', '[']))
        {
            return Ok(None);
        }
        let (text, mut keys) = (with_nulls(text), HashSet::new());
        Keys { found: &mut keys, parent: None }
            .deserialize(&mut serde_json::Deserializer::from_str(&text))
            .map_err(|error| Error::Damaged { format: "JSON", error })?;
        Ok(Some(Self { text, keys }))
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.keys.contains(key)
    }
}

pub(crate) fn parse_json<T: DeserializeOwned>(
    text: &str,
    format: &'static str,
) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| Error::Damaged { format, error })
}

fn with_nulls(text: &str) -> Cow<'_, str> {
    let (mut mended, mut copied) = (String::new(), 0);
    let (mut in_string, mut is_escaped) = (false, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = in_string,
            b'"' => in_string = !in_string,
            b'N' | b'n' | b'I' | b'i' if !in_string && at >= copied => {
                if let Some(word) = NOT_FINITE.iter().find(|&word| text[at..].starts_with(word)) {
                    mended.extend([text[copied..at].trim_end_matches(['-', '+']), "null"]);
                    copied = at + word.len();
                }
            }
            _ => {}
        }
    }
    if copied == 0 { text.into() } else { (mended + &text[copied..]).into() }
}

struct Keys<'a> {
    found: &'a mut HashSet<String>,
    parent: Option<&'a str>,
}

impl<'de> DeserializeSeed<'de> for Keys<'_> {
    type Value = ();

    fn deserialize<D: serde::Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

macro_rules! have_no_keys {
    ($($visit:ident($($value:ty)?)),+) => {$(
        fn $visit<E>(self $(, _: $value)?) -> Result<(), E> {
            Ok(())
        }
    )+};
}

impl<'de> Visitor<'de> for Keys<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if self.parent.is_none() {
                map.next_value_seed(Keys { found: self.found, parent: Some(&key) })?;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
            if self.found.len() < MAX_KEYS && self.parent.is_none_or(|it| it.len() < MAX_KEYS) {
                self.found.insert(self.parent.map_or(key.clone(), |it| format!("{it}.{key}")));
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        if items.next_element_seed(self)?.is_some() {
            while items.next_element::<IgnoredAny>()?.is_some() {}
        }
        Ok(())
    }

    have_no_keys!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );
}
