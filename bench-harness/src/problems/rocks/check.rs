//! `check rocks`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use fastrand::Rng;
use thetalab_results::internal::Pace;
use thetalab_rocks::{NoMeter, Options, Piles, solve};

use super::setup::{Rules, refusal};
use super::words;
use crate::check::{Reference, Timing, smaller_numbers};
use crate::failure::Failure;
use crate::{files, quantity};

const LARGEST_PILE: u64 = 11;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    rules: Rules,
}

impl Reference for Check {
    type Input = Piles;
    const FILES: &[(&str, &str)] = &[("{file}", "piles.txt")];
    const ANSWER: &str = "win or loss, for the player to move";

    fn edge_cases(&self) -> Vec<Piles> {
        (0..3).flat_map(|n| (0..3).map(move |m| Piles(n, m))).collect()
    }

    fn random(&self, rng: &mut Rng) -> Piles {
        Piles(rng.u64(..=LARGEST_PILE), rng.u64(..=LARGEST_PILE))
    }

    fn simpler(&self, &Piles(n, m): &Piles) -> Vec<Piles> {
        let fewer = |rocks: u64| smaller_numbers(rocks as i64, 0).map(|rocks| rocks as u64);
        fewer(n).map(|n| Piles(n, m)).chain(fewer(m).map(|m| Piles(n, m))).collect()
    }

    fn write(&self, Piles(n, m): &Piles, _: usize, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{n} {m}")
    }

    fn read(&self, files: &[PathBuf]) -> Result<Piles, Failure> {
        files::parse(&files[0], u64::MAX, |text| {
            let (n, m) = text.split_once(' ').unwrap_or_default();
            quantity::whole(n)
                .and_then(|n| Ok(Piles(n, quantity::whole(m)?)))
                .map_err(Failure::input)
        })
    }

    fn answer(&self, piles: &Piles) -> Result<String, Failure> {
        let options = Options::default();
        let found = solve(&self.rules.game()?, *piles, &options, &mut NoMeter);
        Ok(found.map_err(|error| refusal(error, &options))?.outcome.to_string())
    }

    fn timing(&self) -> Timing {
        let (moves, rule) = (words::moves(&self.rules.moves), self.rules.rule_name());
        Timing {
            size_label: "rocks in each pile n",
            setup: "echo {n} {n} > {file}",
            pace: Pace::Search,
            solve: format!("$(cat {{file}}) --moves '{moves}' --rule {rule}"),
            variants: &[("row", 1 << 14), ("auto", 1 << 17)],
        }
    }
}
