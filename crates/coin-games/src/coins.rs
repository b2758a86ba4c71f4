//! A set of coins in one machine word.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A set of coins: a position, a component or a move. Bit `i` is cell `i`, which people call coin
/// `i + 1`. Playing a move is `position - taken`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coins(pub u64);

impl Coins {
    /// No coins.
    #[doc(hidden)]
    pub const NONE: Self = Self(0);

    /// The coin on one cell, counted from 0.
    #[doc(hidden)]
    #[inline]
    pub fn at(cell: usize) -> Self {
        Self(1 << cell)
    }

    /// The coins on the first `count` cells.
    #[doc(hidden)]
    pub fn first(count: usize) -> Self {
        (0..count.min(64)).map(Self::at).collect()
    }

    /// How many coins there are.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether every coin of `other` is here.
    #[doc(hidden)]
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    /// The cells, counted from 0, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = usize> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let cell = (left != 0).then(|| left.trailing_zeros() as usize);
            left &= left.wrapping_sub(1);
            cell
        })
    }

    /// The coins' numbers, counted from 1, in reading order.
    pub fn numbers(self) -> impl Iterator<Item = usize> + Clone {
        self.cells().map(|cell| cell + 1)
    }

    /// Every subset in rising order, from none to all.
    #[doc(hidden)]
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::NONE), move |&last| {
            (last != self).then(|| Self(last.0.wrapping_sub(self.0) & self.0))
        })
    }
}

impl BitOr for Coins {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Coins {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Coins {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Coins {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The union.
impl FromIterator<Coins> for Coins {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

/// The coins' numbers with spaces between, as a player types a move: `1 3 6`.
impl fmt::Display for Coins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.numbers().map(|number| number.to_string()).collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for Coins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.numbers()).finish()
    }
}
