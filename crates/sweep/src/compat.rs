//! The names of release 0.1 that are now in `thetalab-results`.

pub use thetalab_results::{
    Axis, Chapter, Chart, Claim, Curve, Decision, Depth, Environment as Rig, Exhibit, Experiment,
    FORMAT_VERSION, Findings, Machine, Manifest, Measurements as Track, Metric, Mode, Pace, Point,
    Reading, Results, Row, Ruling, Scale, Shard, ShellCommand, Source, Status, Study, Table, Test,
    TestResult as Outcome, Unit, Variant, Verdict, discard_drafts, fresh_folder, ladder, picture,
    write_atomically,
};
