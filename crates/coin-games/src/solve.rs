//! One question, put to any solver.

use crate::retrograde::Table;
use crate::search::memo::{Identity, Memo};
use crate::search::ordered::Ordered;
use crate::search::plain::Plain;
use crate::search::shapes::Shapes;
use crate::search::split::{Grundy, MisereHeaps};
use crate::search::symmetry::Symmetry;
use crate::search::{Solver, Stored};
use crate::{Coins, Meter, Options, Question, Rule, SolveError, Variant};

/// The answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the player to move wins.
    pub wins: bool,
    /// Every winning move, in order of the coins' numbers.
    pub winning_moves: Vec<Coins>,
    /// With a census, the lost subsets of the position, the empty one included.
    pub losing_positions: Option<u64>,
    /// What the solver remembered by the end.
    #[doc(hidden)]
    pub stored: Stored,
}

/// Past this, a search would need hours for a census even at a few nanoseconds a subset.
const MOST_CENSUS_COINS: usize = 40;

/// Solves a position with one variant.
pub fn solve(
    variant: Variant,
    question: &Question,
    options: &Options,
    meter: &mut impl Meter,
) -> Result<Solution, SolveError> {
    let Question { board, position, rule, census } = *question;
    board.check(position)?;
    match (variant, rule) {
        (Variant::Plain, _) => ask(Plain::new(question), question, meter),
        (Variant::Ordered, _) => ask(Ordered::new(question), question, meter),
        (Variant::Memo, _) => ask(Memo::new(question, Identity, options), question, meter),
        (Variant::Symmetry, _) => {
            ask(Memo::new(question, Symmetry::new(board), options), question, meter)
        }
        (Variant::Shapes, _) => {
            let shapes = Shapes { board, skip_isomorphic_moves: true };
            ask(Memo::new(question, shapes, options), question, meter)
        }
        (Variant::Split, Rule::LastWins) => ask(Grundy::new(question, options), question, meter),
        (Variant::Split, Rule::LastLoses) => {
            ask(Memo::new(question, MisereHeaps::new(board), options), question, meter)
        }
        (Variant::Retrograde, _) => {
            let table = Table::build(board, position, rule, options, meter)?;
            let losing_positions = census.then(|| table.losing_positions());
            let solution = ask(table, &Question::new(board, position, rule), meter)?;
            Ok(Solution { losing_positions, ..solution })
        }
        (Variant::Auto, _) => solve(variant.resolve(question, options), question, options, meter),
    }
}

pub(crate) fn ask(
    mut solver: impl Solver,
    question: &Question,
    meter: &mut impl Meter,
) -> Result<Solution, SolveError> {
    let Question { board, position, rule, census } = *question;
    if census && position.len() > MOST_CENSUS_COINS {
        return Err(SolveError::CensusTooLarge { coins: position.len(), most: MOST_CENSUS_COINS });
    }
    let mut winning_moves = Vec::new();
    for taken in board.moves(position) {
        if !solver.wins(position - taken, meter)? {
            winning_moves.push(taken);
        }
    }
    winning_moves.sort_by(|a, b| a.cells().cmp(b.cells()));
    let wins =
        if position.is_empty() { rule.empty_board_wins() } else { !winning_moves.is_empty() };
    let mut is_lost = |subset| solver.wins(subset, meter).map(|wins| u64::from(!wins));
    let losing_positions =
        census.then(|| position.subsets().map(&mut is_lost).sum()).transpose()?;
    Ok(Solution { wins, winning_moves, losing_positions, stored: solver.stored() })
}

impl Solver for Table {
    fn wins(&mut self, position: Coins, _: &mut impl Meter) -> Result<bool, SolveError> {
        Ok(Table::wins(self, position))
    }

    fn stored(&self) -> Stored {
        Table::stored(self)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use thetalab_meter::Variants;

    use super::*;
    use crate::search::{SHORTLIST_HITS, SHORTLIST_TRIES};
    use crate::testing::{any_position, board};
    use crate::{Counter, NoMeter};

    const REMEMBERING: [Variant; 4] =
        [Variant::Memo, Variant::Symmetry, Variant::Shapes, Variant::Split];

    fn answer(variant: Variant, question: &Question) -> (bool, Vec<Coins>, Option<u64>) {
        let solution = solve(variant, question, &Options::default(), &mut NoMeter).unwrap();
        (solution.wins, solution.winning_moves, solution.losing_positions)
    }

    #[test]
    fn plain_solves_positions_worked_by_hand() {
        let row = board("tactix:1x3");
        let moves = |text, rule| {
            let question = Question::new(&row, row.parse_position(text).unwrap(), rule);
            let (wins, moves, _) = answer(Variant::Plain, &question);
            wins.then(|| moves.iter().map(Coins::to_string).collect::<Vec<_>>().join(", "))
        };
        assert_eq!(moves("...", Rule::LastLoses).unwrap(), "");
        assert_eq!(moves("...", Rule::LastWins), None);
        assert_eq!(moves(".o.", Rule::LastLoses), None);
        assert_eq!(moves("o.o", Rule::LastWins), None);
        assert_eq!(moves("ooo", Rule::LastLoses).unwrap(), "1 2, 2 3");
        assert_eq!(moves("ooo", Rule::LastWins).unwrap(), "1 2 3, 2");
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(150))]

        #[test]
        fn every_variant_matches_plain((board, position) in any_position(8), census: bool) {
            for rule in Rule::ALL {
                let question = Question { board: &board, position, rule, census };
                let expected = answer(Variant::Plain, &question);
                for &variant in &Variant::ALL[1..] {
                    prop_assert_eq!(&answer(variant, &question), &expected, "{}", variant);
                }
            }
        }

        #[test]
        fn the_memos_match_retrograde_on_larger_positions((board, position) in any_position(14)) {
            for rule in Rule::ALL {
                let question = Question::new(&board, position, rule);
                let expected = answer(Variant::Retrograde, &question);
                for variant in REMEMBERING {
                    prop_assert_eq!(&answer(variant, &question), &expected, "{}", variant);
                }
            }
        }
    }

    #[test]
    fn no_memo_misjudges_a_position_of_a_small_board() {
        for (name, censuses) in
            [("triangle:5", [3902, 3663]), ("square:4", [7183, 6360]), ("tactix:4", [8568, 8380])]
        {
            let board = board(name);
            for (rule, losses) in Rule::ALL.into_iter().zip(censuses) {
                let question =
                    Question { board: &board, position: board.full(), rule, census: true };
                for variant in REMEMBERING {
                    assert_eq!(answer(variant, &question).2, Some(losses), "{variant} on {name}");
                }
            }
        }
    }

    #[test]
    fn a_row_of_n_coins_is_a_heap_of_n_when_the_last_coin_wins() {
        let row = board("tactix:1x64");
        for (text, wins) in [([10, 20, 30], false), ([10, 20, 31], true), ([0, 31, 31], false)] {
            let text = format!("{:.<64}", text.map(|coins| "o".repeat(coins)).join("."));
            let question = Question::new(&row, row.parse_position(&text).unwrap(), Rule::LastWins);
            assert_eq!(answer(Variant::Split, &question).0, wins);
        }
    }

    #[test]
    fn each_idea_visits_fewer_positions_than_the_one_before() {
        let board = board("triangle:4");
        let question = Question::new(&board, board.full(), Rule::LastLoses);
        let count = |&variant| {
            let mut counter = Counter::default();
            solve(variant, &question, &Options::default(), &mut counter).unwrap();
            assert!(counter.tallied(SHORTLIST_HITS) <= counter.tallied(SHORTLIST_TRIES));
            assert_eq!(counter.tallied(SHORTLIST_HITS) > 0, variant != Variant::Plain);
            counter.ticks()
        };
        let nodes: Vec<_> = Variant::ALL[..6].iter().map(count).collect();
        assert!(nodes.is_sorted_by(|before, after| before > after), "{nodes:?}");
    }

    #[test]
    fn a_memo_stops_at_the_memory_limit() {
        let board = board("triangle:6");
        let options = Options { memory_limit: 10_000, ..Options::default() };
        for (variant, rule) in REMEMBERING.into_iter().flat_map(|v| Rule::ALL.map(|rule| (v, rule)))
        {
            let question = Question::new(&board, board.full(), rule);
            let refused = solve(variant, &question, &options, &mut NoMeter);
            assert!(matches!(refused, Err(SolveError::MemoFull { .. })), "{variant}");
        }
    }

    #[test]
    fn a_coin_off_the_board_is_refused() {
        let board = board("triangle:2");
        let question = Question::new(&board, Coins(0b1001), Rule::LastWins);
        for &variant in Variant::ALL {
            let refused = solve(variant, &question, &Options::default(), &mut NoMeter);
            assert_eq!(refused, Err(SolveError::OffBoard { coin: 4, cells: 3 }));
        }
    }
}
