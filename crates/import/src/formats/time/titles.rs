//! Finds the lines that say which program or setting a run is of, like `== merge sort ==`.

use std::collections::{HashMap, HashSet};

use super::echo::{Echoes, Shape, label};
use super::report::{Line, Log};

/// For each run, the title that an outer loop echoed above the sizes, and the one that an inner
/// loop echoed below its size. It is empty where the lines do not part the runs into series.
pub(super) fn of_runs(log: &Log, echoes: &Echoes) -> Vec<String> {
    let everywhere = Everywhere::new(log, echoes);
    let (mut outer, mut inner) = (Vec::<String>::new(), Vec::new());
    for (run, candidates) in log.runs.iter().zip(&echoes.candidates) {
        let size = run.lines.iter().position(|line| echoes.lines.contains(&line.number));
        let (above, below) = match size {
            Some(size) => (&run.lines[..size], &run.lines[size + 1..]),
            None => (&[][..], &run.lines[..]),
        };
        let title = |line: &Line| {
            let shape =
                candidates.iter().find(|it| it.line.number == line.number).map(|it| &it.shape);
            let title = label(line.text);
            let is_title = title.contains(char::is_alphabetic) && !everywhere.has(line.text, shape);
            is_title.then_some(title)
        };
        outer
            .push(above.iter().rev().find_map(title).or(outer.last().cloned()).unwrap_or_default());
        // Repeats that print nothing keep the title of the first.
        let carried = inner.last().filter(|_| size.is_none()).cloned();
        inner.push(below.iter().find_map(title).or(carried).unwrap_or_default());
    }
    let has_outer = names_series(&outer, &echoes.labels);
    // A program's answer, like `prime`, also stands below the size. But a size has only one answer.
    let has_inner = names_series(&inner, &echoes.labels) && shares_sizes(&inner, &echoes.labels);
    let both = |(outer, inner): (&String, &String)| {
        let titles = [has_outer.then_some(outer.as_str()), has_inner.then_some(inner.as_str())];
        Vec::from_iter(titles.into_iter().flatten()).join("/")
    };
    outer.iter().zip(&inner).map(both).collect()
}

/// What is printed for every run, and so tells none of them apart.
struct Everywhere<'e> {
    texts: HashMap<&'e str, usize>,
    shapes: HashMap<&'e Shape, usize>,
    /// A line that follows each report is missing before the first.
    often: usize,
}

impl<'e> Everywhere<'e> {
    fn new(log: &Log<'e>, echoes: &'e Echoes) -> Self {
        let (mut texts, mut shapes) = (HashMap::new(), HashMap::new());
        for line in log.runs.iter().flat_map(|run| &run.lines) {
            *texts.entry(line.text).or_default() += 1;
        }
        let numbered = echoes.candidates.iter().flatten();
        for candidate in numbered.filter(|it| !echoes.lines.contains(&it.line.number)) {
            *shapes.entry(&candidate.shape).or_default() += 1;
        }
        Self { texts, shapes, often: log.runs.len().saturating_sub(1) }
    }

    fn has(&self, text: &str, shape: Option<&Shape>) -> bool {
        let counts = [self.texts.get(text), shape.and_then(|shape| self.shapes.get(shape))];
        counts.into_iter().flatten().any(|&count| count >= self.often)
    }
}

/// Whether there are several titles, each over several sizes.
fn names_series(titles: &[String], sizes: &[String]) -> bool {
    let mut covered = HashMap::<_, HashSet<_>>::new();
    for (title, size) in titles.iter().zip(sizes).filter(|(_, size)| !size.is_empty()) {
        covered.entry(title).or_default().insert(size);
    }
    covered.len() > 1 && covered.values().all(|sizes| sizes.len() > 1)
}

/// Whether some size was run under two titles.
fn shares_sizes(titles: &[String], sizes: &[String]) -> bool {
    let mut first_titles = HashMap::new();
    titles
        .iter()
        .zip(sizes)
        .any(|(title, size)| *first_titles.entry(size).or_insert(title) != title)
}
