//! `check subset-sum`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use fastrand::Rng;
use thetalab_results::internal::Pace;
use thetalab_subset_sum::{Instance, NoMeter, Options, Variant};

use super::{format, generate};
use crate::check::{Reference, Timing, each_replaced, each_without, smaller_numbers};
use crate::failure::Failure;
use crate::files;

const MOST_ITEMS: usize = 12;

#[derive(Args)]
pub struct Check {
    /// Open each file with a line like `# --target 12` [default: the target is half the total]
    #[arg(long)]
    with_target: bool,

    /// Also try zeros and negative items
    #[arg(long)]
    signed: bool,
}

/// The items, and the target unless it is half of their total.
type Input = (Vec<i64>, Option<i64>);

fn instance((items, target): &Input) -> Instance {
    let items = Vec::from_iter(items.iter().map(|&item| i128::from(item)));
    let instance = match *target {
        Some(target) => Instance::new(items, target.into()),
        None => Instance::partition(items),
    };
    instance.expect("sums of 64-bit items fit")
}

impl Reference for Check {
    type Input = Input;
    const FILES: &[(&str, &str)] = &[("{file}", "items.txt")];
    const ANSWER: &str = "yes if some subset makes the target, or else no";

    /// Lone and equal items, odd totals, a list that greed gets wrong, and sums at a word's edge.
    fn edge_cases(&self) -> Vec<Input> {
        let positive: [&[i64]; 8] =
            [&[1], &[2], &[1, 1], &[1, 2], &[1, 3], &[2, 2, 2], &[3, 3, 2, 2, 2], &[63, 64, 1]];
        let signed: [&[i64]; 4] = [&[0], &[-1], &[-1, 1], &[-3, -1, -2]];
        let lists = positive.into_iter().chain(signed.into_iter().filter(|_| self.signed));
        let targets = |items: &[i64]| match (self.with_target, items.iter().sum::<i64>()) {
            (true, total) => [0, total / 2, total, total + 1].map(Some).to_vec(),
            (false, _) => vec![None],
        };
        lists.flat_map(|items| targets(items).into_iter().map(|it| (items.to_vec(), it))).collect()
    }

    fn random(&self, rng: &mut Rng) -> Input {
        let largest = [4, 20, 200][rng.usize(..3)];
        let least = if self.signed { -largest } else { 1 };
        let mut items =
            Vec::from_iter((0..rng.usize(1..=MOST_ITEMS)).map(|_| rng.i64(least..=largest)));
        // An odd total cannot be halved, which makes for an idle test.
        items[0] += i64::from(items.iter().sum::<i64>() % 2 != 0 && rng.u8(..4) > 0);
        let near_a_sum = items.iter().filter(|_| rng.bool()).sum::<i64>() + rng.i64(0..=1);
        (items, self.with_target.then_some(near_a_sum))
    }

    fn simpler(&self, (items, target): &Input) -> Vec<Input> {
        let less = |by: i64| target.map(|target| target - by).filter(|&it| self.signed || it >= 0);
        let least = i64::from(!self.signed);
        let mut simpler = Vec::new();
        for (fewer, &item) in each_without(items).zip(items).filter(|_| items.len() > 1) {
            simpler.push((fewer.clone(), *target));
            simpler.extend(less(item).map(|target| (fewer.clone(), Some(target))));
            // Joining two items keeps the total, and setting them apart keeps its parity.
            let joined =
                each_replaced(&fewer, |&other| vec![other + item, (other - item).abs().max(least)]);
            simpler.extend(joined.into_iter().map(|items| (items, *target)));
        }
        let smaller = each_replaced(items, |&item| smaller_numbers(item, least).collect());
        simpler.extend(smaller.into_iter().map(|items| (items, *target)));
        let targets = target.iter().flat_map(|&target| smaller_numbers(target, 0));
        simpler.extend(targets.map(|target| (items.clone(), Some(target))));
        simpler
    }

    fn write(&self, input: &Input, _: usize, out: &mut dyn Write) -> io::Result<()> {
        match input.1 {
            Some(_) => generate::write_with_target(&instance(input), out),
            None => format::write(instance(input).items(), out),
        }
    }

    fn read(&self, files: &[PathBuf]) -> Result<Input, Failure> {
        files::parse(&files[0], u64::MAX, |text| {
            let items = format::read(text, None)?.entries.into_iter();
            let target =
                generate::target_flag(text).and_then(|it| it.rsplit(' ').next()?.parse().ok());
            Ok::<_, Failure>((items.map(|entry| entry.amount.units as i64).collect(), target))
        })
    }

    fn answer(&self, input: &Input) -> Result<String, Failure> {
        let found = Variant::Auto.solve(&instance(input), &Options::default(), &mut NoMeter);
        Ok(if found.map_err(Failure::limit)?.indices.is_some() { "yes" } else { "no" }.into())
    }

    fn timing(&self) -> Timing {
        let (setup, solve) = match self.with_target {
            true => (
                "{generate} --family gap --largest 100 --out {file}",
                "{file} $(head -n 1 {file} | cut -c 3-)",
            ),
            false => ("{generate} --largest 100 --out {file}", "{file}"),
        };
        Timing {
            size_label: "items n",
            setup,
            pace: Pace::Search,
            solve: solve.into(),
            variants: &[("row", 1 << 13), ("bitset", 1 << 16), ("auto", 1 << 16)],
        }
    }
}
