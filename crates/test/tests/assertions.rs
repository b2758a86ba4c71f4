//! Assertions as users write them. They are about space, so no verdict here rests on a clock.
#![cfg(all(target_os = "linux", target_env = "gnu"))]

use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, process, thread};

use thetalab_test::{Limits, assert_time};

/// From this size on, no time can change the steps between sizes.
fn limits() -> Limits {
    Limits::new().sizes(300..=20_000)
}

fn keys(n: usize) -> Vec<usize> {
    (0..n).collect()
}

fn message_of(assertion: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(assertion)).unwrap_err().downcast().unwrap()
}

/// A copy of the values, made by a thread that an assertion sees only in a process of its own.
fn copy_on_a_thread(values: Vec<usize>) -> Vec<usize> {
    thread::spawn(move || black_box(&values).clone()).join().unwrap()
}

#[test]
fn the_input_is_free_and_the_result_is_not() {
    limits().assert_space("O(1)", keys, |values| values.iter().sum::<usize>());
    limits().assert_space("n", keys, |values| values.clone());
    limits().assert_space("n", |n| n, |n| (0..n).map(Box::new).collect::<Vec<_>>());
}

#[test]
fn memory_that_is_freed_as_the_call_goes_is_not_a_peak() {
    limits().assert_space("O(1)", |n| n, |n| (0..n).map(|k| k.to_string().len()).sum::<usize>());
}

#[test]
#[should_panic = "O(n) space is refuted by counting bytes, at sizes 300 to 4800. The best fit is n²."]
fn a_table_is_refuted_though_it_is_never_written() {
    limits().sizes(300..=4800).assert_space("O(n)", |n| n, |n| vec![0u8; n * n]);
}

#[test]
fn recursion_takes_space() {
    fn depth(n: usize) -> usize {
        if n == 0 { 0 } else { black_box(depth(black_box(n - 1))) + 1 }
    }
    limits().assert_space("n", |n| n, depth);
}

#[test]
fn assertions_in_a_loop_and_after_a_caught_one_each_get_their_own_process() {
    for (claim, copies) in [("O(1)", false), ("n", true), ("O(1)", false)] {
        limits().assert_space(claim, keys, |values| copies.then(|| copy_on_a_thread(values)));
        let message = message_of(|| limits().assert_space("O(1)", keys, copy_on_a_thread));
        assert!(message.contains("is refuted") && !message.contains("in place"), "{message}");
    }
}

#[test]
fn an_assertion_that_cannot_be_run_again_measures_in_place_and_says_why() {
    let refuted = || message_of(|| limits().assert_space("O(1)", keys, |values| values.clone()));
    let message = thread::spawn(refuted).join().unwrap();
    assert!(message.contains("is refuted"), "{message}");
    assert!(message.ends_with("since this is not the test's own thread."), "{message}");

    // This stands for a port or a lock, which a second run of the test cannot have.
    assert!(env::var_os("THETALAB_TEST_PARENT").is_none());
    let message = refuted();
    assert!(message.contains("is refuted") && message.contains("did not get here"), "{message}");
}

#[test]
fn a_panic_or_a_crash_fails_with_its_size() {
    let message = message_of(|| limits().assert_space("O(1)", |n| n, |n| assert!(n < 1000, "no")));
    let expected =
        format!("O(1) cannot be checked. At size 1200, the call panicked: no (at {}:", file!());
    assert!(message.starts_with(&expected), "{message}");
    let message = message_of(|| assert_time("O(1)", |n| n, |_| process::exit(7)));
    assert!(message.ends_with("At size 2, the process ended with exit status: 7."), "{message}");
}

#[test]
fn a_call_that_never_ends_is_stopped() {
    let hang = |_| loop {
        thread::park();
    };
    let limits = limits().budget(Duration::from_secs(1));
    let message = message_of(|| limits.assert_time("O(1)", |n| n, hang));
    assert!(message.contains("At size 300, it was stopped after"), "{message}");
}

#[test]
fn a_test_that_is_run_again_still_removes_its_files() {
    struct Temporary(PathBuf);
    impl Drop for Temporary {
        fn drop(&mut self) {
            fs::remove_file(&self.0).unwrap();
        }
    }
    // A child finds its parent's folder, and puts a file of its own there.
    let folder_of = |id| Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("again-{id}"));
    let parents = Some(folder_of(std::os::unix::process::parent_id())).filter(|it| it.exists());
    let folder = parents.unwrap_or_else(|| folder_of(process::id()));
    fs::create_dir_all(&folder).unwrap();
    let file = Temporary(folder.join(process::id().to_string()));
    fs::write(&file.0, "").unwrap();

    limits().assert_space("n", keys, copy_on_a_thread);
    drop(file);
    fs::remove_dir(folder).unwrap();
}

#[test]
#[should_panic = "'fast' is not a growth class"]
fn a_claim_must_parse() {
    assert_time("fast", keys, |values| values.len());
}
