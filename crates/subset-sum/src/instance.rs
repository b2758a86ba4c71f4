//! The question, the limits on answering it, and the answer.

use thetalab_meter::internal::InstructionSet;

use crate::Error;

/// The sizes of the items add up to less than this, which leaves room to double and shift sums.
pub(crate) const MAX_TOTAL: u128 = 1 << 124;

/// Some items, and what a subset of them must add up to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    items: Vec<i128>,
    target: Option<i128>,
    non_empty: bool,
    count: Option<usize>,
    is_partition: bool,
}

impl Instance {
    /// Which of `items` add up to `target`?
    ///
    /// # Errors
    /// [`Error::Overflow`] if the items' sizes add up to 2^124 or more, or the target is as large.
    pub fn new(items: impl Into<Vec<i128>>, target: i128) -> Result<Self, Error> {
        let items = items.into();
        let size = items.iter().fold(0u128, |size, item| size.saturating_add(item.unsigned_abs()));
        if size.max(target.unsigned_abs()) >= MAX_TOTAL {
            return Err(Error::Overflow);
        }
        Ok(Self { items, target: Some(target), non_empty: false, count: None, is_partition: false })
    }

    /// Which of `items` add up to half of their total?
    ///
    /// # Errors
    /// As [`Instance::new`].
    pub fn partition(items: impl Into<Vec<i128>>) -> Result<Self, Error> {
        let instance = Self::new(items, 0)?;
        let total: i128 = instance.items.iter().sum();
        Ok(Self { target: (total % 2 == 0).then_some(total / 2), is_partition: true, ..instance })
    }

    /// Rules out the empty subset.
    #[must_use]
    pub fn non_empty(self) -> Self {
        Self { non_empty: true, ..self }
    }

    /// Asks for exactly `count` items.
    #[must_use]
    pub fn with_count(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    /// The items, in the order given.
    #[doc(hidden)]
    pub fn items(&self) -> &[i128] {
        &self.items
    }

    /// The target, or `None` for the partition of an odd total.
    #[doc(hidden)]
    pub fn target(&self) -> Option<i128> {
        self.target
    }

    /// Whether the items at these increasing positions are a solution.
    #[doc(hidden)]
    pub fn is_solved_by(&self, indices: &[usize]) -> bool {
        self.allows(indices) && Some(self.sum(indices)) == self.target
    }

    /// Whether these are increasing positions of items, as many as asked for, whatever their sum.
    #[doc(hidden)]
    pub fn allows(&self, indices: &[usize]) -> bool {
        indices.is_sorted_by(|a, b| a < b)
            && indices.last().map_or(!self.non_empty, |&last| last < self.items.len())
            && self.count.is_none_or(|count| count == indices.len())
    }

    /// The sum of the items at these positions.
    ///
    /// # Panics
    /// If a position is past the last item.
    #[doc(hidden)]
    pub fn sum(&self, indices: &[usize]) -> i128 {
        indices.iter().map(|&index| self.items[index]).sum()
    }

    /// A whole number even for half of an odd total.
    pub(crate) fn twice_target(&self) -> i128 {
        self.target.map_or_else(|| self.items.iter().sum(), |target| 2 * target)
    }

    pub(crate) fn with_target(&self, target: i128) -> Self {
        Self { target: Some(target), ..self.clone() }
    }

    /// What the `free` items must make once those `taken` are in. `None` if too many are.
    pub(crate) fn remainder(&self, taken: &[usize], free: &[usize]) -> Option<Self> {
        let count = match self.count {
            Some(count) => Some(count.checked_sub(taken.len())?),
            None => None,
        };
        Some(Self {
            items: free.iter().map(|&index| self.items[index]).collect(),
            target: Some(self.target? - self.sum(taken)),
            non_empty: self.non_empty && taken.is_empty(),
            count,
            is_partition: false,
        })
    }

    /// Whether this is a partition in which either group of a split would do.
    pub(crate) fn has_mirrored_solutions(&self) -> bool {
        let items = self.items.len();
        self.is_partition && items > 0 && self.count.is_none_or(|count| count == items - count)
    }

    pub(crate) fn count(&self) -> Option<usize> {
        self.count
    }

    pub(crate) fn is_non_empty(&self) -> bool {
        self.non_empty
    }
}

/// How a variant may use the machine.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The most bytes that its tables may take. The default is 4 GiB.
    pub memory_limit: u64,
    /// The vector instructions to use. The default is the machine's widest.
    #[doc(hidden)]
    pub instruction_set: InstructionSet,
}

impl Default for Options {
    fn default() -> Self {
        Self { memory_limit: 4 << 30, instruction_set: InstructionSet::default() }
    }
}

/// A subset, or the certainty that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The increasing positions of the chosen items, or `None` if no subset will do.
    pub indices: Option<Vec<usize>>,
    /// What settled it: the variant's name, `bounds`, or one of `auto`'s methods.
    pub method: &'static str,
}

impl Answer {
    /// The target is outside the range of the sums, or at its very end.
    pub(crate) const BOUNDS: &str = "bounds";

    pub(crate) fn new(mut indices: Option<Vec<usize>>, method: &'static str) -> Self {
        indices.iter_mut().for_each(|indices| indices.sort_unstable());
        Self { indices, method }
    }
}
