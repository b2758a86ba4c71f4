//! The amounts that a user brought, and their exact scaling to integers.

use thetalab_sheet::internal::Decimal;
use thetalab_sheet::{Cell, DecimalMark};
use thetalab_subset_sum::Instance;

use crate::failure::Failure;

pub const MOST_ITEMS: usize = 4_000_000;

pub struct Entry {
    pub amount: Decimal,
    pub line: usize,
    /// The other cells of its row.
    pub label: String,
}

#[derive(Default)]
pub struct Ledger {
    pub entries: Vec<Entry>,
    /// The name of the column that was read, or the words above a list.
    pub heading: Option<String>,
    /// The rows that were left out because they only add up others.
    pub totals_lines: Vec<usize>,
    /// The notice of lines that look like items and were not read as such.
    pub skipped: Option<String>,
    /// The file's decimal mark, unless it has only plain digits.
    pub mark: Option<DecimalMark>,
}

impl Ledger {
    pub fn push(&mut self, cell: Cell, mark: DecimalMark, label: String) -> Result<(), Failure> {
        if self.entries.len() == MOST_ITEMS {
            let line = cell.line();
            return Err(Failure::limit(format!(
                "line {line}: a list may have at most {MOST_ITEMS} items"
            )));
        }
        if self.mark.is_none() && cell.text().contains(['.', ',']) {
            self.mark = Some(mark);
        }
        self.entries.push(Entry { amount: cell.decimal(mark)?, line: cell.line(), label });
        Ok(())
    }

    /// A target may use either decimal mark. One like `1,200` is read as the file's numbers are.
    pub fn read_target(&self, text: &str) -> Result<Decimal, Failure> {
        let cell = Cell::new(text);
        if cell.is_empty() {
            return Err(Failure::input("--target is empty; give a number"));
        }
        let like_the_file = self.mark.and_then(|mark| cell.decimal(mark).ok());
        like_the_file
            .map_or_else(|| cell.decimal(DecimalMark::of([cell])?), Ok)
            .map_err(|error| Failure::input(format!("--target {error}")))
    }

    /// The instance, in units of the last decimal place that is used, and that place.
    pub fn instance(&self, target: Option<Decimal>) -> Result<(Instance, u32), Failure> {
        let amounts = || self.entries.iter().map(|entry| entry.amount);
        let scale = amounts().chain(target).map(|amount| amount.scale).max().unwrap_or(0);
        let instance = || {
            let items: Vec<i128> =
                amounts().map(|amount| amount.units_at(scale)).collect::<Option<_>>()?;
            match target {
                Some(target) => Instance::new(items, target.units_at(scale)?).ok(),
                None => Instance::partition(items).ok(),
            }
        };
        instance()
            .map(|instance| (instance, scale))
            .ok_or_else(|| self.too_many_digits(target, scale))
    }

    fn too_many_digits(&self, target: Option<Decimal>, scale: u32) -> Failure {
        let size =
            |amount: Decimal| amount.units.unsigned_abs() as f64 / 10f64.powi(amount.scale as i32);
        let placed = self.entries.iter().map(|entry| (entry.amount, Some(entry.line)));
        let largest = placed
            .chain(target.map(|target| (target, None)))
            .max_by(|a, b| size(a.0).total_cmp(&size(b.0)));
        let culprit = match largest {
            Some((amount, Some(line))) => format!("line {line}: {amount}"),
            _ => "the target".into(),
        };
        Failure::limit(format!(
            "{culprit} is too large for exact sums with {scale} decimal places, which may have 37 \
             digits in all; round the numbers or use a larger unit"
        ))
    }
}
