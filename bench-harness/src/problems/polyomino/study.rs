//! The experiments, the claims and the tournament in the report.

use std::io::Write;

use thetalab_arena::internal::State;
use thetalab_arena::{Tournament, TournamentError};
use thetalab_meter::Variants;
use thetalab_polyomino::internal::game::{Budget, Rules, example_board, example_pieces};
use thetalab_polyomino::internal::generate;
use thetalab_polyomino::{Board, Error, NoMeter, Options, Piece, Solution, Variant, solve};
use thetalab_results::ladder::{doublings, half_doublings};
use thetalab_results::picture::Picture;
use thetalab_results::{Depth, Exhibit, Experiment, Findings, Metric, Results, Study, Table};
use thetalab_sweep::Workload;

use super::game::{Polyomino, Strategy};
use super::lesson::LESSON;
use super::play::TOURNAMENT_NODES;
use super::{format, picture};
use crate::study::{Cost, SizeAxis, Solvers, claim_listed, solvers};
use crate::{console, games};

pub const NAME: &str = "polyomino";
const STAIRCASE: &str = "staircase";
const PIECES: &str = "pieces";
/// The board on which pieces of every size are tried.
const SIDE: usize = 256;

type Puzzle = (Board, Piece);
type Answer = Result<Solution, Error>;

pub fn study(depth: Depth) -> Study {
    let about = "A board holds a whole number in each cell, and some cells are occupied. A piece may \
        be turned but not mirrored, and may hang over the edge, as long as some of it lands on the \
        board and none on an occupied cell. Which placement covers the most points? In the game, \
        red and green take turns to place pieces from equal sets, and the higher total wins.";
    let games = if depth == Depth::Quick { 20 } else { 200 };
    let study = LESSON
        .open::<Variant>(Study::new(NAME, about))
        .illustration(|_seed| illustrate())
        .experiment(growing_boards())
        .experiment(growing_pieces())
        .inquiry("tournament", move |seed| tournament(games, seed))
        .conclusion(judge_auto);
    let staircase =
        SizeAxis::new(STAIRCASE, "on a free board with a piece of Θ(n²) cells in n runs");
    claim_listed(study, &[&[staircase.with(&[("runs", "n")])]], |variant, cost| {
        matches!((variant, cost), (Variant::Naive | Variant::Runs, Cost::Space))
    })
}

fn growing_boards() -> Experiment {
    let solver = solvers_on(|side, seed| {
        Ok((generate::board((side, side), 1..=9, 0, seed)?, generate::staircase(side)?))
    });
    let entered = |variant, counted, largest| {
        solver(variant).counted(counted).timed(half_doublings(8, largest))
    };
    Experiment::new(STAIRCASE, "A staircase as large as the board")
        .design(
            "A free n x n board of one-digit cells, and a right triangle with legs of n cells. It has \
             Θ(n²) cells and exactly n runs in each of four different rotations, and with nothing \
             occupied naive can never stop early. fft is counted where n is a power of two, so that \
             every transform has length 2n.",
        )
        .size_label("board side n")
        .operation_label("cells, runs or real operations")
        .variant(entered(Variant::Naive, half_doublings(4, 64), 256))
        .variant(entered(Variant::Runs, half_doublings(16, 512), 2048))
        .variant(entered(Variant::Fft, doublings(4, 512), 4096))
}

fn growing_pieces() -> Experiment {
    let solver = solvers_on(|cells, seed| {
        Ok((
            generate::board((SIDE, SIDE), 1..=9, 4, seed)?,
            generate::ragged((SIDE, SIDE), cells, seed)?,
        ))
    });
    let sizes = || doublings(1, (SIDE * SIDE / 4) as u64);
    Experiment::new(PIECES, "Ragged pieces of every size")
        .design(format!(
            "A {SIDE} x {SIDE} board of one-digit cells with four occupied, and a ragged piece that \
             grows from one cell to a quarter of the board. runs pays for every run and fft hardly \
             notices the piece, so the two cross; auto should follow whichever is lower."
        ))
        .size_label("cells in the piece")
        .variants(Variant::ALL.iter().map(|&variant| solver(variant).timed(sizes())))
}

fn solvers_on(generate: fn(usize, u64) -> Result<Puzzle, Error>) -> impl Solvers<Variant> {
    let generate = move |size, seed| {
        generate(size as usize, seed).expect("the ladders keep within the limits")
    };
    let puzzles = Workload::new(generate, check).saved_by(|(board, piece), out: &mut dyn Write| {
        format::write_board(board, out)?;
        write!(out, "\n{piece}")
    });
    // The default looks up the instruction set, which must stay off the clock.
    let options = Options::default();
    solvers!(puzzles, |variant: Variant, (board, piece), meter| {
        let mut options = options;
        options.variant = variant;
        solve(board, piece, &options, meter)
    })
}

/// Lays the piece where the answer says, and adds up the cells again.
fn check((board, piece): &Puzzle, answer: &Answer) -> Result<String, String> {
    let Some(best) = answer.as_ref().map_err(Error::to_string)?.best else {
        return Ok("none".into());
    };
    let place = format!("{}° at {}, {}", best.rotation.degrees(), best.row, best.col);
    match board.score(&piece.turned(best.rotation), best.row, best.col) {
        Ok(score) if score == best.score => Ok(format!("{score} for {place}")),
        Ok(score) => Err(format!("{place} covers {score} points, not {}", best.score)),
        Err(obstacle) => Err(format!("{place} is illegal: {obstacle}")),
    }
}

/// Sets auto beside the fastest of the other variants, at each size of piece.
fn judge_auto(results: &Results) -> Findings {
    let rows = |variant: Variant| results.measurements(NAME, PIECES, variant.name());
    let header =
        ["cells in the piece", "fastest variant", "its time", "auto's time", "auto / fastest"];
    let mut table = Table::new("auto beside the fastest of the other variants", header);
    for auto in rows(Variant::Auto).points(&Metric::Seconds) {
        let others = Variant::ALL.iter().filter(|&&variant| variant != Variant::Auto);
        let times = others.filter_map(|&variant| {
            Some((variant, rows(variant).at(&Metric::Seconds, auto.x as u64)?))
        });
        if let Some((fastest, seconds)) = times.min_by(|a, b| a.1.total_cmp(&b.1)) {
            let ratio = format!("{:.2}", auto.y / seconds);
            table.push([
                auto.x.to_string(),
                fastest.to_string(),
                console::seconds(seconds),
                console::seconds(auto.y),
                ratio,
            ]);
        }
    }
    Findings::default().show(Exhibit::Heading("How well auto picks".into())).show(table)
}

fn example_game() -> Polyomino {
    Polyomino(Rules::new(example_board(), example_pieces()).expect("the example is a valid game"))
}

fn illustrate() -> Result<Vec<Picture>, Error> {
    let game = example_game();
    let (board, piece) = (game.0.board(), &game.0.pieces()[4]);
    let best = solve(board, piece, &Options::default(), &mut NoMeter)?.best;

    let mut state = State::start(&game);
    while let Some(found) = game.0.search(&state.position, Budget::nodes(TOURNAMENT_NODES)) {
        state = state.after(&game, &found.best);
    }
    Ok(vec![picture::placement(board, piece, best), picture::game(&game.0, &state)])
}

fn tournament(games: usize, seed: u64) -> Result<Findings, TournamentError> {
    let strategies = [Strategy::Random, Strategy::Greedy, Strategy::Search];
    let mut entrants = strategies.map(|strategy| strategy.entrant(Budget::nodes(TOURNAMENT_NODES)));
    let summary = Tournament::new(&example_game()).games(games).seed(seed).run(&mut entrants)?;
    let findings = Findings::default()
        .show(Exhibit::Heading("The game".into()))
        .show(Exhibit::Text(format!(
            "Each pair played {games} games on the example board. Every game opens with two random \
             moves: the most even of several draws, judged by how greedy play would end. Every \
             opening is played from both seats. search may examine {TOURNAMENT_NODES} positions a \
             move, so the games repeat on any machine."
        )))
        .show(Exhibit::Commands(vec![format!(
            "thetalab tournament {NAME} --games {games} --seed {seed}"
        )]));
    Ok(games::show_tables(findings, &summary))
}
