//! The flags of figures, and what a folder remembers of them.

use crate::support::Lab;

const PLOT: &str = "out/plots/fit-measurements-time.svg";

fn lab() -> Lab {
    let lab = Lab::new();
    let rows =
        (4..14).map(|power| 1 << power).map(|n: u64| format!("{n},{}ns,{}ns\n", n * n, 90 * n));
    lab.write("two.csv", format!("n,slow,k=2\n{}", String::from_iter(rows)));
    lab
}

#[test]
fn a_folder_remembers_its_flags_until_they_are_replaced_or_forgotten() {
    let lab = lab();
    let shows = |text: &str| lab.read(PLOT).contains(&format!(">{text}<"));
    lab.text(&[
        "fit",
        "two.csv",
        "--out",
        "out",
        "--x-label",
        "items",
        "--rename",
        "k=2=Ours, k=2",
    ]);
    lab.text(&["report", "out", "--rename", "slow=Theirs"]);
    assert!(shows("items") && shows("Ours, k=2") && shows("Theirs"));

    lab.text(&["fit", "two.csv", "--out", "out", "--x-label", "keys"]);
    assert!(shows("keys") && shows("Theirs"));
    lab.text(&["report", "out", "--forget", "x-label", "--rename", "slow=slow"]);
    assert!(shows("n") && shows("slow") && shows("Ours, k=2"));
    lab.text(&["report", "out", "--forget", "all"]);
    assert!(shows("k=2") && !lab.read("out/run.json").contains("figure_flags"));
}

#[test]
fn a_flag_that_cannot_be_followed_is_refused_before_anything_is_written() {
    let lab = lab();
    for (flag, value, words) in [
        ("--rename", "slwo=Ours", "did you mean 'slow'"),
        ("--rename", "slow", "OLD=NEW"),
        ("--x-range", "1M..1k", "must rise"),
        ("--x-range", "1M..", "from 16 to 8,192"),
        ("--figure-size", "3.5x2.5", "3.5inx2.5in"),
        ("--figure-size", "40inx2in", "13.5in"),
        ("--forget", "plane", "plain"),
    ] {
        lab.refuses(2, &["fit", "two.csv", "--out", "out", flag, value], &[words]);
    }
    lab.refuses(2, &["measure", "job {n}", "--out", "out", "--rename", "a=b"], &["no series 'a'"]);
    assert!(!lab.path("out").exists());
}
