//! Scoring, the book, `play coin-games` and `tournament coin-games`.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};
use thetalab_coin_games::Rule;
use thetalab_coin_games::internal::{Book, Grid};

use crate::support::Lab;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn book_in(lab: &Lab, name: &str, grid: Grid) -> Book {
    Book::decode(&fs::read(lab.path(name)).unwrap(), grid, Rule::LastLoses).unwrap()
}

#[test]
fn solve_gives_the_best_margin_and_every_move_that_reaches_it() {
    let lab = Lab::new();
    lab.write("points.toml", "\u{feff}by_length = [1, -2, 4]\r\nwin_bonus = 5\r\n");
    // Taking a pair costs 2, but the opponent must then take the last coin: -2 - 1 + 5.
    let answer = lab.json(&words("solve coin-games --board tactix:1x3 --scoring points.toml"));
    assert_eq!((&answer["margin"], &answer["best_moves"]), (&json!(2), &json!([[1, 2], [2, 3]])));
    let answer = lab.json(&words("solve coin-games --board tactix:1x3 --scoring Long-Moves"));
    assert_eq!((&answer["margin"], &answer["outcome"]), (&json!(8), &json!("win")));
}

#[test]
fn a_bad_or_too_large_scoring_is_refused() {
    let lab = Lab::new();
    lab.write("short.toml", "\ncoin_points = [1, 2]");
    lab.refuses(
        2,
        &words("solve coin-games --scoring short.toml"),
        &["short.toml, line 2", "21 cells"],
    );
    lab.refuses(2, &words("solve coin-games --scoring red-row"), &["did you mean 'red-rows'"]);
    let large = words("solve coin-games --board square:6 --scoring lengths --memory-limit 1GiB");
    lab.refuses(3, &large, &["128 GiB"]);
}

#[test]
fn the_book_answers_a_later_run_even_on_another_board() {
    let lab = Lab::new();
    let first = lab.json(&words("solve coin-games --board tactix:2x3 --book my.book"));
    let again = lab.json(&words("solve coin-games --board tactix:2x3 --book my.book"));
    assert_eq!((&first["from_book"], &again["from_book"]), (&json!(false), &json!(true)));
    assert_eq!(first["winning_moves"], again["winning_moves"]);
    let turned =
        lab.json(&words("solve coin-games --board tactix:3 --position .oo/.oo/.oo --book my.book"));
    assert_eq!((&turned["from_book"], &turned["outcome"]), (&json!(true), &first["outcome"]));
}

#[test]
fn a_damaged_or_foreign_book_is_refused_and_left_alone() {
    let lab = Lab::new();
    lab.text(&words("solve coin-games --board triangle:4 --book my.book"));
    let good = fs::read(lab.path("my.book")).unwrap();
    let mut flipped = good.clone();
    flipped[30] ^= 1;
    for (bytes, flags, cause) in [
        (&good[..], "--board square:3", "triangle boards"),
        (&good, "--rule last-wins", "under last-loses"),
        (&good[..good.len() / 2], "--board triangle:4", "damaged"),
        (&flipped, "--board triangle:4", "damaged"),
        (b"my notes", "--board triangle:4", "not a book"),
    ] {
        for verb in ["solve", "play", "tournament"] {
            lab.write("my.book", bytes);
            lab.refuses(
                2,
                &words(&format!("{verb} coin-games {flags} --book my.book")),
                &["my.book", cause],
            );
            assert_eq!(fs::read(lab.path("my.book")).unwrap(), bytes);
        }
    }
}

#[test]
fn processes_that_write_one_book_at_once_all_get_their_positions_in() {
    let lab = Lab::new();
    let lines: Vec<_> =
        (2..8).map(|n| format!("solve coin-games --board tactix:2x{n} --book one.book")).collect();
    let writers: Vec<_> = lines
        .iter()
        .map(|line| lab.command(&words(line)).stdout(Stdio::null()).spawn().unwrap())
        .collect();
    assert!(writers.into_iter().all(|mut writer| writer.wait().unwrap().success()));
    assert!(lines.iter().all(|line| lab.json(&words(line))["from_book"] == json!(true)));
}

#[test]
fn a_kill_in_mid_write_leaves_a_whole_book() {
    let lab = Lab::new();
    let fill = "tournament coin-games --board square:5 --players timed,random --games 2 --move-nodes 100k --book my.book";
    lab.text(&words(fill));
    let is_writing = || {
        fs::read_dir(lab.path(""))
            .unwrap()
            .any(|file| file.unwrap().file_name().to_string_lossy().starts_with(".draft"))
    };
    // A draft that outlives its process shows that the kill came in mid-write.
    for seed in 2..40 {
        let before = book_in(&lab, "my.book", Grid::Square).len();
        let line = format!("{} --seed {seed}", fill.replace("100k", "1k"));
        let mut writer = lab.command(&words(&line)).stdout(Stdio::null()).spawn().unwrap();
        while !is_writing() && writer.try_wait().unwrap().is_none() {}
        writer.kill().unwrap();
        writer.wait().unwrap();
        assert!(book_in(&lab, "my.book", Grid::Square).len() >= before);
        if is_writing() {
            break;
        }
    }
    let before = book_in(&lab, "my.book", Grid::Square).len();
    lab.text(&words("solve coin-games --board square:2x9 --book my.book"));
    assert!(book_in(&lab, "my.book", Grid::Square).len() > before, "the lock died with its holder");
}

#[test]
fn a_game_explains_mistakes_gives_hints_and_takes_moves_back() {
    let typed = "1 3\nhint\n1\nundo\n1-3\n";
    let ended = Lab::new().typing(typed, &words("play coin-games --board tactix:1x4"));
    let mut rest = ended.stdout.as_str();
    for expected in [
        "1   2   3   4",
        "it skips coin 2",
        "(a winning move)",
        "perfect plays",
        "taken back",
        "You play 1 2 3",
        "perfect plays 4",
        "You win.",
    ] {
        rest =
            rest.split_once(expected).unwrap_or_else(|| panic!("no '{expected}' in {ended:?}")).1;
    }
}

#[test]
fn from_the_second_seat_best_score_announces_its_margin() {
    let line = "play coin-games --board tactix:1x3 --scoring long-moves --opponent best-score --seat second";
    let ended = Lab::new().typing("1\n3\n", &words(line));
    assert!(
        ended.stdout.contains("at least +8") && ended.stdout.contains("you 1, best-score 9"),
        "{ended:?}"
    );
}

#[test]
fn a_board_too_large_for_perfect_gets_timed_unless_perfect_was_asked_for() {
    let (lab, line) =
        (Lab::new(), "play coin-games --board square:8 --move-nodes 100 --seat second");
    assert!(lab.text(&words(line)).contains("timed plays"));
    lab.refuses(3, &words(&format!("{line} --opponent perfect")), &["perfect needs", "timed"]);
}

#[test]
fn a_tournament_repeats_from_its_seed_and_counts_wins_thrown_away() {
    let lab = Lab::new();
    let results = |seed: u64| -> Vec<Value> {
        let line = format!(
            "tournament coin-games --board square:4 --rule last-wins --scoring lengths --players Perfect,random,timed --games 10 --seed {seed}"
        );
        let players = lab.json(&words(&line))["players"].as_array().unwrap().clone();
        players
            .iter()
            .map(|player| {
                json!(["name", "games", "thrown_away", "wins", "points"].map(|key| &player[key]))
            })
            .collect()
    };
    let players = results(1);
    assert_eq!(players, results(1));
    assert_ne!(players, results(2));
    assert_eq!(players.iter().map(|player| player[3].as_u64().unwrap()).sum::<u64>(), 30);
    let thrown_away: Vec<_> =
        players.iter().map(|player| player[2].as_u64().unwrap() > 0).collect();
    assert_eq!(thrown_away, [false, true, false]);
}
