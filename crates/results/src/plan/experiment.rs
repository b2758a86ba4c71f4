//! Experiments: several variants on the same inputs, across sizes.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

use super::command::{Probe, ShellCommand};
use super::grid::{SecondSize, pairs};
use crate::findings::exhibit::Scale;
use crate::metric::{Metric, MetricKind, Quantity, Unit};
use crate::row::{Mode, Reading, Row};

/// Several variants on one family of inputs. At one size they get the same seed and must give the
/// same answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Experiment {
    /// The name in rows and file names, such as `random`.
    pub id: String,
    /// The heading in the report.
    pub title: String,
    /// Which inputs and sizes these are, and why.
    pub design: String,
    /// What the size is, for the horizontal axis.
    pub size_label: String,
    /// Logarithmic for polynomial growth, linear for exponential.
    pub size_scale: Scale,
    /// What one counted operation is.
    pub operation_label: String,
    /// Where the measurements come from.
    pub source: Source,
    /// The machine that a table's file names, if it names one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub machine: Option<String>,
    /// How the timed sizes are chosen.
    pub pace: Pace,
    /// The names of its rows' parameters besides the size, such as `m` or `family`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parameters: Vec<String>,
    /// The parameters that are the same in all its rows, if it is one of several families of input.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub family: BTreeMap<String, String>,
    /// The second size, if its inputs have two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second_size: Option<SecondSize>,
    /// Further metrics, and any usual one that is not as [`quantity`](Self::quantity) assumes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub quantities: Vec<Quantity>,
    /// The first is the baseline for speed-ups, and the reference when two disagree.
    pub variants: Vec<Variant>,
}

/// Where an experiment's measurements come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// Functions that time and count themselves.
    Code,
    /// Whole processes, whose start-up is part of each measurement.
    Command,
    /// Somebody else's table of results.
    Table,
}

/// How far up its timing ladder a variant goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    /// As far as the budget allows.
    Climb,
    /// As far as the budget allows, at any sizes between the first and the last, until a command's
    /// claims are settled.
    Search,
    /// To the top, whatever it costs.
    Fixed,
}

impl Experiment {
    /// An experiment in a size called n, on a logarithmic axis, timed as far as the budget allows.
    pub fn new(id: impl Into<String>, title: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            title: title.into(),
            design: String::new(),
            size_label: "n".into(),
            size_scale: Scale::Log,
            operation_label: "operations".into(),
            source: Source::Code,
            machine: None,
            pace: Pace::Climb,
            parameters: Vec::new(),
            family: BTreeMap::new(),
            second_size: None,
            quantities: Vec::new(),
            variants: Vec::new(),
        }
    }

    /// Says which inputs and sizes these are, and why. The report prints it.
    pub fn design(self, design: impl Into<String>) -> Self {
        Self { design: design.into(), ..self }
    }

    /// Names the size, such as `board side n`.
    pub fn size_label(self, label: impl Into<String>) -> Self {
        Self { size_label: label.into(), ..self }
    }

    /// Adds a second size, such as `edges E`. Claims call it by its label's last letter. Each of a
    /// variant's counted sizes is paired with each of these, and its timed ones as the budget allows.
    pub fn second_size(mut self, label: &str, sizes: impl IntoIterator<Item = u64>) -> Self {
        let letter = label.chars().next_back().filter(char::is_ascii_alphabetic).unwrap_or('m');
        self.parameters.push(letter.to_string());
        Self {
            second_size: Some(SecondSize {
                letter,
                label: label.into(),
                sizes: rising(sizes),
                counted: Vec::new(),
            }),
            ..self
        }
    }

    /// Gives counting second sizes of its own, where those of timing go too far to count them all.
    pub fn second_counted(mut self, sizes: impl IntoIterator<Item = u64>) -> Self {
        if let Some(second) = &mut self.second_size {
            second.counted = rising(sizes);
        }
        self
    }

    /// Marks it as the family of inputs on which a parameter has this value.
    pub fn family(mut self, parameter: &str, value: &str) -> Self {
        self.parameters.push(parameter.into());
        self.family.insert(parameter.into(), value.into());
        self
    }

    /// Names what is counted, in the plural, such as `cells computed`.
    pub fn operation_label(self, label: impl Into<String>) -> Self {
        Self { operation_label: label.into(), ..self }
    }

    /// Draws the size on a linear axis, where exponential growth is a straight line.
    pub fn semi_log(self) -> Self {
        Self { size_scale: Scale::Linear, ..self }
    }

    /// Sets how the timed sizes are chosen.
    pub fn pace(self, pace: Pace) -> Self {
        Self { pace, ..self }
    }

    /// Adds a variant.
    pub fn variant(mut self, variant: Variant) -> Self {
        if let Some(command) = &variant.command {
            self.source = Source::Command;
            let mut probed = command.probe.quantities();
            probed.retain(|quantity| !self.quantities.contains(quantity));
            self.quantities.extend(probed);
        }
        self.variants.push(variant);
        self
    }

    /// Adds several variants.
    pub fn variants(self, variants: impl IntoIterator<Item = Variant>) -> Self {
        variants.into_iter().fold(self, Self::variant)
    }

    /// The variant of this name.
    pub fn find(&self, variant: &str) -> Option<&Variant> {
        self.variants.iter().find(|candidate| candidate.name == variant)
    }

    /// The letter other than n that the size's label ends with, as in `target T`.
    pub fn letter(&self) -> Option<char> {
        let letter: char = self.size_label.rsplit(' ').next()?.parse().ok()?;
        (letter.is_ascii_alphabetic() && letter != 'n').then_some(letter)
    }

    /// The values that name its family, such as `sorted`, or nothing if there are no families.
    pub fn family_name(&self) -> String {
        let name = |(parameter, value): (&String, &String)| match value.parse::<f64>() {
            Ok(_) => format!("{parameter} = {value}"),
            Err(_) => value.clone(),
        };
        Vec::from_iter(self.family.iter().map(name)).join(", ")
    }

    /// A variant's name with the family, such as `insertion on sorted`.
    pub fn label(&self, variant: &str) -> String {
        if self.family.is_empty() {
            variant.to_owned()
        } else {
            format!("{variant} on {}", self.family_name())
        }
    }

    /// The letters of its sizes, if it has two.
    pub fn letters(&self) -> Option<[char; 2]> {
        Some([self.letter().unwrap_or('n'), self.second_size.as_ref()?.letter])
    }

    /// Each size at which a variant is counted or may be timed, with each second size if there are any.
    pub fn points(&self, variant: &Variant, mode: Mode) -> Vec<(u64, Option<u64>)> {
        let first = if mode == Mode::Count { &variant.counted } else { &variant.timed };
        let second = match &self.second_size {
            None => return first.iter().map(|&size| (size, None)).collect(),
            Some(second) if mode == Mode::Count && !second.counted.is_empty() => &second.counted,
            Some(second) => &second.sizes,
        };
        pairs(first, second).into_iter().map(|[n, m]| (n, Some(m))).collect()
    }

    /// A row's second size, if there is one.
    pub fn second_of(&self, row: &Row) -> Option<f64> {
        row.parameters.get(&self.second_size.as_ref()?.letter.to_string())?.parse().ok()
    }

    /// The parameters of a row at this second size.
    pub fn parameters_at(&self, second: Option<impl ToString>) -> BTreeMap<String, String> {
        let second = self
            .second_size
            .iter()
            .zip(second)
            .map(|(it, size)| (it.letter.to_string(), size.to_string()));
        self.family.clone().into_iter().chain(second).collect()
    }

    /// A command with its parameters filled in, and its size if that has a letter other than n.
    pub fn command_at(
        &self,
        command: &ShellCommand,
        size: u64,
        second: Option<u64>,
    ) -> ShellCommand {
        let mut filled = command.clone();
        if let Some(letter) = self.letter() {
            filled = filled.with_parameter(&letter.to_string(), &size.to_string());
        }
        for (name, value) in self.parameters_at(second) {
            match command.names(&name) {
                true => filled = filled.with_parameter(&name, &value),
                false => filled.arguments.push((name, value)),
            }
        }
        filled
    }

    /// What a metric is here: as declared, or else as is usual for the source.
    pub fn quantity(&self, metric: &Metric) -> Quantity {
        use MetricKind::{CallTime, ExactCount, Memory, ProcessTime};

        if let Some(declared) = self.quantities.iter().find(|it| it.metric == *metric) {
            return declared.clone();
        }
        let named = self.operation_label.as_str();
        let (label, unit, kind) = match (metric, self.source, named) {
            // A table names its values in `operation_label`. Only seconds are a known unit.
            (Metric::Seconds, Source::Code, _) | (Metric::Seconds, Source::Table, "seconds") => {
                ("time", Unit::Seconds, CallTime)
            }
            (Metric::Seconds, Source::Table, "operations") => ("value", Unit::Count, CallTime),
            (Metric::Seconds, Source::Table, _) => (named, Unit::Count, CallTime),
            (Metric::Seconds, ..) => ("time", Unit::Seconds, ProcessTime),
            (Metric::Operations, ..) => (named, Unit::Count, ExactCount),
            (Metric::Space, Source::Code, _) => ("peak space", Unit::Bytes, ExactCount),
            (Metric::Space, ..) => ("peak memory", Unit::Bytes, Memory),
            (Metric::Tally(name), ..) if name.ends_with("bytes") => {
                (&**name, Unit::Bytes, ExactCount)
            }
            (Metric::Tally(name), ..) => (&**name, Unit::Count, ExactCount),
        };
        Quantity::new(metric.clone(), label, unit, kind)
    }
}

/// The code of a variant, with its inputs and its check.
pub trait Runner: fmt::Debug + Send + Sync {
    /// Whether its inputs have a second size. If not, that of `sizes` is ignored.
    fn has_two_sizes(&self) -> bool;

    /// Takes one reading, in this process.
    fn measure(&self, sizes: [u64; 2], seed: u64, mode: Mode) -> Reading;

    /// Writes the input that `sizes` and `seed` stand for.
    fn save_input(&self, sizes: [u64; 2], seed: u64, out: &mut dyn io::Write) -> io::Result<()>;
}

/// One way of doing the job, and the sizes at which it is measured. Get one from
/// `thetalab_sweep::Workload::variant` or [`Variant::command`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Variant {
    /// The name in rows and legends.
    pub name: String,
    /// The fixed ladder on which operations and space are counted.
    pub counted: Vec<u64>,
    /// The ladder that timing climbs.
    pub timed: Vec<u64>,
    /// The command, if this variant is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<ShellCommand>,
    /// The code, if this variant is some and was not read from a folder.
    #[serde(skip)]
    pub runner: Option<Arc<dyn Runner>>,
}

impl Variant {
    /// A variant that is a whole program. [`Counted`](Self::counted) sizes apply to it only if
    /// its probe counts instructions.
    pub fn command(name: impl Into<String>, command: ShellCommand) -> Self {
        Self { name: name.into(), command: Some(command), ..Self::default() }
    }

    /// Sets the sizes at which operations and space are counted. Every run counts all of them, so
    /// keep them cheap, and pick sizes on which the algorithm's rounding is exact.
    pub fn counted(self, sizes: impl IntoIterator<Item = u64>) -> Self {
        Self { counted: rising(sizes), ..self }
    }

    /// Sets the sizes that timing climbs while the budget lasts. End where memory would.
    pub fn timed(self, sizes: impl IntoIterator<Item = u64>) -> Self {
        Self { timed: rising(sizes), ..self }
    }

    /// The metric that decides a claim about its time.
    pub fn time_metric(&self) -> Metric {
        match &self.command {
            Some(command) if command.probe == Probe::Instructions => {
                Metric::tally(Probe::INSTRUCTIONS)
            }
            _ if self.counts() => Metric::Operations,
            _ => Metric::Seconds,
        }
    }

    /// Whether it has counted sizes, or is a command that reports a count.
    pub fn counts(&self) -> bool {
        !self.counted.is_empty() || self.command.as_ref().is_some_and(|it| it.count_label.is_some())
    }
}

fn rising(sizes: impl IntoIterator<Item = u64>) -> Vec<u64> {
    std::collections::BTreeSet::from_iter(sizes).into_iter().collect()
}
