//! What every reader makes of a file: named series of one quantity.

use std::collections::HashMap;

use thetalab_growth::{Kind, Series};

use crate::Error;

/// More series than this are a mistaken column sooner than a benchmark suite.
const MAX_SERIES: usize = 1000;
const MAX_VALUES: usize = 500_000;

/// What the values are.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Measure {
    /// Seconds that were taken inside a process, or in a way that the file does not say.
    Seconds,
    /// The seconds of a whole process, its start-up included.
    ProcessSeconds,
    /// The resident bytes of a process.
    Memory,
    /// Exact counts of what the label names.
    Counts(String),
    /// Timings in no known unit.
    Other(String),
    /// Nearly exact counts of a whole process, such as its instructions.
    ProcessCounts(String),
    /// Figures of a whole process that vary as its time does, such as its cycles.
    ProcessOther(String),
}

impl Measure {
    /// How such values are judged.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Seconds | Self::Other(_) => Kind::Timings,
            Self::ProcessSeconds | Self::ProcessOther(_) => Kind::ProcessTime,
            Self::ProcessCounts(_) => Kind::ProcessCounts,
            Self::Memory => Kind::ProcessMemory,
            Self::Counts(_) => Kind::Counts,
        }
    }

    /// What to call them on an axis.
    pub fn label(&self) -> &str {
        match self {
            Self::Seconds | Self::ProcessSeconds => "seconds",
            Self::Memory => "bytes",
            Self::Counts(label)
            | Self::Other(label)
            | Self::ProcessCounts(label)
            | Self::ProcessOther(label) => label,
        }
    }
}

/// One benchmark across sizes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedSeries {
    /// Its name in the file, without the size.
    pub name: String,
    /// `(size, value)`; equal sizes are repeats.
    pub samples: Vec<(f64, f64)>,
    /// With two [letters](crate::Options::letters), the second size of each sample. Otherwise empty.
    pub second_sizes: Vec<f64>,
}

/// The series of one file. There is at least one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Data {
    /// What the file was recognised as, like `a hyperfine export`.
    pub format: &'static str,
    /// What the file calls the size, or the first of two.
    pub size_label: String,
    /// With two [letters](crate::Options::letters), what it calls the second size.
    pub second_size_label: Option<String>,
    /// What the values are.
    pub measure: Measure,
    /// In the order of the file.
    pub series: Vec<NamedSeries>,
    /// First which columns were used, and then what was left out or assumed.
    pub notices: Vec<String>,
    /// Whether the file has benchmarks that failed.
    pub has_failures: bool,
    /// The machine that was measured on, if the file names it.
    pub machine: Option<String>,
    values: usize,
    /// Where each series is, while they are being added.
    places: HashMap<String, usize>,
}

impl Data {
    /// Each series by name, ready to be judged.
    pub fn growth_series(&self) -> impl Iterator<Item = (&str, Series)> {
        let kind = self.measure.kind();
        self.series
            .iter()
            .map(move |named| (&*named.name, Series::new(kind, named.samples.iter().copied())))
    }

    pub(crate) fn new(format: &'static str, size_label: String, measure: Measure) -> Self {
        Self {
            format,
            size_label,
            second_size_label: None,
            measure,
            series: Vec::new(),
            notices: Vec::new(),
            has_failures: false,
            machine: None,
            values: 0,
            places: HashMap::new(),
        }
    }

    /// Adds a value to the series of this name, starting it if need be.
    pub(crate) fn add(&mut self, name: &str, sizes: &[f64], value: f64) -> Result<(), Error> {
        self.values += 1;
        Error::check_limit(self.values, MAX_VALUES, "values", "keep fewer repeats or sizes")?;
        if sizes.iter().any(|size| !size.is_finite()) {
            return Err(Error::HugeSize { series: name.to_owned() });
        }
        let place = self.places.get(name).copied().unwrap_or_else(|| {
            self.places.insert(name.to_owned(), self.series.len());
            let (samples, second_sizes) = Default::default();
            self.series.push(NamedSeries { name: name.to_owned(), samples, second_sizes });
            self.series.len() - 1
        });
        self.series[place].samples.push((sizes[0], value));
        self.series[place].second_sizes.extend(sizes.get(1));
        Self::check_series(self.series.len())
    }

    pub(crate) fn check_series(count: usize) -> Result<(), Error> {
        let advice = "split the file, or choose the columns with --size, --value and --by";
        Error::check_limit(count, MAX_SERIES, "series", advice)
    }

    /// Refuses data of which nothing can be said, since that comes of a wrong choice of columns.
    pub(crate) fn with_two_sizes(self) -> Result<Self, Error> {
        let varies = |NamedSeries { samples, second_sizes, .. }: &NamedSeries| {
            samples.iter().any(|sample| sample.0 != samples[0].0)
                || second_sizes.iter().any(|&size| size != second_sizes[0])
        };
        if self.series.iter().any(varies) {
            return Ok(self);
        }
        Err(Error::OneSize { notice: self.notices.join(" ") })
    }

    /// Keeps the series that any of `wanted` names, or all if it is empty. Where no series has a
    /// name, those that contain it are kept.
    ///
    /// # Errors
    /// If a name matches none.
    #[doc(hidden)]
    pub fn select(&mut self, wanted: &[String]) -> Result<(), Error> {
        let mut keep = vec![wanted.is_empty(); self.series.len()];
        for name in wanted {
            let lower = name.to_lowercase();
            let names = || self.series.iter().map(|series| series.name.as_str());
            let tests: [&dyn Fn(&str) -> bool; 3] =
                [&|ours| ours == name, &|ours| ours.to_lowercase() == lower, &|ours| {
                    ours.to_lowercase().contains(&lower)
                }];
            let test = tests.into_iter().find(|test| names().any(test));
            let test = test.ok_or_else(|| Error::unknown("the data", "series", name, names()))?;
            keep.iter_mut().zip(names()).for_each(|(keep, ours)| *keep |= test(ours));
        }
        let mut keep = keep.into_iter();
        self.series.retain(|_| keep.next() == Some(true));
        Ok(())
    }
}
