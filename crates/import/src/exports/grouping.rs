//! Gathers benchmarks that differ only in size into series.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::runs::Runs;
use super::{Benchmark, Export, read_names};
use crate::error::listed;
use crate::options::{SIZE_NAMES, Wanted, find_letter};
use crate::transform::{Transform, resolve};
use crate::words::is_among;
use crate::{Data, Error, Options};

/// Tools and their users write these into names as if they were sizes.
const SETTINGS: &[&str] = &[
    "threads",
    "procs",
    "iterations",
    "repeats",
    "min_time",
    "min_warmup_time",
    "seed",
    "run",
    "trial",
    "repeat",
];

impl Export {
    pub(crate) fn into_data(mut self, options: &Options) -> Result<Data, Error> {
        let wants_counts = options.counts && !self.measure.kind().is_count();
        if wants_counts || options.value.len() > 1 || !options.by.is_empty() {
            return Err(Error::FixedColumns { format: self.format });
        }
        self.notices.extend(read_names(&mut self.benchmarks));
        name_origins(&mut self.benchmarks);
        let (finished, failed): (Vec<_>, Vec<_>) =
            self.benchmarks.iter().partition(|benchmark| !benchmark.values.is_empty());
        let mut data = Data::new(self.format, "n".into(), self.measure);
        (data.notices, data.machine) = (self.notices, self.machine);
        data.has_failures = !failed.is_empty();
        if data.has_failures {
            let names = listed(BTreeSet::from_iter(
                failed.iter().map(|benchmark| benchmark.name(|_| false)),
            ));
            data.notices.push(format!("Failed or skipped, and not fitted: {names}."));
        }
        let wanted = options.wanted()?;
        let (mut sizeless, mut unclear, mut used) = (Vec::new(), Vec::new(), BTreeSet::new());
        let mut runs = Runs::default();
        for family in families(finished) {
            match family.sizes(&wanted) {
                Ok(sizes) => {
                    family.add_to(&mut data, &mut runs, &sizes, &wanted);
                    used.insert(family.describe(&sizes));
                }
                Err(NoSize::Missing) => sizeless.push(family.0[0].template.as_str()),
                Err(NoSize::Unclear) => unclear.push(family.0[0].template.as_str()),
            }
        }
        runs.add_to(&mut data, wanted.len())?;
        if !sizeless.is_empty() {
            let chosen = Vec::from_iter(wanted.iter().filter_map(|size| size.chosen));
            let wanted = match chosen[..] {
                [] => "size".into(),
                _ => format!("parameter {}", listed(chosen)),
            };
            data.notices.push(format!(
                "No {wanted} varies in {}; run each benchmark at several sizes, or give --size \
                 the number in braces that is the size.",
                listed(sizeless)
            ));
        }
        if !unclear.is_empty() {
            let advice = match wanted[..] {
                [Wanted { letter: Some(first), .. }, Wanted { letter: Some(second), .. }] => {
                    format!(
                        "--size {first}=… --size {second}=… the ones in braces that are the sizes"
                    )
                }
                _ => "--size the one in braces that is the size".into(),
            };
            data.notices
                .push(format!("The size is unclear in {}; give {advice}.", listed(unclear)));
        }
        if data.series.is_empty() {
            return Err(Error::NoSeries { notices: data.notices });
        }
        let sizes = Vec::from_iter(used.into_iter().take(MOST_DESCRIBED)).join(", or ");
        data.notices.insert(0, format!("Size: {sizes}. Values: {}.", listed([self.metric])));
        Ok(data)
    }
}

/// Puts the origin before each name that several origins have.
fn name_origins(benchmarks: &mut [Benchmark]) {
    let mut first_origins = HashMap::new();
    let mut shared = HashSet::new();
    for Benchmark { template, origin, .. } in &*benchmarks {
        if *first_origins.entry(template).or_insert(origin) != origin {
            shared.insert(template.clone());
        }
    }
    for benchmark in benchmarks.iter_mut().filter(|it| shared.contains(&it.template)) {
        benchmark.template = format!("{}: {}", benchmark.origin, benchmark.template);
    }
}

/// The notice of what was used names this many kinds of size.
const MOST_DESCRIBED: usize = 6;

/// The benchmarks of one template, which have the same parameters.
struct Family<'a>(Vec<&'a Benchmark>);

struct Size {
    parameter: usize,
    transform: Transform,
    /// Whether the transform comes from the file, and not from the caller.
    is_assumed: bool,
}

enum NoSize {
    Missing,
    Unclear,
}

fn families(benchmarks: Vec<&Benchmark>) -> Vec<Family<'_>> {
    let mut places = HashMap::new();
    let mut families = Vec::new();
    for benchmark in benchmarks {
        let key = (&benchmark.template, benchmark.parameters.len());
        let place = *places.entry(key).or_insert_with(|| {
            families.push(Family(Vec::new()));
            families.len() - 1
        });
        families[place].0.push(benchmark);
    }
    families
}

impl<'a> Family<'a> {
    fn label(&self, parameter: usize) -> &str {
        &self.0[0].parameters[parameter].label
    }

    fn is_unnamed(&self, parameter: usize) -> bool {
        self.label(parameter).parse::<usize>().is_ok()
    }

    /// How many combinations of values these parameters take.
    fn combinations(&self, parameters: &[usize]) -> usize {
        let values = |benchmark: &&Benchmark| {
            Vec::from_iter(
                parameters.iter().map(|&index| benchmark.parameters[index].value.to_bits()),
            )
        };
        self.0.iter().map(values).collect::<HashSet<_>>().len()
    }

    /// Whether a parameter only numbers the cases, as in pytest's ids `data0`, `data1` and `data2`.
    fn is_serial(&self, parameter: usize) -> bool {
        let cases = self.combinations(&[parameter]) as f64;
        self.0.iter().map(|it| &it.parameters[parameter]).all(|it| it.ends_word && it.value < cases)
    }

    /// Whether two parameters move together, like the sides of a square.
    fn tied(&self, one: usize, other: usize) -> bool {
        let both = self.combinations(&[one, other]);
        both > 1 && self.combinations(&[one]) == both && self.combinations(&[other]) == both
    }

    fn sizes(&self, wanted: &[Wanted]) -> Result<Vec<Size>, NoSize> {
        let all = 0..self.0[0].parameters.len();
        let varying = Vec::from_iter(all.clone().filter(|&index| self.combinations(&[index]) > 1));
        let mut sizes: Vec<Size> = Vec::new();
        for size in wanted {
            let open = all.clone().filter(|&index| sizes.iter().all(|it| it.parameter != index));
            let find = |name: &str| find_letter(name, open.clone().map(|it| (it, self.label(it))));
            let size = match (size.chosen, size.letter.and_then(find)) {
                (Some(chosen), _) => {
                    let by_place =
                        |name: &str| open.clone().find(|it| (it + 1).to_string() == name);
                    let found = resolve(chosen, |name| find(name).or_else(|| by_place(name)));
                    let (parameter, transform) = found.ok_or(NoSize::Missing)?;
                    let transform = transform.unwrap_or(Transform::NONE);
                    Size { parameter, transform, is_assumed: false }
                }
                (None, Some(parameter)) => self.as_written(parameter),
                _ if varying.is_empty() => return Err(NoSize::Missing),
                _ if wanted.len() > 1 => return Err(NoSize::Unclear),
                _ => self.as_written(self.infer(varying.clone(), size.takes_usual_name())?),
            };
            sizes.push(size);
        }
        let varies = sizes.iter().any(|size| varying.contains(&size.parameter));
        if varies { Ok(sizes) } else { Err(NoSize::Missing) }
    }

    fn infer(&self, mut varying: Vec<usize>, by_name: bool) -> Result<usize, NoSize> {
        let called = |name: &str| {
            varying.iter().find(|&&index| self.label(index).eq_ignore_ascii_case(name))
        };
        if let Some(&size) = SIZE_NAMES.iter().copied().find_map(called).filter(|_| by_name) {
            return Ok(size);
        }
        let mut labels = self.0[0].parameters.iter().map(|parameter| &parameter.label);
        if by_name && labels.any(|label| is_among(label, &["n", "size"])) {
            return Err(NoSize::Missing);
        }
        varying.retain(|&index| !is_among(self.label(index), SETTINGS) && !self.is_serial(index));
        // `Sha256` and `Sha512` are two benchmarks, if anything else can be the size.
        let is_name =
            |&it: &usize| self.0[0].parameters[it].ends_word && self.combinations(&[it]) < 3;
        if !varying.iter().all(is_name) {
            varying.retain(|index| !is_name(index));
        }
        // Numbers that move together may still grow apart, like a graph's vertices and edges.
        let is_multiple = |first: usize, other: usize| {
            let ratio = |it: &Benchmark| it.parameters[other].value / it.parameters[first].value;
            self.0.iter().all(|it| (ratio(it) / ratio(self.0[0]) - 1.0).abs() < 0.1)
        };
        match varying[..] {
            [] => Err(NoSize::Missing),
            [first, ref rest @ ..] if rest.iter().all(|&other| is_multiple(first, other)) => {
                Ok(first)
            }
            _ => Err(NoSize::Unclear),
        }
    }

    /// A parameter that is written into the same formula in every benchmark stands for its result.
    fn as_written(&self, parameter: usize) -> Size {
        let written = |benchmark: &&Benchmark| benchmark.parameters[parameter].stands_for;
        let power = written(&self.0[0]).filter(|&it| self.0.iter().all(|b| written(b) == Some(it)));
        Size { parameter, transform: power.unwrap_or(Transform::NONE), is_assumed: power.is_some() }
    }

    fn describe(&self, sizes: &[Size]) -> String {
        let describe = |size: &Size| {
            let label = self.label(size.parameter);
            let formula = size.transform.describe(&format!("{{{label}}}"));
            if size.is_assumed {
                format!("'{formula}' (--size {label} takes the number itself)")
            } else if size.transform != Transform::NONE {
                format!("'{formula}'")
            } else if self.is_unnamed(size.parameter) {
                format!("number {label} in the name")
            } else {
                format!("'{label}'")
            }
        };
        Vec::from_iter(sizes.iter().map(describe)).join(" and ")
    }

    fn add_to(&self, data: &mut Data, runs: &mut Runs<'a>, sizes: &[Size], wanted: &[Wanted]) {
        let is_open =
            |index| sizes.iter().any(|it| it.parameter == index || self.tied(it.parameter, index));
        let open = Vec::from_iter((0..self.0[0].parameters.len()).map(is_open));
        let shown = |place: usize| match self.is_unnamed(sizes[place].parameter) {
            true => wanted[place].letter.filter(|_| sizes.len() > 1).unwrap_or("n"),
            false => self.label(sizes[place].parameter),
        };
        if sizes.len() > 1 {
            (data.size_label, data.second_size_label) = (shown(0).into(), Some(shown(1).into()));
        }
        let label = self.label(sizes[0].parameter);
        let placeholder = format!("{{{label}}}");
        // A name that ends in its size reads better without it.
        let endings = [
            format!("/{placeholder}"),
            format!("/{label}:{placeholder}"),
            format!("/{label}={placeholder}"),
            format!("[{placeholder}]"),
            format!("[{label}={placeholder}]"),
        ];
        for benchmark in &self.0 {
            let name = benchmark.name(|index| open[index]);
            let short = endings.iter().find_map(|ending| name.strip_suffix(ending));
            let mut name = short.filter(|_| sizes.len() == 1).unwrap_or(&name).to_owned();
            let mut at = [0.0; 2];
            for (place, size) in sizes.iter().enumerate() {
                let placeholder = format!("{{{}}}", self.label(size.parameter));
                name = name.replace(&placeholder, &format!("{{{}}}", shown(place)));
                at[place] = size.transform.apply(benchmark.parameters[size.parameter].value);
            }
            runs.add(name, at, benchmark);
        }
    }
}
