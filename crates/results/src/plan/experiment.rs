//! Experiments: several variants on the same inputs, across sizes.

use std::collections::BTreeMap;

use thetalab_inputs::Shape;

use super::grid::{SecondSize, pairs};
use super::input::{Found, Input};
use super::ladder::rising;
use super::variant::Variant;
use crate::findings::exhibit::Scale;
use crate::metric::{Metric, Quantity, Unit};
use crate::row::Row;

/// Several variants on one family of inputs. At one size they get the same seed and must give the
/// same answer.
#[derive(Clone, Debug)]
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
    /// The letter that growth is written in, if it is not the claim's own.
    #[doc(hidden)]
    pub letter: Option<char>,
    /// Logarithmic for polynomial growth, linear for exponential.
    #[doc(hidden)]
    pub size_scale: Scale,
    /// Where the measurements come from.
    #[doc(hidden)]
    pub source: Source,
    /// The machine that a table's file names, if it names one.
    #[doc(hidden)]
    pub machine: Option<String>,
    /// How the timed sizes are chosen.
    #[doc(hidden)]
    pub pace: Pace,
    /// The parameters that are the same in all its rows, if it is one of several families of input.
    #[doc(hidden)]
    pub family: BTreeMap<String, String>,
    /// What its programs are given, unless they make their own input from the size.
    #[doc(hidden)]
    pub input: Option<Input>,
    /// What the search for its input has found. That is a result, and no part of the plan.
    #[doc(hidden)]
    pub found: Option<Found>,
    /// The second size, if its inputs have two.
    #[doc(hidden)]
    pub second_size: Option<SecondSize>,
    /// What it says of a metric itself, in place of what the probes say.
    pub(crate) quantities: Vec<Quantity>,
    /// The unit of each of the meter's tallies that is not a plain number.
    pub(crate) tally_units: BTreeMap<String, Unit>,
    /// The first is the baseline for speed-ups, and the reference when two disagree.
    pub variants: Vec<Variant>,
}

/// Where an experiment's measurements come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Rust code that times and counts itself.
    Code,
    /// A user's commands or functions.
    Program,
    /// Somebody else's table of results.
    Table,
}

/// How far up its timing ladder a variant goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// As far as the budget allows.
    Climb,
    /// As far as the budget allows, at any sizes between the first and the last, until a program's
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
            letter: None,
            size_scale: Scale::Log,
            source: Source::Code,
            machine: None,
            pace: Pace::Climb,
            family: BTreeMap::new(),
            input: None,
            found: None,
            second_size: None,
            quantities: Vec::new(),
            tally_units: BTreeMap::new(),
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

    /// Names the letter of the size, such as `T`. Claims in two sizes use it, and growth is written
    /// in it.
    pub fn size_letter(self, letter: char) -> Self {
        Self { letter: Some(letter).filter(|&letter| letter != 'n'), ..self }
    }

    /// Adds a second size, which claims call by this letter. Each of a variant's counted sizes is
    /// paired with each of these, and its timed ones as the budget allows.
    pub fn second_size(self, letter: &str, sizes: impl IntoIterator<Item = u64>) -> Self {
        let second = SecondSize {
            // Anything but one letter is refused when the study is validated.
            letter: letter.parse().unwrap_or_default(),
            label: letter.into(),
            sizes: rising(sizes),
            counted: Vec::new(),
        };
        Self { second_size: Some(second), ..self }
    }

    /// Names the second size, such as `edges E`.
    pub fn second_label(mut self, label: impl Into<String>) -> Self {
        if let Some(second) = &mut self.second_size {
            second.label = label.into();
        }
        self
    }

    /// Gives counting second sizes of its own, where those of timing go too far to count them all.
    pub fn second_counted(mut self, sizes: impl IntoIterator<Item = u64>) -> Self {
        if let Some(second) = &mut self.second_size {
            second.counted = rising(sizes);
        }
        self
    }

    /// Marks it as the family of inputs on which a parameter has this value.
    #[doc(hidden)]
    pub fn family(mut self, parameter: &str, value: &str) -> Self {
        self.family.insert(parameter.into(), value.into());
        self
    }

    /// Names what is counted, in the plural, such as `cells computed`.
    pub fn operation_label(self, label: impl Into<String>) -> Self {
        let quantity = Quantity::usual(&Metric::Operations);
        self.declare(Quantity { label: label.into(), ..quantity })
    }

    /// Sets the unit of one of the meter's tallies, which is otherwise a plain number.
    pub fn tally_unit(mut self, tally: &str, unit: Unit) -> Self {
        self.tally_units.insert(tally.into(), unit);
        self
    }

    /// Says what a metric is here.
    #[doc(hidden)]
    pub fn declare(mut self, quantity: Quantity) -> Self {
        self.quantities.retain(|known| known.metric != quantity.metric);
        self.quantities.push(quantity);
        self
    }

    /// Draws the size on a linear axis, where exponential growth is a straight line.
    pub fn semi_log(self) -> Self {
        Self { size_scale: Scale::Linear, ..self }
    }

    /// Sets how the timed sizes are chosen.
    #[doc(hidden)]
    pub fn pace(self, pace: Pace) -> Self {
        Self { pace, ..self }
    }

    /// Adds a variant.
    pub fn variant(mut self, variant: Variant) -> Self {
        if variant.subject.is_program() {
            self.source = Source::Program;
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

    /// The values that name its family, such as `sorted`, or nothing if there are no families.
    #[doc(hidden)]
    pub fn family_name(&self) -> String {
        self.family_with(self.shape().filter(|_| self.ordinary().is_some()))
    }

    /// The same with a built-in input described, even where the user has named it.
    #[doc(hidden)]
    pub fn family_in_words(&self) -> String {
        self.family_with(self.shape())
    }

    fn family_with(&self, described: Option<&Shape>) -> String {
        let name = |(parameter, value): (&String, &String)| match described {
            Some(shape) if parameter == Input::PARAMETER => shape.description(),
            _ if value.parse::<f64>().is_ok() => format!("{parameter} = {value}"),
            _ => value.clone(),
        };
        Vec::from_iter(self.family.iter().map(name)).join(", ")
    }

    /// A variant's name with the family, such as `insertion on sorted`.
    #[doc(hidden)]
    pub fn label(&self, variant: &str) -> String {
        if self.family.is_empty() {
            variant.to_owned()
        } else {
            format!("{variant} on {}", self.family_name())
        }
    }

    /// The letters of its sizes, if it has two.
    #[doc(hidden)]
    pub fn letters(&self) -> Option<[char; 2]> {
        Some([self.letter.unwrap_or('n'), self.second_size.as_ref()?.letter])
    }

    /// Each size at which a variant is counted, with each second size if there are any.
    #[doc(hidden)]
    pub fn counted_points(&self, variant: &Variant) -> Vec<(u64, Option<u64>)> {
        let second = match &self.second_size {
            None => return variant.counted.iter().map(|&size| (size, None)).collect(),
            Some(second) if second.counted.is_empty() => &second.sizes,
            Some(second) => &second.counted,
        };
        pairs(&variant.counted, second).into_iter().map(|[n, m]| (n, Some(m))).collect()
    }

    /// A row's second size, if there is one.
    #[doc(hidden)]
    pub fn second_of(&self, row: &Row) -> Option<f64> {
        row.parameters.get(&self.second_size.as_ref()?.letter.to_string())?.parse().ok()
    }

    /// The parameters of a row at this second size.
    #[doc(hidden)]
    pub fn parameters_at(&self, second: Option<impl ToString>) -> BTreeMap<String, String> {
        let second = self
            .second_size
            .iter()
            .zip(second)
            .map(|(it, size)| (it.letter.to_string(), size.to_string()));
        self.family.clone().into_iter().chain(second).collect()
    }

    /// The names of its rows' parameters besides the size, such as `m` or `family`.
    pub(crate) fn parameter_names(&self) -> impl Iterator<Item = String> {
        self.parameters_at(Some("")).into_keys()
    }

    /// What it and its variants' probes say that they measure, its own word first.
    pub(crate) fn declared(&self) -> impl Iterator<Item = &Quantity> {
        let probes = self.variants.iter().flat_map(|variant| &variant.probes);
        self.quantities.iter().chain(probes.flat_map(|probe| &probe.quantities))
    }

    /// What a metric is here.
    #[doc(hidden)]
    pub fn quantity(&self, metric: &Metric) -> Quantity {
        if let Some(declared) = self.declared().find(|quantity| quantity.metric == *metric) {
            return declared.clone();
        }
        let usual = Quantity::usual(metric);
        match metric {
            Metric::Tally(name) => Quantity {
                unit: self.tally_units.get(name).copied().unwrap_or(usual.unit),
                ..usual
            },
            Metric::Space if self.source != Source::Code => Quantity::process_memory(),
            _ => usual,
        }
    }
}
