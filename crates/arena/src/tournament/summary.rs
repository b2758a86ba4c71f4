//! A tournament's log, and the tables drawn from it.
//!
//! Games that share an opening are not independent, so every interval of a mean treats one
//! opening's games as a single sample.

use serde::Serialize;

use super::Estimate;

/// The results of a tournament. Its `Display` is the tables as text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The seed that repeats it.
    pub seed: u64,
    /// The games that each pair played, half from each seat.
    pub games_per_pair: usize,
    /// Whether the game has points.
    pub keeps_score: bool,
    /// Each player's totals, in order of entry.
    pub players: Vec<Standing>,
    /// The cross table: each player against each other one, row by row.
    pub pairings: Vec<Pairing>,
    /// Every game in the order played. It is long, so it is not serialised with the rest.
    #[serde(skip)]
    pub log: Vec<GameRecord>,
}

/// One player's results against everybody.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The player's name.
    pub name: String,
    /// Games played.
    pub games: usize,
    /// Games won.
    pub wins: usize,
    /// Games drawn.
    pub draws: usize,
    /// Games lost.
    pub losses: usize,
    /// Points earned in all games together, those of the openings included.
    pub points: i128,
    /// The share of games won, a draw counting as half.
    pub win_share: Estimate,
    /// Points a game.
    pub points_per_game: Estimate,
    /// Moves chosen.
    pub moves: usize,
    /// Seconds a move.
    pub seconds_per_move: Estimate,
    /// The seconds of the slowest move.
    pub longest_move_seconds: f64,
    /// Positions examined a move.
    pub nodes_per_move: Estimate,
    /// Moves made from a position that the referee knew to be won; `None` with no referee.
    pub won_positions: Option<usize>,
    /// Those of them after which the position was no longer won.
    pub thrown_away: Option<usize>,
}

/// One player's results against one opponent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pairing {
    /// The player's name.
    pub player: String,
    /// The opponent's name.
    pub opponent: String,
    /// Games that the player won.
    pub wins: usize,
    /// Games drawn.
    pub draws: usize,
    /// Games that the opponent won.
    pub losses: usize,
    /// The player's share of the games, a draw counting as half.
    pub win_share: Estimate,
    /// The player's points less the opponent's, a game.
    pub margin: Estimate,
}

/// One game. Players are given by their place in [`Summary::players`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GameRecord {
    /// The number of its opening, from 0.
    pub opening: usize,
    /// The players in the first and the second seat.
    pub seats: [usize; 2],
    /// The final points of the first and the second seat.
    pub totals: [i64; 2],
    /// The player who won, unless it was a draw.
    pub winner: Option<usize>,
    /// The moves after the opening.
    pub moves: Vec<MoveRecord>,
}

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MoveRecord {
    /// Who made it, by their place in [`Summary::players`].
    pub player: usize,
    /// How much of the game was left before it: see [`Game::remaining`](crate::Game::remaining).
    pub remaining: usize,
    /// The time taken to choose it.
    pub seconds: f64,
    /// The positions examined to choose it.
    pub nodes: u64,
    /// Whether the position stayed won, if the referee knew that it was won before.
    pub kept_win: Option<bool>,
}

impl GameRecord {
    /// The moves that one player made.
    #[doc(hidden)]
    pub fn moves_of(&self, player: usize) -> impl Iterator<Item = &MoveRecord> {
        self.moves.iter().filter(move |mv| mv.player == player)
    }

    fn points_of(&self, player: usize) -> i64 {
        self.totals[usize::from(self.seats[1] == player)]
    }
}

impl Summary {
    /// The results of the player of that name.
    #[doc(hidden)]
    pub fn standing(&self, name: &str) -> Option<&Standing> {
        self.players.iter().find(|standing| standing.name == name)
    }

    /// The results of one player against another.
    #[doc(hidden)]
    pub fn pairing(&self, player: &str, opponent: &str) -> Option<&Pairing> {
        self.pairings.iter().find(|cell| cell.player == player && cell.opponent == opponent)
    }

    pub(super) fn of(
        names: Vec<String>,
        log: Vec<GameRecord>,
        seed: u64,
        keeps_score: bool,
        refereed: bool,
    ) -> Self {
        let (mut players, mut pairings) = (Vec::new(), Vec::new());
        for (player, name) in names.iter().enumerate() {
            let games = Games::of(player, log.iter());
            players.push(games.standing(name, refereed));
            for opponent in (0..names.len()).filter(|&other| other != player) {
                let meetings = log.iter().filter(|game| game.seats.contains(&opponent));
                pairings.push(Games::of(player, meetings).pairing(opponent, &names));
            }
        }
        let games_per_pair = 2 * log.len() / pairings.len();
        Self { seed, games_per_pair, keeps_score, players, pairings, log }
    }
}

/// Some of one player's games, in order of opening.
struct Games<'a> {
    player: usize,
    games: Vec<&'a GameRecord>,
}

impl<'a> Games<'a> {
    fn of(player: usize, log: impl Iterator<Item = &'a GameRecord>) -> Self {
        Self { player, games: log.filter(|game| game.seats.contains(&player)).collect() }
    }

    /// Wins, draws, losses, and the share of the games that they come to.
    fn record(&self) -> (usize, usize, usize, Estimate) {
        let won_by = |winner| self.games.iter().filter(|game| game.winner == winner).count();
        let (wins, draws, games) = (won_by(Some(self.player)), won_by(None), self.games.len());
        let share = Estimate::share(wins as f64 + draws as f64 / 2.0, games);
        (wins, draws, games - wins - draws, share)
    }

    /// The ratio of two sums over the games, to which `measure` gives each game's contributions.
    fn ratio(&self, measure: impl Fn(&GameRecord) -> (f64, f64)) -> Estimate {
        let sum = |games: &[&GameRecord]| {
            games.iter().map(|game| measure(game)).fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1))
        };
        let batches: Vec<_> = self.games.chunk_by(|a, b| a.opening == b.opening).map(sum).collect();
        Estimate::ratio(&batches)
    }

    fn per_move(&self, cost: impl Fn(&MoveRecord) -> f64) -> Estimate {
        let moves = |game: &GameRecord| game.moves_of(self.player).count() as f64;
        self.ratio(|game| (game.moves_of(self.player).map(&cost).sum(), moves(game)))
            .at_least_zero()
    }

    fn standing(&self, name: &str, refereed: bool) -> Standing {
        let (wins, draws, losses, win_share) = self.record();
        let moves = || self.games.iter().flat_map(|game| game.moves_of(self.player));
        let from_won_positions = || moves().filter_map(|mv| mv.kept_win);
        Standing {
            name: name.to_owned(),
            games: self.games.len(),
            wins,
            draws,
            losses,
            points: self.games.iter().map(|game| i128::from(game.points_of(self.player))).sum(),
            win_share,
            points_per_game: self.ratio(|game| (game.points_of(self.player) as f64, 1.0)),
            moves: moves().count(),
            seconds_per_move: self.per_move(|mv| mv.seconds),
            longest_move_seconds: moves().map(|mv| mv.seconds).fold(0.0, f64::max),
            nodes_per_move: self.per_move(|mv| mv.nodes as f64),
            won_positions: refereed.then(|| from_won_positions().count()),
            thrown_away: refereed.then(|| from_won_positions().filter(|kept| !kept).count()),
        }
    }

    fn pairing(&self, opponent: usize, names: &[String]) -> Pairing {
        let (wins, draws, losses, win_share) = self.record();
        let margin = self.ratio(|game| {
            (game.points_of(self.player) as f64 - game.points_of(opponent) as f64, 1.0)
        });
        let (player, opponent) = (names[self.player].clone(), names[opponent].clone());
        Pairing { player, opponent, wins, draws, losses, win_share, margin }
    }
}
