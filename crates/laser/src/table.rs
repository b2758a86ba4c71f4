//! The laser game by a full table.
//!
//! - Idea: work out every `B(i,j)` of [`crate::recurrence`] once, then walk back through them.
//! - Ticks: one a cell, exactly nm on an n × m board.
//! - Tested: answers against `recursive`, ticks against the formula.

use crate::recurrence::{self, Score, Walk};
use crate::{Board, Meter, Solution};

pub(crate) fn bytes(board: &Board) -> u64 {
    (board.rows() as u64 + 1) * (board.columns() as u64 + 1) * size_of::<Score>() as u64
}

pub(crate) fn solve(board: &Board, with_path: bool, meter: &mut impl Meter) -> Option<Solution> {
    let width = board.columns() + 1;
    let mut table = vec![0; (board.rows() + 1) * width];
    thetalab_meter::internal::prefer_huge_pages(&table);
    recurrence::reset_to_border(&mut table[..width]);
    recurrence::fill_below(&mut table, board.generators(), board.receptors(), meter);

    let score = recurrence::points(table[table.len() - 1])?;
    let path = with_path.then(|| {
        let mut walk = Walk::new(board);
        walk.cross(0, 0, |i, j| table[i * width + j]);
        walk.into_path()
    });
    Some(Solution { score, path })
}

#[cfg(test)]
mod tests {
    use crate::{Board, Counter};

    #[test]
    fn ticks_once_a_cell() {
        let mut counter = Counter::default();
        super::solve(&Board::random(13, 17, 0).unwrap(), true, &mut counter);
        assert_eq!(counter.ticks(), 13 * 17);
    }
}
