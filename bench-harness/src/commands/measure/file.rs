//! `--file`: an experiment as TOML. Its keys become flags, and the one parser reads them.

use std::env;
use std::ffi::OsString;
use std::path::{self, Path};

use clap::error::{ContextKind, ContextValue};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::flags::Flags;
use super::inputs::Parameter;
use super::plan::OwnSettings;
use super::probes::python_function;
use crate::commands::claims::NamedClaim;
use crate::failure::Failure;
use crate::files;
use crate::toml_file::Source;

const LARGEST_FILE: u64 = 1 << 20;
const ADVICE: &str = r#"write lines like sizes = "32..1024:x2", with quotes around text"#;
const VARIANT_KEYS: [&str; 7] = ["name", "command", "python", "setup", "input", "time", "space"];

type Value<'a> = Spanned<DeValue<'a>>;

/// The folder that a file's commands run in, if it is not the current one.
pub fn folder(file: &Path) -> Option<&Path> {
    file.parent().filter(|folder| !folder.as_os_str().is_empty())
}

/// Moves to the file's folder. Returns its flags with the `typed` ones over them, and what each
/// variant has of its own.
pub fn enter(
    file: &Path,
    flags: &Flags,
    typed: &ArgMatches,
) -> Result<(Flags, Vec<OwnSettings>), Failure> {
    if !(flags.commands.is_empty() && flags.probe.python.is_empty() && flags.names.is_empty()) {
        return Err(Failure::input("with --file, each command is a [[variant]] in the file"));
    }
    // Paths that were typed are from where the user stands.
    let out = flags.sweep.out.as_ref().map(path::absolute).transpose()?;
    let baseline = flags.baseline.baseline.as_ref().filter(|path| path.exists());
    let baseline = baseline.map(path::absolute).transpose()?;
    let (mut flags, own) = files::parse(file, LARGEST_FILE, |text| {
        folder(file).map(env::set_current_dir).transpose()?;
        let command = Flags::augment_args(Command::new("measure")).no_binary_name(true);
        let mut reader =
            Reader { source: Source(text), typed, words: Vec::new(), families: Vec::new() };
        let own = reader.read(&command, &flags.parameters)?;
        Ok::<_, Failure>((reader.parse(command)?, own))
    })?;
    flags.sweep.out = out.or(flags.sweep.out);
    flags.baseline.baseline = baseline.or(flags.baseline.baseline);
    Ok((flags, own))
}

struct Reader<'a> {
    source: Source<'a>,
    typed: &'a ArgMatches,
    /// The command line so far, with each word's place in the file.
    words: Vec<(usize, String)>,
    families: Vec<String>,
}

impl Reader<'_> {
    fn read(
        &mut self,
        command: &Command,
        typed: &[Parameter],
    ) -> Result<Vec<OwnSettings>, Failure> {
        let (table, mut variants) = (self.source.parse(ADVICE)?, &[][..]);
        let flags = || {
            command.get_arguments().filter(|flag| flag.get_long().is_some_and(|it| it != "file"))
        };
        let keys = Vec::from_iter(flags().filter_map(Arg::get_long).chain(["params", "variant"]));
        self.families.extend(typed.iter().flat_map(|it| it.words.clone()));
        for (key, value) in in_order(&table) {
            let name = self.key(key, "an experiment", &keys)?;
            match (name, value.get_ref()) {
                ("variant", DeValue::Array(list)) => variants = list,
                ("params" | "param", DeValue::Table(all)) => self.parameters(all, typed)?,
                _ => match flags().find(|flag| flag.get_long() == Some(name)) {
                    Some(flag) => self.flag(name, flag, value)?,
                    None if name == "params" => {
                        return Err(self.fault(
                            value,
                            "write [params] above lines like family = [\"a\", \"b\"]",
                        ));
                    }
                    None => {
                        return Err(self.fault(
                            value,
                            "write [[variant]], in two brackets, above each command",
                        ));
                    }
                },
            }
        }
        if variants.is_empty() && !self.words.iter().any(|word| word.1.starts_with("--python=")) {
            return Err(Failure::input("there is no [[variant]]; give each a name and a command"));
        }
        variants.iter().map(|variant| self.variant(variant)).collect()
    }

    fn parse(&self, command: Command) -> Result<Flags, Failure> {
        let own = self.words.iter().map(|word| OsString::from(&word.1));
        let matches = command.try_get_matches_from(own.chain(env::args_os().skip(2)));
        matches.and_then(|matches| Flags::from_arg_matches(&matches)).map_err(|error| {
            let text = error.to_string();
            let lines =
                text.lines().take_while(|line| !line.starts_with(['U', 'F'])).map(str::trim);
            let cause = Vec::from_iter(lines.filter(|line| !line.is_empty())).join(" ");
            let cause = cause.trim_start_matches("error: ");
            self.place(&error).map_or(Failure::input(cause), |at| self.source.fault(at, cause))
        })
    }

    /// Where in the file the flag stands that the parser refused.
    fn place(&self, error: &clap::Error) -> Option<usize> {
        let text = |kind| match error.get(kind) {
            Some(ContextValue::String(text)) => text.as_str(),
            _ => "",
        };
        let flag = text(ContextKind::InvalidArg).split([' ', '=', '[']).next()?;
        let mut own = self.words.iter().filter(|word| word.1.split('=').next() == Some(flag));
        own.find(|word| word.1.ends_with(text(ContextKind::InvalidValue))).map(|word| word.0)
    }

    fn flag(&mut self, name: &str, flag: &Arg, value: &Value) -> Result<(), Failure> {
        if self.typed.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine) {
            return Ok(());
        }
        let is_repeated = matches!(flag.get_action(), ArgAction::Append);
        let words = match value.get_ref() {
            DeValue::Boolean(true) => vec![format!("--{name}")],
            DeValue::Boolean(false) => Vec::new(),
            DeValue::Table(named) if is_repeated => {
                let word = |(key, value): (&Spanned<DeString>, _)| {
                    Ok(format!("--{name}={}={}", key.get_ref(), self.text(value)?))
                };
                in_order(named).into_iter().map(word).collect::<Result<_, Failure>>()?
            }
            _ if is_repeated => {
                self.texts(value)?.iter().map(|it| format!("--{name}={it}")).collect()
            }
            _ => vec![format!("--{name}={}", self.texts(value)?.join(","))],
        };
        self.words.extend(words.into_iter().map(|word| (value.span().start, word)));
        Ok(())
    }

    fn parameters(&mut self, table: &DeTable, typed: &[Parameter]) -> Result<(), Failure> {
        for (key, value) in in_order(table) {
            let (name, values) = (key.get_ref(), self.texts(value)?);
            if value.get_ref().is_array() && values.iter().any(|it| it.contains(',')) {
                return Err(self.fault(value, "a parameter's value cannot hold a comma"));
            }
            let text = format!("{name}={}", values.join(","));
            self.families
                .extend(Parameter::parse(&text).map_err(|it| self.fault(value, it))?.words);
            if typed.iter().all(|it| it.name != *name) {
                self.words.push((value.span().start, format!("--param={text}")));
            }
        }
        Ok(())
    }

    fn variant(&mut self, variant: &Value) -> Result<OwnSettings, Failure> {
        let table = variant.get_ref().as_table();
        let table =
            table.ok_or_else(|| self.fault(variant, "write [[variant]] above each command"))?;
        let (mut own, mut name, mut runs) = (OwnSettings::default(), None, Vec::new());
        for (key, value) in in_order(table) {
            let function =
                || python_function(&self.text(value)?).map_err(|it| self.fault(value, it));
            match self.key(key, "a variant", &VARIANT_KEYS)? {
                "name" => name = Some(self.text(value)?),
                "command" => runs.push(("", self.text(value)?)),
                "python" => runs.push(("--python=", function()?)),
                "setup" => own.setup = Some(self.text(value)?),
                "input" => own.input = Some(function()?),
                "time" => own.claims[0] = self.claims(value)?,
                _ => own.claims[1] = self.claims(value)?,
            }
        }
        let [(flag, template)] = &runs[..] else {
            return Err(
                self.fault(variant, "a variant needs either a command or a python function")
            );
        };
        if own.input.is_some() && flag.is_empty() {
            return Err(
                self.fault(variant, "input is for a python function; a command has a setup")
            );
        }
        let name = format!("--name={}", name.as_ref().unwrap_or(template));
        // The name goes last, so that no command is taken for the value of a flag.
        self.words.extend([format!("{flag}{template}"), name].map(|it| (variant.span().start, it)));
        Ok(own)
    }

    /// One claim, or one for each family.
    fn claims(&self, value: &Value) -> Result<Vec<NamedClaim>, Failure> {
        let claim = |name, value: &Value| {
            let claim = self.text(value)?.parse().map_err(|error| self.fault(value, error))?;
            Ok(NamedClaim { name, claim })
        };
        let Some(table) = value.get_ref().as_table() else { return Ok(vec![claim(None, value)?]) };
        let families = Vec::from_iter(self.families.iter().map(String::as_str));
        let named = |(key, value): (&Spanned<DeString>, _)| match key.get_ref().as_ref() {
            name if families.contains(&name) => claim(Some(name.to_owned()), value),
            _ if families.is_empty() => {
                Err(self.fault(value, "a claim for each family needs [params]"))
            }
            name => Err(self.fault(
                value,
                Failure::unknown("[params]", "family", name, families.iter().copied()).message,
            )),
        };
        in_order(table).into_iter().map(named).collect()
    }

    /// The `known` key that is meant, in any letter case and with `_` for `-`.
    fn key<'k>(
        &self,
        key: &Spanned<DeString>,
        owner: &str,
        known: &[&'k str],
    ) -> Result<&'k str, Failure> {
        let name = key.get_ref().to_lowercase().replace('_', "-");
        known.iter().copied().find(|it| *it == name).ok_or_else(|| {
            let typed = self.source.quote(key.span());
            let unknown = Failure::unknown(owner, "key", &typed, known.iter().copied());
            self.source.fault(key.span().start, unknown.message)
        })
    }

    fn text(&self, value: &Value) -> Result<String, Failure> {
        match value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(_) | DeValue::Float(_) => Ok(self.source.quote(value.span())),
            _ => Err(self.fault(
                value,
                format!("{} is neither text nor a number", self.source.quote(value.span())),
            )),
        }
    }

    /// One value, or a list of them.
    fn texts(&self, value: &Value) -> Result<Vec<String>, Failure> {
        let items = value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list);
        items.iter().map(|item| self.text(item)).collect()
    }

    fn fault(&self, value: &Value, cause: impl std::fmt::Display) -> Failure {
        self.source.fault(value.span().start, cause)
    }
}

fn in_order<'t, 'a>(table: &'t DeTable<'a>) -> Vec<(&'t Spanned<DeString<'a>>, &'t Value<'a>)> {
    let mut entries = Vec::from_iter(table);
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}
