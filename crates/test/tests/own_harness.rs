//! A program with its own `main` and its own global allocator gets a process of its own too.

use std::alloc::System;
use std::thread;

use thetalab_test::{Counting, Limits};

#[global_allocator]
static ALLOCATOR: Counting<System> = Counting(System);

fn main() {
    // This is how nextest asks for the names of the tests, and then of the ignored ones.
    let has = |flag: &str| std::env::args().any(|argument| argument == flag);
    if has("--list") {
        if !has("--ignored") {
            println!("own_harness: test");
        }
        return;
    }
    let limits = Limits::new().sizes(300..=20_000);
    limits.assert_space("O(1)", |n| vec![1u8; n], |bytes| bytes.contains(&0));
    if cfg!(target_os = "linux") {
        // In place, the other thread's block would not be seen.
        limits.assert_space("n", |n| n, |n| thread::spawn(move || vec![1u64; n]).join().unwrap());
    }
}
