//! The claims that some cheap summary is enough to tell positions apart.

use std::hash::Hash;

use super::{Atlas, Cases, Trial};
use crate::hash::FastMap;
use crate::{Board, Coins};

/// Components that a summary fails to tell apart, among those of up to [`Collisions::coins`] coins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Collisions {
    /// The size reached: the first at which outcomes differ, or else the whole board.
    pub coins: usize,
    /// The components tried.
    pub tried: u64,
    /// Pairs with one summary and different shapes.
    pub of_shapes: Cases,
    /// Pairs with one summary and different outcomes under `last-loses`, which would mislead a memo.
    pub of_outcomes: Cases,
}

impl Atlas<'_> {
    /// Tries "with up to `most` coins, the sizes of the components decide the outcome". A
    /// counterexample is two positions with the same sizes and different outcomes.
    pub fn small_positions(&self, most: usize) -> Trial {
        let mut trial = Trial::default();
        let mut first_seen = FastMap::default();
        for position in self.board.full().subsets().filter(|position| position.len() <= most) {
            let mut sizes: Vec<_> = self.board.components(position).map(Coins::len).collect();
            sizes.sort_unstable();
            let first = *first_seen.entry(sizes).or_insert(position);
            trial.tried += 1;
            if self.wins(first) != self.wins(position) {
                trial.counterexamples.record([first, position]);
            }
        }
        trial
    }

    /// Tries "a component is identified by its number of coins on each line, in each direction".
    pub fn line_counts(&self) -> Collisions {
        let board = self.board;
        let mut lines = Vec::new();
        for &(down, right) in board.grid().directions() {
            let mut parallel = FastMap::<isize, Coins>::default();
            for cell in 0..board.cells() {
                let (row, column) = board.place(cell);
                *parallel.entry(row as isize * right - column as isize * down).or_default() |=
                    Coins::at(cell);
            }
            lines.extend(parallel.into_values());
        }
        self.collisions(|component| {
            Some(lines.iter().map(|&line| (line & component).len() as u8).collect::<Vec<_>>())
        })
    }

    /// Tries "a component, pushed to the top corner, is identified by its size and the product of
    /// its coins' numbers".
    pub fn products(&self) -> Collisions {
        self.collisions(|component| {
            let product =
                component.numbers().map(|number| number as u128).fold(1, u128::wrapping_mul);
            is_in_the_corner(self.board, component).then_some(product)
        })
    }

    /// Compares components of one size at a time, skipping those with no summary.
    fn collisions<K: Eq + Hash>(&self, summary: impl Fn(Coins) -> Option<K>) -> Collisions {
        let (board, mut found) = (self.board, Collisions::default());
        while found.of_outcomes.count == 0 && found.coins < board.cells() {
            found.coins += 1;
            let sized = board.full().subsets().filter(|coins| coins.len() == found.coins);
            let mut first_seen = FastMap::default();
            for component in sized.filter(|&coins| board.components(coins).next() == Some(coins)) {
                let Some(summary) = summary(component) else { continue };
                let first = *first_seen.entry(summary).or_insert(component);
                found.tried += 1;
                if first != component && board.shape(first) != board.shape(component) {
                    found.of_shapes.record([first, component]);
                }
                if self.wins(first) != self.wins(component) {
                    found.of_outcomes.record([first, component]);
                }
            }
        }
        found
    }
}

/// Whether no step towards cell 0 keeps the whole component on the board.
fn is_in_the_corner(board: &Board, component: Coins) -> bool {
    [(1, 0), (0, 1), (1, 1)].iter().all(|&(up, left)| {
        let stepped = |cell| {
            let (row, column) = board.place(cell);
            board.cell_at(row.checked_sub(up)?, column.checked_sub(left)?)
        };
        // On a triangle, a step to the left only slides along the row.
        let sideways = up == 0 && board.grid() == crate::board::Grid::Triangle;
        sideways || component.cells().any(|cell| stepped(cell).is_none())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::testing::board;

    #[test]
    fn sizes_decide_three_coins_but_not_four() {
        let board = board("triangle:4");
        let atlas = Atlas::new(&board, &Options::default()).unwrap();
        let up_to_three = Trial { tried: 1 + 10 + 45 + 120, counterexamples: Cases::default() };
        assert_eq!(atlas.small_positions(3), up_to_three);
        let pair = atlas.small_positions(5).counterexamples.smallest.unwrap();
        assert_eq!(pair.map(Coins::len), [4, 4]);
    }

    #[test]
    fn a_component_has_one_place_in_the_corner() {
        let board = board("triangle:5");
        let pairs = board.all_moves().iter().filter(|run| run.len() == 2);
        let pushed: Vec<_> = pairs.filter(|&&pair| is_in_the_corner(&board, pair)).collect();
        assert_eq!(pushed, [&Coins(0b011), &Coins(0b101), &Coins(0b110)]);
    }

    #[test]
    fn colliding_components_really_share_their_summary() {
        let board = board("triangle:5");
        let atlas = Atlas::new(&board, &Options::default()).unwrap();
        let [a, b] = atlas.products().of_shapes.smallest.unwrap();
        assert_eq!(a.numbers().product::<usize>(), b.numbers().product());
        assert_ne!(board.shape(a), board.shape(b));
        let [a, b] = atlas.line_counts().of_shapes.smallest.unwrap();
        assert_ne!(board.shape(a), board.shape(b));
        assert!((0..5).all(|row| (a & board.row(row)).len() == (b & board.row(row)).len()));
    }
}
