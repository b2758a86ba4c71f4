//! Is a look-ahead of fixed depth linear in the number of coins?

use thetalab_coin_games::internal::players::{Rng, look_ahead};
use thetalab_coin_games::internal::{Game, Grid};
use thetalab_coin_games::{Board, Coins, Rule};
use thetalab_results::{Claim, Experiment};
use thetalab_sweep::{Workload, metered};

/// The experiment, and its one variant.
const ID: &str = "lookahead";

pub fn experiment() -> Experiment {
    let triangles = Workload::new(full_triangle, |game: &Game, &taken: &Coins| {
        let legal = game.board().is_legal(game.start(), taken);
        if legal { Ok(taken.to_string()) } else { Err(format!("{taken} is not a legal move")) }
    });
    let two_plies = triangles.variant(
        ID,
        metered!(|game, meter| look_ahead(game, game.start(), &mut Rng::with_seed(0), meter)),
    );
    let sizes = || (3..=10).map(|side| side * (side + 1) / 2);
    Experiment::new(ID, "One move of a look-ahead of two plies")
        .design(
            "Full triangles of side 3 to 10, the largest that there is. A full board has the most moves \
             for its coins, and every move and every reply to it is visited.",
        )
        .size_label("coins n")
        .operation_label("positions visited")
        .variant(two_plies.counted(sizes()).timed(sizes()))
}

pub fn claim() -> Claim {
    let statement = "a full-width look-ahead of two plies visits O(n) positions";
    Claim::new("coin-games.play.lookahead.time", statement).time(ID, ID, "O(n)")
}

fn full_triangle(coins: u64, _seed: u64) -> Game {
    let side = (2 * coins as usize).isqrt();
    let board = Board::new(Grid::Triangle, side, side).expect("the ladder ends at side 10");
    Game::new(board, Rule::LastLoses)
}
