//! What `thetalab run laser` measures, and what is claimed about it.

use std::error::Error;

use thetalab_laser::{Board, BoardError, NoMeter, Options, Solution, SolveError, Variant, solve};
use thetalab_results::ladder::{doublings, half_doublings, steps};
use thetalab_results::picture::Picture;
use thetalab_results::{
    Axis, Chart, Claim, Depth, Exhibit, Experiment, Findings, Metric, Point, Results, Study, Unit,
};
use thetalab_sweep::{Workload, metered};

use super::lesson::LESSON;
use super::{format, picture};
use crate::study::Cost::{Space, Time};
use crate::study::{SizeAxis, claim_listed, listed_claim};

pub const NAME: &str = "laser";
const ABOUT: &str = "\
    A deflector crosses an n × n grid from the bottom right to the top left, stepping left, up or \
    diagonally. Each row and each column has a piece with a colour and some points. Where the two \
    colours match, the player must collect both pieces and leave diagonally. Which path collects \
    the most? A table answers in n² time and space; the other variants give up time for space, \
    or show that there is no need to.";

const RANDOM: &str = "random";
const NO_MATCH: &str = "no-match";
const TRADE_OFF: &str = "trade-off";

/// 2^8, so that n^ε is a whole number of rows at every eighth of ε.
const TRADE_OFF_SIDE: u64 = 256;

pub fn study(_: Depth) -> Study {
    let study = LESSON
        .open::<Variant>(Study::new(NAME, ABOUT))
        .illustration(example)
        .experiment(random_boards())
        .experiment(boards_without_a_match())
        .experiment(strips_of_every_height())
        .conclusion(trade_off);
    let groups: [&[_]; 2] =
        [&[SizeAxis::new(RANDOM, "")], &[SizeAxis::new(NO_MATCH, "on a board with no match")]];
    let study = claim_listed(study, &groups, |variant, cost| {
        matches!((variant, cost), (Variant::Recursive, Space) | (Variant::Simd, Time))
    });
    let mut claims = Vec::new();
    for epsilon in [0.0, 0.5, 1.0] {
        let (name, value) = (name(strips(epsilon)), epsilon.to_string());
        let axes = [SizeAxis { experiment: RANDOM, condition: "", letters: &[("ε", &value)] }];
        claims.extend(
            [Time, Space].map(|cost| listed_claim(&study, &name, Variant::Strips, cost, &axes)),
        );
    }
    claims.into_iter().flatten().fold(study, Study::claim).claim(
        Claim::new("laser.control", "a control, false on purpose: table takes Θ(n² log n) time")
            .time(RANDOM, "table", "Θ(n^2 log n)"),
    )
}

type Outcome = Result<Option<Solution>, SolveError>;

fn square(side: u64, seed: u64, make: fn(usize, usize, u64) -> Result<Board, BoardError>) -> Board {
    make(side as usize, side as usize, seed).expect("every ladder is within a board's limits")
}

/// Replays the path by the rules, and gives the score for the variants to agree on.
fn check(board: &Board, outcome: &Outcome) -> Result<String, String> {
    match outcome {
        Ok(Some(Solution { score, path: Some(path) })) => match path.score(board) {
            Ok(collected) if collected == *score => Ok(score.to_string()),
            Ok(collected) => Err(format!("the path collects {collected} points, not {score}")),
            Err(broken) => Err(broken.to_string()),
        },
        Ok(_) => Err("no path was given, though every square board has one".into()),
        Err(error) => Err(error.to_string()),
    }
}

fn boards(make: fn(usize, usize, u64) -> Result<Board, BoardError>) -> Workload<Board, Outcome> {
    Workload::new(move |side, seed| square(side, seed, make), check).saved_by(format::write)
}

fn running(variant: Variant) -> Options {
    Options { variant, ..Options::default() }
}

fn strips(epsilon: f64) -> Options {
    Options { epsilon, ..running(Variant::Strips) }
}

fn name(options: Options) -> String {
    match options.variant {
        Variant::Strips => format!("strips-{}", options.epsilon),
        other => other.to_string(),
    }
}

fn solver(boards: &Workload<Board, Outcome>, options: Options) -> thetalab_results::Variant {
    boards.variant(name(options), metered!(|board, meter| solve(board, &options, meter)))
}

fn random_boards() -> Experiment {
    let boards = boards(Board::random);
    let measured = |options, counted: Vec<u64>, last_timed| {
        solver(&boards, options).counted(counted).timed(half_doublings(16, last_timed))
    };
    let squares = half_doublings(4, 64).into_iter().map(|root| root * root).collect();
    Experiment::new(RANDOM, "Random colours")
        .design(
            "Square boards with uniformly random colours and points; every variant returns a path, \
             which is replayed. table and strips do the same work on any board of a size, so these \
             are their worst case too. strips-ε holds n^ε rows. The counted sizes are perfect \
             squares for ε = 0.5, so that √n is whole, and doublings for hirschberg, so that \
             halves are. simd is counted furthest, because its grid of tiles is complete only \
             from n = 8192. The variants in linear space start higher, where the fixed cost of the \
             stack matters less.",
        )
        .size_label("board side n")
        .operation_label("cells worked out")
        .variants([
            measured(running(Variant::Table), doublings(16, 4096), 8192),
            measured(strips(0.0), half_doublings(64, 1024), 2048),
            measured(strips(0.5), squares, 8192),
            measured(strips(1.0), doublings(16, 4096), 8192),
            measured(running(Variant::Hirschberg), doublings(32, 8192), 32768),
            measured(running(Variant::Simd), doublings(256, 65536), 262_144),
        ])
}

fn boards_without_a_match() -> Experiment {
    let boards = boards(Board::without_matches);
    let measured =
        |variant| solver(&boards, running(variant)).counted(steps(2, 12, 1)).timed(steps(2, 14, 1));
    Experiment::new(NO_MATCH, "No match anywhere")
        .design(
            "No generator has a receptor's colour, so all three steps are open in every cell: the \
             worst case of the recursion, which follows every path.",
        )
        .size_label("board side n")
        .operation_label("calls or cells")
        .semi_log()
        .variants([Variant::Recursive, Variant::Table].map(measured))
}

fn epsilon_holding(rows: f64) -> f64 {
    rows.log2() / (TRADE_OFF_SIDE as f64).log2()
}

fn strips_of_every_height() -> Experiment {
    let inputs = Workload::new(
        |rows, seed| {
            (square(TRADE_OFF_SIDE, seed, Board::random), strips(epsilon_holding(rows as f64)))
        },
        |(board, _), outcome| check(board, outcome),
    )
    .saved_by(|(board, _), out| format::write(board, out));
    let heights = doublings(1, TRADE_OFF_SIDE);
    let variant =
        inputs.variant("strips", metered!(|(board, options), meter| solve(board, options, meter)));
    Experiment::new(TRADE_OFF, "Strips of every height, from ε = 0 to 1")
        .design(format!(
            "The board stays at n = {TRADE_OFF_SIDE} while the strip doubles in height, which \
             takes ε from 0 to 1 in eighths."
        ))
        .size_label("rows held, n^ε")
        .operation_label("cells worked out")
        .variant(variant.counted(heights.clone()).timed(heights))
}

/// Work and time against space for every ε, beside the two variants that have no such choice.
fn trade_off(results: &Results) -> Findings {
    let chart = |id: &str, metric: Metric, label: &str, unit: Unit| {
        let point = |experiment: &str, variant: &str, size: u64| {
            let rows = results.measurements(NAME, experiment, variant);
            Some(Point::from((rows.at(&Metric::Space, size)?, rows.at(&metric, size)?)))
        };
        let over_epsilon = doublings(1, TRADE_OFF_SIDE).into_iter().filter_map(|rows| {
            let label = format!("ε = {}", epsilon_holding(rows as f64));
            Some(point(TRADE_OFF, "strips", rows)?.label(label))
        });
        let title = format!("The time-space trade-off at n = {TRADE_OFF_SIDE}: {label}");
        Chart::new(id, title, Axis::log("peak space", Unit::Bytes), Axis::log(label, unit))
            .caption(
                "Down and to the left is better. If strips takes n^(3-ε) time and n^(1+ε) space, \
                 their product is constant and its curve has slope -1, until a strip is \
                 so low or so high that the smaller terms show.",
            )
            .curve("strips", over_epsilon)
            .curve("hirschberg", point(RANDOM, "hirschberg", TRADE_OFF_SIDE))
            .curve("table", point(RANDOM, "table", TRADE_OFF_SIDE))
    };
    [
        chart("cells-against-space", Metric::Operations, "cells worked out", Unit::Count),
        chart("time-against-space", Metric::Seconds, "time", Unit::Seconds),
    ]
    .into_iter()
    .filter(|chart| !chart.curves[0].points.is_empty())
    .fold(Findings::default().show(Exhibit::Heading("Time against space".into())), Findings::show)
}

fn example(seed: u64) -> Result<Vec<Picture>, Box<dyn Error>> {
    let board = Board::random(8, 8, seed)?;
    let path = solve(&board, &Options::default(), &mut NoMeter)?.and_then(|best| best.path);
    Ok(vec![picture::draw(&board, path.as_ref())])
}

#[cfg(test)]
mod tests {
    use thetalab_laser::Step;

    use super::*;

    #[test]
    fn a_wrong_score_or_an_illegal_path_fails_the_check() {
        let board = Board::without_matches(2, 2, 0).unwrap();
        let claimed = |score, step| Ok(Some(Solution { score, path: Some(vec![step].into()) }));
        assert_eq!(check(&board, &claimed(0, Step::Diagonal)), Ok("0".into()));
        assert!(check(&board, &claimed(1, Step::Diagonal)).is_err());
        assert!(check(&board, &claimed(0, Step::Left)).is_err());
        assert!(check(&board, &Ok(None)).is_err());
    }
}
