//! Placement by trying everything.
//!
//! - Idea: lay each rotation at every offset and add up what lies under its cells.
//! - Ticks: one for each cell of the piece at each offset. An occupied cell ends an offset early.
//! - Tested: against placements worked out by hand, and against [`Board::score`](crate::Board::score).

use crate::instance::{Cost, Instance};
use crate::{Meter, Placement};

/// Measured on one core, like the other variants' constants; only their ratios matter.
const NANOSECONDS_PER_CELL: f64 = 1.0;

pub(crate) fn best(instance: &Instance, meter: &mut impl Meter) -> Option<Placement> {
    let board = instance.board;
    let (height, width) = (board.height() as i64, board.width() as i64);
    let mut best: Option<Placement> = None;
    for turn in instance.turns {
        let mut cells = Vec::with_capacity(turn.piece.size());
        cells.extend(turn.piece.cells().map(|(r, c)| (r as i32, c as i32)));
        let (rows, cols) = board.offsets(&turn.piece);
        for row in rows {
            'offsets: for col in cols.clone() {
                let (mut score, mut landed) = (0, false);
                for &(r, c) in &cells {
                    meter.tick();
                    let (r, c) = (row + i64::from(r), col + i64::from(c));
                    if (0..height).contains(&r) && (0..width).contains(&c) {
                        let Some(points) = board.get(r as usize, c as usize) else {
                            continue 'offsets;
                        };
                        (score, landed) = (score + points, true);
                    }
                }
                if landed && best.is_none_or(|best| score > best.score) {
                    best = Some(Placement { score, rotation: turn.rotation, row, col });
                }
            }
        }
    }
    best
}

pub(crate) fn cost(instance: &Instance) -> Cost {
    let cells = instance.piece().size();
    let offsets = instance.turns.iter().map(|turn| instance.board.offset_counts(&turn.piece));
    let offsets: f64 = offsets.map(|(rows, cols)| rows as f64 * cols as f64).sum();
    Cost {
        nanoseconds: NANOSECONDS_PER_CELL * offsets * (cells + 1) as f64,
        bytes: cells as u64 * size_of::<(i32, i32)>() as u64,
    }
}
