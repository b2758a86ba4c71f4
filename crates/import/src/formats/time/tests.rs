use crate::read::parse;
use crate::testing::{assert_reads, notices, reading};
use crate::{Measure, Options};

/// A log in which each `@` and digit stands for bash's report of so many seconds.
fn log(outline: &str) -> String {
    let mut pieces = outline.split('@');
    let start = pieces.next().unwrap().to_owned();
    pieces.fold(start, |log, piece| {
        let (seconds, rest) = piece.split_at(1);
        format!("{log}\nreal\t0m{seconds}.000s\nuser\t0m0.500s\nsys\t0m0.000s\n{rest}")
    })
}

#[test]
fn every_form_of_the_report_is_read() {
    for report in [
        "\nreal\t1m2.500s\nuser\t0m1.250s\nsys\t0m0.000s",
        "\nreal\t1m2,500s\nuser\t0m1,250s\nsys\t0m0,000s",
        "real\t1m 2.50s\nuser\t0m 1.25s\nsys\t0m 0.00s",
        "real 62.50\nuser 1.25\nsys 0.00",
        "./job $n  1.25s user 0.00s system 2% cpu 1:02.50 total",
        "       62.50 real         1.25 user         0.00 sys",
        "1.250u 0.000s 1:02.50 2.0%\t0+0k 0+0io 0pf+0w",
        "1.25user 0.00system 1:02.50elapsed 2%CPU (0avgtext+0avgdata 1112maxresident)k\n\
         0inputs+0outputs (0major+70minor)pagefaults 0swaps",
    ] {
        for echo in ["n=SIZE\n", "SIZE\n", "SIZE: "] {
            let text =
                ["8", "16"].map(|n| format!("{}{report}\n", echo.replace("SIZE", n))).concat();
            let (series, measure) = reading(&text);
            assert!(
                series.ends_with(": 8=62.5 16=62.5") && !series.contains(';'),
                "{text}{series}"
            );
            assert_eq!(measure, Measure::ProcessSeconds);
            let options = Options { value: vec!["user".into()], ..Options::default() };
            assert_eq!(parse(&text, &options).unwrap().series[0].samples[0], (8.0, 1.25), "{text}");
        }
    }
}

#[test]
fn a_verbose_report_has_the_command_and_its_memory() {
    let report = |n: u32| {
        format!(
            "\tCommand being timed: \"./job {n}\"\n\tUser time (seconds): 0.50\n\
             \tPercent of CPU this job got: 86%\n\tElapsed (wall clock) time (h:mm:ss or m:ss): 0:0{n}.00\n\
             \tMaximum resident set size (kbytes): {n}000\n\tSwaps: 0\n\tExit status: 0\n"
        )
    };
    let text = report(2) + &report(4);
    let elapsed = |n| format!("n={n}\n\tElapsed (wall clock) time (h:mm:ss or m:ss): 0:0{n}.00\n");
    assert_reads(&[
        (&text, "./job {n}: 2=2 4=4"),
        (&text.replace(' ', "\u{A0}"), "./job {n}: 2=2 4=4"),
        (&(elapsed(2) + &elapsed(4)), "time (n={n}): 2=2 4=4"),
    ]);
    let options = Options { value: vec!["memory".into()], ..Options::default() };
    let data = parse(&text, &options).unwrap();
    assert_eq!((data.series[0].samples[0], data.measure), ((2.0, 2_048_000.0), Measure::Memory));
}

#[test]
fn the_size_is_told_from_the_programs_output() {
    for outline in [
        "10@120@240@480@8",
        "=== Size: 10 ===@1=== Size: 20 ===@2=== Size: 40 ===@4=== Size: 80 ===@8",
        "Running in10.txt...@1Running in20.txt...@2Running in40.txt...@4Running in80.txt...@8",
        "10\n45@120\n190@240\n780@480\n3160@8",
        "n=10\n100 found@1n=20\n200 found@2n=40\n400 found@4n=80\n800 found@8",
        "12:00:01\n10@112:00:03\n20@212:00:08\n40@412:00:15\n80@8",
        "10\neven@120\nodd@240\nodd@480\neven@8",
        "$ for n in 10 20 40 80; do echo n=$n; time ./a $n; done\nn=10@1n=20@2n=40@4n=80@8$ ",
        "$ time python3 a.py 10@1$ time python3 a.py 20@2$ time python3 a.py 40@4$ time python3 a.py 80@8",
        "+ for n in 10 20\n+ ./a 10@1+ for n in 10 20\n+ ./a 20@2+ for n in 10 20\n+ ./a 40@4+ for n in 10 20\n+ ./a 80@8",
        "Python 3.11\nInput 10@1Input 20@2Input 40@4Input 80@8",
        "[1/4] 10@1[2/4] 20@2[3/4] 40@4[4/4] 80@8",
        "@1n=10@2n=20@4n=40@8n=80",
        "n=10@1done\nn=20@2done\nn=40@4done\nn=80@8done",
    ] {
        let series = reading(&log(outline)).0;
        assert!(
            series.ends_with(": 10=1 20=2 40=4 80=8") && !series.contains(';'),
            "{outline}: {series}"
        );
    }
    assert_reads(&[
        (&log("1,000@12,000@2"), "time ({n}): 1000=1 2000=2"),
        (&log("@1@2@4"), "refused: echo n=$n"),
        (&log("8\n36@137@116\n136@2137@2"), "refused: line 6"),
        (&log("n=8@1n=9@2n=10\nreal\t0m"), "refused: line 10"),
    ]);
}

#[test]
fn inner_loops_give_repeats_or_series() {
    let repeats = "time (n={n}): 8=1 16=3 8=2 16=4";
    let titled = "a: time (n={n}): 8=1 16=3; b: time (n={n}): 8=2 16=4";
    assert_reads(&[
        (&log("n=8@1@2n=16@3@4"), repeats),
        (&log("n=8\nrun 1@1run 2@2n=16\nrun 1@3run 2@4"), repeats),
        (&log("n=8 trial=1@1n=8 trial=2@2n=16 trial=1@3n=16 trial=2@4"), repeats),
        (&log("8\n36@136@216\n136@3136@4"), "time ({n}): 8=1 16=3 8=2 16=4"),
        (&log("== a ==\nn=8@1n=16@3== b ==\nn=8@2n=16@4"), titled),
        (&log("n=8\na@1b@2n=16\na@3b@4"), titled),
        (&log("a 8@1b 8@2a 16@3b 16@4"), "time (a {n}): 8=1 16=3; time (b {n}): 8=2 16=4"),
        (
            &log("n=1@1@2n=2@2@6n=4@3@9"),
            "time (n={n}) (run 1): 1=1 2=2 4=3; time (n={n}) (run 2): 1=2 2=6 4=9",
        ),
    ]);
}

#[test]
fn a_run_that_failed_or_never_ended_is_named() {
    let text = log("n=8@1n=16@2n=32\nbash: line 1: 77 Segmentation fault ./a $n@1n=64\n");
    assert_reads(&[(&text, "time (n={n}): 8=1 16=2")]);
    assert!(notices(&text)[2].ends_with("not fitted: 'time (n=32)', 'time (n=64)'."));
}

#[test]
fn time_around_a_whole_script_leaves_its_table_to_be_read() {
    let text = log("n=8: 1s\nn=16: 2s\nn=32: 4s@9");
    assert_reads(&[(&text, "value: 8=1 16=2 32=4")]);
}
