//! The answer in words.

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};

use thetalab_sheet::internal::Decimal;
use thetalab_subset_sum::{Instance, Solutions};

use super::Flags;
use super::ledger::Ledger;

pub struct Answer<'a> {
    pub flags: &'a Flags,
    pub ledger: &'a Ledger,
    pub instance: &'a Instance,
    /// The instance's unit is this decimal place.
    pub scale: u32,
    pub found: &'a Solutions,
}

impl Answer<'_> {
    /// The target, or half the total.
    pub fn target(&self) -> Decimal {
        match self.instance.target() {
            Some(units) => self.amount(units),
            None => Decimal { units: 5 * self.total(), scale: self.scale + 1 },
        }
    }

    pub fn sum(&self, subset: &[usize]) -> Decimal {
        self.amount(self.instance.sum(subset))
    }

    /// The second group, if this is a partition.
    pub fn others(&self, subset: &[usize]) -> Option<Vec<usize>> {
        self.is_partition().then(|| self.left_out(subset).collect())
    }

    fn left_out(&self, subset: &[usize]) -> impl Iterator<Item = usize> {
        (0..self.ledger.entries.len()).filter(|index| subset.binary_search(index).is_err())
    }

    fn is_partition(&self) -> bool {
        self.flags.target.is_none()
    }

    fn total(&self) -> i128 {
        self.instance.items().iter().sum()
    }

    fn amount(&self, units: i128) -> Decimal {
        Decimal { units, scale: self.scale }
    }

    fn items(&self) -> String {
        let under =
            self.ledger.heading.as_ref().map(|it| format!(" under '{it}'")).unwrap_or_default();
        match self.ledger.entries.len() {
            1 => format!("the 1 item{under}"),
            all => format!("the {all} items{under}"),
        }
    }

    fn goal(&self) -> String {
        match self.is_partition() {
            false => self.target().to_string(),
            true => format!("{}, half of the total {}", self.target(), self.amount(self.total())),
        }
    }

    fn none_exact(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (items, goal) = (self.items(), self.goal());
        match self.flags.count {
            Some(count) => writeln!(f, "No {count} of {items} add up to {goal}."),
            None if self.flags.non_empty => {
                writeln!(f, "No non-empty subset of {items} adds up to {goal}.")
            }
            None => writeln!(f, "No subset of {items} adds up to {goal}."),
        }
    }

    fn subset(&self, subset: &[usize], f: &mut Formatter<'_>) -> fmt::Result {
        let (units, sum) = (self.instance.sum(subset), self.sum(subset));
        let made = match self.instance.target().map(|target| units - target) {
            Some(miss) if miss < 0 => format!("{sum}, which is {} under", self.amount(-miss)),
            Some(miss) if miss > 0 => format!("{sum}, which is {} over", self.amount(miss)),
            _ => sum.to_string(),
        };
        if subset.is_empty() {
            return writeln!(f, "The empty subset adds up to {made}; --non-empty rules it out.");
        }
        let verb = if subset.len() == 1 { "makes" } else { "add up to" };
        writeln!(f, "{} of {} {verb} {made}:", subset.len(), self.items())?;
        self.list(&[subset], f)
    }

    fn split(&self, subset: &[usize], others: &[usize], f: &mut Formatter<'_>) -> fmt::Result {
        let (first, second) = (self.sum(subset), self.sum(others));
        let sums = match (first.units - second.units).abs() {
            0 => format!("{first} each"),
            gap => format!("{first} and {second}, which differ by {}", self.amount(gap)),
        };
        writeln!(f, "Two groups of {} add up to {sums}:", self.items())?;
        self.list(&[subset, others], f)
    }

    /// Written row by row, since a subset may have millions of items.
    fn list(&self, groups: &[&[usize]], f: &mut Formatter<'_>) -> fmt::Result {
        let amount = |index: usize| self.amount(self.instance.items()[index]).to_string();
        let sums = groups.iter().map(|group| self.sum(group).to_string());
        let amounts = groups.iter().copied().flatten().map(|&it| amount(it));
        let width = sums.chain(amounts).map(|it| it.len()).fold("amount".len(), usize::max);
        for &group in groups {
            writeln!(f, "\n{:>7} {:>7}  {:>width$}", "item", "line", "amount")?;
            for &index in group {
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
            writeln!(f, "{:>15}  {:>width$}", "sum", self.sum(group).to_string())?;
        }
        Ok(())
    }

    /// Only what has been proved.
    fn remarks(&self, first: &[usize], f: &mut Formatter<'_>) -> fmt::Result {
        if self.flags.fewest && !first.is_empty() {
            writeln!(f, "It cannot be done with fewer than {}.", first.len())?;
        }
        let noun = if self.is_partition() { "split" } else { "subset" };
        match (self.found.more, self.found.subsets.len()) {
            (Some(true), _) => writeln!(f, "There are more such {noun}s; raise --limit for them."),
            (Some(false), 1) => writeln!(f, "This is the only such {noun}."),
            (Some(false), all) => writeln!(f, "These {all} are the only such {noun}s."),
            (None, _) if self.has_twin(first) => {
                writeln!(f, "Other subsets have this sum; --all lists them.")
            }
            (None, _) => Ok(()),
        }
    }

    /// Whether trading an item for an equal one gives another solution.
    fn has_twin(&self, subset: &[usize]) -> bool {
        let items = self.instance.items();
        let chosen: HashSet<i128> = subset.iter().map(|&index| items[index]).collect();
        let is_same_split = self.is_partition() && items.len() == 2;
        !is_same_split && self.left_out(subset).any(|index| chosen.contains(&items[index]))
    }

    fn solutions(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(first) = self.found.subsets.first() else { return self.none_exact(f) };
        if !self.instance.is_solved_by(first) {
            self.none_exact(f)?;
            writeln!(f, "Nothing comes closer than this.\n")?;
        }
        for (number, subset) in (1..).zip(&self.found.subsets) {
            if self.flags.all {
                write!(f, "{number}. ")?;
            }
            match self.others(subset).filter(|_| !subset.is_empty()) {
                Some(others) => self.split(subset, &others, f)?,
                None => self.subset(subset, f)?,
            }
            writeln!(f)?;
        }
        self.remarks(first, f)
    }
}

impl Display for Answer<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.solutions(f)?;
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
