//! Does `timed` keep to its clock? It plays itself on `square:6` at two seconds a move, with one
//! book throughout, so that late moves meet a large book. Fails if a move overruns by over 10%.

use std::error::Error;
use std::io::{Write, stdout};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use thetalab_coin_games::internal::players::{Budget, Rng, Roster, Strategy};
use thetalab_coin_games::internal::{Book, Game};
use thetalab_coin_games::{Options, Rule};

const MOVE_TIME: Duration = Duration::from_secs(2);
const ALLOWED: f64 = 1.1;
/// Games go on until this many moves have used all of their time.
const FULL_MOVES: usize = 10;

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --all-targets` runs benches too, without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let game = Game::new("square:6".parse()?, Rule::LastLoses);
    let book = Arc::new(Mutex::new(Book::new(game.board().grid(), game.rule())));
    let roster = Roster::new(&game, Options::default()).budget(Budget::Time(MOVE_TIME));
    let mut player = roster.book(book.clone())?.player(Strategy::Timed)?;

    let (mut rng, mut out, mut times) = (Rng::with_seed(1), stdout(), Vec::new());
    writeln!(out, "coins  seconds      nodes       book")?;
    while times.iter().filter(|&&time| time >= MOVE_TIME).count() < FULL_MOVES {
        let mut position = game.start();
        while !position.is_empty() {
            let started = Instant::now();
            let decision = player.choose(position, &mut rng);
            let time = started.elapsed();
            let (coins, known) = (position.len(), book.lock().map_or(0, |book| book.len()));
            writeln!(out, "{coins:5} {:8.4} {:10} {known:10}", time.as_secs_f64(), decision.nodes)?;
            times.push(time);
            position = position - decision.taken;
        }
    }
    let longest = times.iter().max().map_or(0.0, |time| time.div_duration_f64(MOVE_TIME));
    writeln!(out, "The longest of {} moves took {longest:.4} times the budget.", times.len())?;
    if longest <= ALLOWED { Ok(()) } else { Err(format!("over {ALLOWED} times the budget").into()) }
}
