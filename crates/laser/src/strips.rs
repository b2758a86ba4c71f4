//! The laser game a strip of rows at a time: time traded for space.
//!
//! - Idea: hold only the last `s = n^ε` rows of the table and walk back through them; then work
//!   out the strip above, starting again from the first row.
//! - Recurrence: `T(n) = nm + T(n - s)`, so `T(n) = nm (n/s + 1) / 2` when `s` divides `n`.
//! - Ticks: one a cell, each time that it is worked out.
//! - Tested: answers against `recursive` and `table`, ticks against the formula.

use crate::recurrence::{self, Score, Walk};
use crate::{Board, Meter, Solution};

/// The rows in a strip: `n^ε`, to the nearest whole row.
fn strip_height(board: &Board, epsilon: f64) -> usize {
    ((board.rows() as f64).powf(epsilon).round() as usize).clamp(1, board.rows())
}

pub(crate) fn bytes(board: &Board, epsilon: f64) -> u64 {
    let rows = strip_height(board, epsilon) as u64 + 1;
    rows * (board.columns() as u64 + 1) * size_of::<Score>() as u64
}

pub(crate) fn solve(
    board: &Board,
    epsilon: f64,
    with_path: bool,
    meter: &mut impl Meter,
) -> Option<Solution> {
    let (height, width) = (strip_height(board, epsilon), board.columns() + 1);
    let mut strip = vec![0; (height + 1) * width];
    thetalab_meter::internal::prefer_huge_pages(&strip);

    // Fills `strip` with the rows from `top` to `bottom`, and returns `top`.
    let mut recompute = |strip: &mut [Score], bottom: usize| {
        let top = bottom.saturating_sub(height);
        let (above, within) = board.generators()[..bottom].split_at(top);
        recurrence::last_row(&mut strip[..width], above, board.receptors(), meter);
        recurrence::fill_below(strip, within, board.receptors(), meter);
        top
    };

    let mut top = recompute(&mut strip, board.rows());
    let score = recurrence::points(strip[strip.len() - 1])?;
    let path = with_path.then(|| {
        let mut walk = Walk::new(board);
        loop {
            walk.cross(top, 0, |i, j| strip[i * width + j]);
            if top == 0 {
                return walk.into_path();
            }
            top = recompute(&mut strip, top);
        }
    });
    Some(Solution { score, path })
}

#[cfg(test)]
mod tests {
    use crate::{Board, Counter};

    #[test]
    fn ticks_follow_the_solved_recurrence() {
        let n = 64;
        let board = Board::random(n, n, 0).unwrap();
        for (epsilon, strip) in [(0.0, 1), (1.0 / 3.0, 4), (0.5, 8), (1.0, 64)] {
            let mut counter = Counter::default();
            super::solve(&board, epsilon, true, &mut counter);
            assert_eq!(counter.ticks() as usize, n * n * (n / strip + 1) / 2);
        }
    }
}
