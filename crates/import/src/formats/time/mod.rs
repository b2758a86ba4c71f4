//! A shell loop around `time`: its reports, and whatever was echoed between them for the size.

mod echo;
mod report;
mod titles;

use super::Format;
use crate::exports::{Benchmark, Export, Source, within_limit};
use crate::{Error, Measure};
use echo::Echoes;
use report::{Log, Run};

pub(crate) const FORMAT: Format = Format {
    tool: "the shell's time",
    written_by: "`for n in …; do echo n=$n; time ./job $n; done > FILE 2>&1` in bash, zsh, ksh or \
                 tcsh, or with `time -p`, GNU's, BSD's or BusyBox's `time`",
    values: "Each run's `real` time. `--value` takes `user`, `sys`, and from GNU's `memory`",
    failures: "Where `time` or the shell reports one",
    read: |source| {
        // One report is that of a whole script, whose own output may be a table.
        source.text.lines().filter(|line| report::has_real_time(line)).nth(1)?;
        Log::read(source.text).and_then(|log| read(source, &log)).transpose()
    },
};

/// `None` if the programs that were timed printed tables of their own.
fn read(source: &Source, log: &Log) -> Result<Option<Export>, Error> {
    let Some(echoes) = Echoes::find(log, source.options)? else {
        return if log.has_tables() { Ok(None) } else { Err(Error::NoEchoedSize) };
    };
    let mut metrics = vec!["real", "user", "sys", "memory"];
    metrics.retain(|&metric| {
        metric == "real" || log.runs.iter().any(|run| run.figure(metric).is_some())
    });
    let metric = source.metric(&metrics)?;
    let titles = titles::of_runs(log, &echoes);
    let benchmark = |(index, run): (usize, &Run)| {
        let values = Vec::from_iter(run.figure(metric).filter(|_| !run.has_failed));
        let name = name(run.command.map(|line| line.text), &echoes.labels[index]);
        Benchmark::named_in_words(&name, values).with_origin(&titles[index])
    };
    let unfinished =
        echoes.unfinished.iter().map(|it| Benchmark::named(&name(None, it), Vec::new()));
    let benchmarks = log.runs.iter().enumerate().map(benchmark).chain(unfinished);
    let export = Export::new("the output of time", metric, within_limit(benchmarks.map(Ok))?);
    let measure = if metric == "memory" { Measure::Memory } else { Measure::ProcessSeconds };
    Ok(Some(Export { measure, notices: echoes.notices(&titles, log), ..export }))
}

/// The command, if the report shows it, and the line that has the size.
fn name(command: Option<&str>, label: &str) -> String {
    match command.map(echo::label).as_deref() {
        Some(command) if command == label => label.to_owned(),
        command if label.is_empty() => command.unwrap_or("time").to_owned(),
        command => format!("{} ({label})", command.unwrap_or("time")),
    }
}

#[cfg(test)]
mod tests;
