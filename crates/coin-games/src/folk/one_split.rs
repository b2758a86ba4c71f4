//! What one split saves: the same plain search, on two parts together and on each alone.
//!
//! Under `last-wins` a part can stand in for a Nim heap (Sprague 1935, Grundy 1939): the one beside
//! which the mover loses. So it is enough to find that heap for the first part, and to search the
//! second beside it.

use crate::{Board, Coins, Meter};

/// Whether the mover wins two parts that do not touch under `last-wins`, searching them together.
pub fn wins_unsplit(board: &Board, [first, second]: [Coins; 2], meter: &mut impl Meter) -> bool {
    wins(&board.moves(first | second), first | second, 0, meter)
}

/// The same, searching each part alone.
pub fn wins_split_once(board: &Board, [first, second]: [Coins; 2], meter: &mut impl Meter) -> bool {
    let (moves, mut heap) = (board.moves(first), 0);
    while wins(&moves, first, heap, meter) {
        heap += 1;
    }
    wins(&board.moves(second), second, heap, meter)
}

/// Whether the mover wins a position beside a Nim heap. One tick is one position visited.
fn wins(moves: &[Coins], position: Coins, heap: u8, meter: &mut impl Meter) -> bool {
    meter.tick();
    let mut legal = moves.iter().filter(|&&taken| position.contains(taken));
    legal.any(|&taken| !wins(moves, position - taken, heap, meter))
        || (0..heap).any(|smaller| !wins(moves, position, smaller, meter))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::any_position;
    use crate::{NoMeter, Options, Question, Rule, Variant, solve};

    proptest! {
        #[test]
        fn both_searches_match_the_plain_solver((board, position) in any_position(8)) {
            let first = board.components(position).next().unwrap_or(Coins::NONE);
            let (parts, question) = ([first, position - first], Question::new(&board, position, Rule::LastWins));
            let expected = solve(Variant::Plain, &question, &Options::default(), &mut NoMeter).unwrap().wins;
            prop_assert_eq!(wins_unsplit(&board, parts, &mut NoMeter), expected);
            prop_assert_eq!(wins_split_once(&board, parts, &mut NoMeter), expected);
        }
    }
}
