//! Each file in `samples/` holds the same measurements in another format.

use std::path::Path;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use thetalab_growth::{judge, survey};
use thetalab_import::internal::parse;
use thetalab_import::{Data, Options};

static SAMPLES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    let sample = |entry: std::io::Result<std::fs::DirEntry>| {
        let path = entry.unwrap().path();
        (path.file_name().unwrap().display().to_string(), std::fs::read_to_string(path).unwrap())
    };
    let mut samples = Vec::from_iter(folder.read_dir().unwrap().map(sample));
    samples.sort();
    samples
});

#[track_caller]
fn assert_one_series(name: &str, data: &Data, expected: [(f64, f64); 4]) {
    assert_eq!(data.series.len(), 1, "{name}: {data:?}");
    let mut samples = data.series[0].samples.clone();
    samples.dedup();
    let rounded =
        |samples: &[(f64, f64)]| Vec::from_iter(samples.iter().map(|it| (it.0, it.1 as f32)));
    assert_eq!(rounded(&samples), rounded(&expected), "{name}");
    assert!(data.notices[0].starts_with("Size: ") && !data.has_failures, "{name}: {data:?}");
}

#[test]
fn the_machine_is_kept_where_a_file_names_it() {
    for (name, text) in &*SAMPLES {
        let machine = parse(text, &Options::default()).unwrap().machine;
        assert_eq!(
            machine.as_deref(),
            text.contains("bench-host").then_some("bench-host"),
            "{name}"
        );
    }
}

#[test]
fn every_format_gives_the_same_seconds() {
    for (name, text) in &*SAMPLES {
        for text in [text.clone(), text.replace('\n', "\r\n")] {
            let data =
                parse(&text, &Options::default()).unwrap_or_else(|it| panic!("{name}: {it}"));
            let seconds = [(500.0, 0.001), (1000.0, 0.004), (2000.0, 0.016), (4000.0, 0.064)];
            assert_one_series(name, &data, seconds);
        }
    }
}

#[test]
fn value_chooses_an_exports_memory() {
    for (start, metric) in
        [("hyperfine-2", "memory"), ("go.", "B/op"), ("benchmark-dotnet", "allocated")]
    {
        for (name, text) in SAMPLES.iter().filter(|(name, _)| name.starts_with(start)) {
            let mut options = Options::default();
            options.value = vec![metric.into()];
            let data = parse(text, &options).unwrap();
            assert_one_series(
                name,
                &data,
                [500.0, 1000.0, 2000.0, 4000.0].map(|n| (n, 1024.0 * n)),
            );
            assert_eq!(data.measure.label(), "bytes");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(6000))]

    #[test]
    fn no_damage_makes_a_reader_panic(
        sample: Index,
        edits in prop::collection::vec(
            (any::<Index>(), 0..12usize, r#"\PC{0,3}|([0-9]{1,3}|[,;|\n\n /:.^=#*"{}-]|ms|k|é|e999|NaN){0,6}"#),
            1..5,
        ),
        letters in prop::sample::subsequence(vec!["n", "size", "E"], 0..=2),
        counts in prop::bool::weighted(0.1),
    ) {
        let mut text = sample.get(&SAMPLES).1.clone();
        for (place, length, new) in edits {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), &new);
        }
        let mut options = Options::default();
        (options.letters, options.counts) = (letters.into_iter().map(String::from).collect(), counts);
        if let Ok(data) = parse(&text, &options) {
            let mut numbers = data.series.iter().flat_map(|it| &it.samples).flat_map(|it| [it.0, it.1]);
            prop_assert!(!data.series.is_empty() && numbers.all(f64::is_finite));
            for (_, series) in data.growth_series().take(usize::from(counts)) {
                judge(&series, &"n".parse().unwrap());
                survey(&series);
            }
        }
    }
}
