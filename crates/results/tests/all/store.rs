//! What a folder holds beyond a size and a time comes back from it as it went in.

use thetalab_growth::Kind;
use thetalab_results::internal::{
    Fingerprint, FunctionCost, Manifest, PlannedProbe, Profile, Quantity, Role, Subject,
};
use thetalab_results::{Experiment, Metric, Mode, Results, Row, Store, Study, Unit, Variant};

fn probe(name: &str, role: Role, quantity: Quantity) -> PlannedProbe {
    PlannedProbe { name: name.into(), label: None, role, quantities: vec![quantity] }
}

#[test]
fn parameters_probes_metrics_and_seeds_are_kept() {
    let (folder, metric) = (tempfile::tempdir().unwrap(), Metric::tally("instructions"));
    let quantity = Quantity::new(metric.clone(), "", Unit::Count, Kind::ProcessCounts);
    let probes = vec![
        probe("instructions", Role::Counting, quantity.clone()),
        probe("clock", Role::Timing, Quantity::process_time()),
    ];
    let variant = Variant::new("insertion", Subject::Command("job {n}".into()), probes.clone());
    let experiment = Experiment::new("lists", "").family("mode", "=a,b").variant(variant);
    let manifest = Manifest::new(vec![Study::new("sort", "").experiment(experiment)]);
    let mut store = Store::open(folder.path(), manifest).unwrap();

    // Each has an input of its own, so their answers may differ.
    for (seed, cost) in [(1, 30.5), (2, 31.0)] {
        let mut row = Row::new("sort", "lists", "insertion", 8.0);
        (row.probe, row.mode) = ("instructions".into(), Mode::Count);
        (row.seed, row.reading.answer) = (seed, cost.to_string());
        row.parameters.insert("mode".into(), "=a,b".into());
        row.reading.tallies = vec![("swaps".into(), 3.0), ("instructions".into(), cost)];
        store.add_row(row.clone()).unwrap();
        row.parameters.insert("m".into(), "1".into());
        assert!(store.add_row(row).unwrap_err().to_string().contains("declares 'm'"));
    }

    let (written, read) = (store.finish().unwrap(), Results::load(folder.path()).unwrap());
    assert_eq!(read.rows(), written.rows());
    let experiment = read.experiment("sort", "lists");
    assert_eq!((experiment.quantity(&metric), &experiment.variants[0].probes), (quantity, &probes));
    let samples = read.measurements("sort", "lists", "insertion").samples(&metric);
    assert_eq!(samples, [(8.0, 30.5), (8.0, 31.0)]);
}

#[test]
fn programs_figure_flags_and_profiles_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let mut manifest = Manifest::new(Vec::new());
    let files = [("job.py".to_owned(), "12 bytes".to_owned())].into();
    let program =
        Fingerprint { files, is_whole: true, variables: "ab".into(), limits: "1s".into() };
    manifest.programs.insert("job".into(), program);
    manifest.figure_flags.insert("title".into(), vec!["Sorting".into()]);
    let mut store = Store::open(folder.path(), manifest.clone()).unwrap();
    let main = FunctionCost { function: "main".into(), inclusive: 9.0, ..FunctionCost::default() };
    store.add_profile(Profile::of(&Row::new("sort", "lists", "job", 8.0), vec![main])).unwrap();
    store.finish().unwrap();

    let (read, copy) = (Results::load(folder.path()).unwrap(), tempfile::tempdir().unwrap());
    let Manifest { programs, figure_flags, finished, .. } = read.manifest();
    assert_eq!(programs, &manifest.programs);
    assert_eq!((figure_flags, finished), (&manifest.figure_flags, &true));
    read.save(copy.path()).unwrap();
    let profiles =
        [folder, copy].map(|it| std::fs::read_to_string(it.path().join("profiles.jsonl")).unwrap());
    assert!(profiles[0].contains("\"main\"") && profiles[0] == profiles[1]);
}
