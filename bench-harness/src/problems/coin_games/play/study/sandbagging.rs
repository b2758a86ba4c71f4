//! Does sandbagging outscore playing to win?

use thetalab_coin_games::Options;
use thetalab_coin_games::internal::Preset;
use thetalab_coin_games::internal::players::{Roster, Strategy};
use thetalab_results::{Evidence, Findings, Ruling, Table};

use super::setup::{BOARD, Fallible, hold, scored_game};

pub const CLAIM: &str = "coin-games.play.sandbagging";

const GAMES: usize = 2_000;

pub fn investigate(seed: u64) -> Fallible<Findings> {
    let caption = format!(
        "sandbagger against perfect on {BOARD}: {GAMES} games for each scoring, with 95% intervals"
    );
    let header = [
        "scoring",
        "some moves cost points",
        "points a game ahead",
        "games won",
        "wins given away",
    ];
    let (mut table, mut leads) = (Table::new(caption, header), Vec::new());
    for preset in Preset::ALL {
        let game = scored_game(BOARD, preset)?;
        let players = [Strategy::Sandbagger, Strategy::Perfect];
        let summary = hold(&game, &Roster::new(&game, Options::default()), &players, GAMES, seed)?;
        let (sandbagger, match_up) = (&summary.players[0], &summary.pairings[0]);
        // Where no move costs points there is nothing to sandbag with, so the claim does not apply.
        let applies = game.board().all_moves().iter().any(|&taken| game.points(taken) < 0);
        table.push([
            preset.to_string(),
            if applies { "yes" } else { "no" }.into(),
            match_up.margin.plus_or_minus(1.0),
            match_up.win_share.percent(),
            sandbagger.thrown_away.unwrap_or(0).to_string(),
        ]);
        leads.extend(applies.then_some((preset, match_up.margin)));
    }

    let measured: Vec<_> =
        leads.iter().map(|(preset, lead)| format!("{:+.1} with {preset}", lead.mean)).collect();
    let reason = "The sandbagger played perfect, which takes the best-scoring of its winning moves, from both seats \
                  of random openings. The claim needs its lead in points to be above zero, by the whole 95% interval, \
                  under each preset in which some move costs points; an interval wholly below zero refutes it.";
    let ahead =
        leads.iter().map(|(_, lead)| Evidence::estimate(lead.interval, Evidence::above(0.0)));
    let evidence = Evidence::All(ahead.collect());
    let ruling = Ruling::from_evidence(
        CLAIM,
        evidence,
        format!("points a game: {}", measured.join(", ")),
        reason,
    );
    Ok(Findings::default().rule(ruling.show(table)))
}
