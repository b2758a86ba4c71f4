//! Every variant against worked boards, against the naive one, and at its limits.

use proptest::prelude::*;
use thetalab_laser::internal::{Cell, IllegalPath};
use thetalab_laser::{
    Board, BoardError, Color, Counter, NoMeter, Options, Path, Piece, SolveError, Step, Variant,
    solve,
};
use thetalab_meter::Variants;
use thetalab_meter::internal::InstructionSet;

fn running(variant: Variant) -> Options {
    Options { variant, ..Options::default() }
}

/// Each variant, under each setting that it reads.
fn every_way() -> impl Iterator<Item = Options> {
    Variant::ALL.iter().flat_map(|&variant| match variant {
        Variant::Strips => {
            [0.0, 0.3, 0.5, 1.0].map(|epsilon| Options { epsilon, ..running(variant) }).to_vec()
        }
        Variant::Simd => InstructionSet::available()
            .map(|instruction_set| Options { instruction_set, ..running(variant) })
            .collect(),
        _ => vec![running(variant)],
    })
}

fn only(variant: Variant) -> impl Iterator<Item = Options> {
    every_way().filter(move |options| options.variant == variant)
}

fn score_by(variant: Variant, board: &Board) -> Option<u32> {
    let options = Options { score_only: true, ..running(variant) };
    solve(board, &options, &mut NoMeter).unwrap().map(|best| best.score)
}

/// Checks the score with and without a path, and that the path is legal and collects it.
fn check(board: &Board, expected: Option<u32>, ways: impl Iterator<Item = Options>) {
    for options in ways {
        let context = format!("{} x {}, {options:?}", board.rows(), board.columns());
        let best = solve(board, &options, &mut NoMeter).unwrap();
        let scores = best.map(|best| (best.score, best.path.unwrap().score(board)));
        assert_eq!(scores, expected.map(|score| (score, Ok(score))), "{context}");
        let best = solve(board, &Options { score_only: true, ..options }, &mut NoMeter).unwrap();
        let answer = best.map(|best| (best.score, best.path));
        assert_eq!(answer, expected.map(|score| (score, None)), "{context}");
    }
}

/// A board from pieces written as `r9 g1`.
fn board(generators: &str, receptors: &str) -> Board {
    let piece = |word: &str| {
        let color = Color::ALL.into_iter().find(|color| color.name()[..1] == word[..1]);
        Piece::new(color.unwrap(), word[1..].parse().unwrap()).unwrap()
    };
    let side = |words: &str| words.split_whitespace().map(piece).collect();
    Board::new(side(generators), side(receptors)).unwrap()
}

/// A random board. Few colours make dead ends common, and long runs of one make them wide.
fn streaky(rows: usize, columns: usize, seed: u64) -> Board {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (colors, run) = (rng.choice([1, 2, 3, 5, 5]).unwrap(), rng.choice([1, 1, 4, 90]).unwrap());
    let mut side = |length| {
        let mut color = Color::Red;
        let piece = |_| {
            if rng.u8(..run) == 0 {
                color = Color::ALL[rng.usize(..colors)];
            }
            Piece::new(color, rng.u8(1..=100)).unwrap()
        };
        (0..length).map(piece).collect()
    };
    Board::new(side(rows), side(columns)).unwrap()
}

#[test]
fn worked_boards() {
    for (generators, receptors, expected) in [
        ("r9", "r3", Some(12)),
        ("r9", "g3", Some(0)),
        ("r9", "r3 g5 b7", Some(12)),
        // The start is a match in the top row.
        ("r9", "g3 r5", None),
        // Weighted LCS would skip the cheap match at the start, and collect 101.
        ("g1 r1", "b1 r100 r1", Some(2)),
        // Weighted LCS would collect 12, in what is a dead end here.
        ("r9 g1", "g2 r3", Some(0)),
        ("r1 g2 b3", "r4 y5 b6", Some(14)),
    ] {
        check(&board(generators, receptors), expected, every_way());
    }
}

proptest! {
    #[test]
    fn small_boards_match_the_naive_variant(rows in 1..8usize, columns in 1..8usize, seed: u64) {
        let board = streaky(rows, columns, seed);
        check(&board, score_by(Variant::Recursive, &board), every_way());
    }

    #[test]
    fn larger_boards_match_the_table(rows in 1..70usize, columns in 1..70usize, seed: u64) {
        let board = streaky(rows, columns, seed);
        let ways = every_way().filter(|options| options.variant != Variant::Recursive);
        check(&board, score_by(Variant::Table, &board), ways);
    }
}

#[test]
fn simd_is_right_at_the_edges_of_lanes_bands_and_tiles() {
    let around = |edges: &[usize]| -> Vec<usize> {
        edges.iter().flat_map(|&edge| [edge - 1, edge, edge + 1]).collect()
    };
    for rows in around(&[2, 24, 48, 96, 192, 384]) {
        for columns in around(&[2, 12, 24, 48, 96, 512]) {
            let seed = (rows * columns) as u64;
            let open = Board::without_matches(rows, columns, seed).unwrap();
            for board in [streaky(rows, columns, seed), open] {
                check(&board, score_by(Variant::Table, &board), only(Variant::Simd));
            }
        }
    }
}

#[test]
fn simd_is_right_through_nested_grids_on_several_threads() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for (rows, columns) in [(3000, 3000), (2100, 8300), (4500, 1900)] {
        for board in [streaky(rows, columns, rows as u64), Board::random(rows, columns, 2).unwrap()]
        {
            let expected = score_by(Variant::Hirschberg, &board);
            pool.install(|| check(&board, expected, only(Variant::Simd)));
        }
    }
}

#[test]
fn simd_is_right_where_scores_outgrow_16_bits_within_a_block() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut side = |length| {
        Vec::from_iter((0..length).map(|_| Piece::new(Color::ALL[rng.usize(..5)], 100).unwrap()))
    };
    let board = Board::new(side(3000), side(2500)).unwrap();
    check(&board, score_by(Variant::Hirschberg, &board), only(Variant::Simd));
}

#[test]
fn simd_counts_the_same_on_any_number_of_threads() {
    let board = Board::without_matches(4096, 4096, 0).unwrap();
    let [alone, together] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut counter = Counter::default();
        pool.install(|| solve(&board, &running(Variant::Simd), &mut counter)).unwrap();
        counter.ticks()
    });
    assert_eq!(alone, together);
    assert!((1.0..1.3).contains(&(alone as f64 / (4096.0 * 4096.0))), "{alone}");
}

#[test]
fn the_referee_names_the_broken_rule() {
    let board = board("r1 g2", "b3 g4");
    let score = |steps: &[Step]| Path::from(steps.to_vec()).score(&board);
    let (start, goal) = (board.start(), Cell { row: 0, column: 0 });
    assert_eq!(score(&[Step::Diagonal]), Ok(6));
    assert_eq!(score(&[Step::Left, Step::Up]), Err(IllegalPath::StaysAfterMatch(start)));
    assert_eq!(score(&[Step::Diagonal, Step::Up]), Err(IllegalPath::LeavesBoard(goal)));
    assert_eq!(score(&[]), Err(IllegalPath::StopsShort(start)));
}

#[test]
fn bad_boards_are_refused() {
    assert_eq!(Piece::new(Color::Red, 0), Err(BoardError::Points(0)));
    assert_eq!(Piece::new(Color::Red, 101), Err(BoardError::Points(101)));
    assert_eq!(Board::random(0, 1, 0), Err(BoardError::NoGenerators));
    assert_eq!(Board::random(1, 0, 0), Err(BoardError::NoReceptors));
    assert_eq!(Board::random(1, usize::MAX, 0), Err(BoardError::TooLarge(usize::MAX)));
}

#[test]
fn work_past_a_limit_is_refused_with_a_way_out() {
    let board = Board::random(40_000, 40_000, 0).unwrap();
    let refusal = |options| solve(&board, &options, &mut NoMeter).unwrap_err();
    for (memory_limit, way_out) in
        [(64 << 20, Some(Variant::Simd)), (1 << 20, Some(Variant::Hirschberg)), (1 << 10, None)]
    {
        let error = refusal(Options { memory_limit, ..running(Variant::Table) });
        assert!(matches!(error, SolveError::Memory { fits, .. } if fits == way_out), "{error:?}");
    }
    assert_eq!(refusal(running(Variant::Recursive)), SolveError::TooDeep(80_000));
    assert_eq!(refusal(Options { epsilon: 1.5, ..Options::default() }), SolveError::Epsilon(1.5));
}

#[test]
fn the_deepest_recursion_fits_the_stack() {
    let board = Board::without_matches(1, 4095, 0).unwrap();
    assert_eq!(score_by(Variant::Recursive, &board), Some(0));
}
