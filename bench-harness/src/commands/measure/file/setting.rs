//! One key of an experiment file with its value, read so that every error names its line.

use std::fmt::Display;

use clap::ValueEnum;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::failure::Failure;
use crate::toml_file::Source;

#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub source: Source<'a>,
    pub key: &'a str,
    pub value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Setting<'a> {
    /// Those of a table, in the order of the file.
    pub fn all_in(source: Source<'a>, table: &'a DeTable<'a>) -> Vec<Self> {
        let mut entries = Vec::from_iter(table);
        entries.sort_by_key(|(key, _)| key.span().start);
        entries.into_iter().map(|(key, value)| Self { source, key: key.get_ref(), value }).collect()
    }

    /// The same under the `known` key that is meant, in any letter case and with `_` for `-`.
    pub fn known_as(self, owner: &str, known: &[&'a str]) -> Result<Self, Failure> {
        let meant = self.key.to_lowercase().replace('_', "-");
        let key = known.iter().copied().find(|key| *key == meant).ok_or_else(|| {
            let typed = crate::console::excerpt(self.key);
            self.fault(Failure::unknown(owner, "key", &typed, known.iter().copied()).message)
        })?;
        Ok(Self { key, ..self })
    }

    pub fn fault(&self, cause: impl Display) -> Failure {
        self.source.fault(self.value.span().start, cause)
    }

    /// Each item of a list, or else the one value.
    pub fn items(&self) -> Vec<Self> {
        let list = self.value.get_ref().as_array().map(|list| &list[..]);
        let items = list.unwrap_or(std::slice::from_ref(self.value));
        items.iter().map(|value| Self { value, ..*self }).collect()
    }

    pub fn text(&self) -> Result<String, Failure> {
        let typed = self.source.quote(self.value.span());
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(_) | DeValue::Float(_) => Ok(typed),
            _ => Err(self.fault(format!("{typed} is neither text nor a number"))),
        }
    }

    pub fn texts(&self) -> Result<Vec<String>, Failure> {
        self.items().iter().map(Self::text).collect()
    }

    /// The value of a flag that takes none.
    pub fn switch(&self) -> Result<bool, Failure> {
        let advice = || self.fault(format!("write {} = true, or false", self.key));
        self.value.get_ref().as_bool().ok_or_else(advice)
    }

    /// The value of a flag that is given once. A list stands for its items with commas between them.
    pub fn one<T, E: Display>(&self, parse: impl Fn(&str) -> Result<T, E>) -> Result<T, Failure> {
        self.parsed(&self.texts()?.join(","), &parse)
    }

    /// The values of a flag that may be repeated. A table stands for values like `NAME=CLAIM`.
    pub fn many<T, E: Display>(
        &self,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Vec<T>, Failure> {
        match self.value.get_ref().as_table() {
            Some(table) => {
                let named = |it: &Self| self.parsed(&format!("{}={}", it.key, it.text()?), &parse);
                Self::all_in(self.source, table).iter().map(named).collect()
            }
            None => self.items().iter().map(|item| item.parsed(&item.text()?, &parse)).collect(),
        }
    }

    fn parsed<T, E: Display>(
        &self,
        text: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, Failure> {
        let key = self.key;
        parse(text)
            .map_err(|cause| self.fault(format!("invalid value '{text}' for --{key}: {cause}")))
    }
}

/// Reads one of a flag's few values, in any letter case.
pub fn choice<T: ValueEnum>(text: &str) -> Result<T, String> {
    T::from_str(text.trim(), true).map_err(|_| {
        let all = Vec::from_iter(T::value_variants().iter().filter_map(T::to_possible_value));
        thetalab_sheet::internal::advise(text, all.iter().map(|value| value.get_name()))
    })
}
