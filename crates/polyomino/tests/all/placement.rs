//! Every variant against the rules as written.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use thetalab_meter::Variants;
use thetalab_meter::internal::InstructionSet;
use thetalab_polyomino::internal::generate;
use thetalab_polyomino::{
    Board, Counter, Error, NoMeter, Options, Piece, Placement, Rotation, Variant, solve,
};

const BILLION: i64 = Board::MAX_POINTS;

fn drawn(rows: &str) -> Result<Piece, Error> {
    let width = rows.find('/').unwrap_or(rows.len());
    Piece::new(width, rows.chars().filter(|&mark| mark != '/').map(|mark| mark == '#'))
}

fn best(board: &Board, piece: &Piece, variant: Variant) -> Option<Placement> {
    solve(board, piece, &variant.into(), &mut NoMeter).unwrap().best
}

fn assert_all_find(
    board: &Board,
    piece: &Piece,
    variants: &[Variant],
    expected: Option<Placement>,
) {
    for &variant in variants {
        for instructions in InstructionSet::available() {
            let mut options = Options::from(variant);
            options.instructions = instructions;
            let found = solve(board, piece, &options, &mut NoMeter).unwrap().best;
            assert_eq!(found, expected, "{variant} with {instructions}");
        }
    }
    if let Some(Placement { score, rotation, row, col }) = expected {
        assert_eq!(board.score(&piece.turned(rotation), row, col), Ok(score));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

    #[test]
    fn variants_agree_with_naive(
        (height, width) in prop_oneof![(1..9usize, 1..9usize), (1..4usize, 1..140usize), (1..40usize, 1..4usize)],
        points in prop::sample::select(vec![1..=9, -9..=9, -9..=-1, -1..=0, 0..=0, -4000..=4000, BILLION - 3..=BILLION, -BILLION..=BILLION]),
        taken in prop::sample::select(vec![0.0, 0.03, 0.2, 0.6, 1.0]),
        fullness in 0.0..1.1,
        seed: u64,
    ) {
        let cells = (height * width) as f64;
        let board = generate::board((height, width), points, (taken * cells) as usize, seed)?;
        let piece = generate::ragged((height, width), (fullness * fullness * cells) as usize + 1, seed)?;
        let expected = best(&board, &piece, Variant::Naive);
        assert_all_find(&board, &piece, Variant::ALL, expected);
        prop_assert_eq!(solve(&board, &piece, &Variant::Fft.into(), &mut Counter::default())?.best, expected);
    }
}

#[test]
fn a_piece_turns_clockwise_and_is_never_mirrored() {
    let turned = |rotation| drawn("#./#./##").unwrap().turned(rotation).to_string();
    assert_eq!(
        Rotation::ALL.map(turned),
        ["#.\n#.\n##\n", "###\n#..\n", "##\n.#\n.#\n", "..#\n###\n"]
    );

    let z_of_nines = Board::new(3, [9, 9, 0, 0, 9, 9].map(Some)).unwrap();
    assert_eq!(best(&z_of_nines, &drawn("##./.##").unwrap(), Variant::Naive).unwrap().score, 36);
    assert_eq!(best(&z_of_nines, &drawn(".##/##.").unwrap(), Variant::Naive).unwrap().score, 27);
}

#[test]
fn an_empty_corner_of_the_bounding_box_does_not_count_as_landing() {
    let board = Board::new(3, [-5, -5, -5, -5, -5, -5, -5, -5, -2].map(Some)).unwrap();
    let expected = Placement { score: -2, rotation: Rotation::None, row: 1, col: 2 };
    assert_all_find(&board, &drawn(".#./###/.#.").unwrap(), Variant::ALL, Some(expected));
}

#[test]
fn a_narrow_board_can_slip_between_the_arms_of_a_piece() {
    let board = generate::board((9, 2), -9..=-1, 0, 1).unwrap();
    let piece = drawn("#.......#/#########").unwrap();
    assert_all_find(&board, &piece, Variant::ALL, best(&board, &piece, Variant::Naive));
}

#[test]
fn totals_at_the_edge_of_each_integer_width_do_not_wrap() {
    let domino = drawn("##").unwrap();
    for edge in [1 << 13, 1 << 14, 1 << 15, 1 << 29] {
        for points in (edge - 1..=edge + 1).flat_map(|points| [points, -points]) {
            for last in [Some(points), None] {
                let board = Board::new(2, [Some(points), Some(points), last, last]).unwrap();
                assert_all_find(
                    &board,
                    &domino,
                    Variant::ALL,
                    best(&board, &domino, Variant::Naive),
                );
            }
        }
    }
}

#[test]
fn huge_values_under_a_huge_piece_are_split_into_planes() {
    // Occupied cells fill the top 250 rows: their penalties together would overflow 64 bits.
    let mut rng = fastrand::Rng::with_seed(1);
    let cell = |index| (index >= 250 * 400).then(|| rng.i64(-BILLION..=BILLION));
    let board = Board::new(400, (0..400 * 400).map(cell)).unwrap();
    let piece = generate::staircase(380).unwrap();
    let expected = best(&board, &piece, Variant::Runs).unwrap();
    assert_eq!(best(&board, &piece, Variant::Fft), Some(expected));
    let turned = piece.turned(expected.rotation);
    assert_eq!(board.score(&turned, expected.row, expected.col), Ok(expected.score));
}

#[test]
fn threads_change_neither_the_answer_nor_the_transforms_count() {
    let board = generate::board((300, 170), 0..=3, 2, 5).unwrap();
    let piece = generate::ragged((90, 50), 900, 5).unwrap();
    let on = |threads, variant: Variant| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut counter = Counter::default();
        let best =
            pool.install(|| solve(&board, &piece, &variant.into(), &mut counter)).unwrap().best;
        (best, counter.ticks())
    };
    let alone = on(1, Variant::Fft);
    assert_eq!(on(3, Variant::Fft), alone);
    assert_eq!([on(1, Variant::Runs).0, on(5, Variant::Runs).0], [alone.0; 2]);
}

#[test]
fn repeated_rotations_cost_nothing() {
    let board = generate::board((20, 20), 1..=9, 0, 1).unwrap();
    let ticks = |rows, variant: Variant| {
        let mut counter = Counter::default();
        solve(&board, &drawn(rows).unwrap(), &variant.into(), &mut counter).unwrap();
        counter.ticks()
    };
    let pieces = [".#./###/.#.", "##./.#./.##", "###/.#./.#."];
    assert_eq!(
        pieces.map(|rows| ticks(rows, Variant::Naive)),
        [1, 2, 4].map(|turns| turns * 5 * 22 * 22)
    );
    let [one, two, four] = pieces.map(|rows| ticks(rows, Variant::Fft));
    assert!(two == 2 * one && two < four && four < 2 * two, "{one} {two} {four}");
}

#[test]
fn a_tall_board_needs_no_room_for_a_square() {
    let mut options = Options::from(Variant::Runs);
    options.memory_limit = 1 << 20;
    for (board_width, piece_width) in [(1, 1), (2400, 2000)] {
        let board = Board::new(board_width, [Some(1); 2400]).unwrap();
        let piece = Piece::new(piece_width, [true; 2000]).unwrap();
        let best = solve(&board, &piece, &options, &mut NoMeter).unwrap().best;
        assert_eq!(best.unwrap().score, 2000);
    }
}

#[test]
fn auto_follows_the_piece_and_the_memory_limit() {
    let board = generate::board((256, 256), 1..=9, 3, 1).unwrap();
    let large = generate::ragged((256, 256), 16384, 1).unwrap();
    let run = |piece: &Piece, variant, memory_limit| {
        let mut options = Options::default();
        (options.variant, options.memory_limit) = (variant, memory_limit);
        solve(&board, piece, &options, &mut NoMeter).map(|solution| solution.variant)
    };
    assert_eq!(run(&drawn("###/#..").unwrap(), Variant::Auto, u64::MAX), Ok(Variant::Runs));
    assert_eq!(run(&large, Variant::Auto, u64::MAX), Ok(Variant::Fft));
    assert_eq!(run(&large, Variant::Auto, 2 << 20), Ok(Variant::Runs));
    let refusal = run(&large, Variant::Fft, 2 << 20);
    assert!(matches!(refusal, Err(Error::OutOfMemory { would_fit: Some(Variant::Runs), .. })));
    assert!(matches!(
        run(&large, Variant::Auto, 1000),
        Err(Error::OutOfMemory { would_fit: None, .. })
    ));
}

#[test]
fn bad_boards_and_pieces_are_refused() {
    assert_eq!(Board::new(2, []), Err(Error::EmptyBoard));
    assert_eq!(Board::new(2, [None; 3]), Err(Error::Ragged { cells: 3, width: 2 }));
    assert_eq!(Board::new(0, [None]), Err(Error::Ragged { cells: 1, width: 0 }));
    assert_eq!(Board::new(1, vec![None; Board::MAX_SIDE + 1]), Err(Error::TooLarge));
    let points = -BILLION - 1;
    assert_eq!(
        Board::new(1, [None, Some(points)]),
        Err(Error::PointsOutOfRange { row: 1, col: 0, points })
    );
    assert_eq!(drawn("../.."), Err(Error::EmptyPiece));
    assert_eq!(drawn("#./.#"), Err(Error::Disconnected { row: 1, col: 1 }));
    assert_eq!(drawn("..../.##./...."), drawn("##"));

    let board = Board::new(3, [Some(1); 6]).unwrap();
    let attempt = |rows| solve(&board, &drawn(rows).unwrap(), &Options::default(), &mut NoMeter);
    assert!(attempt("#/#/#").is_ok());
    assert_eq!(attempt("####"), Err(Error::PieceTooLarge { piece: (1, 4), board: (2, 3) }));
}
