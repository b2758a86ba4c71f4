//! From the flags to a study: an experiment for each family of inputs, and a claim for each curve.

use thetalab_growth::AnyClaim;
use thetalab_results::{Claim, Metric, Pace, Probe, ShellCommand, Study, Variant};

use super::flags::Flags;
use super::inputs::Inputs;
use super::probes;
use crate::commands::claims::{self, NamedClaim};
use crate::failure::Failure;

const STUDY: &str = "measure";
const RESOURCES: [&str; 2] = ["time", "space"];

/// What an experiment file says of one variant, in place of the flags.
#[derive(Clone, Default)]
pub struct OwnSettings {
    pub setup: Option<String>,
    pub input: Option<String>,
    /// On time, and on space.
    pub claims: [Vec<NamedClaim>; 2],
}

pub struct Plan<'a> {
    flags: &'a Flags,
    pub inputs: Inputs,
    commands: Vec<(&'a str, ShellCommand, OwnSettings)>,
}

impl<'a> Plan<'a> {
    /// Checks all that can be checked before any time is spent. `own` is in the commands' order.
    pub fn new(flags: &'a Flags, own: Vec<OwnSettings>) -> Result<Self, Failure> {
        let templates =
            if flags.commands.is_empty() { &flags.probe.python } else { &flags.commands };
        let names = if flags.names.is_empty() { templates } else { &flags.names };
        if names.len() != templates.len() {
            let (given, commands) = (names.len(), templates.len());
            return Err(Failure::input(format!(
                "--name is given {given} times for {commands} commands; give it once for each"
            )));
        }
        let own = own.into_iter().chain(std::iter::repeat_with(OwnSettings::default));
        let commands = names.iter().zip(templates).zip(own).map(|((name, template), own)| {
            // Tracing a Python function's memory takes several times as long as calling it.
            let [time, space] =
                [0, 1].map(|it| [&flags.time, &flags.space][it].len() + own.claims[it].len());
            let mut command =
                flags.probe.command(template, own.input.as_ref(), space > 0 || time == 0);
            command.setup = own.setup.clone().or(flags.setup.clone());
            command.compare_output = flags.same_output;
            (name.as_str(), command, own)
        });
        let commands = Vec::from_iter(commands);
        let own_claims = commands.iter().flat_map(|it| it.2.claims.iter().flatten());
        let letters = claims::letters(flags.time.iter().chain(&flags.space).chain(own_claims));
        let is_used = |name: &str| commands.iter().any(|it| takes(&it.1, name));
        let inputs = Inputs::new(flags.sizes.as_ref(), &flags.parameters, &letters, is_used)?;
        let plan = Self { flags, inputs, commands };
        plan.check_commands().and_then(|()| plan.check_claims()).map(|()| plan)
    }

    pub fn names(&self) -> Vec<&'a str> {
        self.commands.iter().map(|it| it.0).collect()
    }

    /// Each seed is drawn at least once.
    pub fn repeats(&self) -> u32 {
        self.flags.repeats.max(self.flags.seeds)
    }

    fn check_commands(&self) -> Result<(), Failure> {
        let (flags, names) = (self.flags, self.names());
        for (index, (name, command, _)) in self.commands.iter().enumerate() {
            if !command.takes_size() && !command.names(&self.inputs.letter.to_string()) {
                return Err(Failure::input(format!(
                    "'{}' has no {{n}}; quote the whole command and put {{n}} where the size goes, like 'python3 sort.py {{n}}'",
                    command.template
                )));
            } else if names[..index].contains(name) {
                return Err(Failure::input(format!(
                    "two commands are called '{name}'; give each its own --name"
                )));
            }
        }
        flags.probe.check()?;
        let is_searched = self.inputs.pace != Pace::Fixed;
        let refusal = if flags.seeds > 1 && !self.commands.iter().any(|it| takes(&it.1, "seed")) {
            "--seeds needs {seed} in a command or its setup"
        } else if flags.probe.instructions && self.is_space_claimed() && is_searched {
            "--space with --instructions needs --sizes, since memory is measured in runs of its own"
        } else if flags.sweep.shard.is_some() && is_searched {
            "--shard needs fixed --sizes, so that all shards divide the same list"
        } else {
            return Ok(());
        };
        Err(Failure::input(refusal))
    }

    fn check_claims(&self) -> Result<(), Failure> {
        let families = self.inputs.families.iter().flatten().map(|it| it.1.as_str());
        let mut known = self.names();
        families.for_each(|name| known.extend((!known.contains(&name)).then_some(name)));
        let subjects = (self.commands.len(), "commands");
        claims::check("--time", &self.flags.time, subjects, &known)?;
        claims::check("--space", &self.flags.space, subjects, &known)?;
        if self.flags.strict
            && self.claims().next().is_none()
            && self.flags.baseline.baseline.is_none()
        {
            return Err(Failure::input("--strict has nothing to check; add --time or --space"));
        }
        self.claims().try_for_each(|claim| claims::check_sizes(claim, self.inputs.letters()))
    }

    fn claims(&self) -> impl Iterator<Item = &AnyClaim> {
        let own = self.commands.iter().flat_map(|it| it.2.claims.iter().flatten());
        self.flags.time.iter().chain(&self.flags.space).chain(own).map(|it| &it.claim)
    }

    fn is_space_claimed(&self) -> bool {
        !self.flags.space.is_empty() || self.commands.iter().any(|it| !it.2.claims[1].is_empty())
    }

    pub fn study(&self) -> Study {
        let mut study = Study::new(STUDY, "");
        for family in &self.inputs.families {
            let mut experiment = self.inputs.experiment(family).design(self.design());
            if let Some(label) = &self.commands[0].1.count_label {
                experiment = experiment.operation_label(label);
            }
            let experiment =
                experiment.variants(self.commands.iter().map(|it| self.variant(it.0, &it.1)));
            let (id, on) = (&experiment.id, experiment.family_name());
            let values = Vec::from_iter(family.iter().map(|it| it.1.as_str()));
            for (index, variant @ Variant { name, .. }) in experiment.variants.iter().enumerate() {
                let flagged = [&self.flags.time, &self.flags.space];
                for (resource, metric) in
                    [variant.time_metric(), Metric::Space].into_iter().enumerate()
                {
                    let own = claims::find(&self.commands[index].2.claims[resource], 0, &values);
                    let names = [&[name.as_str()], &values[..]].concat();
                    let Some(class) = own.or(claims::find(flagged[resource], index, &names)) else {
                        continue;
                    };
                    let resource = RESOURCES[resource];
                    let parts = [
                        (self.commands.len() > 1, name.as_str()),
                        (!on.is_empty(), id),
                        (true, resource),
                    ];
                    let parts = Vec::from_iter(parts.into_iter().filter(|it| it.0).map(|it| it.1));
                    let on = if on.is_empty() { String::new() } else { format!(" on {on}") };
                    let is_counted = metric == Metric::Operations;
                    let claim =
                        Claim::new(parts.join("."), format!("{name} takes {class} {resource}{on}"))
                            .test(id, name, metric, &class.to_string());
                    study = study.claim(if is_counted { claim.clocked() } else { claim });
                }
            }
            study = study.experiment(experiment);
        }
        study
    }

    fn variant(&self, name: &str, command: &ShellCommand) -> Variant {
        // Counted sizes are all counted, and a grid of two may be too large for that.
        let is_counted = self.flags.probe.instructions
            && self.inputs.pace == Pace::Fixed
            && (self.inputs.letters().is_none() || self.is_space_claimed());
        let ladder =
            |is_wanted: bool| self.inputs.ladder.iter().copied().filter(move |_| is_wanted);
        let variant = Variant::command(name, command.clone()).counted(ladder(is_counted));
        variant.timed(ladder(!is_counted || self.is_space_claimed()))
    }

    fn design(&self) -> String {
        let repeats = match self.flags.probe.instructions || self.repeats() == 1 {
            true => "once".to_owned(),
            false => format!("up to {} times, interleaved with the others", self.repeats()),
        };
        let seeds = match self.flags.seeds {
            1 => String::new(),
            seeds => format!(", on each of {seeds} seeds in turn"),
        };
        let run = probes::describe(&self.commands[0].1.probe);
        format!("{run}; each size is run {repeats}{seeds}. The fit sets start-up apart.")
    }
}

/// A Python function gets by name whatever has no placeholder.
fn takes(command: &ShellCommand, parameter: &str) -> bool {
    matches!(command.probe, Probe::Python { .. }) || command.names(parameter)
}
