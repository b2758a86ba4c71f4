//! What an adapter gives the command line.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{ArgMatches, Args, Command};
use thetalab_meter::{Datasheet, Variants};
use thetalab_results::{Depth, Study};

use crate::check::Reference;
use crate::check::command::CheckFlags;
use crate::failure::Failure;
use crate::job::{Job, Resources, Solution, SolveFlags};
use crate::{files, quantity};

/// The commands that take a problem's name next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Solve,
    Generate,
    Check,
    Play,
    Tournament,
}

type Run = Box<dyn Fn(&ArgMatches) -> Result<(), Failure>>;

/// One command for one problem, such as `solve laser`.
pub struct Action {
    pub verb: Verb,
    pub examples: &'static [&'static str],
    pub add_flags: fn(Command) -> Command,
    pub run: Run,
}

/// For an action that has no flags of its own.
#[derive(Args)]
pub struct NoFlags {}

/// The flags that every `generate` has.
#[derive(Args)]
pub struct Sample {
    /// The input's size, like 4096, 64k or 2^20
    #[arg(long, value_name = "N", value_parser = quantity::whole)]
    pub size: u64,

    /// The same seed gives the same input
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,

    /// Where to write it
    #[arg(long, value_name = "FILE", default_value = "-")]
    pub out: PathBuf,
}

impl Sample {
    /// The size, if it lies between `least` and the problem's stated limit.
    pub fn size_within(&self, least: usize, most: usize) -> Result<usize, Failure> {
        match usize::try_from(self.size) {
            Ok(size) if size < least => {
                Err(Failure::input(format!("--size {size} is too small; the least is {least}")))
            }
            Ok(size) if size <= most => Ok(size),
            _ => Err(Failure::limit(format!("--size {} is past the limit of {most}", self.size))),
        }
    }

    /// Writes the input where the user asked for it.
    pub fn write(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        files::write(&self.out, fill)
    }
}

/// A problem: its variants, its study and its commands.
pub struct Problem {
    pub name: &'static str,
    pub about: &'static str,
    pub variants: Vec<Datasheet>,
    pub study: fn(Depth) -> Study,
    pub actions: Vec<Action>,
}

impl Problem {
    /// A problem with the variants `V`. `about` is one line, and the study must bear the same name.
    pub fn new<V: Variants>(
        name: &'static str,
        about: &'static str,
        study: fn(Depth) -> Study,
    ) -> Self {
        Self {
            name,
            about,
            variants: V::ALL.iter().map(|variant| variant.datasheet()).collect(),
            study,
            actions: Vec::new(),
        }
    }

    /// Adds `solve`, with the flags `A` beside the common ones. Each example is the words that
    /// follow the problem's name.
    pub fn solve<A: Args + 'static>(
        self,
        examples: &'static [&'static str],
        solve: fn(A, &Job) -> Result<Solution, Failure>,
    ) -> Self {
        let name = self.name;
        self.action(Verb::Solve, examples, move |own: A, flags: SolveFlags| {
            flags.run(name, |job| solve(own, job))
        })
    }

    /// Adds `generate`.
    pub fn generate<A: Args + 'static>(
        self,
        examples: &'static [&'static str],
        generate: fn(A, &Sample) -> Result<(), Failure>,
    ) -> Self {
        self.action(Verb::Generate, examples, move |own: A, sample: Sample| {
            files::check_writable(&sample.out)?;
            crate::halt::past_memory(thetalab_sweep::internal::default_memory_limit());
            generate(own, &sample)
        })
    }

    /// Adds `check`, with the flags `R`.
    pub fn check<R: Reference + Args + 'static>(self, examples: &'static [&'static str]) -> Self {
        let name = self.name;
        self.action(Verb::Check, examples, move |own: R, flags: CheckFlags| flags.run(name, &own))
    }

    /// Adds `play`. `play` also gets the memory limit.
    pub fn play<A: Args + 'static>(
        self,
        examples: &'static [&'static str],
        play: fn(A, u64) -> Result<(), Failure>,
    ) -> Self {
        self.action(Verb::Play, examples, move |own: A, resources: Resources| {
            play(own, resources.claim()?)
        })
    }

    /// Adds `tournament`. `hold` also gets the memory limit.
    pub fn tournament<A: Args + 'static>(
        self,
        examples: &'static [&'static str],
        hold: fn(A, u64) -> Result<(), Failure>,
    ) -> Self {
        self.action(Verb::Tournament, examples, move |own: A, resources: Resources| {
            hold(own, resources.claim()?)
        })
    }

    fn action<Own: Args, Common: Args>(
        mut self,
        verb: Verb,
        examples: &'static [&'static str],
        run: impl Fn(Own, Common) -> Result<(), Failure> + 'static,
    ) -> Self {
        let run = move |matches: &ArgMatches| {
            run(
                Own::from_arg_matches(matches).map_err(Failure::input)?,
                Common::from_arg_matches(matches).map_err(Failure::input)?,
            )
        };
        let add_flags = |command| Common::augment_args(Own::augment_args(command));
        self.actions.push(Action { verb, examples, add_flags, run: Box::new(run) });
        self
    }
}

/// The problems of these names in the catalogue's order, or all of them if none is named.
pub fn chosen<'a>(catalogue: &'a [Problem], names: &[String]) -> Result<Vec<&'a Problem>, Failure> {
    let known = || catalogue.iter().map(|problem| problem.name);
    if let Some(stranger) =
        names.iter().find(|name| !known().any(|known| known.eq_ignore_ascii_case(name)))
    {
        return Err(Failure::unknown("thetalab", "problem", stranger, known()));
    }
    Ok(catalogue
        .iter()
        .filter(|problem| {
            names.is_empty() || names.iter().any(|name| name.eq_ignore_ascii_case(problem.name))
        })
        .collect())
}
