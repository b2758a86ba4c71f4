//! The table of variants. Commands report counts, so no clock decides.

use serde_json::{Value, json};

use crate::support::{Ended, Lab};

/// Each name has its fault on one family. `$1` is the name, `$2` the family and `$3` the size.
const JOB: &str = r#"answer=$3 steps=$((3 * $3))
case "$1 $2" in
    "slow sorted") steps=$(($3 * $3)) ;;
    "crash equal") [ $3 -lt 64 ] || { echo "no such index" >&2; exit 1; } ;;
    "wrong equal" | "copied equal") answer=0 ;;
    "broken "*) echo "bad syntax" >&2; exit 1 ;;
    "late "*) [ $3 -lt 64 ] || answer=0 ;;
    "small "*) [ $3 -lt 128 ] || exit 1 ;;
    "hang "*) exec sleep 600 ;;
esac
echo $answer; echo steps=$steps
"#;

fn grade(lab: &Lab, names: &[&str], flags: &[&str]) -> Ended {
    lab.write("job.sh", JOB);
    let commands =
        Vec::from_iter(names.iter().map(|it| format!("sh job.sh {it} {{family}} {{n}}")));
    let mut arguments = vec!["measure", "--count=steps", "--time", "O(n)", "--out", "out"];
    arguments.extend(["--param", "family=random,sorted,equal", "--sizes", "16..512:x2"]);
    arguments.extend(["--repeats", "1", "--warmup", "0"]);
    for (command, name) in commands.iter().zip(names) {
        arguments.extend([command, "--name", name]);
    }
    lab.run(&[&arguments, flags].concat())
}

/// The verdict of each row.
fn verdicts(lab: &Lab, names: &[&str], flags: &[&str]) -> Value {
    let ended = grade(lab, names, &[flags, &["--json"]].concat());
    let answer: Value = serde_json::from_str(&ended.stdout).unwrap();
    answer["verdicts"].as_array().unwrap().iter().map(|row| row["verdict"].clone()).collect()
}

/// The text with each run of spaces and line ends as one space.
fn squeezed(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
fn a_class_ends_in_one_short_table_everywhere() {
    let lab = Lab::new();
    let ended = grade(&lab, &["sound", "slow", "crash", "wrong", "broken"], &["--same-output"]);
    assert_eq!(ended.code, Some(2), "{ended:?}");
    assert!(ended.stdout.lines().count() + ended.stderr.lines().count() < 24, "{ended:?}");
    for expected in [
        "variant claim verdict worst input best fit steps at n = 512",
        "sound O(n) confirmed random n 1,536",
        "slow O(n) refuted sorted n² 262,144",
        "crash O(n) crashed equal wrong O(n) wrong answer equal broken O(n) crashed all",
        "crash: Crashed at n = 64 on equal: `sh job.sh crash equal 64` ended with",
        "wrong: Wrong answer at n = 16 on equal: 3 of 4 agree on another output",
    ] {
        assert!(squeezed(&ended.stdout).contains(expected), "{expected}\n{}", ended.stdout);
    }

    let sheet = lab.read("out/verdicts.csv");
    assert_eq!(sheet.lines().count(), 6);
    assert!(sheet.contains(",slow,time,O(n),refuted,sorted,n²,512,,262144,"), "{sheet}");
    for page in ["out/README.md", "out/index.html"].map(|name| lab.read(name)) {
        assert!(page.find("worst input").unwrap() < page.find("None of its sizes").unwrap());
    }
    assert_eq!(lab.run(&["report", "out"]).stdout, ended.stdout);
    let verbose = lab.run(&["report", "out", "--verbose"]);
    assert!(verbose.stdout.contains("slow.sorted.time") && verbose.stdout.contains("worst input"));
}

#[test]
fn a_tie_accuses_nobody_until_another_submission_breaks_it() {
    let lab = Lab::new();
    let tied = verdicts(&lab, &["sound", "wrong"], &["--same-output"]);
    assert_eq!(tied, json!(["outputs differ", "outputs differ"]));
    let broken = verdicts(&lab, &["sound", "wrong", "other"], &["--same-output"]);
    assert_eq!(broken, json!(["confirmed", "wrong answer", "confirmed"]));
}

#[test]
fn a_reference_outweighs_a_majority() {
    let (lab, names) = (Lab::new(), ["wrong", "copied", "sound"]);
    let graded = verdicts(&lab, &names, &["--reference", "sound"]);
    assert_eq!(graded, json!(["wrong answer", "wrong answer", "confirmed"]));
    let misspelt = grade(&lab, &names, &["--reference", "suond"]);
    assert!(misspelt.code == Some(2) && misspelt.stderr.contains("'sound'"), "{misspelt:?}");
}

#[test]
fn one_that_was_outvoted_makes_no_tie_where_the_third_has_dropped_out() {
    let graded = verdicts(&Lab::new(), &["late", "sound", "small"], &["--same-output"]);
    assert_eq!(graded, json!(["wrong answer", "confirmed", "crashed"]));
}

#[test]
fn a_wrong_answer_is_found_on_a_shape_that_is_nobodys_worst() {
    let lab = Lab::new();
    let right = "read n < {file}; echo $n";
    let wrong = r#"{ read n; read a b rest; } < {file}; [ "$a" = "$b" ] && echo 0 || echo $n"#;
    let mut arguments = vec!["measure", right, wrong, "-n", "right", "-n", "wrong"];
    arguments.extend(["--reference", "right", "--input", "ints", "--worst", "--sizes", "4,8"]);
    // A budget this small ends each search before it has left ordinary input.
    arguments.extend(["--budget", "1ms", "--repeats", "1", "--out", "out"]);
    let ended = lab.run(&arguments);
    let is_shown = squeezed(&ended.stdout).contains("wrong wrong answer n integers, all equal");
    assert!(ended.code == Some(1) && is_shown, "{ended:?}");
}

#[test]
fn an_endless_loop_is_shown_as_a_timeout() {
    let graded = verdicts(&Lab::new(), &["hang"], &["--timeout", "50ms"]);
    assert_eq!(graded, json!(["timed out"]));
}

#[test]
fn a_series_that_stopped_short_does_not_set_the_size_for_all() {
    let lab = Lab::new();
    let rows = |name: &str, last: u32| {
        String::from_iter((1..=last).map(|k| format!("{name},{0},{0}\n", 1 << k)))
    };
    lab.write("counts.csv", format!("name,n,steps\n{}{}", rows("short", 7), rows("long", 20)));
    let table = squeezed(&lab.text(&["fit", "counts.csv", "--counts"]));
    assert!(table.contains("short n 128 at n = 128 long n 1,048,576"), "{table}");
}

#[test]
fn imported_series_are_compared_at_one_size_and_their_names_stay_text() {
    let lab = Lab::new();
    let linear = (4..14).map(|k| format!("=cheap,{0},{0}\n", 3 << k));
    let quadratic = (4..11).map(|k| format!("dear,{},{}\n", 1 << k, 1 << (2 * k)));
    lab.write(
        "counts.csv",
        format!("name,n,steps\n{}", String::from_iter(linear.chain(quadratic))),
    );
    let table = squeezed(&lab.text(&["fit", "counts.csv", "--counts", "--out", "out"]));
    assert!(table.contains("at n = 1,024 =cheap n ~1,024 dear n² 1,048,576"), "{table}");
    assert!(lab.read("out/verdicts.csv").contains(",'=cheap,time,"));
}
