//! What format 2 holds beyond a size and a time comes back from the folder as it went in.

use thetalab_results::{
    Experiment, Findings, FunctionCost, InquiryRecord, Manifest, Metric, MetricKind, Mode, Profile,
    Quantity, Results, Row, Store, Study, Unit,
};

#[test]
fn parameters_metrics_seeds_and_profiles_are_kept() {
    let (folder, metric) = (tempfile::tempdir().unwrap(), Metric::tally("instructions"));
    let quantity = Quantity::new(metric.clone(), "", Unit::Count, MetricKind::NearlyExactCount);
    let mut experiment = Experiment::new("lists", "");
    (experiment.parameters, experiment.quantities) = (vec!["mode".into()], vec![quantity.clone()]);
    let manifest = Manifest::new(vec![Study::new("sort", "").experiment(experiment)]);
    let mut store = Store::open(folder.path(), manifest).unwrap();

    // Each has an input of its own, so their answers may differ.
    for (mode, seed, cost) in [("sorted", 1, 7.0), ("=a,b", 1, 30.5), ("=a,b", 2, 31.0)] {
        let mut row = Row::new("sort", "lists", "insertion", 8.0, Mode::Count);
        (row.seed, row.reading.answer) = (seed, cost.to_string());
        row.parameters.insert("mode".into(), mode.into());
        row.reading.metrics.insert("instructions".into(), cost);
        store.add_row(row.clone()).unwrap();
        row.parameters.insert("m".into(), "1".into());
        assert!(store.add_row(row).unwrap_err().to_string().contains("declares 'm'"));
    }
    let (mut findings, mut profile) = (Findings::default(), Profile::default());
    profile.functions.push(FunctionCost::default());
    findings.profiles.push(profile);
    store.add_inquiry(InquiryRecord::new("sort", "profile", 0.0, Ok(findings.clone()))).unwrap();

    let (written, read) = (store.finish().unwrap(), Results::load(folder.path()).unwrap());
    assert_eq!(read.rows(), written.rows());
    assert_eq!(read.inquiry("sort", "profile").unwrap().findings, Ok(findings));
    assert_eq!(read.experiment("sort", "lists").quantity(&metric), quantity);
    let family = read.measurements("sort", "lists", "insertion").with("mode", "=a,b");
    assert_eq!(family.samples(&metric), [(8.0, 30.5), (8.0, 31.0)]);
}
