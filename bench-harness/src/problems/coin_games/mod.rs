//! The coin games: take coins that lie next to each other in a straight line.

mod check;
mod format;
mod generate;
mod picture;
mod play;
mod position;
mod solve;
mod study;

use thetalab_coin_games::Variant;

use crate::problem::Problem;

pub fn problem() -> Problem {
    let about = "Who wins when players take turns to remove a straight run of coins";
    Problem::new::<Variant>(study::NAME, about, study::study)
        .solve(
            &[
                "--board triangle:7",
                "--board triangle:3 --position o/o./ooo --rule last-wins",
                "--board square:5 --census --json",
                "--board triangle:6 --scoring lengths",
            ],
            solve::solve,
        )
        .generate(&["--size 12 > position.txt", "--size 24 --board square:8"], generate::generate)
        .check::<check::Check>(&[
            "'python3 solve.py {file}'",
            "'python3 solve.py {file}' --board tactix:4 --rule last-wins",
        ])
        .play(
            &[
                "--board triangle:5 --seat second",
                "--board square:6 --opponent timed --move-time 2s --book square.book",
            ],
            play::play,
        )
        .tournament(
            &[
                "--board triangle:5 --scoring lengths",
                "--players perfect,blocks,divide --rule last-wins --games 200 --json",
            ],
            play::tournament,
        )
}
