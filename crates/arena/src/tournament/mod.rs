//! Round-robin tournaments that repeat exactly from a seed.

mod estimate;
mod summary;
mod text;

use std::time::Instant;

use fastrand::Rng;

pub use estimate::Estimate;
pub use summary::{GameRecord, MoveRecord, Pairing, Standing, Summary};

use crate::game::State;
use crate::{Game, Outcome, Player, Turn};

/// The most games in one tournament, which keeps the log of moves within memory.
const MOST_GAMES: usize = 1_000_000;
/// The random openings among which an even one is sought.
const OPENINGS_DRAWN: usize = 16;

type Referee<'a, P> = Box<dyn FnMut(&State<P>) -> Option<Outcome> + 'a>;

/// A player and the name under which it is listed.
pub struct Entrant<'a, G> {
    name: String,
    player: Box<dyn Player<G> + 'a>,
}

impl<'a, G: Game> Entrant<'a, G> {
    /// Enters `player` as `name`.
    pub fn new(name: impl Into<String>, player: impl Player<G> + 'a) -> Self {
        Self::boxed(name, Box::new(player))
    }

    /// Enters a player that was chosen at run time.
    #[doc(hidden)]
    pub fn boxed(name: impl Into<String>, player: Box<dyn Player<G> + 'a>) -> Self {
        Self { name: name.into(), player }
    }
}

/// Why a tournament could not be held.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TournamentError {
    /// There is no pair to play.
    #[error("a tournament needs at least two players, not {0}")]
    TooFewPlayers(usize),
    /// Two entrants could not be told apart in the results.
    #[error("the player '{0}' is listed twice; list each player once")]
    RepeatedName(String),
    /// No games were asked for.
    #[error("a tournament needs at least one game for each pair")]
    NoGames,
    /// More games were asked for than one tournament holds.
    #[error("a tournament holds at most {MOST_GAMES} games, not {0}; ask for fewer")]
    TooManyGames(usize),
    /// A player broke the rules, which is a fault in that player.
    #[error("the player '{player}' made an illegal move in game {game}")]
    IllegalMove {
        /// The player's name.
        player: String,
        /// The game's number, from 0.
        game: usize,
    },
}

/// Every pair of players, from both seats of the same random openings.
pub struct Tournament<'a, G: Game> {
    game: &'a G,
    games: usize,
    opening_plies: usize,
    seed: u64,
    referee: Option<Referee<'a, G::Position>>,
    progress: Box<dyn FnMut(usize, usize) + 'a>,
}

impl<'a, G: Game> Tournament<'a, G> {
    /// Twenty games a pair, from openings of two moves, with seed 0 and no referee.
    pub fn new(game: &'a G) -> Self {
        let progress = Box::new(|_, _| {});
        Self { game, games: 20, opening_plies: 2, seed: 0, referee: None, progress }
    }

    /// The games that each pair plays. An odd number is rounded up, since every opening is played
    /// from both seats.
    pub fn games(self, games: usize) -> Self {
        Self { games, ..self }
    }

    /// The random moves that open each game. An opening stops short rather than end the game.
    #[doc(hidden)]
    pub fn opening_plies(self, opening_plies: usize) -> Self {
        Self { opening_plies, ..self }
    }

    /// Seeds the openings and the players' randomness.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Counts the won positions that each player throws away. `referee` gives the outcome of
    /// perfect play for the player to move in an unfinished game, or `None` where it cannot tell.
    #[doc(hidden)]
    pub fn referee(self, referee: impl FnMut(&State<G::Position>) -> Option<Outcome> + 'a) -> Self {
        Self { referee: Some(Box::new(referee)), ..self }
    }

    /// Calls `progress` after each game, with the games played and the games in all.
    #[doc(hidden)]
    pub fn progress(self, progress: impl FnMut(usize, usize) + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Plays the games, one at a time so that the players' clocks are fair.
    pub fn run(mut self, entrants: &mut [Entrant<'_, G>]) -> Result<Summary, TournamentError> {
        let names: Vec<String> = entrants.iter().map(|entrant| entrant.name.clone()).collect();
        let pairs: Vec<[usize; 2]> =
            (0..names.len()).flat_map(|a| (a + 1..names.len()).map(move |b| [a, b])).collect();
        if let Some(&[a, _]) = pairs.iter().find(|&&[a, b]| names[a] == names[b]) {
            return Err(TournamentError::RepeatedName(names[a].clone()));
        }
        let openings = self.games.div_ceil(2);
        let total = match openings.saturating_mul(2 * pairs.len()) {
            _ if pairs.is_empty() => return Err(TournamentError::TooFewPlayers(names.len())),
            0 => return Err(TournamentError::NoGames),
            total if total > MOST_GAMES => return Err(TournamentError::TooManyGames(total)),
            total => total,
        };

        let mut seeds = Rng::with_seed(self.seed);
        let mut log = Vec::with_capacity(total);
        for opening in 0..openings {
            // Each game starts from the same generator, so a pair's games do not depend on who
            // else has entered.
            let mut rng = seeds.fork();
            let start = self.open(&mut rng);
            for seats in pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
                let record = self.play(entrants, seats, opening, &start, rng.clone());
                log.push(record.map_err(|player| TournamentError::IllegalMove {
                    player: names[player].clone(),
                    game: log.len(),
                })?);
                (self.progress)(log.len(), total);
            }
        }
        Ok(Summary::of(names, log, self.seed, self.game.keeps_score(), self.referee.is_some()))
    }

    /// The most even of a few random openings.
    fn open(&self, rng: &mut Rng) -> State<G::Position> {
        let imbalance =
            |state: &State<G::Position>| self.game.imbalance(&state.position, state.lead());
        let mut evenest = self.random_opening(rng);
        for _ in 1..OPENINGS_DRAWN {
            if imbalance(&evenest) == 0 {
                break;
            }
            evenest = std::cmp::min_by_key(evenest, self.random_opening(rng), imbalance);
        }
        evenest
    }

    fn random_opening(&self, rng: &mut Rng) -> State<G::Position> {
        let mut state = State::start(self.game);
        while state.plies < self.opening_plies {
            let mut moves = self.game.moves(&state.position);
            rng.shuffle(&mut moves);
            match moves.iter().map(|mv| state.after(self.game, mv)).find(|next| !next.over) {
                Some(next) => state = next,
                None => break,
            }
        }
        state
    }

    /// One game, or the entrant who broke the rules.
    fn play(
        &mut self,
        entrants: &mut [Entrant<'_, G>],
        seats: [usize; 2],
        opening: usize,
        start: &State<G::Position>,
        mut rng: Rng,
    ) -> Result<GameRecord, usize> {
        for entrant in seats {
            entrants[entrant].player.new_game();
        }
        let mut state = start.clone();
        let mut prospect = self.judge(&state);
        let mut moves = Vec::new();
        while !state.over {
            let player = seats[state.mover.index()];
            let clock = Instant::now();
            let choice = entrants[player].player.choose(Turn::new(self.game, &state, &mut rng));
            let seconds = clock.elapsed().as_secs_f64();
            if !self.game.is_legal(&state.position, &choice.mv) {
                return Err(player);
            }
            let remaining = self.game.remaining(&state.position);
            state = state.after(self.game, &choice.mv);
            let was_won = prospect == Some(Outcome::Win);
            prospect = self.judge(&state);
            let kept_win = prospect.filter(|_| was_won).map(|theirs| theirs == Outcome::Loss);
            moves.push(MoveRecord { player, remaining, seconds, nodes: choice.nodes, kept_win });
        }
        let winner = state.winner.map(|seat| seats[seat.index()]);
        Ok(GameRecord { opening, seats, totals: state.totals, winner, moves })
    }

    /// The outcome of perfect play for the player to move, if there is a referee who knows it.
    fn judge(&mut self, state: &State<G::Position>) -> Option<Outcome> {
        let referee = self.referee.as_mut()?;
        match state.winner {
            _ if !state.over => referee(state),
            Some(seat) if seat == state.mover => Some(Outcome::Win),
            Some(_) => Some(Outcome::Loss),
            None => Some(Outcome::Draw),
        }
    }
}
