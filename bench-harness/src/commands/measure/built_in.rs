//! `--input`, `--sample`, `--input-format` and `--worst`: what the functions or commands are given.

use std::path::{Path, PathBuf};

use clap::Args;
use thetalab_inputs::{Format, Shape, catalogue, is_built_in};
use thetalab_results::internal::{Input, Maker};
use thetalab_sweep::internal::Scope;

use super::subjects::check_target;
use crate::failure::Failure;
use crate::files;

/// A sample is copied into the plan and into each generator that is made from it.
const LARGEST_SAMPLE: u64 = 1 << 20;

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputFlags {
    /// What a function gets, or a command as {file}: ints, text, a shape like ints:sorted (see
    /// `thetalab list inputs`), or a FILE:FUNCTION that makes it from n. May be repeated [default: n]
    #[arg(long = "input", value_name = "INPUT")]
    pub inputs: Vec<String>,

    /// An ordinary example of the text, for --input text
    #[arg(long, value_name = "FILE")]
    pub sample: Option<PathBuf>,

    /// How {file} is written, from {n} and either {items} or {lines} [default: '{n}\n{items}\n', or
    /// a text as it is]
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true)]
    pub input_format: Option<Format>,

    /// Search the shapes of the built-in input for the slowest, and judge --time on that too
    #[arg(long)]
    pub worst: bool,
}

/// One `--input`.
pub struct NamedInput {
    pub name: String,
    pub input: Input,
}

impl NamedInput {
    pub fn is_built_in(&self) -> bool {
        matches!(self.input.maker, Maker::Shape(_))
    }
}

impl InputFlags {
    /// The user's function, if it alone makes the input. It is then part of each function's subject.
    pub fn only_function(&self) -> Option<&String> {
        self.inputs.first().filter(|name| self.inputs.len() == 1 && !is_shape(name))
    }

    /// The inputs that belong to the experiments, a family for each.
    pub fn read(&self, scope: Scope) -> Result<Vec<NamedInput>, Failure> {
        if self.sample.is_some() && !self.inputs.iter().any(|name| name == "text") {
            return Err(Failure::input("--sample is what --input text is drawn from; add that"));
        } else if self.input_format.is_some() && (scope != Scope::Process || self.inputs.is_empty())
        {
            return Err(Failure::input(
                "--input-format is for a command with an --input and {file}",
            ));
        } else if self.worst && !self.inputs.iter().any(|name| is_shape(name)) {
            return Err(Failure::input(
                "--worst searches a built-in input; add --input ints or --input text",
            ));
        } else if scope != Scope::Process && self.only_function().is_some() {
            return Ok(Vec::new());
        }
        let sample = self.sample.as_deref().map(read_sample).transpose()?;
        let named = |(index, name): (usize, &String)| {
            if self.inputs[..index].contains(name) {
                return Err(Failure::input(format!("--input {name} is given twice")));
            }
            let maker = maker(name, sample.as_deref(), scope)?;
            Ok(NamedInput {
                name: name.clone(),
                input: Input { maker, format: self.input_format.clone() },
            })
        };
        self.inputs.iter().enumerate().map(named).collect()
    }
}

/// Whether a name is meant as a built-in input. A module of the user's may be called `text` too.
pub fn is_shape(name: &str) -> bool {
    let is_users = |place: &str| {
        [".py", ".js", "/__init__.py"]
            .iter()
            .any(|end| Path::new(&format!("{place}{end}")).is_file())
    };
    match name.split_once(':') {
        Some((place, _)) if Shape::named(name, None).is_none() => {
            is_built_in(name) && !is_users(place)
        }
        _ => true,
    }
}

fn maker(name: &str, sample: Option<&str>, scope: Scope) -> Result<Maker, Failure> {
    if is_shape(name) {
        return Shape::named(name, sample).map(Maker::Shape).ok_or_else(|| {
            let advice =
                thetalab_sheet::internal::advise(name, catalogue(None).iter().map(|it| it.name));
            Failure::input(format!(
                "--input: '{name}' is neither FILE:FUNCTION nor built in; {advice}"
            ))
        });
    }
    check_target(name).map_err(Failure::input)?;
    let is_python = name.rsplit_once(':').is_some_and(|(file, _)| file.ends_with(".py"));
    match scope != Scope::Process || is_python {
        true => Ok(Maker::Function(name.into())),
        false => Err(Failure::input(
            "a command's --input is built in, or a function in a .py file; use --setup for any other",
        )),
    }
}

fn read_sample(path: &Path) -> Result<String, Failure> {
    files::parse(path, LARGEST_SAMPLE, |text| match text.is_empty() {
        true => Err(Failure::input("the sample is empty; give an ordinary example of the text")),
        false => Ok(text.to_owned()),
    })
}
