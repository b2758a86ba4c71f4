//! Which field of the flags each key of an experiment file sets.

use std::str::FromStr;

use thetalab_sweep::internal::Language;

use super::setting::{Setting, choice};
use crate::commands::measure::flags::{Flags, count};
use crate::commands::measure::inputs::Parameter;
use crate::commands::measure::sizes::Sizes;
use crate::commands::measure::subjects::{ChosenProbe, SubjectFlags, flagged_probes};
use crate::commands::{baseline, figures};
use crate::failure::Failure;
use crate::quantity;

pub fn set(flags: &mut Flags, setting: &Setting) -> Result<(), Failure> {
    match setting.key {
        "name" => flags.names = setting.texts()?,
        "sizes" => flags.sizes = Some(setting.one(Sizes::parse)?),
        "param" => flags.parameters.extend(setting.many(Parameter::parse)?),
        "seeds" => flags.seeds = setting.one(count::<1>)?,
        "budget" => flags.budget = Some(setting.one(quantity::duration)?),
        "setup" => flags.setup = Some(setting.text()?),
        "time" => flags.time = setting.many(FromStr::from_str)?,
        "space" => flags.space = setting.many(FromStr::from_str)?,
        "same-output" => flags.same_output = setting.switch()?,
        "reference" => flags.reference = Some(setting.text()?),
        "repeats" => flags.repeats = setting.one(count::<1>)?,
        "warmup" => flags.warmup = setting.one(count::<0>)?,
        "timeout" => flags.timeout = Some(setting.one(quantity::duration)?),
        "jobs" => flags.jobs = Some(setting.one(count::<1>)?),
        "no-report" => flags.no_report = setting.switch()?,
        "no-resume" => flags.no_resume = setting.switch()?,
        "strict" => flags.strict = setting.switch()?,
        "blame" => flags.blame = setting.switch()?,

        "input" => flags.input.inputs = setting.texts()?,
        "worst" => flags.input.worst = setting.switch()?,
        "sample" => flags.input.sample = Some(setting.text()?.into()),
        "input-format" => flags.input.input_format = Some(setting.one(FromStr::from_str)?),

        "predict" => flags.answer.predict = setting.many(String::from_str)?,
        "json" => flags.answer.json = setting.switch()?,
        "verbose" => flags.answer.verbose = setting.switch()?,

        "out" => flags.sweep.out = Some(setting.text()?.into()),
        "seed" => flags.sweep.seed = setting.one(u64::from_str)?,
        "shard" => flags.sweep.shard = Some(setting.one(FromStr::from_str)?),
        "memory-limit" => flags.sweep.memory_limit = Some(setting.one(quantity::bytes)?),

        "baseline" => flags.baseline.baseline = Some(setting.text()?.into()),
        "max-slowdown" => flags.baseline.max_slowdown = Some(setting.one(baseline::ratio)?),

        "title" => flags.figures.title = Some(setting.text()?),
        "x-label" => flags.figures.x_label = Some(setting.text()?),
        "y-label" => flags.figures.y_label = Some(setting.text()?),
        "figure-size" => flags.figures.figure_size = Some(setting.one(FromStr::from_str)?),
        "plain" => flags.figures.plain = setting.switch()?,
        "x-range" => flags.figures.x_range = Some(setting.one(figures::size_range)?),
        "rename" => flags.figures.rename = setting.many(FromStr::from_str)?,
        "forget" => flags.figures.forget = setting.many(figures::flag_name)?,
        "greyscale" => flags.figures.greyscale = setting.switch()?,
        "axes" => flags.figures.axes = Some(setting.one(choice)?),
        "format" => {
            flags.figures.format = setting.one(|list| list.split(',').map(choice).collect())?
        }

        _ => set_subject(&mut flags.subjects, setting)?,
    }
    Ok(())
}

/// The key of a language or of a probe.
fn set_subject(flags: &mut SubjectFlags, setting: &Setting) -> Result<(), Failure> {
    if let Some(language) = Language::find(setting.key) {
        flags.functions.extend(setting.texts()?.into_iter().map(|target| (language, target)));
        return Ok(());
    }
    let found = flagged_probes().find(|(probe, _)| probe.name == setting.key);
    let (probe, flag) = found.ok_or_else(|| setting.fault("this flag has no key"))?;
    let label = match flag.label {
        Some(_) if !setting.value.get_ref().is_bool() => Some(setting.text()?),
        _ if !setting.switch()? => return Ok(()),
        usual => usual.map(String::from),
    };
    match flags.probe.replace(ChosenProbe { probe, label }) {
        Some(other) => {
            Err(setting.fault(format!("choose either {} or {}", other.probe.name, probe.name)))
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::*;
    use crate::toml_file::Source;

    #[test]
    fn every_flag_has_a_key() {
        let command = Flags::augment_args(Command::new("measure"));
        let matches = command.clone().get_matches_from(["measure", "job"]);
        for key in
            command.get_arguments().filter_map(|flag| flag.get_long()).filter(|&it| it != "file")
        {
            let text = format!("{key} = 'any'");
            let (source, mut flags) = (Source(&text), Flags::from_arg_matches(&matches).unwrap());
            let table = source.parse("").unwrap();
            let result = set(&mut flags, &Setting::all_in(source, &table)[0]);
            assert!(result.err().is_none_or(|it| !it.message.contains("no key")), "{key}");
        }
    }
}
