//! Plants faulty variants in a real sweep. Each must be reported for what it is, and not fitted.

use std::hint::black_box;
use std::time::Duration;

use thetalab_results::{
    Claim, Evidence, Experiment, Findings, Metric, Results, Ruling, Status, Study, Verdict, ladder,
};
use thetalab_sweep::{CountingAllocator, Meter, Sweep, Workload, metered};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// The faults strike only here, after enough good sizes that a careless fit would confirm them.
const LARGEST: u64 = 1 << 14;

type Fault = fn(u64) -> u64;

fn total(values: &[u64], meter: &mut impl Meter) -> u64 {
    values.iter().inspect(|_| meter.tick()).sum()
}

fn faulty(values: &[u64], meter: &mut impl Meter, fault: Fault) -> u64 {
    let sum = total(values, meter);
    if values.len() as u64 >= LARGEST { fault(sum) } else { sum }
}

fn hang(_: u64) -> u64 {
    loop {
        std::thread::park();
    }
}

fn hoard(_: u64) -> u64 {
    let mut hoard = Vec::new();
    loop {
        hoard.push(black_box(vec![1u8; 1 << 20]));
    }
}

fn study() -> Study {
    let check = |_: &Vec<u64>, &sum: &u64| {
        if sum == 0 { Err("the sum is zero".into()) } else { Ok(sum.to_string()) }
    };
    let lists = Workload::new(|n, _| Vec::from_iter(1..=n), check);
    let faults: [(&str, Fault); 6] = [
        ("honest", |sum| sum),
        ("off-by-one", |sum| sum + 1),
        ("unverifiable", |_| 0),
        ("hangs", hang),
        ("hoards", hoard),
        ("panics", |_| panic!("planted")),
    ];
    let variants = faults.map(|(name, fault)| {
        lists
            .variant(name, metered!(|list, meter| faulty(list, meter, fault)))
            .counted(ladder::doublings(16, 2 * LARGEST))
    });
    let study = Study::new("planted", "")
        .experiment(Experiment::new("sums", "").variants(variants))
        .claim(Claim::new("fact", ""))
        .inquiry("search", |seed| {
            let evidence = Evidence::Search { cases: 9, counterexamples: 1 };
            let ruling = Ruling::from_evidence("fact", evidence, seed.to_string(), "");
            Ok::<_, String>(Findings::default().rule(ruling))
        });
    faults
        .iter()
        .fold(study, |study, (name, _)| study.claim(Claim::new(*name, "").time("sums", name, "n")))
}

fn main() {
    thetalab_sweep::serve(|_, _| Some(study()));
    // A test runner that lists tests before it runs them finds one.
    if std::env::args().any(|argument| argument == "--list") {
        if !std::env::args().any(|argument| argument == "--ignored") {
            println!("planted: test");
        }
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let mut sweep = Sweep::new();
    (sweep.seed, sweep.time_cap, sweep.memory_cap) = (7, Duration::from_secs(5), 64 << 20);
    let measured = sweep.open(vec![study()], Some(folder.path())).unwrap().measure().unwrap();

    for results in [measured, Results::load(folder.path()).unwrap()] {
        faults_are_named(&results);
        only_the_honest_variant_is_fitted(&results);
    }
    let saved =
        std::fs::read_to_string(folder.path().join(format!("failures/planted-sums-{LARGEST}.txt")))
            .unwrap();
    assert!(saved.starts_with("[1, 2, 3, "));
    println!("planted faults: ok");
}

fn faults_are_named(results: &Results) {
    let failures = results.failures();
    let expected = [
        ("off-by-one", Status::WrongAnswer, "where honest answered"),
        ("unverifiable", Status::WrongAnswer, "the sum is zero"),
        ("hangs", Status::Timeout, "stopped after"),
        ("hoards", Status::OutOfMemory, "under a cap"),
        ("panics", Status::Failed, "planted"),
    ];
    for (variant, status, words) in expected {
        let row = failures.iter().find(|row| row.variant == variant).unwrap();
        assert_eq!((row.size, row.reading.status), (LARGEST as f64, status), "{variant}");
        assert!(row.reading.detail.contains(words), "{variant}: {}", row.reading.detail);
    }
    let went_on = |variant| {
        results.rows().iter().any(|row| row.variant == variant && row.size > LARGEST as f64)
    };
    assert!(went_on("honest") && !went_on("hangs") && !went_on("hoards"));
    let bounds = results.measurements("planted", "sums", "hoards").lower_bounds(&Metric::Space);
    assert!(matches!(bounds[..], [(size, least)] if size == LARGEST as f64 && least >= 16e6));
}

fn only_the_honest_variant_is_fitted(results: &Results) {
    for claim in &results.studies()[0].claims {
        let expected = match claim.id.as_str() {
            "honest" => Verdict::Confirmed,
            "fact" => Verdict::Refuted,
            _ => Verdict::Inconclusive,
        };
        assert_eq!(claim.verdict, expected, "{claim:?}");
    }
    assert_eq!(results.studies()[0].claims[0].ruling.as_ref().unwrap().measured, "7");
    assert!(
        results
            .measurements("planted", "sums", "off-by-one")
            .samples(&Metric::Operations)
            .is_empty()
    );
}
