//! The laser game by plain recursion.
//!
//! - Idea: the best from a cell is its own points plus the best from wherever it may step.
//! - Recurrence: with no match anywhere, `T(i,j) = 1 + T(i-1,j) + T(i,j-1) + T(i-1,j-1)`, which
//!   grows like the Delannoy numbers.
//! - Ticks: one a call.
//! - Tested: against worked boards, and its ticks against the Delannoy numbers.

use crate::board::Cell;
use crate::{Board, Meter, Solution, Step};

/// The most rows and columns together. Calls nest this deep, which any thread's stack can hold.
pub(crate) const MAX_DEPTH: usize = 4096;

const GOAL: Cell = Cell { row: 0, column: 0 };

pub(crate) fn solve(board: &Board, with_path: bool, meter: &mut impl Meter) -> Option<Solution> {
    let (score, mut next) = best_from(board, board.start(), meter)?;
    let path = with_path.then(|| {
        let depth = board.rows() + board.columns();
        let (mut cell, mut steps) = (board.start(), Vec::with_capacity(depth));
        while let Some(step) = next {
            steps.push(step);
            cell = step.from(cell).expect("a best step stays on the board");
            next = best_from(board, cell, meter).and_then(|(_, step)| step);
        }
        steps.into()
    });
    Some(Solution { score, path })
}

/// The most points on a path from `cell` to the goal, and that path's first step.
fn best_from(board: &Board, cell: Cell, meter: &mut impl Meter) -> Option<(u32, Option<Step>)> {
    meter.tick();
    let (collected, steps): (_, &[_]) = match board.points_at(cell) {
        Some(points) => (points, &[Step::Diagonal]),
        None => (0, &[Step::Left, Step::Up, Step::Diagonal]),
    };
    if cell == GOAL {
        return Some((collected, None));
    }
    let take = |&step: &Step| {
        let (onward, _) = best_from(board, step.from(cell)?, meter)?;
        Some((collected + onward, Some(step)))
    };
    steps.iter().filter_map(take).max_by_key(|&(score, _)| score)
}

#[cfg(test)]
mod tests {
    use crate::{Board, Counter};

    #[test]
    fn makes_one_call_for_each_way_to_reach_each_cell() {
        let delannoy = [[1, 1, 1, 1], [1, 3, 5, 7], [1, 5, 13, 25], [1, 7, 25, 63]];
        let mut counter = Counter::default();
        super::solve(&Board::without_matches(4, 4, 0).unwrap(), false, &mut counter);
        assert_eq!(counter.ticks(), delannoy.as_flattened().iter().sum());
    }
}
