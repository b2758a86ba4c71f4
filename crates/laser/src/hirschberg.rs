//! The laser game by divide and conquer (Hirschberg, CACM 18(6), 1975).
//!
//! - Idea: sweep down from the goal and up from the start, a row at a time, to find the step by
//!   which a best path crosses the middle. The rectangles before and after it are smaller boards.
//! - Recurrence: `T(n,m) = nm + T(n/2, j) + T(n/2, m-j+1)`: the area halves at each level.
//! - Ticks: one a cell, about 2nm on an n × m board.
//! - Tested: answers against `recursive` and `table`, ticks against the bound.

use crate::recurrence::{self, DEAD_END, Score};
use crate::{Board, Meter, Piece, Solution, Step};

pub(crate) fn bytes(board: &Board) -> u64 {
    2 * (board.columns() as u64 + 1) * size_of::<Score>() as u64
}

pub(crate) fn solve(board: &Board, with_path: bool, meter: &mut impl Meter) -> Option<Solution> {
    let (generators, receptors) = (board.generators(), board.receptors());
    let mut to_goal = vec![0; receptors.len() + 1];
    if !with_path {
        recurrence::last_row(&mut to_goal, generators, receptors, meter);
        return Some(Solution { score: recurrence::points(to_goal[receptors.len()])?, path: None });
    }
    let from_start = vec![0; receptors.len()];
    let steps = Vec::with_capacity(generators.len() + receptors.len());
    let mut search = Search { to_goal, from_start, steps };
    let score = search.trace(generators, receptors, meter)?;
    Some(Solution { score, path: Some(search.steps.into()) })
}

/// Two rows that every level of the recursion reuses, and the path so far.
struct Search {
    to_goal: Vec<Score>,
    from_start: Vec<Score>,
    steps: Vec<Step>,
}

impl Search {
    /// Appends a best path through the board of these pieces, and returns its points.
    fn trace(
        &mut self,
        generators: &[Piece],
        receptors: &[Piece],
        meter: &mut impl Meter,
    ) -> Option<u32> {
        let (upper, lower) = generators.split_at(generators.len() / 2);
        let (score, column, step) = self.best_crossing(upper, lower, receptors, meter)?;
        if upper.is_empty() {
            self.steps.extend(std::iter::repeat_n(Step::Left, receptors.len() - 1));
        } else {
            self.trace(lower, &receptors[column..], meter)?;
            self.steps.push(step);
            self.trace(upper, &receptors[..column + usize::from(step == Step::Up)], meter)?;
        }
        Some(score)
    }

    /// The best way to step out of the lower rows: the whole path's points, the column that it
    /// leaves, and the step. Not inlined, so that its locals are not on the stack at every level.
    #[inline(never)]
    fn best_crossing(
        &mut self,
        upper: &[Piece],
        lower: &[Piece],
        receptors: &[Piece],
        meter: &mut impl Meter,
    ) -> Option<(u32, usize, Step)> {
        let to_goal = &mut self.to_goal[..=receptors.len()];
        let from_start = &mut self.from_start[..receptors.len()];
        recurrence::last_row(to_goal, upper, receptors, meter);
        first_row_from_start(from_start, lower, receptors, meter);

        let crossings = receptors.iter().enumerate().flat_map(|(column, &receptor)| {
            let total = |onward| {
                Some(recurrence::points(from_start[column])? + recurrence::points(onward)?)
            };
            let may_go_up = lower[0].gain(receptor).is_none();
            let up = total(to_goal[column + 1]).filter(|_| may_go_up);
            [(up, column, Step::Up), (total(to_goal[column]), column, Step::Diagonal)]
        });
        let (score, column, step) = crossings.max_by_key(|&(total, ..)| total)?;
        Some((score?, column, step))
    }
}

/// Sets `row[j]` to the most points on a path from the bottom-right cell to column `j` of the top
/// row, both ends included. This is not `B` mirrored: a match limits the step out, not the step in.
fn first_row_from_start(
    row: &mut [Score],
    generators: &[Piece],
    receptors: &[Piece],
    meter: &mut impl Meter,
) {
    row.fill(DEAD_END);
    let mut generator_below = None;
    for &generator in generators.iter().rev() {
        // The path enters the bottom-right cell diagonally, with no points.
        let mut diagonal = if generator_below.is_none() { 0 } else { DEAD_END };
        let mut from_right = DEAD_END;
        for (cell, &receptor) in row.iter_mut().zip(receptors).rev() {
            let from_below = unless(generator_below == Some(receptor.color()), *cell);
            let gain = generator.gain(receptor);
            let best = diagonal.max(from_below).max(from_right);
            diagonal = std::mem::replace(cell, best + gain.unwrap_or(0));
            from_right = unless(gain.is_some(), best);
        }
        meter.add(receptors.len() as u64);
        generator_below = Some(generator.color());
    }
}

/// What a cell passes on by a step left or up, which a match forbids.
#[inline]
fn unless(is_match: bool, score: Score) -> Score {
    std::hint::select_unpredictable(is_match, DEAD_END, score)
}

#[cfg(test)]
mod tests {
    use crate::{Board, Counter};

    #[test]
    fn does_about_twice_the_work_of_the_table() {
        let mut counter = Counter::default();
        super::solve(&Board::random(256, 256, 0).unwrap(), true, &mut counter);
        let sweeps = counter.ticks() as f64 / (256.0 * 256.0);
        assert!((1.9..2.1).contains(&sweeps), "{sweeps}");
    }
}
