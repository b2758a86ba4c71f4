//! Where the outputs of two commands part, under `--same-output`.
//!
//! Rows hold only a checksum, so the two commands are run once more.

use std::fs;
use std::path::{Path, PathBuf};

use thetalab_results::internal::{Scratch, Subject};
use thetalab_results::{Row, Status};
use thetalab_sweep::Sweep;
use thetalab_sweep::internal::probe::{self, CLOCK};
use thetalab_sweep::internal::{Options, Point, Sampler, Scope, Secrets};

use crate::failure::Failure;
use crate::sweeping::Swept;
use crate::{console, files};

/// A larger input is quicker to make again than to keep.
const LARGEST_SAVED: u64 = 64 << 20;

/// Shows the first line that differs, if any does, and saves the input and both outputs.
pub fn explain(sweep: &Sweep, Swept { results, folder, secrets }: &Swept) -> Result<(), Failure> {
    let Some(rows) = results.differing_outputs() else { return Ok(()) };
    let (size, seed, folder) = (rows[0].size as u64, rows[0].seed, folder.join("failures"));
    fs::create_dir_all(&folder).map_err(|error| Failure::from(error).in_file(&folder))?;

    let sampler = Sampler::new(sweep.depth, secrets.clone());
    let mut recipe = format!("size: {size}\nseed: {seed}\n");
    let (mut outputs, mut failure, mut input) = (Vec::new(), None, None);
    for (number, row @ Row { study, variant: name, .. }) in (1..).zip(rows) {
        let experiment = results.experiment(study, &row.experiment);
        let Some(variant) = experiment.find(name) else { return Ok(()) };
        let second = experiment.second_of(row).map(|second| second as u64);
        let point = Point { study, experiment, variant, size, second, seed };
        if number == 1 {
            input = sampler.write_input(point, &folder, sweep.caps())?;
            save_inputs(
                &sampler.prepare(point, input.as_deref(), sweep.caps())?,
                secrets,
                &folder,
            )?;
        }
        let file = format!("output-{number}.txt");
        let (status, output) = output_of(&sampler, point, sweep)?;
        files::write(&folder.join(&file), |out| out.write_all(&output))?;
        if status != Status::Ok {
            failure = Some(format!("Run again, '{name}' {status}."));
        }
        outputs.push(output);
        recipe += &format!("\n{file}, of {name}\n{}", steps(point, input.as_deref(), secrets)?);
    }
    let names = rows.map(|row| row.variant.as_str());
    let difference = failure.unwrap_or_else(|| first_difference(names, [&outputs[0], &outputs[1]]));
    files::write(&folder.join("difference.txt"), |out| writeln!(out, "{recipe}\n{difference}"))?;

    let runs = match names {
        [first, second] if first == second => format!("two runs of '{first}'"),
        [first, second] => format!("'{first}' and '{second}'"),
    };
    console::note(format_args!(
        "At size {size}, the outputs of {runs} differ. {difference}\n\
         Both outputs, and what they were made from, are in {}.",
        folder.display()
    ));
    Ok(())
}

/// Runs a point once more for what it prints, and masks the secrets in that.
fn output_of(sampler: &Sampler, point: Point, sweep: &Sweep) -> Result<(Status, Vec<u8>), Failure> {
    // Such a probe keeps the line with its number out of the output. Any other would only be slower.
    let labelled = point.variant.probes.iter().find(|probe| probe.label.is_some()).cloned();
    let probe = labelled.or_else(|| probe::plan(CLOCK, None, Scope::of(&point.variant.subject)));
    let (probe, scratch) = (probe.expect("the clock measures any subject"), Scratch::new()?);
    let file = scratch.path().join("output");
    let sample =
        sampler.sample(point, &probe, Options { output: Some(&file), ..sweep.caps().into() })?;
    Ok((sample.reading.status, sampler.secrets().mask_bytes(&fs::read(file).unwrap_or_default())))
}

/// Copies the files that a setup has written.
fn save_inputs(written: &[PathBuf], secrets: &Secrets, folder: &Path) -> Result<(), Failure> {
    for path in written.iter().filter(|it| it.metadata().is_ok_and(|it| it.len() <= LARGEST_SAVED))
    {
        let copy = folder.join(format!("input-{}", path.file_name().unwrap_or_default().display()));
        let content = secrets.mask_bytes(&files::read(path, LARGEST_SAVED)?);
        files::write(&copy, |out| out.write_all(&content))?;
    }
    Ok(())
}

/// What was run, a line for each step.
fn steps(point: Point, file: Option<&str>, secrets: &Secrets) -> Result<String, Failure> {
    let filled = |line| Ok::<_, Failure>(secrets.mask(&point.line(line, file, secrets)?));
    let shape = point.experiment.shape();
    let mut steps = String::from_iter(shape.map(|it| format!("input: {}\n", it.description())));
    if let Some(setup) = &point.variant.setup {
        steps += &format!("setup: {}\n", filled(setup)?);
    }
    match &point.variant.subject {
        Subject::Command(line) => steps += &format!("command: {}\n", filled(line)?),
        Subject::Function(function) => {
            steps.extend(function.input.iter().map(|input| format!("input: {input}\n")));
            steps += &format!("function: {}\n", function.target);
        }
        Subject::Code(_) | Subject::Imported => {}
    }
    Ok(steps)
}

fn first_difference(names: [&str; 2], outputs: [&[u8]; 2]) -> String {
    let [first, second] = outputs;
    if first == second {
        return "Run again, they agree as far as they are kept; the output may vary by chance."
            .into();
    }
    let at = first.iter().zip(second).take_while(|(a, b)| a == b).count();
    let start = first[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let number = 1 + first[..start].iter().filter(|&&byte| byte == b'\n').count();
    // Of a long line, the part that differs is what must show.
    let (from, cut) = if at - start > 100 { (at - 40, "…") } else { (start, "") };
    let lines = outputs.map(|output| {
        let line = output[from..].split_inclusive(|&byte| byte == b'\n').next()?;
        Some(String::from_utf8_lossy(line))
    });
    let show = |side: usize| match lines[side].as_deref().map(|it| it.strip_suffix('\n').ok_or(it))
    {
        None => "(the output has ended)".to_owned(),
        Some(Ok(line)) => format!("'{cut}{}'", console::excerpt(line)),
        Some(Err(line)) => format!("'{cut}{}' (with no line end)", console::excerpt(line)),
    };
    format!("Line {number} is:\n  {}: {}\n  {}: {}", names[0], show(0), names[1], show(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_difference_shows_however_slight_it_is() {
        let long = |last| format!("{}{last}\n", "x".repeat(500));
        for (first, second, expected) in [
            ("1\n2\n", "1\n3\n", "Line 2 is:\n  a: '2'\n  b: '3'"),
            ("1\n2\n", "1\n", "b: (the output has ended)"),
            ("1\n", "1", "b: '1' (with no line end)"),
            ("1\n", "1\r\n", "b: '1\\r'"),
            (&long(1), &long(2), "xxx2'"),
            ("1", "1", "they agree"),
        ] {
            let text = first_difference(["a", "b"], [first.as_bytes(), second.as_bytes()]);
            assert!(text.contains(expected), "{text}");
        }
    }
}
