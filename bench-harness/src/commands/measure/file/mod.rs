//! `--file`: an experiment as TOML. Its keys are the flags of `measure`, and it lists its variants.

mod keys;
mod setting;

use std::env;
use std::path::{self, Path};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command};
use thetalab_results::internal::{Function, Subject};
use thetalab_sweep::internal::{LANGUAGES, Language};
use toml::de::DeValue;

use self::setting::Setting;
use super::built_in::is_shape;
use super::flags::Flags;
use super::inputs::Parameter;
use super::plan::Entry;
use super::subjects::check_target;
use crate::commands::claims::NamedClaim;
use crate::failure::Failure;
use crate::files;
use crate::toml_file::Source;

const LARGEST_FILE: u64 = 1 << 20;
const ADVICE: &str = r#"write lines like sizes = "32..1024:x2", with quotes around text"#;
/// A variant has these keys, and one for each language.
const VARIANT_KEYS: [&str; 6] = ["name", "command", "setup", "input", "time", "space"];

/// The folder that a file's commands run in, if it is not the current one.
pub fn folder(file: &Path) -> Option<&Path> {
    file.parent().filter(|folder| !folder.as_os_str().is_empty())
}

/// Moves to the file's folder, and gives each flag that was not `typed` the value of its key.
/// Returns the file's variants.
pub fn enter(file: &Path, flags: &mut Flags, typed: &ArgMatches) -> Result<Vec<Entry>, Failure> {
    if !(flags.commands.is_empty() && flags.subjects.functions.is_empty() && flags.names.is_empty())
    {
        return Err(Failure::input("with --file, each command is a [[variant]] in the file"));
    }
    // Paths that were typed are from where the user stands.
    flags.sweep.out = flags.sweep.out.as_ref().map(path::absolute).transpose()?;
    flags.input.sample = flags.input.sample.as_ref().map(path::absolute).transpose()?;
    if let Some(path) = flags.baseline.baseline.as_mut().filter(|path| path.exists()) {
        *path = path::absolute(&path)?;
    }
    files::parse(file, LARGEST_FILE, |text| {
        folder(file).map(env::set_current_dir).transpose()?;
        read(Source(text), flags, typed)
    })
}

fn read(source: Source, flags: &mut Flags, typed: &ArgMatches) -> Result<Vec<Entry>, Failure> {
    let command = Flags::augment_args(Command::new("measure"));
    let all_flags = || command.get_arguments().filter(|flag| flag.get_long() != Some("file"));
    let known = Vec::from_iter(all_flags().filter_map(Arg::get_long).chain(["params", "variant"]));
    let is_typed = |key: &str| {
        let flag = all_flags().find(|flag| flag.get_long() == Some(key));
        flag.is_some_and(|it| {
            typed.value_source(it.get_id().as_str()) == Some(ValueSource::CommandLine)
        })
    };
    let typed_probe = flags.subjects.probe.take();
    let (table, mut variants) = (source.parse(ADVICE)?, Vec::new());
    // The names of the families, those that a typed --param has replaced included.
    let mut families = Vec::from_iter(flags.parameters.iter().flat_map(|it| it.words.clone()));
    for setting in Setting::all_in(source, &table) {
        let setting = setting.known_as("an experiment", &known)?;
        match (setting.key, setting.value.get_ref()) {
            ("variant", DeValue::Array(_)) => variants = setting.items(),
            ("variant", _) => {
                return Err(setting.fault("write [[variant]], in two brackets, above each command"));
            }
            ("params" | "param", DeValue::Table(all)) => {
                for parameter in Setting::all_in(source, all).iter().map(parameter) {
                    let parameter = parameter?;
                    families.extend(parameter.words.clone());
                    if flags.parameters.iter().all(|it| it.name != parameter.name) {
                        flags.parameters.push(parameter);
                    }
                }
            }
            ("params", _) => {
                return Err(setting.fault(r#"write [params] above lines like family = ["a", "b"]"#));
            }
            (key, _) if is_typed(key) => {}
            _ => keys::set(flags, &setting)?,
        }
    }
    flags.subjects.probe = typed_probe.or(flags.subjects.probe.take());
    if variants.is_empty() && flags.subjects.functions.is_empty() {
        return Err(Failure::input("there is no [[variant]]; give each a name and a command"));
    }
    variants.iter().map(|setting| variant(setting, &families)).collect()
}

/// A line of `[params]`.
fn parameter(setting: &Setting) -> Result<Parameter, Failure> {
    let values = setting.texts()?;
    if setting.value.get_ref().is_array() && values.iter().any(|value| value.contains(',')) {
        return Err(setting.fault("a parameter's value cannot hold a comma"));
    }
    Parameter::new(setting.key, &values.join(",")).map_err(|cause| setting.fault(cause))
}

fn variant(variant: &Setting, families: &[String]) -> Result<Entry, Failure> {
    let table = variant.value.get_ref().as_table();
    let table = table.ok_or_else(|| variant.fault("write [[variant]] above each command"))?;
    let known = Vec::from_iter(VARIANT_KEYS.into_iter().chain(LANGUAGES.iter().map(|it| it.name)));
    let (mut entry, mut subjects, mut input) = (Entry::default(), Vec::new(), None);
    for setting in Setting::all_in(variant.source, table) {
        let setting = setting.known_as("a variant", &known)?;
        let target = || {
            let text = setting.text()?;
            check_target(&text).map(|()| text).map_err(|cause| setting.fault(cause))
        };
        match (setting.key, Language::find(setting.key)) {
            (_, Some(language)) => {
                let (language, target) = (language.name.to_owned(), target()?);
                subjects.push(Subject::Function(Function { language, target, input: None }));
            }
            ("command", _) => subjects.push(Subject::Command(setting.text()?)),
            ("name", _) => entry.name = Some(setting.text()?),
            ("setup", _) => entry.setup = Some(setting.text()?),
            ("input", _) if is_shape(&setting.text()?) => {
                return Err(setting.fault(
                    "a variant's own input is FILE:FUNCTION; put a built-in one above the first [[variant]]",
                ));
            }
            ("input", _) => input = Some(target()?),
            ("time", _) => entry.claims.time = claims(&setting, families)?,
            _ => entry.claims.space = claims(&setting, families)?,
        }
    }
    entry.subject = match (<[Subject; 1]>::try_from(subjects), input) {
        (Ok([Subject::Function(function)]), input) => {
            Subject::Function(Function { input, ..function })
        }
        (Ok([command]), None) => command,
        (Ok(_), Some(_)) => {
            return Err(variant.fault("input is for a function; a command has a setup"));
        }
        (Err(_), _) => return Err(variant.fault("a variant needs either a command or a function")),
    };
    Ok(entry)
}

/// One claim, or one for each family.
fn claims(setting: &Setting, families: &[String]) -> Result<Vec<NamedClaim>, Failure> {
    let claim = |name: Option<&str>, setting: &Setting| {
        let claim = setting.text()?.parse().map_err(|error| setting.fault(error))?;
        Ok(NamedClaim { name: name.map(String::from), claim })
    };
    let Some(table) = setting.value.get_ref().as_table() else {
        return Ok(vec![claim(None, setting)?]);
    };
    let of_family = |setting: &Setting| match setting.key {
        name if families.iter().any(|family| family == name) => claim(Some(name), setting),
        _ if families.is_empty() => Err(setting.fault("a claim for each family needs [params]")),
        name => {
            let unknown =
                Failure::unknown("[params]", "family", name, families.iter().map(String::as_str));
            Err(setting.fault(unknown.message))
        }
    };
    Setting::all_in(setting.source, table).iter().map(of_family).collect()
}
