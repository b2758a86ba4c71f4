//! `thetalab measure`: the sweep, verdicts and report for anyone's commands.

mod answer;
mod probes;
mod sizes;

use std::time::Duration;

use clap::Args;
use thetalab_growth::Claim as GrowthClaim;
use thetalab_results::{Claim, Experiment, Gate, Metric, Pace, ShellCommand, Study, Variant};
use thetalab_sweep::Sweep;

use super::publish::{AnswerFlags, FigureFlags};
use super::sweeping::SweepFlags;
use crate::failure::Failure;
use crate::quantity;
use probes::ProbeFlags;
use sizes::Sizes;

const STUDY: &str = "measure";
const EXPERIMENT: &str = "commands";

/// The seconds for a search and for one run of a given size, unless the user says otherwise.
const DEFAULT_LIMITS: [u64; 2] = [45, 60];
const LIMITS_UNDER_VALGRIND: [u64; 2] = [120, 600];
/// While sizes are searched for, one run may take this part of the budget.
const SEARCH_TIMEOUT_SHARE: u32 = 4;

/// Measure your own commands across sizes, and judge claims about their time and memory
#[derive(Args)]
#[command(after_help = "Examples:
  thetalab measure 'python3 dedupe.py {n}' --time 'O(n log n)' --space n
  thetalab measure 'sort -n in-{n}.txt' --setup 'seq {n} | shuf > in-{n}.txt' --sizes 10k..2M
  thetalab measure './job {n}' --instructions --sizes 250..64k:x2 --time n --blame
  thetalab measure --python sorts.py:merge_sort --input sorts.py:shuffled --time 'n log n'
  thetalab measure './old {n}' './new {n}' --name old --name new --same-output --time n^2 --time n

Sizes: 1000,2000,4000 | 1k..64k (12 sizes) | 1k..64k:x2 | 10..30:+2 | 100.. (search from 100)")]
pub struct Flags {
    /// Shell commands, in which {n} stands for the size and {seed} for the seed
    #[arg(value_name = "COMMAND", required_unless_present = "python", conflicts_with = "python")]
    commands: Vec<String>,

    /// A name for each command, in order [default: the command itself]
    #[arg(long = "name", short, value_name = "NAME", allow_hyphen_values = true)]
    names: Vec<String>,

    /// A list or range of sizes [default: found within the budget]
    #[arg(long, value_parser = Sizes::parse)]
    sizes: Option<Sizes>,

    /// The time to spend when sizes are not given [default: 45s, or 2m with --instructions]
    #[arg(long, value_name = "TIME", value_parser = quantity::duration)]
    budget: Option<Duration>,

    /// A command to run before each measurement, outside the clock
    #[arg(long, value_name = "COMMAND")]
    setup: Option<String>,

    /// The claimed time, like 'n log n' or 'O(n^2)': one for all commands, or one for each
    #[arg(long, value_name = "CLAIM")]
    time: Vec<GrowthClaim>,

    /// The claimed peak memory: one for all commands, or one for each
    #[arg(long, value_name = "CLAIM")]
    space: Vec<GrowthClaim>,

    /// Exit 1 unless all commands print the same at each size
    #[arg(long)]
    same_output: bool,

    /// How often to run each size. A search stops sooner if the claims are settled
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=1000))]
    repeats: u32,

    /// Unrecorded runs of each command before the first measurement
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(0..=1000))]
    warmup: u32,

    /// Stop one run or setup after this long, and skip larger sizes [default: 60s, 10m with
    /// --instructions, or a quarter of the budget when sizes are not given]
    #[arg(long, visible_alias = "time-limit", value_name = "TIME", value_parser = quantity::duration)]
    timeout: Option<Duration>,

    /// How many sizes --instructions counts side by side [default: up to 4, or 1 if there is a
    /// --setup or a `>`, since runs may then share a file]
    #[arg(long, value_name = "N", requires = "instructions", value_parser = clap::value_parser!(u8).range(1..))]
    jobs: Option<u8>,

    /// Exit 1 on an inconclusive claim too
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    answer: AnswerFlags,

    #[command(flatten)]
    sweep: SweepFlags,

    #[command(flatten)]
    probe: ProbeFlags,

    #[command(flatten)]
    figures: FigureFlags,
}

pub fn run(flags: Flags) -> Result<(), Failure> {
    let sizes = flags.sizes.clone().unwrap_or_else(|| Sizes::search_from(1));
    flags.check(&sizes)?;
    let mut sweep = Sweep::new();
    let limits = if flags.probe.instructions { LIMITS_UNDER_VALGRIND } else { DEFAULT_LIMITS };
    let [budget, timeout] = limits.map(Duration::from_secs);
    (sweep.repeats, sweep.warm_ups) = (flags.repeats, flags.warmup);
    (sweep.budget, sweep.jobs) = (flags.budget.unwrap_or(budget), flags.jobs.map(usize::from));
    sweep.time_cap = flags.timeout.unwrap_or(match sizes.pace {
        Pace::Fixed => timeout,
        _ => sweep.budget / SEARCH_TIMEOUT_SHARE,
    });

    let (results, folder) = flags.sweep.sweep(sweep, vec![flags.study(&sizes)])?;
    flags.figures.draw(&results, &folder)?;
    answer::print(&results, &folder, &flags.answer)?;
    Ok(Gate::new(flags.strict).check_run(&results)?)
}

impl Flags {
    fn check(&self, sizes: &Sizes) -> Result<(), Failure> {
        if let Some(command) =
            self.templates().iter().find(|command| !self.shell_command(command).takes_size())
        {
            return Err(Failure::input(format!(
                "'{command}' has no {{n}}; quote the whole command and put {{n}} where the size goes, like 'python3 sort.py {{n}}'"
            )));
        }
        self.probe.check()?;
        if self.probe.instructions && !self.space.is_empty() && sizes.pace != Pace::Fixed {
            return Err(Failure::input(
                "--space with --instructions needs --sizes, since memory is measured in runs of its own",
            ));
        }
        let commands = self.templates().len();
        if self.strict && self.time.is_empty() && self.space.is_empty() {
            return Err(Failure::input("--strict has nothing to check; add --time or --space"));
        }
        for (flag, given, shared) in [
            ("--name", self.names.len(), false),
            ("--time", self.time.len(), true),
            ("--space", self.space.len(), true),
        ] {
            if given != 0 && given != commands && !(shared && given == 1) {
                return Err(Failure::input(format!(
                    "{flag} is given {given} times for {commands} commands; give it once for each"
                )));
            }
        }
        let names = self.names();
        if let Some((_, name)) =
            names.iter().enumerate().find(|(index, name)| names[..*index].contains(name))
        {
            return Err(Failure::input(format!(
                "two commands are called '{name}'; give each its own --name"
            )));
        }
        if self.sweep.shard.is_some() && sizes.pace != Pace::Fixed {
            return Err(Failure::input(
                "--shard needs fixed --sizes, so that all shards divide the same list",
            ));
        }
        Ok(())
    }

    fn names(&self) -> &[String] {
        if self.names.is_empty() { self.templates() } else { &self.names }
    }

    /// The commands, or the Python functions.
    fn templates(&self) -> &[String] {
        if self.commands.is_empty() { &self.probe.python } else { &self.commands }
    }

    fn shell_command(&self, template: &str) -> ShellCommand {
        // Tracing a Python function's memory takes several times as long as calling it.
        let is_space_wanted = !self.space.is_empty() || self.time.is_empty();
        let mut command = self.probe.command(template, is_space_wanted);
        command.setup.clone_from(&self.setup);
        command.compare_output = self.same_output;
        command
    }

    fn study(&self, sizes: &Sizes) -> Study {
        let is_counted = self.probe.instructions && sizes.pace == Pace::Fixed;
        let ladder = |is_wanted: bool| sizes.ladder.iter().copied().filter(move |_| is_wanted);
        let variants = self.names().iter().zip(self.templates()).map(|(name, template)| {
            let variant = Variant::command(name, self.shell_command(template));
            variant.counted(ladder(is_counted)).timed(ladder(!is_counted || !self.space.is_empty()))
        });
        let variants = Vec::from_iter(variants);
        let time = variants[0].time_metric();
        let repeats = match self.probe.instructions {
            true => "once".to_owned(),
            false => format!("up to {} times, interleaved with the others", self.repeats),
        };
        let run = probes::describe(&self.shell_command("").probe);
        let design = format!("{run}; each size is run {repeats}. The fit sets start-up apart.");
        let experiment = Experiment::new(EXPERIMENT, "Commands")
            .design(design)
            .pace(sizes.pace)
            .variants(variants);
        let mut study = Study::new(STUDY, "").experiment(experiment);

        for (index, name) in self.names().iter().enumerate() {
            for (resource, classes, metric) in
                [("time", &self.time, time.clone()), ("space", &self.space, Metric::Space)]
            {
                let Some(class) = classes.get(index).or(classes.first()) else { continue };
                let id = if self.templates().len() == 1 {
                    resource.to_owned()
                } else {
                    format!("{name}.{resource}")
                };
                let counted = metric == Metric::Operations;
                let claim = Claim::new(id, format!("{name} takes {class} {resource}")).test(
                    EXPERIMENT,
                    name,
                    metric,
                    &class.to_string(),
                );
                study = study.claim(if counted { claim.clocked() } else { claim });
            }
        }
        study
    }
}
