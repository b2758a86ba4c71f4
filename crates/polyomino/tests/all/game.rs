//! The game's rules, and the search against plain minimax.

use std::time::Duration;

use thetalab_polyomino::internal::game::{
    Budget, Colour, IllegalMove, Position, Rules, example_board, example_pieces,
};
use thetalab_polyomino::internal::{Obstacle, generate};
use thetalab_polyomino::{Board, Error, NoMeter, Options, Piece, Rotation, solve};

fn minimax(rules: &Rules, position: &Position) -> i64 {
    let margin = |mv| rules.placement(mv).score - minimax(rules, &rules.after(position, mv));
    rules.moves(position).map(margin).max().unwrap_or(0)
}

fn bar(length: usize) -> Piece {
    Piece::new(length, vec![true; length]).unwrap()
}

#[test]
fn search_finds_the_exact_margin_of_small_games() {
    for seed in 0..60 {
        let (size, pieces) = if seed % 3 == 0 { ((2, 3), 3) } else { ((3, 3), 2) };
        let points = if seed % 2 == 0 { 1..=9 } else { -9..=9 };
        let board = generate::board(size, points, seed as usize % 4, seed).unwrap();
        let pieces = (0..pieces).map(|i| generate::ragged(size, 2 + i, seed + i as u64).unwrap());
        let rules = Rules::new(board, pieces.collect()).unwrap();

        let mut position = rules.start();
        let mut margin = minimax(&rules, &position);
        while let Some(found) = rules.search(&position, Budget::default()) {
            assert_eq!((found.margin, found.exact), (margin, true), "seed {seed}");
            margin = rules.placement(found.best).score - margin;
            position = rules.after(&position, found.best);
        }
        assert_eq!(margin, 0, "seed {seed}");
    }
}

#[test]
fn greedy_takes_what_the_solver_finds() {
    let board = generate::board((11, 13), -9..=9, 20, 3).unwrap();
    let rules = Rules::new(board.clone(), example_pieces()).unwrap();
    let mut cells: Vec<_> = (0..11 * 13).map(|cell| board.get(cell / 13, cell % 13)).collect();
    let mut position = rules.start();
    while let Some(mv) = rules.greedy(&position) {
        let board = Board::new(13, cells.clone()).unwrap();
        let scores = position.hand(position.mover()).filter_map(|piece| {
            solve(&board, &rules.pieces()[piece], &Options::default(), &mut NoMeter).unwrap().best
        });
        assert_eq!(scores.map(|best| best.score).max(), Some(rules.placement(mv).score));
        rules.cells(mv).for_each(|(row, col)| cells[row * 13 + col] = None);
        position = rules.after(&position, mv);
    }
    assert_eq!((position.moves().len(), position.pieces_left()), (12, 0));
}

#[test]
fn the_game_ends_as_soon_as_the_mover_is_stuck() {
    let rules =
        Rules::new(Board::new(2, [Some(3), Some(4)]).unwrap(), vec![bar(2), bar(1)]).unwrap();
    let position = rules.after(&rules.start(), rules.greedy(&rules.start()).unwrap());
    assert_eq!((position.mover(), position.pieces_left()), (Colour::Green, 3));
    assert_eq!(rules.search(&position, Budget::default()), None);
}

#[test]
fn illegal_moves_are_explained() {
    let rules = Rules::new(example_board(), vec![bar(2), bar(3)]).unwrap();
    let lay = |position: &Position, piece, at| rules.find_move(position, piece, Rotation::Half, at);
    let first = lay(&rules.start(), 1, (0, -1)).unwrap();
    assert_eq!(rules.placement(first).score, 7);

    let second = rules.after(&rules.start(), first);
    assert_eq!(lay(&second, 0, (0, 1)), Err(Obstacle::Occupied { row: 0, col: 1 }.into()));
    assert_eq!(lay(&second, 0, (i64::MAX, i64::MIN)), Err(Obstacle::OffBoard.into()));
    assert_eq!(lay(&second, 99, (4, 4)), Err(IllegalMove::NotInHand));
    let third = rules.after(&second, lay(&second, 1, (7, 0)).unwrap());
    assert_eq!(lay(&third, 1, (4, 4)), Err(IllegalMove::NotInHand));
}

#[test]
fn a_spent_budget_still_gives_a_move() {
    let rules = Rules::new(example_board(), example_pieces()).unwrap();
    let start = rules.start();
    let found = rules.search(&start, Budget { nodes: None, time: Some(Duration::ZERO) }).unwrap();
    assert_eq!((Some(found.best), found.exact), (rules.greedy(&start), false));
    assert_eq!(rules.search(&start, Budget::nodes(500)).unwrap().nodes, 500);
}

#[test]
fn games_past_the_limits_are_refused() {
    let refusal = |board, pieces| Rules::new(board, pieces).err();
    assert_eq!(refusal(example_board(), vec![]), Some(Error::NoPieces));
    assert_eq!(refusal(example_board(), vec![bar(1); 32]), None);
    assert_eq!(refusal(example_board(), vec![bar(1); 33]), Some(Error::GameTooLarge));
    let long = generate::board((1, 65), 1..=9, 0, 1).unwrap();
    assert_eq!(refusal(long, vec![bar(1)]), Some(Error::GameTooLarge));
}
