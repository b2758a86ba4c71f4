//! The flags that say what is measured and how. Each language and each probe brings its own.

use std::path::Path;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use thetalab_sweep::internal::probe::{self, CLOCK, Probe};
use thetalab_sweep::internal::{LANGUAGES, Language};

pub const HEADING: &str =
    "What to measure [default: the clock, with counts to decide --time where they can be had]";

#[derive(Default)]
pub struct SubjectFlags {
    /// The functions to measure in place of commands.
    pub functions: Vec<(&'static Language, String)>,
    /// The probe that is to decide claims about time, if not the clock.
    pub probe: Option<ChosenProbe>,
}

#[derive(Clone)]
pub struct ChosenProbe {
    pub probe: &'static Probe,
    pub label: Option<String>,
}

impl SubjectFlags {
    /// The probe that decides claims about time.
    pub fn deciding_probe(&self) -> ChosenProbe {
        let clock =
            || ChosenProbe { probe: probe::find(CLOCK).expect("it is built in"), label: None };
        self.probe.clone().unwrap_or_else(clock)
    }
}

/// The probes that have a flag.
pub fn flagged_probes() -> impl Iterator<Item = (&'static Probe, &'static probe::Flag)> {
    probe::all().into_iter().filter_map(|probe| Some((probe, probe.flag.as_ref()?)))
}

impl Args for SubjectFlags {
    fn augment_args(command: Command) -> Command {
        let languages = LANGUAGES.iter().map(|Language { name, title, .. }| {
            let help = format!(
                "Measure one call of a {title} function, in place of a command. It may also be \
                 MODULE:FUNCTION, and may be repeated"
            );
            Arg::new(name)
                .long(name)
                .value_name("FILE:FUNCTION")
                .action(ArgAction::Append)
                .help(help)
        });
        let probes = flagged_probes().map(|(Probe { name, .. }, flag)| {
            let arg = Arg::new(name).long(name).group("probe").help(flag.help);
            match flag.label {
                None => arg.action(ArgAction::SetTrue),
                Some(label) => {
                    let optional = arg.value_name("LABEL").num_args(0..=1).require_equals(true);
                    optional.default_missing_value(label)
                }
            }
        });
        command.next_help_heading(HEADING).args(languages).args(probes)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SubjectFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let functions = LANGUAGES.iter().flat_map(|language| {
            let targets = matches.get_many::<String>(language.name).into_iter().flatten();
            targets.map(move |target| (language, target.clone()))
        });
        let probe = flagged_probes().find_map(|(probe, flag)| match flag.label {
            None => matches.get_flag(probe.name).then_some(ChosenProbe { probe, label: None }),
            Some(_) => {
                let label = matches.get_one::<String>(probe.name)?;
                Some(ChosenProbe { probe, label: Some(label.clone()) })
            }
        });
        Ok(Self { functions: functions.collect(), probe })
    }

    fn update_from_arg_matches(&mut self, _: &ArgMatches) -> Result<(), clap::Error> {
        Err(clap::Error::new(ErrorKind::Format))
    }
}

/// Checks that a text names a function in a file that exists, or in what may be a module.
pub fn check_target(text: &str) -> Result<(), String> {
    let Some((place, _)) = text.rsplit_once(':').filter(|(_, function)| !function.is_empty())
    else {
        return Err(format!("'{text}' needs the file and the function, like sorts.py:merge_sort"));
    };
    let extension = Path::new(place).extension().and_then(|it| it.to_str()).unwrap_or_default();
    let is_source = LANGUAGES.iter().any(|language| language.extensions.contains(&extension));
    let may_be_module = !is_source && !place.contains(std::path::is_separator);
    match may_be_module || place.contains('{') || Path::new(place).is_file() {
        true => Ok(()),
        false => Err(format!("there is no file '{place}'")),
    }
}
