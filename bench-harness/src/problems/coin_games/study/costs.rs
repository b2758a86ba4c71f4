//! The folk claims about costs: claimed savings beside measured ones.

use std::ops::RangeInclusive;

use thetalab_coin_games::folk::{self, Atlas, MoveLength};
use thetalab_coin_games::{Board, Options, Question, Rule};
use thetalab_results::{Claim, Evidence, Findings, Ruling, Table};

use super::evidence::{Fallible, TRIAL_BOARD, id, percent};
use crate::console;

const ISOMORPHIC_SHARE: RangeInclusive<f64> = 0.05..=0.10;
const ISOMORPHIC_SAVING: RangeInclusive<f64> = 0.20..=0.30;
pub const SHAPE_KEY_SAVING: RangeInclusive<f64> = 0.90..=0.95;
const CROWDED: usize = 15;
const SHORTEST_LONG_MOVE: usize = 3;

pub fn claims() -> [Claim; 5] {
    [
        ("half-moves", "half of square:6 needs under half of the moves"),
        ("isomorphic-share", "isomorphic moves are 5-10% of the moves tried"),
        (
            "isomorphic-moves",
            "skipping isomorphic moves saves at least 20% of the search (folklore says 20-30%)",
        ),
        ("shape-keys", "shape keys save at least 90% of the memo (folklore says 90-95%)"),
        ("long-moves", "above 15 coins, a move of 3-6 coins is likelier to win than a shorter one"),
    ]
    .map(|(name, statement)| Claim::new(id(name), statement))
}

pub fn inquire() -> Fallible<Findings> {
    let board: Board = TRIAL_BOARD.parse()?;
    let question = Question::new(&board, board.full(), Rule::LastLoses);
    let moves = folk::isomorphic_moves(&question, &Options::default())?;
    let [skipped, with, without] = [moves.skipped, moves.nodes_skipping, moves.nodes_not_skipping];

    let share = skipped as f64 / (skipped + with) as f64;
    let share = Ruling::from_evidence(
        id("isomorphic-share"),
        Evidence::exact(share, ISOMORPHIC_SHARE),
        format!("{} of the moves", percent(share)),
        format!(
            "In solving {board}, {} of {} moves left the same shapes as one tried before them.",
            console::count(skipped),
            console::count(skipped + with)
        ),
    );
    let reason = format!(
        "shapes solves {board} in {} nodes, and in {} when it tries those moves too. Beside a memo \
         of shapes, skipping a move saves one look-up, not a subtree.",
        console::count(with),
        console::count(without)
    );
    let saving = saving(
        "isomorphic-moves",
        ISOMORPHIC_SAVING,
        with as f64 / without as f64,
        "nodes",
        &reason,
    );
    Ok(Findings::default().rule(half_moves()?).rule(share).rule(saving))
}

/// Rules on a claimed saving, given the share of the cost that is `left`. The claim is a promise of
/// at least its lower figure, so saving more does not refute it.
pub fn saving(
    name: &str,
    claimed: RangeInclusive<f64>,
    left: f64,
    of: &str,
    reason: &str,
) -> Ruling {
    let comparison = match 1.0 - left {
        saved if saved < *claimed.start() => "less than",
        saved if saved > *claimed.end() => "more than",
        _ => "as",
    };
    let measured = format!("saves {} of the {of}, {comparison} claimed", percent(1.0 - left));
    Ruling::from_evidence(
        id(name),
        Evidence::exact(1.0 - left, *claimed.start()..),
        measured,
        reason,
    )
}

fn half_moves() -> Fallible<Ruling> {
    let board: Board = "square:6".parse()?;
    let all = board.all_moves().len();
    let mut table = Table::new(format!("Halves of {board}"), ["half", "coins", "moves", "share"]);
    let counts = folk::halves(&board).map(|(name, half)| {
        let moves = board.moves(half).len();
        table.push([
            name.into(),
            half.len().to_string(),
            moves.to_string(),
            percent(moves as f64 / all as f64),
        ]);
        moves
    });
    let (least, most) =
        counts.iter().fold((all, 0), |(least, most), &n| (least.min(n), most.max(n)));
    let measured = format!("{least} to {most} of {all} moves");
    let reason = "A move that crosses the cut belongs to neither half.";
    let evidence = Evidence::exact(most as f64 / all as f64, ..0.5);
    Ok(Ruling::from_evidence(id("half-moves"), evidence, measured, reason).show(table))
}

pub fn long_moves(atlas: &Atlas, findings: Findings) -> Findings {
    let lengths = atlas.move_lengths(CROWDED);
    let rate = |lengths: &[MoveLength]| {
        let total = |of: fn(&MoveLength) -> u64| lengths.iter().map(of).sum::<u64>() as f64;
        total(|moves| moves.winning) / total(|moves| moves.legal)
    };
    let (short, long) =
        (rate(&lengths[..SHORTEST_LONG_MOVE]), rate(&lengths[SHORTEST_LONG_MOVE..]));
    let caption = format!("The moves of every position of {TRIAL_BOARD} with over {CROWDED} coins");
    let mut table = Table::new(caption, ["coins taken", "moves", "winning", "share"]);
    for (taken, &moves) in lengths.iter().enumerate().skip(1) {
        table.push([
            taken.to_string(),
            console::count(moves.legal),
            console::count(moves.winning),
            percent(rate(&[moves])),
        ]);
    }
    let measured =
        format!("{} of long moves win, and {} of short ones", percent(long), percent(short));
    let reason = "Every move of every such position was tried, under last-loses.";
    let evidence = Evidence::exact(long, Evidence::above(short));
    findings.rule(Ruling::from_evidence(id("long-moves"), evidence, measured, reason).show(table))
}

#[cfg(test)]
mod tests {
    use thetalab_results::Verdict;

    use super::*;

    #[test]
    fn a_saving_is_refuted_only_by_falling_short() {
        let verdicts = [0.85, 0.75, 0.5].map(|left| saving("x", 0.2..=0.3, left, "", "").verdict);
        assert_eq!(verdicts, [Verdict::Refuted, Verdict::Confirmed, Verdict::Confirmed]);
    }
}
