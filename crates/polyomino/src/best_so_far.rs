//! The best placement so far, as rows of totals arrive in any order.

use crate::coverage::Coverage;
use crate::piece::Turned;
use crate::{Board, Placement};

pub(crate) struct BestSoFar<'a> {
    board: &'a Board,
    /// For each rotation, built when first needed.
    coverage: [Option<Coverage>; 4],
    pub best: Option<Placement>,
}

impl<'a> BestSoFar<'a> {
    pub(crate) fn new(board: &'a Board) -> Self {
        Self { board, coverage: [const { None }; 4], best: None }
    }

    /// Looks through the totals of one row of offsets, from the leftmost on. Those below `floor`
    /// cover an occupied cell.
    #[inline(always)]
    pub(crate) fn consider<T: Copy + Ord + Into<i64>>(
        &mut self,
        turn: &Turned,
        row: i64,
        totals: &[T],
        floor: i64,
    ) {
        let highest = maximum(totals);
        let leftmost = 1 - turn.piece.width() as i64;
        let at = |score, col| Placement { score, rotation: turn.rotation, row, col };
        if highest.into() < floor || !self.is_beaten_by(&at(highest.into(), leftmost)) {
            return;
        }
        // A piece that misses the board totals 0, so only a 0 needs its coverage checked.
        let ranges = if highest.into() == 0 {
            let coverage = &mut self.coverage[turn.rotation as usize];
            coverage.get_or_insert_with(|| Coverage::new(self.board, &turn.piece)).columns(row)
        } else {
            std::iter::once(leftmost..leftmost + totals.len() as i64).collect()
        };
        for range in ranges {
            let totals =
                &totals[(range.start - leftmost) as usize..(range.end - leftmost) as usize];
            let highest = maximum(totals);
            if highest.into() >= floor && self.is_beaten_by(&at(highest.into(), range.start)) {
                let skipped = totals.iter().take_while(|&&total| total != highest).count();
                self.best =
                    better(self.best, Some(at(highest.into(), range.start + skipped as i64)));
            }
        }
    }

    fn is_beaten_by(&self, placement: &Placement) -> bool {
        self.best.is_none_or(|best| placement.rank() > best.rank())
    }
}

/// The better of two results.
pub(crate) fn better(a: Option<Placement>, b: Option<Placement>) -> Option<Placement> {
    a.into_iter().chain(b).max_by_key(Placement::rank)
}

/// Unlike `Iterator::max`, this compiles to vector instructions.
#[inline(always)]
fn maximum<T: Copy + Ord>(values: &[T]) -> T {
    let mut highest = values[0];
    for &value in values {
        highest = if value > highest { value } else { highest };
    }
    highest
}
