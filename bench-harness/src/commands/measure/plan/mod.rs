//! From the flags to a study: an experiment for each family of inputs, and a claim for each curve.

mod checks;
mod worst;

use thetalab_growth::AnyClaim;
use thetalab_results::internal::{Function, Input, Pace, PlannedProbe, Role, Subject};
use thetalab_results::{Claim, Experiment, Metric, Study, Variant};
use thetalab_sweep::internal::{Scope, names};

use super::built_in::NamedInput;
use super::flags::Flags;
use super::inputs::{Family, Inputs};
use super::probes::probes;
use super::subjects::check_target;
use crate::commands::claims::{self, NamedClaim};
use crate::failure::Failure;

const STUDY: &str = "measure";

/// One command or function, and what an experiment file says of it in place of the flags.
#[derive(Default)]
pub struct Entry {
    pub name: Option<String>,
    pub subject: Subject,
    pub setup: Option<String>,
    pub claims: Claims,
}

#[derive(Default)]
pub struct Claims {
    pub time: Vec<NamedClaim>,
    pub space: Vec<NamedClaim>,
}

/// A variant with no sizes yet, and its own claims.
struct Planned {
    variant: Variant,
    claims: Claims,
}

pub struct Plan<'a> {
    flags: &'a Flags,
    pub inputs: Inputs,
    /// What each `--input` gives, unless that is part of the subjects.
    given: Vec<NamedInput>,
    variants: Vec<Planned>,
}

impl<'a> Plan<'a> {
    /// Checks all that can be checked before any time is spent. `listed` are an experiment file's variants.
    pub fn new(flags: &'a Flags, listed: Vec<Entry>) -> Result<Self, Failure> {
        let entries = entries(flags)?.into_iter().chain(listed);
        let variants =
            entries.map(|entry| Planned::new(flags, entry)).collect::<Result<Vec<_>, _>>()?;
        let letters = claims::letters(all_claims(flags, &variants));
        let scope = variants.first().map_or(Scope::Process, |it| Scope::of(&it.variant.subject));
        let given = flags.input.read(scope)?;
        let is_used = |name: &str| {
            (name == "n" && !given.is_empty()) || variants.iter().any(|it| takes(&it.variant, name))
        };
        let mut inputs = Inputs::new(flags.sizes.as_ref(), &flags.parameters, &letters, is_used)?;
        inputs.make_room_for(&given, flags.input.worst)?;
        let plan = Self { flags, inputs, given, variants };
        plan.check()?;
        Ok(plan)
    }

    pub fn names(&self) -> Vec<&str> {
        self.variants.iter().map(|it| it.variant.name.as_str()).collect()
    }

    /// Each seed is drawn at least once.
    pub fn repeats(&self) -> u32 {
        self.flags.repeats.max(self.flags.seeds)
    }

    /// The probe that decides claims about time. It is the same for all variants.
    pub fn deciding_probe(&self) -> &PlannedProbe {
        &self.variants[0].variant.probes[0]
    }

    fn scope(&self) -> Scope {
        Scope::of(&self.variants[0].variant.subject)
    }

    pub fn study(&self) -> Study {
        let mut study = Study::new(STUDY, "");
        let ordinary = self.inputs.families.iter().map(|family| self.experiment(family));
        for experiment in ordinary.chain(self.worst_cases()) {
            study = self.claims_on(&experiment).into_iter().fold(study, Study::claim);
            study = study.experiment(experiment);
        }
        study
    }

    /// How many searches for a worst case there are.
    pub fn searches(&self) -> usize {
        self.worst_cases().iter().filter(|it| it.worst_case().is_some()).count()
    }

    fn experiment(&self, family: &Family) -> Experiment {
        let variants = self.variants.iter().map(|it| self.with_sizes(it.variant.clone()));
        let mut experiment =
            self.inputs.experiment(family).design(self.design()).variants(variants);
        let named = experiment.family.get(Input::PARAMETER);
        let given = self.given.iter().find(|it| named.is_none_or(|name| *name == it.name));
        experiment.input = given.map(|given| given.input.clone());
        experiment
    }

    fn claims_on(&self, experiment: &Experiment) -> Vec<Claim> {
        // A claim that names an input holds for the worst of its shapes too.
        let start = experiment.worst_case().and(self.given.iter().find(|it| it.is_built_in()));
        let parameters =
            self.flags.parameters.iter().map(|it| it.name.as_str()).chain([Input::PARAMETER]);
        let values = parameters
            .filter_map(|name| experiment.family.get(name))
            .chain(start.map(|it| &it.name));
        let values = Vec::from_iter(values.map(String::as_str));
        let mut all = Vec::new();
        for (index, Planned { variant, claims: own }) in self.variants.iter().enumerate() {
            let names = [&[variant.name.as_str()], &values[..]].concat();
            let find = |own, flagged| {
                claims::find(own, 0, &values).or(claims::find(flagged, index, &names))
            };
            let time =
                find(&own.time, &self.flags.time).map(|it| (variant.claimed_time_metric(), it));
            let space = find(&own.space, &self.flags.space).map(|it| (Metric::Space, it));
            let claimed =
                time.into_iter().chain(space).filter(|_| !experiment.is_guest(&variant.name));
            all.extend(
                claimed.map(|(metric, class)| claim(experiment, &variant.name, metric, class)),
            );
        }
        all
    }

    /// Counted sizes are all counted. A search or a grid of two sizes is left to the budget.
    fn with_sizes(&self, variant: Variant) -> Variant {
        let is_counted = self.deciding_probe().role == Role::Counting
            && self.inputs.pace == Pace::Fixed
            && self.inputs.letters().is_none();
        let ladder = self.inputs.ladder.iter().copied();
        if is_counted { variant.counted(ladder) } else { variant.timed(ladder) }
    }

    fn design(&self) -> String {
        let repeats = match self.deciding_probe().role == Role::Counting || self.repeats() == 1 {
            true => "once".to_owned(),
            false => format!("up to {} times, interleaved with the others", self.repeats()),
        };
        let seeds = match self.flags.seeds {
            1 => String::new(),
            seeds => format!(", on each of {seeds} seeds in turn"),
        };
        let run = (self.flags.subjects.deciding_probe().probe.describe)(self.scope());
        let counts = match self.variants.iter().any(|it| it.variant.optional_probes().count() > 0) {
            true => " Counts are taken first, in runs and at sizes of their own.",
            false => "",
        };
        format!("{run}; each size is run {repeats}{seeds}. The fit sets start-up apart.{counts}")
    }
}

impl Planned {
    fn new(
        flags: &Flags,
        Entry { name, mut subject, setup, claims }: Entry,
    ) -> Result<Self, Failure> {
        if let Subject::Function(Function { target, input, .. }) = &mut subject {
            *input = input.take().or(flags.input.only_function().cloned());
            input
                .iter()
                .chain([&*target])
                .try_for_each(|it| check_target(it))
                .map_err(Failure::input)?;
        }
        let name = name.unwrap_or_else(|| subject.text().unwrap_or_default().to_owned());
        let probes = probes(flags, &claims, &subject)?;
        let mut variant = Variant::new(name, subject, probes);
        variant.setup = setup.or(flags.setup.clone());
        variant.compare_output = flags.same_output || flags.reference.is_some();
        variant.is_reference = flags.reference.as_ref() == Some(&variant.name);
        variant.blame = flags.blame;
        Ok(Self { variant, claims })
    }
}

/// The commands and functions that the flags themselves give.
fn entries(flags: &Flags) -> Result<Vec<Entry>, Failure> {
    let functions = flags.subjects.functions.iter().map(|(language, target)| {
        Subject::Function(Function {
            language: language.name.into(),
            target: target.clone(),
            input: None,
        })
    });
    let subjects =
        Vec::from_iter(flags.commands.iter().cloned().map(Subject::Command).chain(functions));
    let (given, commands) = (flags.names.len(), subjects.len());
    if given > 0 && given != commands {
        return Err(Failure::input(format!(
            "--name is given {given} times for {commands} commands; give it once for each"
        )));
    }
    let entry = |(index, subject)| Entry {
        name: flags.names.get(index).cloned(),
        subject,
        ..Entry::default()
    };
    Ok(subjects.into_iter().enumerate().map(entry).collect())
}

fn all_claims<'a>(
    flags: &'a Flags,
    variants: &'a [Planned],
) -> impl Iterator<Item = &'a NamedClaim> {
    let own = variants.iter().flat_map(|it| it.claims.time.iter().chain(&it.claims.space));
    flags.time.iter().chain(&flags.space).chain(own)
}

/// The claim that one of an experiment's variants costs so much. Its id is as short as it can be.
pub fn claim(experiment: &Experiment, variant: &str, metric: Metric, class: &AnyClaim) -> Claim {
    let resource = if metric == Metric::Space { "space" } else { "time" };
    let family = (!experiment.family.is_empty()).then(|| experiment.family_name());
    let name = (experiment.variants.len() > 1).then_some(variant);
    let id = [name, family.as_ref().map(|_| experiment.id.as_str()), Some(resource)];
    let id = Vec::from_iter(id.into_iter().flatten()).join(".");
    let on = family.map(|family| format!(" on {family}")).unwrap_or_default();
    let has_clock = metric == Metric::Operations;
    let claim = Claim::new(id, format!("{variant} takes {class} {resource}{on}"));
    let claim = claim.test_of(&experiment.id, variant, metric, class.clone());
    if has_clock { claim.clocked() } else { claim }
}

/// A function gets by name whatever has no placeholder.
fn takes(variant: &Variant, parameter: &str) -> bool {
    Scope::of(&variant.subject) == Scope::Call || names(variant, parameter)
}
