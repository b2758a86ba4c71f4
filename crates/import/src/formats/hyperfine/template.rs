//! Finds each command as it was typed, with `{n}` where hyperfine filled in a parameter.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::exports::{Benchmark, MAX_PARAMETERS, Parameter, tidy};
use crate::transform::Transform;

/// One command of an export that lists the parameters.
pub(super) struct Run {
    /// The command's name, or else the command.
    pub title: String,
    pub command: String,
    pub parameters: Vec<(String, String)>,
    pub values: Vec<f64>,
}

/// hyperfine does not save the command as it was typed. Blanking a size out of `head -n 100 100`
/// takes too much, and out of `sort 1000` for `{n}000` too little. So each run suggests templates,
/// and gets the commonest that fills in to its command.
pub(super) fn benchmarks(runs: Vec<Run>) -> Vec<Benchmark> {
    const CANDIDATES: usize = 100;
    let mut votes = BTreeMap::<String, usize>::new();
    for run in &runs {
        let (whole, anywhere) = (run.template(true), run.template(false));
        if anywhere != whole {
            *votes.entry(anywhere).or_default() += 2;
        }
        *votes.entry(whole).or_default() += 3;
    }
    let mut templates = Vec::from_iter(votes);
    templates.sort_by_key(|&(_, votes)| Reverse(votes));
    templates.truncate(CANDIDATES);

    let benchmark = |run: Run| {
        let mut numbers = run.numbers();
        let mut common = templates.iter().map(|(template, _)| template);
        let common = common.find(|template| fills_in(template, &numbers, &run.title));
        let mut template = common.cloned().unwrap_or_else(|| run.template(true));
        for number in &mut numbers {
            let after = template.split_once(&format!("{{{}}}", number.label)).unwrap_or_default().1;
            number.stands_for = number.stands_for.or_else(|| Transform::of_zeros_before(after));
        }
        // A parameter that the command does not show, such as one that only `--prepare` uses.
        for (label, text) in run.parameters.iter().take(MAX_PARAMETERS) {
            let label = tidy(label);
            let is_number = numbers.iter().any(|number| number.label == label);
            let shown = if is_number { format!("{{{label}}}") } else { tidy(text) };
            if !template.contains(&shown) {
                template += &format!(" ({label}={shown})");
            }
        }
        match numbers[..] {
            [] => Benchmark::named(&template, run.values),
            _ => Benchmark::new(&template, numbers, run.values),
        }
    };
    runs.into_iter().map(benchmark).collect()
}

fn fills_in(mut template: &str, numbers: &[Parameter], mut title: &str) -> bool {
    while let Some((before, after)) = template.split_once('{') {
        let filled = numbers.iter().find_map(|number| {
            Some((&*number.text, after.strip_prefix(&number.label)?.strip_prefix('}')?))
        });
        let (text, after) = filled.unwrap_or(("{", after));
        match title.strip_prefix(before).and_then(|rest| rest.strip_prefix(text)) {
            Some(rest) => (template, title) = (after, rest),
            None => return false,
        }
    }
    template == title
}

impl Run {
    fn numbers(&self) -> Vec<Parameter> {
        let number = |(label, text): &(String, String)| {
            let mut places = self.command.match_indices(text.as_str()).take(MAX_PARAMETERS);
            let parameter = Parameter::parse(label, text)?;
            let stands_for =
                places.find_map(|(at, _)| Transform::of_exponent_after(&self.command[..at]));
            Some(Parameter { stands_for, ..parameter })
        };
        self.parameters.iter().take(MAX_PARAMETERS).filter_map(number).collect()
    }

    /// The title with `{label}` for each number, where it stands `whole` or else wherever it stands.
    fn template(&self, whole: bool) -> String {
        let mut numbers = self.numbers();
        numbers.sort_by_key(|number| Reverse(number.text.len()));
        let is_digit = |c: char| c.is_ascii_digit();
        let (mut template, mut rest) = (String::new(), self.title.as_str());
        while let Some(first) = rest.chars().next() {
            let is_inside = self.title[..self.title.len() - rest.len()].ends_with(is_digit);
            let found = numbers.iter().find_map(|number| {
                let after = rest.strip_prefix(&number.text)?;
                (!whole || !is_inside && !after.starts_with(is_digit))
                    .then_some((&number.label, after))
            });
            match found {
                Some((label, _)) => template += &format!("{{{label}}}"),
                None => template.push(first),
            }
            rest = found.map_or(&rest[first.len_utf8()..], |(_, after)| after);
        }
        template
    }
}
