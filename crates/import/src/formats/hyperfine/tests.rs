use serde_json::json;
use thetalab_growth::Kind;

use crate::read::parse;
use crate::testing::{assert_reads, notices};
use crate::{Data, Options};

fn with_value(text: &str, value: Option<&str>) -> Data {
    let options = Options { value: Vec::from_iter(value.map(String::from)), ..Options::default() };
    parse(text, &options).unwrap()
}

#[test]
fn the_primary_metric_is_read_unless_another_is_chosen() {
    let result = |n: u32| {
        let run = json!({
            "time_wall_clock": {"value": 1, "unit": "second"}, "instructions": {"value": 100 * n},
            "cpu_cycles": {"value": 50 * n}, "memory_peak_resident": {"value": n, "unit": "byte"}, "exit_code": 0
        });
        json!({"command": format!("a {n}"), "measurements": [run]})
    };
    let file =
        |primary| json!({"primary_metric": primary, "results": [result(8), result(9)]}).to_string();
    for (value, first, kind) in [
        (None, 800.0, Kind::ProcessCounts),
        (Some("cycles"), 400.0, Kind::ProcessTime),
        (Some("memory"), 8.0, Kind::ProcessMemory),
        (Some("wall"), 1.0, Kind::ProcessTime),
    ] {
        let data = with_value(&file("instructions"), value);
        assert_eq!((data.series[0].samples[0].1, data.measure.kind()), (first, kind));
    }
    let csv = "command,instructions_unit,instructions_median,instructions_min,instructions_max,\
               time_cpu_unit,time_cpu_median,time_cpu_min,time_cpu_max\n\
               a 8,B,2,2,2,s,1,1,1\na 9,B,3,3,3,s,1,1,1\n";
    assert_reads(&[
        (&file("joules"), "refused: 'joules'"),
        (csv, "a {n}: 8=2000000000 9=3000000000"),
    ]);
}

#[test]
fn the_console_of_version_1_gives_no_more_values_than_runs() {
    let text = "Benchmark 1: a in8.txt\n  Time (abs ≡):  500.0 ms   [User: 1.0 ms, System: 0.0 ms]\n \n\
        Benchmark #2: a in9.txt\n  Time (mean ± σ):  2.000 s ±  1.414 s    [User: 1.0 s, System: 0.0 s]\n\
          Range (min … max):  1.000 s …  3.000 s    2 runs\n\
        Benchmark 3: a in10.txt\n  Time (mean ± σ):  5.000 s ±  1.000 s\n  Range (min … max):  4.000 s …  9.000 s    10 runs\n\
        Benchmark 4: a in11.txt\n  Time (abs ≡):  1.0 ms\n  Warning: Ignoring non-zero exit code.\n\
        Benchmark 5: a in12.txt\nError: Command terminated with non-zero exit code 3\n";
    assert_reads(&[
        (text, "a in{n}.txt: 8=0.5 9=1 9=3 10=4 10=5 10=9"),
        (&text.replace("1.000 s …", "1.000 …"), "refused: line 6"),
    ]);
    assert!(notices(text)[1].ends_with("not fitted: 'a in11.txt', 'a in12.txt'."));
}

#[test]
fn the_console_of_version_2_has_a_line_for_each_metric() {
    let text = "Benchmark 1: a (n = 8) (1 run)\n       Value\n  Instructions   2.0 k\n  Wall Time   1.000 s\n\n\
        Benchmark 2: a (n = 9) (5 runs)\n   mean ± σ   min … max\n\
          Instructions [k]   4.0 ± 1.0   3.0 … 7.0   +100.0%  (2.0x more)\n\
          Wall Time   2.000 s ± 1.000 s   1.500 s … 4.000 s   +100.0%  (2.0x slower)\n";
    assert_reads(&[(text, "a (n = {n}): 8=2000 9=3000 9=4000 9=7000")]);
    assert_eq!(with_value(text, None).measure.kind(), Kind::ProcessTime);
    assert_eq!(with_value(text, Some("wall")).series[0].samples[..2], [(8.0, 1.0), (9.0, 1.5)]);
}

#[test]
fn markdown_is_read_in_each_tables_unit() {
    let header = |unit| {
        format!(
            "| Command | Mean [{unit}] | Min [{unit}] | Max [{unit}] | Relative |\n|:---|---:|---:|---:|---:|\n"
        )
    };
    let two_tables = format!(
        "{}| `seq 8 \\| sort` | 500.0 | 500.0 | 500.0 | 1.00 |\n\nAnd larger:\n\n{}\
         | `seq 9 \\| sort` | 2.000 ± 1.414 | 1.000 | 3.000 | 1.00 |\n\
         | `seq 10 \\| sort` | 5.000 ± 1.000 | 4.000 | 9.000 | 2.50 ± 0.10 |\n",
        header("ms"),
        header("s")
    );
    assert_reads(&[
        (&two_tables, "seq {n} | sort: 8=0.5 9=1 9=3 10=4 10=5 10=9"),
        (&two_tables.replace("5.000", "slow"), "refused: line 10"),
        (
            "| Command | Mean Memory [KiB] | Change | Factor |\n|:---|---:|---:|:---|\n\
             | `a 8` | 1.0 ± 0.0 |  |  |\n| `a 9` | 2.0 ± 0.1 | +100.0% | (2.0x more) |\n",
            "a {n}: 8=1024 9=2048",
        ),
        (
            "| Command  |  Mean [s] |\n|--+--|\n| =a 8=  |  1.0 |\n| =a 9=  |  2.0 |\n",
            "a {n}: 8=1 9=2",
        ),
        ("Command\tMean [s]\tRelative\na 8\t1,5 ± 0,1\t1\na 9\t3,0 ± 0,1\t2\n", "a {n}: 8=1.5 9=3"),
    ]);
}
