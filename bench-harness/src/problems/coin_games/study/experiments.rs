//! The sweeps: a position in one piece, the same at sizes for a table only, and one in two pieces.

use std::io::{self, Write};

use thetalab_coin_games::{
    Board, Coins, Meter, Options, Question, Rule, Solution, SolveError, Variant, solve,
};
use thetalab_meter::Variants;
use thetalab_results::{Experiment, Unit};
use thetalab_sweep::Workload;

use super::super::{format, generate};
use crate::study::{Solvers, solvers};

pub const SOLID: &str = "solid";
pub const TABLES: &str = "tables";
pub const TWO_PARTS: &str = "two-parts";

/// Tallies of what a solver has stored by the end.
pub const MEMO_ENTRIES: &str = "memo entries";
pub const MEMO_BYTES: &str = "memo bytes";

/// The coins of the full trial board.
pub const FULL_TRIANGLE: u64 = 21;
/// A table of 1 GiB, which any machine that runs the sweep should have to spare.
const MOST_TIMED_COINS: u64 = 33;

#[derive(Debug)]
struct Input {
    board: Board,
    position: Coins,
    rule: Rule,
}

type Answer = Result<Solution, SolveError>;

fn run(variant: Variant, input: &Input, meter: &mut impl Meter) -> Answer {
    let question = Question::new(&input.board, input.position, input.rule);
    let solution = solve(variant, &question, &Options::default(), meter)?;
    meter.tally(MEMO_ENTRIES, solution.stored.entries);
    meter.tally(MEMO_BYTES, solution.stored.bytes);
    Ok(solution)
}

/// All variants must name the same winning moves, and those must be legal.
fn check(input: &Input, answer: &Answer) -> Result<String, String> {
    let moves = &answer.as_ref().map_err(SolveError::to_string)?.winning_moves;
    match moves.iter().find(|&&taken| !input.board.is_legal(input.position, taken)) {
        Some(illegal) => Err(format!("taking {illegal} is no legal move")),
        None => Ok(format!("{moves:?}")),
    }
}

fn save(input: &Input, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "# --rule {}", input.rule)?;
    format::write(&input.board, input.position, out)
}

/// The seven solvers, without `auto`.
pub fn named_variants() -> impl Iterator<Item = Variant> {
    Variant::ALL.iter().copied().filter(|&variant| variant != Variant::Auto)
}

fn solvers_on(input: impl Fn(u64, u64) -> Input + Send + Sync + 'static) -> impl Solvers<Variant> {
    let positions = Workload::new(input, check).saved_by(save);
    solvers!(positions, |variant: Variant, input, meter| run(variant, input, meter))
}

fn solid_position(coins: u64, _seed: u64) -> Input {
    let board = generate::smallest_board(coins as usize);
    Input { board, position: Coins::first(coins as usize), rule: Rule::LastLoses }
}

pub fn solid() -> Experiment {
    let solver = solvers_on(solid_position);
    let variants = named_variants().map(|variant| {
        let (counted, most_timed): (Vec<u64>, _) = match variant {
            Variant::Plain => ((3..=12).collect(), 15),
            Variant::Ordered => ((3..=15).collect(), 18),
            Variant::Retrograde => ((3..=FULL_TRIANGLE).collect(), 25),
            _ => ((3..=17).chain([FULL_TRIANGLE]).collect(), 25),
        };
        solver(variant).counted(counted).timed(3..=most_timed)
    });
    Experiment::new(SOLID, "A position in one piece, under last-loses")
        .design(
            "The first n coins of the smallest triangle that holds them, and every winning move is \
             wanted. A solid position has the most moves and falls apart latest, so it is the hard \
             case. At 6, 10, 15 and 21 coins the triangle is complete, and symmetry helps most. \
             The searches count the positions that they visit; retrograde counts one step for each \
             64 positions that it applies a move to.",
        )
        .size_label("coins on the board, n")
        .operation_label("nodes")
        .tally_unit(MEMO_BYTES, Unit::Bytes)
        .semi_log()
        .variants(variants)
}

pub fn tables() -> Experiment {
    let retrograde = solvers_on(solid_position)(Variant::Retrograde);
    Experiment::new(TABLES, "Beyond the searches: retrograde alone")
        .design(
            "The same solid positions, from 22 coins on. There the table is over ten times the size \
             of the lists of moves that come with it. From 26 coins on, the solver first searches \
             for a numbering of the coins that needs fewer steps.",
        )
        .size_label("coins on the board, n")
        .operation_label("steps of 64 positions")
        .tally_unit(MEMO_BYTES, Unit::Bytes)
        .semi_log()
        .variant(retrograde.counted(22..=29).timed(22..=MOST_TIMED_COINS))
}

pub fn two_parts() -> Experiment {
    let input = |coins: u64, _seed| {
        let (board, [top, strip]) = generate::two_parts(coins as usize);
        Input { board, position: top | strip, rule: Rule::LastWins }
    };
    let solver = solvers_on(input);
    let ladders = [
        (Variant::Memo, 8, 12),
        (Variant::Shapes, 9, 12),
        (Variant::Split, generate::LARGEST_PART, generate::LARGEST_PART),
        (Variant::Retrograde, 12, generate::LARGEST_PART),
    ];
    let variants = ladders
        .map(|(variant, counted, timed)| solver(variant).counted(2..=counted).timed(2..=timed));
    Experiment::new(TWO_PARTS, "A position in two parts, under last-wins")
        .design(
            "Two parts of n coins each that do not touch: the top of a triangle, and a strip two \
             rows deep. Under last-wins it is sound to solve them apart, so this is the best case \
             for splitting.",
        )
        .size_label("coins in each part, n")
        .operation_label("nodes")
        .tally_unit(MEMO_BYTES, Unit::Bytes)
        .semi_log()
        .variants(variants)
}
