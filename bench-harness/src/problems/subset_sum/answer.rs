//! The answer in words.

use std::fmt::{self, Display, Formatter};

use thetalab_sheet::Decimal;
use thetalab_subset_sum::Instance;

use super::ledger::Ledger;

pub struct Answer<'a> {
    /// Whether no target was given, so that it is half of the total.
    pub is_partition: bool,
    pub count: Option<usize>,
    pub non_empty: bool,
    pub ledger: &'a Ledger,
    pub instance: &'a Instance,
    /// The instance's unit is this decimal place.
    pub scale: u32,
    pub indices: Option<&'a [usize]>,
}

impl Answer<'_> {
    /// The target, or half the total.
    pub fn target(&self) -> Decimal {
        match self.instance.target() {
            Some(units) => self.amount(units),
            None => Decimal { units: 5 * self.total(), scale: self.scale + 1 },
        }
    }

    fn total(&self) -> i128 {
        self.instance.items().iter().sum()
    }

    fn amount(&self, units: i128) -> Decimal {
        Decimal { units, scale: self.scale }
    }

    fn goal(&self) -> String {
        match self.is_partition {
            false => self.target().to_string(),
            true => format!("{}, half of the total {}", self.target(), self.amount(self.total())),
        }
    }

    /// Written row by row, since a subset may have millions of items.
    fn list(&self, indices: &[usize], f: &mut Formatter<'_>) -> fmt::Result {
        let amount = |index: usize| self.amount(self.instance.items()[index]).to_string();
        let sum = self.target().to_string();
        let width = indices.iter().map(|&it| amount(it).len()).fold(sum.len().max(6), usize::max);
        writeln!(f, "\n{:>7} {:>7}  {:>width$}", "item", "line", "amount")?;
        for &index in indices {
            let entry = &self.ledger.entries[index];
            let row = format!(
                "{:>7} {:>7}  {:>width$}  {}",
                index + 1,
                entry.line,
                amount(index),
                entry.label
            );
            writeln!(f, "{}", row.trim_end())?;
        }
        writeln!(f, "{:>15}  {sum:>width$}", "sum")
    }
}

impl Display for Answer<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let under =
            self.ledger.heading.as_ref().map(|it| format!(" under '{it}'")).unwrap_or_default();
        let items = match self.ledger.entries.len() {
            1 => format!("the 1 item{under}"),
            all => format!("the {all} items{under}"),
        };
        let goal = self.goal();
        match (self.indices, self.count) {
            (None, Some(count)) => writeln!(f, "No {count} of {items} add up to {goal}.")?,
            (None, None) if self.non_empty => {
                writeln!(f, "No non-empty subset of {items} adds up to {goal}.")?;
            }
            (None, None) => writeln!(f, "No subset of {items} adds up to {goal}.")?,
            (Some([]), _) => {
                writeln!(f, "The empty subset adds up to {goal}; --non-empty rules it out.")?
            }
            (Some(indices), _) => {
                let verb = if indices.len() == 1 { "makes" } else { "add up to" };
                writeln!(f, "{} of {items} {verb} {goal}:", indices.len())?;
                self.list(indices, f)?;
                writeln!(f, "\nOther subsets may have the same sum.")?;
            }
        }
        match &self.ledger.totals_lines[..] {
            [] => Ok(()),
            [line] => writeln!(f, "Line {line} is a totals row, and was left out."),
            [first, .., last] => {
                let rows = self.ledger.totals_lines.len();
                writeln!(f, "{rows} totals rows, from line {first} to line {last}, were left out.")
            }
        }
    }
}
