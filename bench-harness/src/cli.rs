//! The command line: fixed commands, and those that the problems add.

use clap::builder::{Resettable, StyledStr};
use clap::{Arg, Command, FromArgMatches, Subcommand};

use crate::commands::{fit, list, measure, report, run};
use crate::console;
use crate::failure::Failure;
use crate::problem::{Problem, Verb};
use crate::problems;

const OVERVIEW: &str = "\
Examples:
  thetalab run laser                                   judge one problem's claims, and draw the report
  thetalab measure 'python3 sort.py {n}' --time 'O(n log n)'      judge your own program
  thetalab fit timings.csv --claim 'n^2'               judge measurements that you have
  thetalab solve rocks 5 5                             use a solver
  thetalab check laser 'python3 mine.py {file}'        test your own solver

Exit codes: 0 answered, 1 your claim was refuted or variants disagreed, 2 bad input, 3 past a limit.";

const VERBS: [(Verb, &str, &str); 5] = [
    (Verb::Solve, "solve", "Solve one instance of a problem"),
    (Verb::Generate, "generate", "Write a seeded input that `solve` reads"),
    (Verb::Check, "check", "Try your own solver against ours, on many small inputs"),
    (Verb::Play, "play", "Play a game against the computer, in the terminal"),
    (Verb::Tournament, "tournament", "Have players meet in seeded games, and compare them"),
];

#[derive(Subcommand)]
enum Fixed {
    Run(run::Flags),
    Measure(Box<measure::Flags>),
    Fit(fit::Flags),
    Report(report::Flags),
    List(list::Flags),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(thetalab completions bash)")]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Parses the arguments and runs the command.
pub fn run() -> Result<(), Failure> {
    let problems = problems::all();
    let matches = command(&problems).get_matches();
    let chosen_action = matches.subcommand().and_then(|(word, after_verb)| {
        let (verb, ..) = VERBS.iter().find(|(_, name, _)| *name == word)?;
        let (name, flags) = after_verb.subcommand()?;
        let problem = problems.iter().find(|problem| problem.name == name)?;
        Some((problem.actions.iter().find(|action| action.verb == *verb)?, flags))
    });
    if let Some((action, flags)) = chosen_action {
        return (action.run)(flags);
    }
    match Fixed::from_arg_matches(&matches).map_err(Failure::input)? {
        Fixed::Run(flags) => run::run(flags, &problems),
        Fixed::Measure(flags) => {
            measure::run(*flags, matches.subcommand().map_or(&matches, |it| it.1))
        }
        Fixed::Fit(flags) => fit::run(flags),
        Fixed::Report(flags) => report::run(flags, &problems),
        Fixed::List(flags) => list::run(flags, &problems),
        Fixed::Completions { shell } => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(&problems), "thetalab", &mut script);
            console::stream(|out| out.write_all(&script))
        }
    }
}

fn command(problems: &[Problem]) -> Command {
    let root = Fixed::augment_subcommands(Command::new("thetalab"));
    let root = root
        .subcommands(
            VERBS.map(|(verb, word, about)| verb_command(problems, verb, word).about(about)),
        )
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(OVERVIEW)
        .max_term_width(110)
        .subcommand_required(true)
        .arg_required_else_help(true);
    keep_placeholders(root)
}

/// clap prints `{n}` in help as a line break. An empty style inside it is invisible, and stops that.
fn keep_placeholders(command: Command) -> Command {
    let keep = |text: Option<&StyledStr>| {
        let kept = |text: &StyledStr| text.ansi().to_string().replace("{n}", "{\x1b[0mn}");
        Resettable::from(text.map(kept).map(StyledStr::from))
    };
    let examples = keep(command.get_after_help());
    let keep_in_help = |flag: Arg| {
        let help = keep(flag.get_help());
        flag.help(help)
    };
    command.after_help(examples).mut_args(keep_in_help).mut_subcommands(keep_placeholders)
}

fn verb_command(problems: &[Problem], verb: Verb, word: &'static str) -> Command {
    let mut command = Command::new(word).subcommand_required(true).arg_required_else_help(true);
    let mut first_examples = String::from("Examples:");
    for problem in problems {
        for action in problem.actions.iter().filter(|action| action.verb == verb) {
            let examples: Vec<_> = action
                .examples
                .iter()
                .map(|words| format!("\n  thetalab {word} {} {words}", problem.name))
                .collect();
            first_examples.extend(examples.first().cloned());
            let own = (action.add_flags)(Command::new(problem.name))
                .about(problem.about)
                .long_about(None);
            command = command.subcommand(own.after_help(format!("Examples:{}", examples.concat())));
        }
    }
    command
        .subcommand_value_name("PROBLEM")
        .subcommand_help_heading("Problems")
        .disable_help_subcommand(true)
        .after_help(first_examples)
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_two_flags_clash() {
        super::command(&crate::problems::all()).debug_assert();
    }
}
