use serde_json::json;

use crate::Options;
use crate::read::parse;
use crate::testing::assert_reads;

/// Each series as `name: size=least seconds …`, and then the notices but for that of the columns.
fn reading_by(size: Option<&str>, text: impl ToString) -> Vec<String> {
    let options = Options { size: Vec::from_iter(size.map(str::to_owned)), ..Options::default() };
    let data = parse(&text.to_string(), &options).unwrap();
    let series = data.series.iter().map(|series| {
        let sizes = series.samples.chunk_by(|a, b| a.0 == b.0).map(|repeats| {
            let least = repeats.iter().map(|sample| sample.1).fold(f64::INFINITY, f64::min);
            format!(" {}={}", repeats[0].0, least as f32)
        });
        format!("{}:{}", series.name, String::from_iter(sizes))
    });
    series.chain(data.notices[1..].iter().cloned()).collect()
}

fn reading(text: impl ToString) -> Vec<String> {
    reading_by(None, text)
}

#[test]
fn hyperfine_commands_are_grouped_even_when_a_size_matches_a_constant() {
    let run = |command: &str, n: &str, code: i32| {
        json!({"command": command, "min": 1, "median": 2, "max": 3, "times": [3, 1, 2],
               "exit_codes": [0, code], "parameters": {"n": n}})
    };
    let results = [
        run("head -n 10 in10", "10", 0),
        run("./ready", "10", 0),
        run("head -n 10 in20", "20", 0),
        run("./ready", "20", 0),
        run("head -n 10 in100", "100", 0),
        run("./ready", "100", 1),
    ];
    let expected = [
        "head -n 10 in{n}: 10=1 20=1 100=1",
        "./ready (n={n}): 10=1 20=1",
        "Failed or skipped, and not fitted: './ready (n=100)'.",
    ];
    assert_eq!(reading(json!({"results": results})), expected);
}

#[test]
fn hyperfine_sizes_come_from_the_commands_if_there_are_no_parameters() {
    let text = "command,mean,stddev,median,user,system,min,max\n\
                python3 a.py 1k.txt,9,9,2,9,9,1,3\npython3 a.py 2M.txt,9,9,5,9,9,4,6\n";
    assert_eq!(reading(text), ["python3 a.py {n}.txt: 1000=1 2000000=4"]);
}

#[test]
fn google_aggregates_and_errors_are_no_measurements() {
    let text = "Running ./bench\nLoad Average: 0.00, 0.00, 0.00\n\
        name,iterations,real_time,cpu_time,time_unit,label,error_occurred,error_message\n\
        \"BM_Sort/8\",9,4,1,ms,,,\n\"BM_Sort/8_mean\",9,1,1,ms,,,\n\"BM_Sort/8_median\",9,1,1,ms,,,\n\
        \"BM_Sort/8_cv\",9,nan,1,ms,,,\n\"BM_Sort/8_max\",9,1,1,ms,,,\n\
        \"BM_Sort/16_median\",9,2,1,s,,,\n\"BM_Sort/32\",,,,,,true,\"no\"\n\
        \"BM_Sort_BigO\",,1,1,N,,,\n\"BM_Sort_RMS\",,1,1,,,,\n";
    assert_eq!(
        reading(text),
        ["BM_Sort: 8=0.004 16=2", "Failed or skipped, and not fitted: 'BM_Sort/32'."]
    );
}

#[test]
fn the_size_among_several_arguments_is_inferred_or_asked_for() {
    let export = |names: &[&str]| {
        let runs = names
            .iter()
            .map(|name| json!({"name": name, "real_time": 1, "time_unit": "s", "rate": 0}));
        serde_json::to_string_pretty(&json!({"benchmarks": Vec::from_iter(runs)}))
            .unwrap()
            .replace(": 0", ": NaN")
    };
    let threads = export(&["f/8/threads:1", "f/8/threads:2", "f/16/threads:1"]);
    assert_eq!(reading(threads), ["f/{n}/threads:1: 8=1 16=1", "f/{n}/threads:2: 8=1"]);
    assert_eq!(reading(export(&["sha256/8/16", "sha256/16/32"])), ["sha256/{n}/{2}: 8=1 16=1"]);

    let grid = export(&["f/1/8", "f/1/16", "f/2/8", "g/4", "g/5"]);
    assert!(reading(&grid)[1].contains("'f/{1}/{2}'; give --size"));
    assert_eq!(reading_by(Some("2"), &grid)[..2], ["f/1: 8=1 16=1", "f/2: 8=1"]);
}

#[test]
fn pytest_sizes_come_from_parameters_or_ids() {
    let test = |name: &str, params| {
        json!({"name": name, "fullname": format!("a.py::{name}"), "params": params,
               "stats": {"min": 1, "q1": 2, "median": 3, "q3": 4, "max": 5}})
    };
    let benchmarks = [
        test("test_a[small]", json!({"n": 10})),
        test("test_a[large]", json!({"n": 99})),
        test("test_b[heap-10]", json!({"sort": "UNSERIALIZABLE[<function heap>]", "n": 10})),
        test("test_b[heap-20]", json!({"sort": "UNSERIALIZABLE[<function heap>]", "n": 20})),
    ];
    let text = json!({"machine_info": {}, "benchmarks": benchmarks});
    assert_eq!(reading(text), ["test_a: 10=1 99=1", "test_b[heap, n={n}]: 10=1 20=1"]);
}

#[test]
fn criterion_totals_are_divided_by_iterations() {
    let message = |id| {
        json!({"reason": "benchmark-complete", "id": id, "iteration_count": [1, 4],
               "measured_values": [3e9, 8e9], "unit": "ns"})
    };
    let group = json!({"reason": "group-complete", "group_name": "sort"});
    let messages = format!("{}\n{}\n{group}\n", message("sort/heap/8"), message("sort/heap/16"));
    let header = "group,function,value,throughput_num,throughput_type,sample_measured_value,unit,iteration_count";
    let raw = format!("{header}\nsort,heap,8,,,8e9,ns,4\n{header}\nsort,heap,16,,,2e9,ns,1\n");
    for text in [messages, raw] {
        assert_eq!(reading(text), ["sort/heap: 8=2 16=2"]);
    }
}

#[test]
fn two_letters_name_two_parameters_and_a_third_splits_the_series() {
    let names = ["f/E:6/V:4/k:1", "f/E:9/V:4/k:1", "f/E:9/V:5/k:1", "f/E:6/V:4/k:2"];
    let runs = names.map(|name| json!({"name": name, "real_time": 1, "time_unit": "s"}));
    let options = Options { letters: vec!["V".into(), "E".into()], ..Options::default() };
    let data = parse(&json!({"benchmarks": runs}).to_string(), &options).unwrap();
    assert_eq!((&*data.size_label, data.second_size_label.as_deref()), ("V", Some("E")));
    assert_eq!(data.series[0].samples, [(4.0, 1.0), (4.0, 1.0), (5.0, 1.0)]);
    assert_eq!(data.series[0].second_sizes, [6.0, 9.0, 9.0]);
    assert_eq!(data.series.len(), 2);
}

fn hyperfine(runs: &[(&str, &str)]) -> String {
    let run = |(command, n): &(&str, &str)| json!({"command": command, "times": [1], "parameters": {"n": n}});
    json!({"results": Vec::from_iter(runs.iter().map(run))}).to_string()
}

#[test]
fn a_hyperfine_parameter_may_stand_in_a_longer_number_or_be_a_power() {
    let inside =
        hyperfine(&[("python3 a 1000", "1"), ("python3 a 3000", "3"), ("python3 a 10000", "10")]);
    assert_eq!(reading(inside), ["python3 a {n}000: 1000=1 3000=1 10000=1"]);
    let powers = hyperfine(&[("a $((2**4))", "2**4"), ("a $((2**5))", "2**5")]);
    assert_eq!(reading(powers), ["a $(({n})): 16=1 32=1"]);

    let exponents = hyperfine(&[("a $((2**2))", "2"), ("a $((2**3))", "3"), ("a $((2**4))", "4")]);
    assert_eq!(reading(&exponents), ["a $((2**{n})): 4=1 8=1 16=1"]);
    assert_eq!(reading_by(Some("n"), &exponents), ["a $((2**{n})): 2=1 3=1 4=1"]);
    assert_eq!(reading_by(Some("10*n"), &exponents), ["a $((2**{n})): 20=1 30=1 40=1"]);
    for (command, sizes) in [
        ("a -j 4 $((5 << N))", "40=1 80=1"),
        ("a 1eN", "1000=1 10000=1"),
        ("a -j 2 N", "3=1 4=1"),
        ("fileN", "3=1 4=1"),
    ] {
        let text =
            hyperfine(&[(&command.replace('N', "3"), "3"), (&command.replace('N', "4"), "4")]);
        assert!(reading(&text)[0].ends_with(sizes), "{:?}", reading(&text));
    }
}

#[test]
fn pytest_cases_that_differ_only_in_a_list_stay_apart() {
    let test = |(n, data): (u32, [u32; 2])| json!({"name": "t[x]", "fullname": "a.py::t[x]", "params": {"data": data, "n": n}, "stats": {"min": data[0]}});
    let tests = [(8, [1, 8]), (8, [8, 1]), (9, [1, 9]), (9, [9, 1])].map(test);
    assert_eq!(reading(json!({"benchmarks": tests})), ["t: 8=1 9=1", "t[n={n}, case 2]: 8=8 9=9"]);
}

#[test]
fn go_names_hold_sizes_and_settings() {
    let lines = |names: &[&str]| {
        String::from_iter(names.iter().map(|it| format!("Benchmark{it}\t5\t1e9 ns/op\n")))
    };
    let cases: [(&[&str], &[&str]); 5] = [
        (&["Sort10-4", "Sort1e3-4"], &["BenchmarkSort{n}: 10=1 1000=1"]),
        (&["Sort/n-10", "Sort/n-20"], &["BenchmarkSort/n-{n}: 10=1 20=1"]),
        (&["A/8", "A/8-2", "A/9", "A/9-2"], &["BenchmarkA: 8=1 9=1", "BenchmarkA/{n}-2: 8=1 9=1"]),
        (
            &["Sha1/1K-8", "Sha1/8K-8", "Sha256/1K-8"],
            &["BenchmarkSha1: 1000=1 8000=1", "BenchmarkSha256: 1000=1"],
        ),
        (&["A/2^3-8", "A/2^4-8"], &["BenchmarkA/2^{n}: 8=1 16=1"]),
    ];
    for (names, expected) in cases {
        assert_eq!(reading(lines(names)), expected);
    }
    let packages = ["a", "b"].map(|name| format!("pkg: {name}\n{}", lines(&["A/8", "A/9"])));
    assert_eq!(reading(packages.concat()), ["a.BenchmarkA: 8=1 9=1", "b.BenchmarkA: 8=1 9=1"]);
}

#[test]
fn a_failure_is_named_and_printed_lines_hide_no_result() {
    for text in [
        "BenchmarkA/8-4 \t5\t1e9 ns/op\nBenchmarkA/9-4 \thello\n 5\t1e9 ns/op\n--- FAIL: BenchmarkA/10-4\n",
        "test a_8 ... bench: 1,000,000,000 ns/iter (+/- 0)\ntest a_9 ... hello\nbench: 1e9 ns/iter\ntest a_10 ... FAILED\n",
        "\x1B[0;32mA/8 \x1B[m 1 s 1 s 5\nhello\nA/9 1 s 1 s 5\nA/10 ERROR OCCURRED: 'no'\n",
        "Benchmark Time(ms) CPU(ms) Iterations\nA/8 1000 9 5\nA/9 1000 9 5\nA/10 SKIPPED: 'no'\n",
        "Method,N,Mean,Error\nA,8,1 s,0 s\nA,9,1 s,0 s\nA,10,NA,NA\n",
    ] {
        let read = reading(text);
        assert!(read[0].ends_with(": 8=1 9=1") && read[1].starts_with("Failed"), "{read:?}");
        assert!(read[1].contains("10") && read.len() == 2, "{read:?}");
    }
}

#[test]
fn a_damaged_line_is_named() {
    for text in [
        "Benchmark,Mode,Score,Unit,Param: n\na,avgt,1,s/op,8\na,avgt,1,,9\n",
        "\nBenchmarkA/8 5 1 ns/op\nBenchmarkA/9 5 x ns/op\n",
        "\ntest a_8 ... bench: 1 ns/iter\ntest a_9 ... bench: 1,2\n",
        "\nA/8 1 s 1 s 5\nA/9 1 s\n",
        "Benchmark (n) Mode Cnt Score Error Units\nA.a 8 avgt 1 s/op\nA.a 9 avgt ≈ 10⁻⁴ s/op\n",
        "\n|Method|N|Mean|Error|\n|A|8|slow|1 ns|\n|A|9|1 ns|1 ns|\n",
    ] {
        let error = parse(text, &Options::default()).unwrap_err().to_string();
        assert!(error.starts_with("line 3: "), "{error}");
    }
}

#[test]
fn other_json_is_unknown_and_not_damaged() {
    for text in [
        r#"{"results": [{"n": 1}]}"#,
        r#"{"results": 3}"#,
        r#"{"benchmarks": {}}"#,
        r#"{"reason": "x"}"#,
        "[[1, 2]]",
    ] {
        let error = parse(text, &Options::default()).unwrap_err().to_string();
        assert!(error.contains("unknown format"), "{error}");
    }
}

#[test]
fn a_parameter_survives_a_spreadsheets_thousands() {
    let jmh = "Benchmark;Mode;Score;Unit;Param: n\na;avgt;0,5;s/op;500\na;avgt;2;s/op;1.000\n";
    let dotnet = "Method,N,Mean,Error\na,500,0.5 s,0 s\na,\"1,000\",2 s,0 s\n";
    for text in [jmh, dotnet] {
        assert_eq!(reading(text), ["a: 500=0.5 1000=2"]);
    }
}

/// criterion's lines for these names, at a second each.
fn criterion(names: &[&str]) -> String {
    String::from_iter(names.iter().map(|name| format!("{name}  time: [1 s 1 s 1 s]\n")))
}

#[test]
fn a_size_in_a_name_is_read_whole() {
    let cases: [(&[&str], &str); 16] = [
        (&["a/n=2^3", "a/n=2^4"], "a/n=2^{n}: 8=1 16=1"),
        (
            &["a 500 items", "a 1,000 items", "a 1,048,576 items"],
            "a {n} items: 500=1 1000=1 1048576=1",
        ),
        (&["a/1,500", "a/2,500"], "a: 1500=1 2500=1"),
        (&["a/1_000", "a/16_384"], "a: 1000=1 16384=1"),
        (&["a/1'000", "a/2'000"], "a: 1000=1 2000=1"),
        (&["a/1 000", "a/20 000"], "a: 1000=1 20000=1"),
        (&["a/1.000", "a/1.000.000"], "a: 1000=1 1000000=1"),
        (&["a/1.050", "a/2.500"], "a: 1.05=1 2.5=1"),
        (&["a/100000", "a/1e+06", "a/2.5E+06"], "a: 100000=1 1000000=1 2500000=1"),
        (&["a/1e-01", "a/1e-02"], "a: 0.1=1 0.01=1"),
        (&["a/512 B", "a/4 KiB", "a/1_MiB"], "a: 512=1 4096=1 1048576=1"),
        (&["a 500 k", "a 2 million"], "a {n}: 500000=1 2000000=1"),
        (&["a/8x8", "a/16x16"], "a/{n}x{2}: 8=1 16=1"),
        (&["a(100,100)", "a(200,200)"], "a({n},{2}): 100=1 200=1"),
        (&["a/7,50", "a/7,100"], "a/7,{n}: 50=1 100=1"),
        (&["u32_10_000", "u32_100_000"], "u32_{n}: 10000=1 100000=1"),
    ];
    for (names, expected) in cases {
        assert_reads(&[(&criterion(names), expected)]);
    }
    assert!(reading(criterion(&["a/1,500", "a/2,500"]))[1].contains("taken to set off thousands"));
    let go = "BenchmarkA/n=100000-8 5 1e9 ns/op\nBenchmarkA/n=1e+06-8 5 2e9 ns/op\n";
    assert_reads(&[(go, "BenchmarkA: 100000=1 1000000=2")]);
}

/// libtest's lines for `a_1`, `a_2` and `a_4`.
fn libtest(seconds: [u32; 3]) -> String {
    let line = |(n, seconds)| format!("test a_{n} ... bench: {seconds} s/iter (+/- 0)\n");
    format!("running 3 tests\n{}", String::from_iter([1, 2, 4].into_iter().zip(seconds).map(line)))
}

#[test]
fn bench_targets_stay_apart_and_reruns_are_repeats() {
    let (linear, quadratic) = (libtest([1, 2, 4]), libtest([2, 8, 32]));
    let target =
        |name| format!("     Running benches/{name}.rs (target/release/deps/{name}-1f2e)\n");
    assert_reads(&[
        (
            &format!("{}{linear}{}{linear}", target("x"), target("y")),
            "x: a_{n}: 1=1 2=2 4=4; y: a_{n}: 1=1 2=2 4=4",
        ),
        (
            &format!("{linear}{quadratic}"),
            "a_{n} (run 1): 1=1 2=2 4=4; a_{n} (run 2): 1=2 2=8 4=32",
        ),
        (&format!("{linear}{linear}"), "a_{n}: 1=1 2=2 4=4 1=1 2=2 4=4"),
        (&format!("{linear}{}", criterion(&["b/1", "b/2"])), "b: 1=1 2=1; a_{n}: 1=1 2=2 4=4"),
        (
            &format!("{linear}{}", criterion(&["a_1", "a_2"])),
            "criterion: a_{n}: 1=1 2=1; libtest: a_{n}: 1=1 2=2 4=4",
        ),
        (
            &format!("{linear}\nreal 0m9.0s\n{linear}\nreal 0m9.0s\n"),
            "a_{n}: 1=1 2=2 4=4 1=1 2=2 4=4",
        ),
        (
            "A/1 1 s 1 s 5\nA/2 2 s 1 s 5\nA/4 4 s 1 s 5\nA/1 2 s 1 s 5\nA/2 8 s 1 s 5\nA/4 32 s 1 s 5\n",
            "A (run 1): 1=1 2=2 4=4; A (run 2): 1=2 2=8 4=32",
        ),
        (
            "A/1 2 s 1 s 5\nA/1 1 s 1 s 5\nA/2 8 s 1 s 5\nA/2 2 s 1 s 5\nA/4 9 s 1 s 5\nA/4 4 s 1 s 5\n",
            "A: 1=2 1=1 2=8 2=2 4=9 4=4",
        ),
    ]);
}

#[test]
fn go_configurations_stay_apart() {
    let lines = "BenchmarkA/8 5 1e9 ns/op\nBenchmarkA/9 5 2e9 ns/op\n";
    assert_reads(&[
        (
            &format!("goos: linux\ncommit: old\n{lines}commit: new\n{lines}"),
            "commit=old: BenchmarkA: 8=1 9=2; commit=new: BenchmarkA: 8=1 9=2",
        ),
        (&format!("goos: linux\n{lines}goos: linux\n{lines}"), "BenchmarkA: 8=1 9=2 8=1 9=2"),
        (
            "sum: 36\nBenchmarkA/8 5 1e9 ns/op\nsum: 45\nBenchmarkA/9 5 2e9 ns/op\n",
            "BenchmarkA: 8=1 9=2",
        ),
        (
            "size: 8\nBenchmarkA 5 1e9 ns/op\nsize: 9\nBenchmarkA 5 2e9 ns/op\n",
            "BenchmarkA: 8=1 9=2",
        ),
    ]);
}

#[test]
fn jmh_scores_are_found_by_the_header() {
    for (columns, figures) in [
        ("Cnt Score Error", "20 SCORE ± 0.5"),
        ("Cnt Score Error", "20 SCORE ? 0.5"),
        ("Cnt Score Error", "20 SCORE 0.5"),
        ("Cnt Score Error", "2 SCORE"),
        ("Cnt Score Error", "SCORE"),
        ("Samples Score Score error", "20 SCORE NaN"),
        ("Thr Count Sec Mean Mean error", "8 20 1 SCORE 0,5"),
    ] {
        for margin in ["", "[info] "] {
            let row = |n, score| {
                format!("{margin}A.a {n} avgt {} s/op\n", figures.replace("SCORE", score))
            };
            let text = format!(
                "{margin}Benchmark (n) Mode {columns} Units\n{}{}",
                row(8, "3.0"),
                row(9, "4,0")
            );
            assert_reads(&[(&text, "A.a: 8=3 9=4")]);
        }
    }
}
