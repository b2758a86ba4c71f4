use crate::read::parse as read;
use crate::testing::{assert_reads, notices, reading};
use crate::{Error, Measure, Options};

#[test]
fn one_series_reads_the_same_however_it_is_saved() {
    let spellings = [
        "n,time (s)\n1000,0.0015\n2000,1.25\n",
        "Sorting, by size\n\nSize;Time [ms]\n1000;1,5\n2000;1.250,0\n",
        "time_us\tN\n1500\t1k\n1250000\t2k\n",
        "| input size | time |\n|---|---|\n| 10^3 | 1.5 ms |\n| 2000 | 1.25s |\n",
        ",run,n,time,unit,stddev\n0,1,1000,1.5,ms,9\n1,1,2000,1.25,s,9\n",
        "# rows time/ms\n1000 1.5\n2000 1250\n",
    ];
    for text in spellings {
        let (series, measure) = reading(text);
        assert_eq!(series.to_lowercase(), "time: 1000=0.0015 2000=1.25", "{text}");
        assert_eq!(measure, Measure::Seconds, "{text}");
    }
}

#[test]
fn columns_become_repeats_or_series() {
    let cases = [
        ("8 1\n16 2\n", "value: 8=1 16=2"),
        ("8,10,11\n16,20,19\n", "value: 8=10 16=20 8=11 16=19"),
        ("8,1,9\n16,2,40\n", "column 2: 8=1 16=2; column 3: 8=9 16=40"),
        ("n,run 1,run 2\n8,1,3\n16,2,\n", "value: 8=1 16=2 8=3"),
        ("n,1,2\n8,1,3\n16,2,4\n", "value: 8=1 16=2 8=3 16=4"),
        ("n,heap,quick\n8,1,3\n16,2,4\n", "heap: 8=1 16=2; quick: 8=3 16=4"),
        ("n,a_1,a_2\n8,1,3\n9,2,4\n", "a_1: 8=1 9=2; a_2: 8=3 9=4"),
        ("n,heap run 1,heap run 2,quick run 1\n8,1,3,5\n9,2\n", "heap: 8=1 9=2 8=3; quick: 8=5"),
        ("algorithm,n,value\na,8,1\nb,8,2\nA,16,3\n", "a: 8=1 16=3; b: 8=2"),
        ("n,mean,median,stddev\n8,5,4,1\n9,7,6,1\n", "median: 8=4 9=6"),
    ];
    for (text, series) in cases {
        assert_eq!(reading(text).0, series, "{text}");
    }
}

#[test]
fn a_letter_names_its_column() {
    let sizes = |letters: &[&str], size: &[&str]| {
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        let options = Options { letters: owned(letters), size: owned(size), ..Options::default() };
        let series = read("time,E,V\n1,6,4\n2,28,8\n", &options)?.series.remove(0);
        Ok::<_, Error>((series.samples[1].0, series.second_sizes))
    };
    assert_eq!(sizes(&["V"], &[]).unwrap(), (8.0, vec![]));
    assert_eq!(sizes(&["V", "E"], &[]).unwrap(), (8.0, vec![6.0, 28.0]));
    assert_eq!(sizes(&["n", "m"], &["m=V", "E"]).unwrap(), (28.0, vec![4.0, 8.0]));
    assert!(sizes(&["V", "m"], &[]).unwrap_err().to_string().contains("--size m=COLUMN"));
}

#[test]
fn bytes_are_resident_memory_only_at_the_size_of_a_process() {
    assert_eq!(reading("n,rss (MiB)\n8,12\n16,14\n").1, Measure::Memory);
    assert_eq!(reading("n,bytes\n8,64\n16,128\n").1, Measure::Counts("bytes".into()));
}

#[test]
fn a_cost_or_a_row_counter_is_never_the_size() {
    assert_reads(&[
        ("time_ms,users\n3,10\n12,20\n", "time: 10=0.003 20=0.012"),
        ("elapsedMs,users\n3,10\n12,20\n", "elapsed: 10=0.003 20=0.012"),
        ("latency,users\n3,10\n12,20\n", "latency: 10=3 20=12"),
        ("heap,users\n3 ms,10\n12 ms,20\n", "heap: 10=0.003 20=0.012"),
        ("3ms 10\n12ms 20\n", "value: 10=0.003 20=0.012"),
        ("rss_kb,users,time\n3,10,1\n12,20,2\n", "time: 10=1 20=2"),
        ("steps,users\n3,10\n12,20\n", "steps: 10=3 20=12"),
        ("steps,time\n3,10\n12,20\n", "time: 3=10 12=20"),
        ("No.,users,elapsed\n1,10,1\n2,20,4\n", "elapsed: 10=1 20=4"),
        ("#,users,heap\n1,10,1\n2,20,4\n", "heap: 10=1 20=4"),
        ("N°;users;heap\n1;10;1\n2;20;4\n", "heap: 10=1 20=4"),
        ("1. 10 5\n2. 20 9\n", "value: 10=5 20=9"),
        ("1 10 5ms\n2 20 9ms\n", "value: 10=0.005 20=0.009"),
        ("   n  time\n0  10  5\n1  20  9\n", "time: 10=5 20=9"),
        ("depth,nodes\n1,2\n2,4\n3,8\n", "nodes: 1=2 2=4 3=8"),
        ("size (KiB),time\n1,5\n2,9\n", "time: 1=5 2=9"),
        ("time,n,heap\n12:00:01,10,1\n12:00:09,20,4\n", "heap: 10=1 20=4"),
        ("Test #,users,time\n1,10,1\n2,20,4\n", "time: 10=1 20=4"),
        ("k,array size,time\n1,10,1\n2,20,4\n", "time: 10=1 20=4"),
        ("k,users,time\n1,10,1\n2,20,4\n", "refused: 'k', 'users' is the size"),
        ("V,E,time\n4,6,1\n8,28,4\n", "refused: --size"),
        ("1 10 5\n2 20 9\n3 40 20\n", "refused: --size"),
        ("x,y\n0.5,10\n2.5,20\n", "refused: --size"),
        ("a,b\n17,1000\n43,2000\n91,4000\n", "refused: --size"),
        ("rss_kb,time_ms\n3,10\n12,20\n", "refused: --size"),
        ("name,threads,score\na,1,5\nb,1,7\n", "refused: no series with two sizes"),
    ]);
}

#[test]
fn a_setting_splits_series_and_the_notice_names_every_column() {
    let text = "n,threads,seed,time,rss\n8,1,5,4,9\n8,2,6,2,9\n16,1,7,8,9\n16,2,8,4,9\n";
    assert_reads(&[(text, "threads=1: 8=4 16=8; threads=2: 8=2 16=4")]);
    assert_eq!(
        notices(text),
        ["Size: 'n'. Values: 'time'. Series: 'threads'. Not used: 'seed', 'rss'."]
    );
}

#[test]
fn a_size_may_be_a_formula_of_a_column() {
    for (size, expected) in
        [("2^k", 8.0), ("$((2**{k}))", 8.0), ("1<<k", 8.0), ("10*k^2", 90.0), ("2^{1}", 8.0)]
    {
        let options = Options { size: vec![size.into()], ..Options::default() };
        assert_eq!(read("k,time\n3,1\n4,2\n", &options).unwrap().series[0].samples[0].0, expected);
    }
}

#[test]
fn sizes_may_run_across_the_header() {
    assert_reads(&[
        ("algo,10,20,40\na,1,2,4\nb,1,4,\n", "a: 10=1 20=2 40=4; b: 10=1 20=4"),
        ("Sorts\n,1k,2k\na,1,2\n", "a: 1000=1 2000=2"),
        ("| ms | n=10 | n=20 |\n|-|-|-|\n| a | 1 | 2 |\n", "a: 10=0.001 20=0.002"),
        ("n 10 20 40\ntime 1 2 4\nstddev 9 9 9\n", "time: 10=1 20=2 40=4"),
        ("10,20,40,80\n1,2,4,9\n", "row 1 of values: 10=1 20=2 40=4 80=9"),
        (
            "k,8,16,32,64\n1,1,2,3,4\n2,5,6,7,8\n",
            "k=1: 8=1 16=2 32=3 64=4; k=2: 8=5 16=6 32=7 64=8",
        ),
        ("algo,10,20\na,1,2\n\nalgo,30,60\nb,3,6\n", "a: 10=1 20=2; b: 30=3 60=6"),
        ("sort,10,30,70\na,1,2,3\n", "a: 10=1 30=2 70=3"),
        ("|keys|3.11|3.12|\n|-|-|-|\n|8|1|2|\n|16|3|4|\n", "3.11: 8=1 16=3; 3.12: 8=2 16=4"),
        (
            "id,users,x,y\nbig,1000,2000,3000\nsmall,10,20,30\n",
            "x: 1000=2000 10=20; y: 1000=3000 10=30",
        ),
        ("algo,n,1,2,3\na,8,1,2,3\na,16,4,5,6\n", "a: 8=1 16=4 8=2 16=5 8=3 16=6"),
        ("a,10,15\na,20,30\n", "value: 10=15 20=30"),
        ("algo,10,20\na,1,2\nb,1,slow\n", "refused: line 3: 'slow'"),
    ]);
}

#[test]
fn tables_may_follow_one_another() {
    let both = "Merge: 8=1 16=2; Bubble: 8=1 16=4";
    assert_reads(&[
        ("Merge\nn,time\n8,1\n16,2\n\nBubble\nn,time\n8,1\n16,4\n", both),
        ("Merge:\n8 1\n16 2\nBubble:\n8 1\n16 4\n", both),
        ("Merge\nn,time\n8,1\n16,2\nBubble\ntime,n\n1,8\n4,16\n", both),
        ("## Merge\n|n|t|\n|-|-|\n|8|1|\n|16|2|\n\n## Bubble\n|n|t|\n|-|-|\n|8|1|\n|16|4|\n", both),
        ("Merge\nn=8: 1\nn=16: 2\nBubble\nn=8: 1\nn=16: 4\n", both),
        ("n,Merge\n8,1\n16,2\n\nn,Bubble\n8,1\n16,4\n", both),
        (
            "Merge sort\nn t\n8 1\n16 2\nPython 3.11\nn t\n8 1\n16 4\n",
            "Merge sort: 8=1 16=2; Python 3.11: 8=1 16=4",
        ),
        ("# a\n8 1\n16 2\n\n# b\n8 1\n16 4\n", "value (a): 8=1 16=2; value (b): 8=1 16=4"),
        (
            "n,t\n1,1\n2,2\n4,4\nn,t\n1,1\n2,4\n4,16\n",
            "t (table 1): 1=1 2=2 4=4; t (table 2): 1=1 2=4 4=16",
        ),
        ("n,t\n1,1\n2,2\n4,4\nn,t\n1,1\n2,2\n4,5\n", "t: 1=1 2=2 4=4 1=1 2=2 4=5"),
        ("Merge\nn,t\n1,1\n\n2,2\n# a pause\n4,4\nn,t\n8,8\n\nThat is all\n", "t: 1=1 2=2 4=4 8=8"),
    ]);
}

#[test]
fn lines_that_a_program_printed_are_read() {
    assert_reads(&[
        ("5000: 0.5s\n10000: 2s\n", "value: 5000=0.5 10000=2"),
        ("n=5000: 0.5s\nn=10_000: 2s\n", "value: 5000=0.5 10000=2"),
        ("N = 1,000, time = 12 ms\nN = 2,000, time = 1,200 ms\n", "time: 1000=0.012 2000=1.2"),
        ("[INFO] 12:00:06 n=8 t=1\n[INFO] 12:00:09 n=16 t=2\n", "t: 8=1 16=2"),
        ("time=3,users=8\ntime=9,users=16\n", "time: 8=3 16=9"),
        ("8 items -> 3 ms\n16 items -> 9 ms\n", "value: 8=0.003 16=0.009"),
        ("2**3: 0:01.5\n2**4: 1:00\n", "value: 8=1.5 16=60"),
        ("a n=8 took 1s\nb n=8 took 2s\na n=16 took 3s\n", "a: 8=1 16=3; b: 8=2"),
        ("n=8 a: 1 c: 2\nn=16 a: 3 c: 4\n", "a: 8=1 16=3; c: 8=2 16=4"),
    ]);
    assert!(
        notices("8: 1s\n16: 2s\n32: timeout\n")[1].starts_with("line 3: '32: timeout' is skipped")
    );
}

#[test]
fn values_and_sizes_are_read_as_they_are_typed() {
    assert_reads(&[
        ("n,t\n2**3,0m0.010s\n1_000,2m2.5s\n", "t: 8=0.01 1000=122.5"),
        ("n;t\n8;0m0,5s\n16;1 h 2 min 3 s\n", "t: 8=0.5 16=3723"),
        ("n,t\n8,0:00:12.9\n16,1:02.5\n", "t: 8=12.9 16=62.5"),
        (
            "|**n**|**t**|\n|-|-|\n|**8**|**1.5 s**|\n|`16`|2.5 ± 0.1 s|\n|32|-|\n",
            "t: 8=1.5 16=2.5",
        ),
        ("| n | t |\n|-|-|\n| 1,000 | 90 |\n| 2,000 | 1,440 |\n", "t: 1000=90 2000=1440"),
        ("n t\n8 900 ms\n16 2 s\n", "t: 8=0.9 16=2"),
        ("n,t\n,ms\n8,1\n16,2\n", "t: 8=0.001 16=0.002"),
        ("n,a,\n8,1,\n16,2,7\n", "a: 8=1 16=2"),
        ("n\ta\n500\t0.5\n1.000\t2\n", "a: 500=0.5 1000=2"),
        ("algo;500;1.000\na;0,5;2\n", "a: 500=0.5 1000=2"),
        ("1k,5ms\n2k,9ms\n", "value: 1000=0.005 2000=0.009"),
        ("n,t\n8,1\n16,0:75\n", "refused: line 3"),
    ]);
    assert_eq!(reading("n,real\n8,0m0.010s\n16,0m0.020s\n").1, Measure::ProcessSeconds);
}

#[test]
fn a_rate_becomes_a_cost() {
    for header in
        ["ops/s", "ops_per_sec", "opsPerSecond", "Speed (it/s)", "QPS", "throughput", "req/sec"]
    {
        let text = format!("n,{header}\n8,4\n16,2\n");
        assert!(reading(&text).0.ends_with(": 8=0.25 16=0.5"), "{header}");
        assert!(notices(&text)[1].contains("1 / rate"));
    }
    assert_reads(&[
        ("n,a\n8,120 ops/min\n16,2k ops/s\n", "a: 8=0.5 16=0.0005"),
        ("n,a,unit\n8,4,ops/ms\n16,2,ops/ms\n", "a: 8=0.00025 16=0.0005"),
        ("n,a (MB/s)\n1M,4\n2M,4\n", "a: 1000000=0.25 2000000=0.5"),
        ("Throughput\nn,a\n8,4\n16,2\n", "a: 8=0.25 16=0.5"),
        ("Throughput\nn,time\n8,4\n16,2\n", "time: 8=4 16=2"),
        ("Disk: 500 MB/s\nn,a\n8,4\n16,2\n", "a: 8=4 16=2"),
        ("n,runtime/ms\n8,4\n16,2\n", "runtime: 8=0.004 16=0.002"),
        ("n,heap/ms\n8,4\n16,2\n", "refused: a time or a rate"),
        ("n,speed\n8,4\n16,2\n", "refused: a time or a rate"),
        ("n,ops/s\n8,4\n16,0\n", "refused: line 3"),
    ]);
    assert!(notices("n,score\n8,9\n16,2\n")[1].contains("fall as the size grows"));
}

#[test]
fn no_row_vanishes() {
    for (text, line) in
        [("n,t\n8,1\n# 16,2\n32,4\n", "line 3"), ("4,1\nn,t\n8,1\n32,4\n", "line 1")]
    {
        assert!(notices(text).iter().any(|it| it.starts_with(line)), "{:?}", notices(text));
    }
    assert_reads(&[
        ("n,t\nlots,1\n16,2\n32,4\n", "refused: line 2"),
        ("n,t\n8,slow\n16,2\n32,4\n", "refused: line 2"),
        ("n,t\nlots,slow\n16,2\n32,4\n", "refused: line 2"),
        ("n,t\n8,1\nlots,slow\n32,4\n", "refused: line 3"),
        ("8,slow\n16,2\n32,4\n", "refused: line 1"),
        ("n,t\n8,1,200\n16,2,400\n", "refused: line 2"),
        ("<html>\n<p>Results</p>\n</html>\n", "refused: unknown format"),
    ]);
}

#[test]
fn tables_may_stand_side_by_side() {
    let both = "merge: 8=1 16=2; bubble: 2=3 4=9";
    let numbered = "table 1: 8=1 16=2; table 2: 2=3 4=9";
    assert_reads(&[
        ("merge,,,bubble,\nn,t,,n,t\n8,1,,2,3\n16,2,,4,9\n", both),
        ("Sorts\n,merge,,bubble\n,n,t,n,t\n,8,1,2,3\n,16,2,4,9\n", both),
        ("merge      bubble\nn   t   n   t\n8   1   2   3\n16  2   4   9\n", both),
        ("n,merge,n,bubble\n8,1,2,3\n16,2,4,9\n", both),
        ("n,merge,,size,bubble\n8,1,,2,3\n16,2,,4,9\n", both),
        ("users,merge,users,bubble\n8,1,2,3\n16,2,4,9\n", both),
        ("n,t,n,t\n8,1,2,3\n16,2,4,9\n", numbered),
        ("t,n,t,n\n1,8,3,2\n2,16,9,4\n", numbered),
        (",n,t,n.1,t.1\n0,8,1,2,3\n1,16,2,4,9\n", numbered),
        ("n_a,t_a,n_b,t_b\n8,1,2,3\n16,2,4,9\n", "t_a: 8=1 16=2; t_b: 2=3 4=9"),
        (
            "algo,n,t,algo,n,t\na,8,1,b,2,3\na,16,2,b,4,9\n",
            "table 1/a: 8=1 16=2; table 2/b: 2=3 4=9",
        ),
        ("n,a,,n,b\n8,1,,2,3\n16,2,,4,9\n,,,8,20\n", "a: 8=1 16=2; b: 2=3 4=9 8=20"),
        ("n,a,,n,b\n8,1,,2,3\n16,2,,4,9\n32,4,,,\n", "a: 8=1 16=2 32=4; b: 2=3 4=9"),
        (
            "8,1,,2,3\n16,2,,4,9\n32,5,,8,20\n64,9,,16,70\n",
            "table 1: 8=1 16=2 32=5 64=9; table 2: 2=3 4=9 8=20 16=70",
        ),
        (
            "Merge sort  Bubble sort\nn t n t\n8 1 2 3\n16 2 4 9\n",
            "Merge sort: 8=1 16=2; Bubble sort: 2=3 4=9",
        ),
        (
            "users,t,,files,t\n8,1,,1k,3\n16,2,,2k,9\n32,4,,4k,20\n",
            "table 1: 8=1 16=2 32=4; table 2: 1000=3 2000=9 4000=20",
        ),
        (
            "n,t,,n^2,n log n\n8,1,,64,24\n16,2,,256,64\n",
            "t: 8=1 16=2; n^2: 8=64 16=256; n log n: 8=24 16=64",
        ),
        ("n,a,,b\n8,1,,3\n16,2,,9\n", "a: 8=1 16=2; b: 8=3 16=9"),
        ("input size,time,output size,ratio\n8,1,4,2\n16,2,8,2\n", "time: 8=1 16=2"),
    ]);
}

#[test]
fn a_header_may_have_two_rows() {
    let both = "a: 8=1 16=2; b: 8=3 16=9";
    let rows = "8,1,50,3,60\n16,2,70,9,80\n";
    for header in [
        ",a,,b,\nn,time,memory,time,memory",
        "n,a,,b,\n,time,memory,time,memory",
        "n,a,a,b,b\n,mean,std,mean,std",
        "Sorts\n\nInput,a,,b,\nusers,time,memory,time,memory",
        ",a,a,b,b\n,mean,std,mean,std\nn,,,,",
    ] {
        assert_reads(&[(&format!("{header}\n{rows}"), both)]);
    }
    assert_reads(&[
        ("| | a | b |\n|-|-|-|\n| n | time | time |\n| 8 | 1 | 3 |\n| 16 | 2 | 9 |\n", both),
        (
            ",a (ms),,b (ms),\nn,mean,sd,mean,sd\n8,1,9,3,9\n16,2,9,9,9\n",
            "a (ms): 8=0.001 16=0.002; b (ms): 8=0.003 16=0.009",
        ),
        ("Sorts, first try, again\n,n,a\n0,8,1\n1,16,2\n", "a: 8=1 16=2"),
        ("n,a,b\n,time,time\n8,1,3\n16,2,9\n", both),
        ("     a      b\nn  time  time\n8  1  3\n16  2  9\n", both),
        (
            ",a,,b,\nn,run 1,run 2,run 1,run 2\n8,1,1,3,3\n16,2,2,9,9\n",
            "a: 8=1 16=2 8=1 16=2; b: 8=3 16=9 8=3 16=9",
        ),
        (
            ",time (s),,memory (MB),\nn,a,b,a,b\n8,1,3,50,60\n16,2,9,70,80\n",
            "a time: 8=1 16=2; b time: 8=3 16=9",
        ),
        ("Results, sorted\nn,time,time\n8,1,1\n16,2,2\n", "time: 8=1 16=2 8=1 16=2"),
    ]);
    let options = Options { value: vec!["memory".into()], ..Options::default() };
    let memory = read(&format!(",a,,b,\nn,time,memory,time,memory\n{rows}"), &options).unwrap();
    assert_eq!(memory.series[1].samples, [(8.0, 60.0), (16.0, 80.0)]);
}

#[test]
fn one_name_does_not_pool_other_values() {
    assert_reads(&[
        ("n,t,t\n1,1,2\n2,2,8\n4,4,32\n", "t (column 2): 1=1 2=2 4=4; t (column 3): 1=2 2=8 4=32"),
        ("n,8,16\n1,1,2\n2,2,8\n4,4,32\n", "8: 1=1 2=2 4=4; 16: 1=2 2=8 4=32"),
        ("n,run 1,run 2\n1,1,2\n2,2,8\n4,4,32\n", "value: 1=1 2=2 4=4 1=2 2=8 4=32"),
        (
            "n,t\n10,1\n40,2\n90,3\n\n1,5\n2,20\n4,80\n",
            "t (table 1): 10=1 40=2 90=3; t (table 2): 1=5 2=20 4=80",
        ),
        (
            "n,t\n1,9\n2,9\n3,9\n4,9\n5,9\n\n1,9\n2,9\n3,12\n4,18\n5,30\n",
            "t (table 1): 1=9 2=9 3=9 4=9 5=9; t (table 2): 1=9 2=9 3=12 4=18 5=30",
        ),
        ("n,t\n1,9\n2,7\n3,6\n\n4,3\n5,2\n6,1\n", "t: 1=9 2=7 3=6 4=3 5=2 6=1"),
    ]);
}

#[test]
fn a_total_is_no_measurement() {
    let rows = "t: 10=1 20=4 40=16 80=64";
    for text in [
        "label,n,t\na,10,1\nb,20,4\nc,40,16\nd,80,64\nTotal,150,85\n",
        "label,n,t\na,10,1\nb,20,4\nc,40,16\nd,80,64\nSumme,150,85.1\n",
        "label,n,t\na,10,1\nb,20,4\nc,40,16\nd,80,64\nTotal,150,85\nAverage,37.5,21\nMax,80,64\n",
        "n,t\n10,1\n20,4\n40,16\n80,64\n150,85\n",
        "label,n,t\na,10,1\nb,20,4\nc,40,16\nd,80,64\nTotal,150,85\nTotal,300,170\n",
        "label,n,t\nAll,150,90\na,10,1\nb,20,4\nc,40,16\nd,80,64\n",
        "n,t\n10,1\n20,4\n40,16\n80,64\n\nGrand total:,85\n",
        "n t\n10 1\n20 4\n40 16\n80 64\n----\nTotal 150 85\n",
        "|n|t|\n|-|-|\n|10|1|\n|20|4|\n|40|16|\n|80|64|\n|**Total**|**85**|\n",
        "run,n,t\n1,10,1\n1,20,4\nmean,15,2\n1,40,16\n1,80,64\n",
        "n=10 t=1\nn=20 t=4\nn=40 t=16\nn=80 t=64\nTotal n=150 t=85\n",
    ] {
        assert_reads(&[(text, rows)]);
        assert!(notices(text).iter().any(|it| it.starts_with("line ")), "{text}");
    }
    assert_reads(&[
        (
            "algo,n,t\na,10,1\na,20,4\nTotal,30,5\nb,10,2\nb,20,3\nTotal,30,5\n",
            "a: 10=1 20=4; b: 10=2 20=3",
        ),
        ("algo,n,t\nmax,10,1\nmax,20,2\nsum,10,3\nsum,20,6\n", "max: 10=1 20=2; sum: 10=3 20=6"),
        (
            "phase,n,t\na,8,1\nb,8,2\ntotal,8,3\na,9,2\nb,9,3\ntotal,9,5\n",
            "a: 8=1 9=2; b: 8=2 9=3; total: 8=3 9=5",
        ),
        ("algo,n,t\nsum,1,1\nsum,2,2\nsum,3,3\n", "sum: 1=1 2=2 3=3"),
        ("n,t\n1,1\n2,2\n3,3\n", "t: 1=1 2=2 3=3"),
        ("n,t\n1,1\n2,2\n4,4\n8,8\n16,16\n", "t: 1=1 2=2 4=4 8=8 16=16"),
    ]);
}

#[test]
fn a_cost_per_item_is_multiplied_by_the_items() {
    for header in [
        "s/item",
        "s per element",
        "time per item (s)",
        "time_per_row",
        "timePerElement",
        "per-item time",
        "time/n",
        "time (s/byte)",
        "cycles/byte",
        "comparisons per key",
    ] {
        let text = format!("n,{header}\n10,2\n20,3\n");
        assert!(reading(&text).0.ends_with(": 10=20 20=60"), "{header}: {}", reading(&text).0);
        assert!(notices(&text)[1].contains("multiplied by 'n'"), "{header}");
    }
    assert_reads(&[
        ("n,t\n10,2 s/item\n20,3 s/item\n", "t: 10=20 20=60"),
        ("n,t,unit\n10,2,s/elem\n20,3,s/elem\n", "t: 10=20 20=60"),
        ("users,s/user\n10,2\n20,3\n", "s/user: 10=20 20=60"),
        ("n,edges,s/edge\n10,30,2\n20,90,3\n", "s/edge: 10=60 20=270"),
        ("n,s per 10 rows\n10,2\n20,3\n", "s per 10 rows: 10=2 20=6"),
        ("Time per element\nn,a\n10,2\n20,3\n", "a: 10=20 20=60"),
        ("s/item,10,20\na,2,3\n", "a: 10=20 20=60"),
        ("n=10: 2 s per item\nn=20: 3 s per item\n", "s per item: 10=20 20=60"),
        ("n=10 time per item: 2\nn=20 time per item: 3\n", "per item: 10=20 20=60"),
        ("n,total (s),s/item\n10,20,2\n20,60,3\n", "total: 10=20 20=60"),
        ("n,t,t/n^2,t/(n log n)\n10,20,1,1\n20,60,1,1\n", "t: 10=20 20=60"),
        ("n,t/(n log n)\n10,1\n20,1\n", "refused: whole cost"),
        ("n,s/op\n10,2\n20,3\n", "s/op: 10=2 20=3"),
        ("Time per n\nn,a\n10,2\n20,3\n", "a: 10=2 20=3"),
        ("n,insert/rows\n10,2\n20,3\n", "insert/rows: 10=2 20=3"),
    ]);
}

#[test]
fn a_total_is_divided_by_its_iterations() {
    assert_reads(&[
        ("n,iterations,total time (s)\n8,10,20\n16,2,16\n", "total time: 8=2 16=8"),
        ("n,loops,total\n8,10,20\n16,2,16\n", "total: 8=2 16=8"),
        ("n,calls,total_s\n8,10,20\n16,2,16\n", "total: 8=2 16=8"),
        ("n,repeats,total (s)\n8,10,20\n16,10,80\n", "total: 8=2 16=8"),
        (
            "n,a runs,a total (s),b runs,b total (s)\n8,10,20,5,5\n16,2,16,4,8\n",
            "a total: 8=2 16=8; b total: 8=1 16=2",
        ),
        ("n=8 reps=10 total time: 20s\nn=16 reps=2 total time: 16s\n", "total time: 8=2 16=8"),
        ("n,iterations,time\n8,10,20\n16,2,16\n", "refused: 'iterations'"),
        ("n=8: 10 iterations in 20 s\nn=16: 2 iterations in 16 s\n", "refused: 'iterations'"),
        ("n=8: 10 loops, 2 s per loop\nn=16: 2 loops, 8 s per loop\n", "s per loop: 8=2 16=8"),
        ("n,number,time\n8,10,20\n16,2,16\n", "refused: 'number'"),
        ("n,iterations,s/op\n8,10,2\n16,2,8\n", "s/op: 8=2 16=8"),
        ("n,runs,mean\n8,10,2\n16,2,8\n", "mean: 8=2 16=8"),
        ("n,iterations,total time\n8,3,2\n16,7,8\n", "total time: 8=2 16=8"),
        ("n,runs,a (s),total (s)\n8,5,1,2\n16,5,2,4\n", "a: 8=1 16=2; total: 8=2 16=4"),
        (
            "n,iterations,time\n8,1,1\n8,9,9\n16,1,2\n16,9,18\n",
            "iterations=1: 8=1 16=2; iterations=9: 8=9 16=18",
        ),
        ("n,iterations\n8,3\n16,7\n", "iterations: 8=3 16=7"),
        ("n,iterations,total (s)\n8,10,20\n16,0,16\n", "refused: line 3"),
    ]);
    let options = Options { value: vec!["time".into()], ..Options::default() };
    let chosen = read("n,iterations,time\n8,10,2\n16,2,8\n", &options).unwrap();
    assert_eq!(chosen.series[0].samples, [(8.0, 2.0), (16.0, 8.0)]);
}
