//! `solve` and `generate` for subset sum.

use serde_json::json;

use crate::support::Lab;

const INVOICES: &str = "Open invoices\n\nInvoice,Customer,Amount\nA-1,Ames,\"1,200.50\"\nA-2,Bell,99.50\n\
    A-3,Cole,17.25\nC-1,Ames,(20.00)\nTotal,,\"1,297.25\"\n";

fn solve<'a>(flags: &[&'a str]) -> Vec<&'a str> {
    [&["solve", "subset-sum", "in.csv"], flags].concat()
}

#[test]
fn a_payment_gets_its_rows_back() {
    let lab = Lab::new();
    lab.write("in.csv", INVOICES);
    let answer = lab.json(&solve(&["--target", "1,280"]));
    assert_eq!((&answer["indices"], &answer["lines"]), (&json!([0, 1, 3]), &json!([4, 5, 7])));
    assert_eq!(answer["totals_lines"], json!([8]));
    let text = lab.text(&solve(&["--target", "-2.75", "--column", "AMOUNT"]));
    assert!(
        ["17.25  A-3  Cole", "-20.00  C-1", "Line 8"].iter().all(|it| text.contains(it)),
        "{text}"
    );
    assert_eq!(lab.json(&solve(&["--target", "1280", "--count", "2"]))["indices"], json!(null));
}

#[test]
fn the_empty_subset_counts_unless_it_is_ruled_out() {
    let lab = Lab::new();
    lab.write("in.csv", "");
    assert_eq!(lab.json(&solve(&[]))["indices"], json!([]));
    assert_eq!(lab.json(&solve(&["--non-empty"]))["found"], false);
    lab.write("in.csv", "0.1 0.2");
    assert!(lab.text(&solve(&[])).contains("adds up to 0.15, half of the total 0.3"));
}

#[test]
fn a_partition_shows_both_groups() {
    let lab = Lab::new();
    lab.write("in.csv", "3 2 1 4 1 5");
    let answer = lab.json(&solve(&["--fewest"]));
    assert_eq!((&answer["indices"], &answer["others"]), (&json!([0, 5]), &json!([1, 2, 3, 4])));
    let text = lab.text(&solve(&["--fewest"]));
    assert!(text.contains("8 each") && text.matches("sum       8").count() == 2, "{text}");
    assert_eq!(lab.json(&solve(&["--target", "8"]))["others"], json!(null));

    lab.write("in.csv", "1.5 2.5 7");
    let text = lab.text(&solve(&["--closest", "--all", "--picture", "table.svg"]));
    assert!(text.contains("4.0 and 7.0, which differ by 3.0") && text.contains("only such split"));
}

#[test]
fn closest_fewest_and_all_combine() {
    let lab = Lab::new();
    lab.write("in.csv", "40 10 30 20 50");
    let ask =
        |flags: &[&str]| lab.json(&solve(&[&["--target", "59", "--closest"], flags].concat()));
    assert_eq!(ask(&[])["sum"], "60");
    assert_eq!(ask(&["--all"])["solutions"], json!([[0, 3], [1, 4], [1, 2, 3]]));
    assert_eq!(ask(&["--all", "--fewest"])["solutions"], json!([[0, 3], [1, 4]]));
    assert_eq!(ask(&["--all", "--count", "4"])["solutions"], json!([[0, 1, 2, 3]]));
    assert_eq!(ask(&["--all", "--limit", "2"])["more"], true);
    assert_eq!(ask(&["--all", "--limit", "3"])["more"], false);
    assert!(lab.text(&solve(&["--target", "59", "--closest"])).contains("60, which is 1 over"));
    assert_eq!(lab.json(&solve(&["--target", "59", "--all"]))["solutions"], json!([]));

    lab.refuses(2, &solve(&["--fewest", "--count", "2"]), &["--fewest", "--count"]);
    lab.refuses(2, &solve(&["--limit", "2"]), &["--all"]);
    lab.refuses(2, &solve(&["--all", "--limit", "0"]), &["from 1"]);
}

#[test]
fn other_subsets_are_mentioned_only_when_they_are_known() {
    let lab = Lab::new();
    lab.write("in.csv", "1 2 4 4");
    assert!(lab.text(&solve(&["--target", "5"])).contains("Other subsets have this sum"));
    assert!(!lab.text(&solve(&["--target", "3"])).contains("Other"));
}

#[test]
fn bad_input_exits_2_and_names_the_value() {
    let lab = Lab::new();
    lab.write("in.csv", "3\n4\nfive\n");
    lab.refuses(2, &solve(&[]), &["in.csv, line 3", "'five'"]);
    lab.write("in.csv", "3\n4\n");
    lab.refuses(2, &solve(&["--target", "lots"]), &["--target 'lots'"]);
    lab.refuses(2, &solve(&["--target", "1,200"]), &["ambiguous"]);
}

#[test]
fn what_cannot_be_settled_exits_3() {
    let lab = Lab::new();
    lab.text(&["generate", "subset-sum", "--size", "30", "--family", "sparse", "--out", "in.csv"]);
    let flags = ["--target", "12000000001", "--variant", "table", "--memory-limit", "64MiB"];
    lab.refuses(3, &solve(&flags), &["--variant meet-in-the-middle"]);

    let mut rng = fastrand::Rng::with_seed(1);
    lab.write("in.csv", String::from_iter((0..130).map(|_| format!("{}\n", rng.u128(..1 << 115)))));
    lab.refuses(3, &solve(&["--target", &(32u128 << 115).to_string()]), &["is not known"]);
    let closest = ["--target", "1e36", "--closest", "--variant", "brute-force"];
    lab.refuses(3, &solve(&closest), &["steps"]);
    lab.write("in.csv", "1e30\n1e-30\n");
    lab.refuses(3, &solve(&[]), &["line 1", "30 decimal places"]);
}

#[test]
fn generated_lists_are_read_and_drawn() {
    let lab = Lab::new();
    for (family, found) in [("dense", true), ("gap", false), ("invoices", true)] {
        let list = lab.text(&["generate", "subset-sum", "--size", "100", "--family", family]);
        lab.write("in.csv", &list);
        let hint = list.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or("");
        let flags = Vec::from_iter(hint.split_whitespace().chain(["--picture", "table.svg"]));
        let answer = lab.json(&solve(&flags));
        assert_eq!((&answer["found"], &answer["items"]), (&json!(found), &json!(100)));
        assert_eq!(lab.read("table.svg").contains("the items taken"), found);
    }
}
