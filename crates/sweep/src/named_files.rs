//! The files that commands name, so that rows are never kept across an edit of one.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::time::SystemTime;

use thetalab_results::{Experiment, Mode, Probe, ShellCommand, Study, Variant};

/// A larger file is known by its length and date, since reading it would hold up every start.
const LARGEST_READ: u64 = 32 << 20;

/// What may stand beside a path in one word: an operator, or as in `--in=FILE` and `FILE:FUNCTION`.
const SEPARATORS: [char; 11] = [';', '|', '&', '<', '>', '(', ')', '`', '=', ':', ','];

/// A digest of each file that the commands name at any of their sizes.
pub(crate) fn digests(studies: &[Study], seeds: &[u64]) -> BTreeMap<String, String> {
    let experiments = studies.iter().flat_map(|study| &study.experiments);
    let mut names = BTreeSet::new();
    for experiment in experiments {
        for variant in &experiment.variants {
            names.extend(
                words(variant)
                    .iter()
                    .flat_map(|word| at_each_size(word, experiment, variant, seeds)),
            );
        }
    }
    names.into_iter().filter_map(|name| digest(&name).map(|digest| (name, digest))).collect()
}

/// Calls `run`, and also returns the files that it wrote. A word that names one of them at this
/// size is taken to name such a file at every size.
pub(crate) fn written_by<T>(
    (experiment, variant): (&Experiment, &Variant),
    point: (u64, Option<u64>),
    seeds: &[u64],
    run: impl FnOnce() -> T,
) -> (T, Vec<String>) {
    let stamp = |word: &str| {
        seeds.iter().map(|&seed| stamp(&fill(word, experiment, point, seed))).collect::<Vec<_>>()
    };
    let before: Vec<_> = words(variant).into_iter().map(|word| (stamp(&word), word)).collect();
    let result = run();
    let changed = before.iter().filter(|(before, word)| stamp(word) != *before);
    (result, changed.flat_map(|(_, word)| at_each_size(word, experiment, variant, seeds)).collect())
}

fn at_each_size(
    word: &str,
    experiment: &Experiment,
    variant: &Variant,
    seeds: &[u64],
) -> Vec<String> {
    if !word.contains('{') {
        return vec![word.to_owned()];
    }
    let seeds = if word.contains("{seed}") { seeds } else { &seeds[..1] };
    let points =
        [Mode::Time, Mode::Count].into_iter().flat_map(|mode| experiment.points(variant, mode));
    points
        .flat_map(|point| seeds.iter().map(move |&seed| fill(word, experiment, point, seed)))
        .collect()
}

fn fill(
    word: &str,
    experiment: &Experiment,
    (size, second): (u64, Option<u64>),
    seed: u64,
) -> String {
    let line = experiment.command_at(&ShellCommand::new(word), size, second).template;
    // A parameter comes quoted for the shell.
    let unquoted = shlex::split(&line).filter(|_| !word.contains([' ', '\'', '"', '\\']));
    ShellCommand::fill(&unquoted.map_or(line, |words| words.concat()), size, seed)
}

/// All that may be a path in the command and its setup, but for the targets of `>`.
fn words(variant: &Variant) -> BTreeSet<String> {
    let (mut words, mut targets) = (BTreeSet::new(), BTreeSet::new());
    let Some(command) = &variant.command else { return words };
    if let Probe::Python { input, .. } = &command.probe {
        let functions = input.iter().chain([&command.template]);
        words.extend(functions.filter_map(|it| Some(it.rsplit_once(':')?.0.to_owned())));
    }
    for line in command.setup.iter().chain([&command.template]) {
        words.extend(pieces(line));
        let redirected = line.split('>').skip(1).filter_map(|rest| shlex::Shlex::new(rest).next());
        targets
            .extend(redirected.filter_map(|word| word.split(SEPARATORS).next().map(String::from)));
    }
    &words - &targets
}

/// All that may be a path in one line.
fn pieces(line: &str) -> BTreeSet<String> {
    let is_break = |c: char| c.is_whitespace() || "'\"".contains(c) || SEPARATORS.contains(&c);
    // The line's plain pieces also reach into quotes, as in `sh -c './job {n}'`.
    let mut pieces = BTreeSet::from_iter(line.split(is_break).map(String::from));
    for word in shlex::Shlex::new(line) {
        pieces.extend(word.split(SEPARATORS).chain([word.as_str()]).map(String::from));
    }
    pieces
}

/// Calls `run`, and also returns the files named in `line` that it wrote.
pub(crate) fn changed_by<T>(line: &str, run: impl FnOnce() -> T) -> (T, Vec<PathBuf>) {
    let before = Vec::from_iter(pieces(line).into_iter().map(|word| (stamp(&word), word)));
    let result = run();
    let changed = before.iter().filter(|(before, word)| stamp(word) != *before);
    (result, changed.filter_map(|(_, word)| find(word)).collect())
}

/// The regular file of this name, here or on the `PATH`.
pub(crate) fn find(name: &str) -> Option<PathBuf> {
    let variable = |name: &str| env::var(name).ok();
    let name = shellexpand::full_with_context_no_errors(name, || variable("HOME"), variable);
    let search_path = env::var_os("PATH").unwrap_or_default();
    let folders = std::iter::once(PathBuf::new()).chain(env::split_paths(&search_path));
    folders.map(|folder| folder.join(&*name)).find(|path| path.is_file())
}

fn stamp(name: &str) -> Option<(u64, SystemTime)> {
    let metadata = find(name)?.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

fn digest(name: &str) -> Option<String> {
    let ((length, modified), mut content) = (stamp(name)?, Vec::new());
    if length > LARGEST_READ {
        let date = modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        return Some(format!("{length} bytes, modified at {}", date.as_nanos()));
    }
    // The kernel's files have no length, and a content that changes by itself.
    File::open(find(name)?).ok()?.take(length).read_to_end(&mut content).ok()?;
    Some(format!("{length} bytes, checksum {:08x}", crc32fast::hash(&content)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_found_wherever_it_stands() {
        let line = "A=a.cfg ./job --in='b c.txt' d.py:f <e-{n};sh -c 'g.sh 1' 2>>log; cat log";
        let words = words(&Variant::command("", ShellCommand::new(line)));
        for path in ["a.cfg", "./job", "b c.txt", "d.py", "e-{n}", "g.sh"] {
            assert!(words.contains(path), "{path}");
        }
        assert!(!words.contains("log"));
    }

    #[test]
    fn a_huge_file_is_not_read() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(LARGEST_READ + 1).unwrap();
        assert!(digest(file.path().to_str().unwrap()).unwrap().contains("modified"));
    }
}
