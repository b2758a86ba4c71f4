//! Every player against every other: the cross tables, and the time that a move takes.

use std::collections::BTreeMap;

use thetalab_arena::Summary;
use thetalab_coin_games::Options;
use thetalab_coin_games::internal::Preset;
use thetalab_coin_games::internal::players::{Budget, Roster, Strategy};
use thetalab_results::{Axis, Chart, Depth, Exhibit, Findings, Point, Unit};

use super::setup::{BOARD, Fallible, hold, scored_game};
use crate::games;

/// `timed` counts nodes, not seconds, so that the games are the same on every machine.
const NODES: u64 = 20_000;
/// One of each way of finding a move. More curves than this cannot be told apart.
const PLOTTED: [Strategy; 6] = [
    Strategy::Lookahead,
    Strategy::Blocks,
    Strategy::Endgame,
    Strategy::Divide,
    Strategy::Timed,
    Strategy::Perfect,
];

pub fn investigate(depth: Depth, seed: u64) -> Fallible<Findings> {
    let events: &[_] = match depth {
        Depth::Quick => &[(BOARD, Preset::Lengths, 10)],
        Depth::Default => &[(BOARD, Preset::Lengths, 50)],
        Depth::Full => &[
            (BOARD, Preset::Lengths, 100),
            ("triangle:6", Preset::LongMoves, 40),
            ("square:5", Preset::RedRows, 40),
        ],
    };
    let mut findings = Findings::default();
    for &(board, preset, games) in events {
        let game = scored_game(board, preset)?;
        let roster = Roster::new(&game, Options::default()).budget(Budget::Nodes(NODES));
        let summary = hold(&game, &roster, &Strategy::ALL, games, seed)?;
        findings = findings
            .show(Exhibit::Heading(format!("The players on {board}")))
            .show(Exhibit::Text(format!(
                "Each pair played {games} games under {} with the {preset} scoring, from both seats of the same \
                 random openings. A game is won by the rule, whatever the points. A win is thrown away by a move \
                 from a won position that leaves the opponent a won one, as the exact solver judges. This repeats \
                 the games:",
                game.rule()
            )))
            .show(Exhibit::Commands(vec![format!(
                "thetalab tournament coin-games --board {board} --scoring {preset} --move-nodes {NODES} --games {games} --seed {seed}"
            )]));
        findings = games::show_tables(findings, &summary).show(time_a_move(board, &summary));
    }
    Ok(findings)
}

fn time_a_move(board: &str, summary: &Summary) -> Chart {
    let (id, title) =
        (format!("move-time-{}", board.replace(':', "-")), format!("Time a move on {board}"));
    let mut chart = Chart::new(id, title, Axis::linear("coins left", Unit::Count), Axis::log("time a move", Unit::Seconds))
        .caption(format!(
            "Medians, with bars between the quartiles. timed stops at {NODES} nodes and keeps its results for \
             the rest of the game. The table of perfect is filled before play."
        ));
    for (player, strategy) in
        Strategy::ALL.into_iter().enumerate().filter(|(_, strategy)| PLOTTED.contains(strategy))
    {
        let mut by_coins = BTreeMap::<usize, Vec<f64>>::new();
        for made in summary.log.iter().flat_map(|game| game.moves_of(player)) {
            by_coins.entry(made.remaining).or_default().push(made.seconds);
        }
        let points = by_coins.into_iter().map(|(coins, mut seconds)| {
            seconds.sort_by(f64::total_cmp);
            let quartile = |which| seconds[seconds.len() * which / 4];
            Point::from((coins as f64, quartile(2))).spread(quartile(1), quartile(3))
        });
        chart = chart.curve(strategy.name(), points);
    }
    chart
}
