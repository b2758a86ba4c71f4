//! The tables of measurements.

use std::fs;

use thetalab_report::{Figures, write};
use thetalab_results::Metric;

use crate::support::{quadratic, read, results, written};

#[test]
fn a_wide_and_long_table_is_split_and_thinned() {
    let samples = (1..=8).flat_map(|variant| {
        (1..=100).map(move |n| (format!("variant {variant}"), f64::from(n), f64::from(n * variant)))
    });
    let folder = written(&results(&Metric::Seconds, samples, &[]), &Figures::default());
    let tex = read(&folder, "results.tex");
    assert!(tex.contains("36 of 100 sizes"));
    let last_rows = Vec::from_iter(tex.lines().filter(|line| line.starts_with("100 & ")));
    assert_eq!(Vec::from_iter(last_rows.iter().map(|row| row.matches('&').count())), [4, 4, 4, 3]);
}

#[test]
fn a_table_of_the_users_own_is_not_overwritten() {
    let folder = written(&quadratic("old", &[]), &Figures::default());
    fs::write(folder.path().join("results.tex"), "mine").unwrap();
    write(&quadratic("new", &[]), folder.path(), &Figures::default()).unwrap();
    assert_eq!(read(&folder, "results.tex"), "mine");
    assert!(read(&folder, "results.md").contains("| n | new |"));
}
