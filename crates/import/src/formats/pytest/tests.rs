use crate::testing::{assert_reads, notices};

fn table(group: &str, columns: &str, rows: &[&str]) -> String {
    let rule = "-".repeat(40);
    format!(
        "---- benchmark{group}: 2 tests ----\nName (time in s)  {columns}\n{rule}\n{}\n{rule}\n\n",
        rows.join("\n")
    )
}

#[test]
fn the_console_gives_no_more_values_than_rounds() {
    let rows = [
        "t[8]  1.0000 (1.0)  1.0000 (1.0)  1.0000 (1.0)  0;0  1.0000 (1.0)  1",
        "t[9]  2.0000 (2.0)  4.0000 (4.0)  3.0000 (3.0)  0;0  0.3333 (0.33)  2",
        "t[10]  5.0000 (5.0)  1,200.0000 (>1000.0)  6.0000 (6.0)  1;1  0.1000 (0.10)  50",
    ];
    let text = table("", "Min  Max  Median  Outliers  OPS (Kops/s)  Rounds", &rows);
    let in_a_log = String::from_iter(text.lines().map(|line| format!("12:00:01 {line}\n")));
    let read = "t: 8=1 9=2 9=4 10=5 10=6 10=1200";
    assert_reads(&[
        (&text, read),
        (&in_a_log, read),
        (&text.replace("  0;0  0.3333", "\n0;0  0.3333"), "refused: line 5"),
    ]);
}

#[test]
fn groups_and_saved_runs_part_only_equal_names() {
    let means = |group, rows: &[&str]| table(group, "Mean", rows);
    let rows = ["t[8] 1.0000", "t[9] 2.0000"];
    assert_reads(&[
        (&(means(" 'n=8'", &rows[..1]) + &means(" 'n=9'", &rows[1..])), "t: 8=1 9=2"),
        (&(means(" 'a'", &rows) + &means(" 'b'", &rows)), "a: t: 8=1 9=2; b: t: 8=1 9=2"),
        (
            &means(
                "",
                &[
                    "t[8] (NOW) 1.0000",
                    "t[8] (0001_a) 2.0000",
                    "t[9] (NOW) 3.0000",
                    "t[9] (0001_a) 4.0000",
                ],
            ),
            "NOW: t: 8=1 9=3; 0001_a: t: 8=2 9=4",
        ),
        (&means("", &[rows[0], rows[1], rows[0]]), "refused: --benchmark-name=long"),
        (
            &means("", &["t[data0] 1.0000", "t[data1] 2.0000", "t[data2] 4.0000"]),
            "refused: No size varies",
        ),
    ]);
}

#[test]
fn a_failed_case_is_named_and_not_fitted() {
    let text = table("", "Mean", &["t[8] 1.0000", "t[9] 2.0000", "t[10] 0.0001"])
        + "FAILED a.py::t[10] - assert 1 == 2\nFAILED a.py::other - OSError\n";
    assert_reads(&[(&text, "t: 8=1 9=2")]);
    assert_eq!(notices(&text)[1], "Failed or skipped, and not fitted: 't[10]'.");
}
