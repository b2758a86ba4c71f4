//! Every variant against worked games, against the naive one, and at its limits.

use proptest::prelude::*;
use thetalab_meter::Variants;
use thetalab_meter::internal::InstructionSet;
use thetalab_rocks::internal::tabulate;
use thetalab_rocks::{
    Counter, Game, GameError, Move, NoMeter, Options, Outcome, Piles, Rule, Solution, SolveError,
    Variant, solve,
};

/// Enough for any position here. It also cuts short the search for a pattern that is not there.
const MEMORY: u64 = 128 << 10;

fn run(variant: Variant, game: &Game, piles: Piles, bytes: u64) -> Result<Solution, SolveError> {
    solve(
        game,
        piles,
        &Options { variant, memory_limit: bytes, ..Options::default() },
        &mut NoMeter,
    )
}

fn answer(solution: Solution) -> (Outcome, Vec<Move>) {
    (solution.outcome, solution.winning_moves)
}

/// Holds every variant from `reference` on against `expected`.
fn check(game: &Game, piles: Piles, reference: Variant, expected: &(Outcome, Vec<Move>)) {
    for instruction_set in InstructionSet::available() {
        let options =
            Options { variant: Variant::BitParallel, instruction_set, ..Options::default() };
        let found = solve(game, piles, &options, &mut NoMeter).unwrap();
        assert_eq!(&answer(found), expected, "{instruction_set} {game:?} {piles}");
    }
    let variants = Variant::ALL.iter().skip_while(|&&variant| variant != reference);
    for variant in variants.copied() {
        let bytes = if variant == Variant::Periodic { MEMORY } else { u64::MAX };
        match (variant, run(variant, game, piles, bytes)) {
            (Variant::Parity, Err(SolveError::NotStandard)) => {
                assert_ne!(*game, Game::standard(Rule::LastWins));
            }
            (Variant::Periodic, Err(SolveError::Memory { .. })) => {}
            (_, found) => {
                assert_eq!(
                    found.map(answer).as_ref(),
                    Ok(expected),
                    "{variant:?} {game:?} {piles}"
                );
            }
        }
    }
}

fn check_against(reference: Variant, game: &Game, piles: Piles) {
    check(game, piles, reference, &answer(run(reference, game, piles, u64::MAX).unwrap()));
}

fn games(rocks: impl Strategy<Value = u64> + Clone) -> impl Strategy<Value = Game> {
    let moves = prop::collection::vec((rocks.clone(), rocks).prop_map(|(a, b)| Move(a, b)), 1..5);
    let rule = prop::sample::select(&[Rule::LastWins, Rule::LastLoses]);
    (moves, rule).prop_filter_map("0,0 is no move", |(moves, rule)| Game::new(moves, rule).ok())
}

fn word_edges() -> impl Strategy<Value = u64> + Clone {
    prop::sample::select(&[0, 1, 2, 62, 63, 64, 65, 127, 128, 129])
}

fn knights() -> Game {
    Game::new([Move(2, 1), Move(1, 2)], Rule::LastWins).unwrap()
}

#[test]
fn worked_games() {
    let (wins, loses) = (Game::standard(Rule::LastWins), Game::standard(Rule::LastLoses));
    for (game, piles, outcome, moves) in [
        (&wins, Piles(5, 5), Outcome::Win, vec![Move(1, 1)]),
        (&wins, Piles(4, 6), Outcome::Loss, vec![]),
        (&wins, Piles(0, 0), Outcome::Loss, vec![]),
        (&loses, Piles(0, 0), Outcome::Win, vec![]),
        (&loses, Piles(1, 0), Outcome::Loss, vec![]),
        (&loses, Piles(1, 1), Outcome::Win, vec![Move(0, 1), Move(1, 0)]),
        (&knights(), Piles(2, 2), Outcome::Win, vec![Move(1, 2), Move(2, 1)]),
        (&knights(), Piles(3, 3), Outcome::Loss, vec![]),
    ] {
        check(game, piles, Variant::Recursive, &(outcome, moves));
    }
}

proptest! {
    #[test]
    fn small_piles_match_the_naive_variant(game in games(0..4u64), n in 0..9u64, m in 0..9u64) {
        check_against(Variant::Recursive, &game, Piles(n, m));
    }

    #[test]
    fn larger_piles_match_the_memo(game in games(0..6u64), n in 0..200u64, m in 0..200u64) {
        check_against(Variant::Memo, &game, Piles(n, m));
    }

    #[test]
    fn word_edges_match_the_table(game in games(word_edges()), n in word_edges(), m in word_edges()) {
        check_against(Variant::Table, &game, Piles(n, m));
        check_against(Variant::Table, &game, Piles(n + 192, m + 128));
    }

    #[test]
    fn a_proved_pattern_holds_far_beyond_its_window(game in games(0..4u64)) {
        if let Ok(solution) = run(Variant::Periodic, &game, Piles(0, 0), MEMORY) {
            let pattern = solution.pattern.unwrap();
            let table = tabulate(&game, Piles(300, 300), u64::MAX, &mut NoMeter).unwrap();
            prop_assert!(table.iter().all(|(piles, outcome)| pattern.outcome(piles) == outcome));
        }
    }
}

#[test]
fn known_periods_are_found() {
    // One pile of the subtraction game {2, 4, 7} repeats every 3 rocks, from 4 rocks on.
    let late = Game::new([Move(2, 0), Move(4, 0), Move(7, 0)], Rule::LastWins).unwrap();
    let mixed =
        Game::new([Move(1, 0), Move(3, 0), Move(4, 0), Move(0, 1)], Rule::LastWins).unwrap();
    for (game, expected) in [
        (Game::standard(Rule::LastWins), [(0, 2), (0, 2)]),
        (late, [(4, 3), (0, 1)]),
        (mixed, [(0, 7), (0, 2)]),
    ] {
        let huge = Piles(Piles::MAX, Piles::MAX);
        let pattern = run(Variant::Periodic, &game, huge, MEMORY).unwrap().pattern.unwrap();
        assert_eq!(pattern.cycles().map(|cycle| (cycle.preperiod, cycle.period)), expected);
    }
}

#[test]
fn a_game_with_no_period_is_declined_or_left_to_another_variant() {
    let declined = run(Variant::Periodic, &knights(), Piles(9, 9), u64::MAX);
    assert!(matches!(declined, Err(SolveError::NoPattern { searched: Some(_) })), "{declined:?}");
    let fallback = run(Variant::Auto, &knights(), Piles(3000, 3000), MEMORY).unwrap();
    assert_eq!((fallback.variant, fallback.outcome), (Variant::BitParallel, Outcome::Loss));
    let endless = run(Variant::Auto, &knights(), Piles(Piles::MAX, 5000), MEMORY);
    assert!(matches!(endless, Err(SolveError::TooSlow { .. })), "{endless:?}");
}

#[test]
fn huge_moves_are_left_to_the_memo() {
    let tenth = Piles::MAX / 10;
    let game = Game::new([Move(tenth, 0), Move(0, tenth)], Rule::LastWins).unwrap();
    let found = run(Variant::Auto, &game, Piles(Piles::MAX, Piles::MAX - 1), MEMORY).unwrap();
    assert_eq!((found.variant, found.outcome), (Variant::Memo, Outcome::Win));
}

#[test]
fn deep_searches_do_not_overflow_the_stack() {
    let game = Game::standard(Rule::LastWins);
    for variant in [Variant::Recursive, Variant::Memo] {
        let found = run(variant, &game, Piles(1_000_001, 0), u64::MAX).unwrap();
        assert_eq!(answer(found), (Outcome::Win, vec![Move(1, 0)]));
    }
}

#[test]
fn tables_tick_once_a_position() {
    for variant in [Variant::Table, Variant::Row] {
        let (options, mut counter) =
            (Options { variant, ..Options::default() }, Counter::default());
        solve(&knights(), Piles(12, 30), &options, &mut counter).unwrap();
        assert_eq!(counter.ticks(), 13 * 31);
    }
}

#[test]
fn the_largest_piles_are_refused_before_any_work() {
    let (game, piles) = (Game::standard(Rule::LastWins), Piles(Piles::MAX, Piles::MAX));
    for &variant in Variant::ALL.iter().take_while(|&&variant| variant != Variant::Parity) {
        let error = run(variant, &game, piles, 1 << 30).unwrap_err();
        assert!(matches!(error, SolveError::Memory { fits: Some(Variant::Parity), .. }), "{error}");
    }
    let too_large = run(Variant::Auto, &game, Piles(0, Piles::MAX + 1), MEMORY);
    assert_eq!(too_large, Err(SolveError::PileTooLarge(Piles::MAX + 1)));
}

#[test]
fn bad_games_are_refused() {
    let refusal = |moves: Vec<Move>| Game::new(moves, Rule::LastWins).unwrap_err();
    assert_eq!(refusal(vec![]), GameError::NoMoves);
    assert_eq!(refusal(vec![Move(1, 1), Move(0, 0)]), GameError::EmptyMove);
    assert_eq!(refusal(vec![Move(1, u64::MAX)]), GameError::MoveTooLarge(Move(1, u64::MAX)));
    assert_eq!(refusal((0..10_001).map(|i| Move(i, 1)).collect()), GameError::TooManyMoves(10_001));
}
