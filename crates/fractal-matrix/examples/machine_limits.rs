//! Two rates that no product can beat on this machine: multiply-adds, and touching fresh memory.
//!
//! `cargo run --release --example machine_limits -- avx2` prints both for one thread, as JSON.

use std::error::Error;
use std::hint::black_box;
use std::io::{Write, stdout};
use std::time::Instant;

use fearless_simd::prelude::*;
use thetalab_meter::internal::{InstructionSet, prefer_huge_pages};

/// Enough sums that do not wait for each other to keep two units busy, and few enough for registers.
const SUMS: usize = 12;
const TURNS: usize = 10_000_000;
/// As large as a dense product of 4096 rows.
const FRESH_BYTES: usize = 128 << 20;
const PAGE: usize = 4096;
const TRIES: usize = 7;

/// Returns how many it did.
#[inline(always)]
fn multiply_add<S: Simd>(simd: S) -> usize {
    let splat = |value: f64| S::f64s::splat(simd, black_box(value));
    let (factor, term) = (splat(0.5), splat(1.0));
    let mut sums: [_; SUMS] = std::array::from_fn(|_| splat(0.0));
    for _ in 0..TURNS {
        for sum in &mut sums {
            *sum = sum.mul_add(factor, term);
        }
    }
    black_box(sums);
    TURNS * SUMS * S::f64s::LEN
}

/// Writes to each page of memory that is allocated as a product's is.
fn touch_fresh_memory() -> Vec<u8> {
    let mut bytes = black_box(vec![0; FRESH_BYTES]);
    prefer_huge_pages(&bytes);
    bytes.iter_mut().step_by(PAGE).for_each(|byte| *byte = 1);
    bytes
}

/// The best of several tries. What `work` returns is dropped off the clock.
fn best_rate<T>(work: impl Fn() -> T, amount: impl Fn(&T) -> usize) -> f64 {
    let rate = |_| {
        let start = Instant::now();
        let done = black_box(work());
        amount(&done) as f64 / start.elapsed().as_secs_f64()
    };
    (0..TRIES).map(rate).fold(0.0, f64::max)
}

fn main() -> Result<(), Box<dyn Error>> {
    let set: InstructionSet =
        std::env::args().nth(1).map_or(Ok(Default::default()), |it| it.parse())?;
    let work = || fearless_simd::dispatch!(set.level(), simd => multiply_add(simd));
    let (arithmetic, memory) =
        (best_rate(work, |&done| done), best_rate(touch_fresh_memory, Vec::len));
    let json = format!(r#""multiply_adds": {arithmetic}, "fresh_bytes": {memory}"#);
    Ok(writeln!(stdout(), "{{{json}}}")?)
}
