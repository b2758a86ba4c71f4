//! Where the outputs of two commands part, under `--same-output`.
//!
//! Rows hold only a checksum, so the two commands are run once more.

use std::fs;
use std::path::Path;

use thetalab_results::{Results, Row, ShellCommand, Status};
use thetalab_sweep::Sweep;

use crate::failure::Failure;
use crate::{console, files};

/// Shows the first line that differs, if any does, and saves the input and both outputs.
pub fn explain(mut sweep: Sweep, results: &Results, folder: &Path) -> Result<(), Failure> {
    let Some(rows) = results.differing_outputs() else { return Ok(()) };
    let (size, seed, folder) = (rows[0].size as u64, rows[0].seed, folder.join("failures"));
    sweep.seed = seed;
    fs::create_dir_all(&folder).map_err(|error| Failure::from(error).in_file(&folder))?;

    let mut recipe = format!("size: {size}\nseed: {seed}\n");
    let (mut outputs, mut failure) = (Vec::new(), None);
    for (number, row @ Row { variant, .. }) in (1..).zip(rows) {
        let experiment = results.experiment(&row.study, &row.experiment);
        let planned = experiment.find(variant).and_then(|it| it.command.as_ref());
        let Some(planned) = planned else { return Ok(()) };
        let second = experiment.second_of(row).map(|second| second as u64);
        let command = &experiment.command_at(planned, size, second);
        if let (1, Some(setup)) = (number, &command.setup) {
            sweep.save_input(setup, size, &folder)?;
        }
        let file = format!("output-{number}.txt");
        let reading = sweep.capture(command, size, &folder.join(&file))?;
        if reading.status != Status::Ok {
            failure = Some(format!("Run again, '{variant}' {}.", reading.status));
        }
        outputs.push(fs::read(folder.join(&file))?);
        recipe += &format!("\n{file}, of {variant}\n");
        for (step, line) in
            [("setup", command.setup.as_ref()), ("command", Some(&command.template))]
        {
            recipe
                .extend(line.map(|it| format!("{step}: {}\n", ShellCommand::fill(it, size, seed))));
        }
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
