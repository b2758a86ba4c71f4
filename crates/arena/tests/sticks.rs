//! Sessions and tournaments on a game small enough to check by hand.

use std::sync::atomic::{AtomicBool, Ordering};

use proptest::prelude::*;
use thetalab_arena::internal::State;
use thetalab_arena::{
    Choice, Ending, Entrant, Game, Notation, Outcome, Parting, Player, Random, Seat, Session,
    Summary, Tournament, TournamentError, Turn,
};

/// Take one or two sticks, for a point each. Whoever takes the last wins, and earns ten more.
struct Sticks(usize);

impl Game for Sticks {
    type Position = usize;
    type Move = usize;

    fn start(&self) -> usize {
        self.0
    }

    fn moves(&self, left: &usize) -> Vec<usize> {
        (1..=2.min(*left)).collect()
    }

    fn after(&self, left: &usize, taken: &usize) -> usize {
        left - taken
    }

    fn ending(&self, _: &usize, _: i64) -> Ending {
        Ending { outcome: Outcome::Loss, bonus: 10 }
    }

    fn remaining(&self, left: &usize) -> usize {
        *left
    }

    fn keeps_score(&self) -> bool {
        true
    }

    fn points(&self, _: &usize, taken: &usize) -> i64 {
        *taken as i64
    }
}

impl Notation for Sticks {
    fn draw(&self, left: &usize) -> String {
        "|".repeat(*left)
    }

    fn instructions(&self) -> String {
        "Type 1 or 2.".into()
    }

    fn write_move(&self, _: &usize, taken: &usize) -> String {
        taken.to_string()
    }

    fn read_move(&self, left: &usize, text: &str) -> Result<usize, String> {
        text.parse().ok().filter(|mv| self.is_legal(left, mv)).ok_or("take 1 or 2".into())
    }
}

fn perfect(turn: Turn<'_, Sticks>) -> Choice<usize> {
    Choice::of((turn.position % 3).max(1)).nodes(7)
}

fn referee(state: &State<usize>) -> Option<Outcome> {
    Some(if state.position.is_multiple_of(3) { Outcome::Loss } else { Outcome::Win })
}

fn play(sticks: usize, seat: Seat, input: &[u8]) -> (Parting, String, Vec<usize>) {
    let (mut out, mut seen) = (Vec::new(), Vec::new());
    let watcher = |state: &State<usize>| {
        seen.push(state.position);
        Ok(())
    };
    let parting = Session::new(&Sticks(sticks), "perfect", &mut perfect)
        .seat(seat)
        .watch(watcher)
        .play(input, &mut out);
    (parting.unwrap(), String::from_utf8(out).unwrap(), seen)
}

#[test]
fn a_person_is_corrected_advised_and_may_undo() {
    let (parting, out, seen) = play(7, Seat::First, b"undo\n3\n\n2\r\nUNDO\nhint\n1\n2\n2\n");
    assert_eq!(seen, [7, 5, 3, 7, 6, 5, 3, 2, 0]);
    assert_eq!(parting, Parting::Finished { winner: Some(Seat::First), totals: [15, 2] });
    for said in ["no move to take back", "take 1 or 2", "Hint: 1", "you 15, perfect 2", "You win"] {
        assert!(out.contains(said), "{said} is not in {out}");
    }
}

#[test]
fn a_session_ends_cleanly_however_it_ends() {
    assert_eq!(play(7, Seat::Second, b"1").0, Parting::EndOfInput);
    assert_eq!(play(7, Seat::Second, b"quit\n1\n").2, [7, 6]);
    assert!(play(0, Seat::First, b"").1.contains("perfect wins"));
    let long_line = format!("1{}1\n", " ".repeat(10_000));
    assert_eq!(play(7, Seat::First, long_line.as_bytes()).2, [7]);
}

#[test]
fn pondering_lasts_until_the_person_has_typed() {
    struct Thinker(Vec<usize>);

    impl Player<Sticks> for Thinker {
        fn choose(&mut self, turn: Turn<'_, Sticks>) -> Choice<usize> {
            perfect(turn)
        }

        fn ponder(&mut self, _: &Sticks, left: &usize, stop: &AtomicBool) {
            while !stop.load(Ordering::Relaxed) {
                std::thread::yield_now();
            }
            self.0.push(*left);
        }
    }

    let mut thinker = Thinker(Vec::new());
    Session::new(&Sticks(6), "thinker", &mut thinker).play(&b"1\n1\n"[..], Vec::new()).unwrap();
    assert_eq!(thinker.0, [6, 3]);
}

fn three_players(seed: u64) -> Summary {
    let timid = |_: Turn<'_, Sticks>| Choice::of(1);
    let mut entrants = [
        Entrant::new("perfect", perfect),
        Entrant::new("random", Random),
        Entrant::new("timid", timid),
    ];
    Tournament::new(&Sticks(20)).games(39).seed(seed).referee(referee).run(&mut entrants).unwrap()
}

#[test]
fn a_tournament_adds_up() {
    let summary = three_players(1);
    assert_eq!((summary.games_per_pair, summary.log.len()), (40, 120));
    assert_eq!(summary.players.iter().map(|player| player.wins).sum::<usize>(), 120);
    assert_eq!(summary.players.iter().map(|player| player.points).sum::<i128>(), 120 * 30);
    assert_eq!(summary.log.iter().filter(|game| game.seats[0] == 2).count(), 40);

    let [best, random] = ["perfect", "random"].map(|name| summary.standing(name).unwrap());
    assert_eq!((best.games, best.thrown_away, best.nodes_per_move.mean), (80, Some(0), 7.0));
    assert!(random.thrown_away > Some(0) && random.thrown_away < random.won_positions);

    let ahead = summary.pairing("perfect", "random").unwrap();
    let behind = summary.pairing("random", "perfect").unwrap();
    assert_eq!((ahead.wins, ahead.margin.mean), (behind.losses, -behind.margin.mean));
    assert!(ahead.win_share.interval.unwrap()[0] > 0.5);
    assert!(summary.to_string().contains("wins thrown away"));
}

#[test]
fn even_openings_are_preferred() {
    /// Counts as even only the position with nine sticks.
    struct Choosy(Sticks);

    impl Game for Choosy {
        type Position = usize;
        type Move = usize;

        fn start(&self) -> usize {
            self.0.start()
        }

        fn moves(&self, left: &usize) -> Vec<usize> {
            self.0.moves(left)
        }

        fn after(&self, left: &usize, taken: &usize) -> usize {
            left - taken
        }

        fn ending(&self, _: &usize, _: i64) -> Ending {
            Outcome::Loss.into()
        }

        fn remaining(&self, left: &usize) -> usize {
            *left
        }

        fn imbalance(&self, left: &usize, _: i64) -> u64 {
            left.abs_diff(9) as u64
        }
    }

    let mut entrants = [Entrant::new("a", Random), Entrant::new("b", Random)];
    let summary = Tournament::new(&Choosy(Sticks(12))).run(&mut entrants).unwrap();
    assert!(summary.log.iter().all(|game| game.moves[0].remaining == 9));
}

#[test]
fn the_seed_decides_the_games() {
    let games = |seed| three_players(seed).log.iter().map(|game| game.totals).collect::<Vec<_>>();
    assert_eq!(games(1), games(1));
    assert_ne!(games(1), games(2));
}

#[test]
fn impossible_tournaments_are_refused() {
    let hold = |names: &[&str], games, taken: usize| {
        let enter = |name: &&str| Entrant::new(*name, move |_: Turn<'_, Sticks>| Choice::of(taken));
        let mut entrants: Vec<_> = names.iter().map(enter).collect();
        Tournament::new(&Sticks(9)).games(games).run(&mut entrants).unwrap_err()
    };
    assert_eq!(hold(&["a"], 2, 1), TournamentError::TooFewPlayers(1));
    assert_eq!(hold(&["a", "a"], 2, 1), TournamentError::RepeatedName("a".into()));
    assert_eq!(hold(&["a", "b"], 0, 1), TournamentError::NoGames);
    assert_eq!(hold(&["a", "b"], usize::MAX, 1), TournamentError::TooManyGames(usize::MAX));
    assert_eq!(
        hold(&["a", "b"], 2, 3),
        TournamentError::IllegalMove { player: "a".into(), game: 0 }
    );
}

proptest! {
    #[test]
    fn any_bytes_end_with_the_input(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        let (parting, ..) = play(1000, Seat::First, &bytes);
        prop_assert!(matches!(parting, Parting::EndOfInput | Parting::Quit));
    }
}
