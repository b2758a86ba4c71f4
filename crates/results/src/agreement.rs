//! Holds the variants' answers against each other.
//!
//! On each input, the reference's answer is right. Where there is none, the variants vote. One that
//! was wrong on a smaller input of the family has lost its say, since the largest sizes are reached by
//! few, and it must not drag a sound one down with it there.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use crate::plan::experiment::{Experiment, Source};
use crate::results::Results;
use crate::row::{Row, Status};

/// The detail of a row that may be right or wrong.
const NO_MAJORITY: &str = "the outputs differ, and no majority tells which is right";

/// The answers to one input.
struct Vote<'a> {
    /// Each row, with its place among all rows.
    rows: Vec<(usize, &'a Row)>,
    /// A row with the best supported answer. Of equals, that of the variant which is listed first.
    leader: &'a Row,
    support: Support,
    /// Whether no answer is taken to be right. For Rust code the first variant's is, as the plainest.
    is_tie: bool,
    is_of_programs: bool,
}

/// Who gave an answer. The fields are in order of weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Support {
    has_reference: bool,
    /// The variants that have not been wrong so far.
    trusted: usize,
    variants: usize,
}

impl Results {
    /// Two runs of commands that printed different things, at the smallest size where any did. If
    /// one output is taken to be right there, the first run has it.
    #[doc(hidden)]
    pub fn differing_outputs(&self) -> Option<[&Row; 2]> {
        let mut votes = self.votes().into_iter().filter(|vote| vote.is_of_programs);
        votes.find_map(|vote| Some([vote.leader, vote.dissenters().next()?]))
    }

    /// Marks each row whose answer is not taken to be right, and says whether any row has changed.
    /// A mark is taken back if a program that was added or mended has since turned the vote.
    pub(crate) fn cross_check(&mut self) -> bool {
        let mut changes = Vec::new();
        for vote in self.votes() {
            for &(index, row) in &vote.rows {
                let is_marked = row.reading.status == Status::WrongAnswer;
                match vote.fault_of(row) {
                    Some(fault) if is_marked && fault == row.reading.detail => {}
                    Some(fault) => changes.push((index, Status::WrongAnswer, fault)),
                    None if is_marked && vote.support.variants > 1 => {
                        changes.push((index, Status::Ok, String::new()));
                    }
                    None => {}
                }
            }
        }
        for (index, status, detail) in &changes {
            let reading = &mut self.rows[*index].reading;
            (reading.status, reading.detail) = (*status, detail.clone());
        }
        !changes.is_empty()
    }

    /// One vote for each input, from the smallest size up.
    fn votes(&self) -> Vec<Vote<'_>> {
        let experiment = |row: &Row| self.experiment(&row.study, &row.experiment);
        // Rust code that is marked may have failed a check of its own, which no vote overturns.
        let has_say = |row: &Row| match row.reading.status {
            Status::WrongAnswer => experiment(row).source == Source::Program,
            status => status == Status::Ok,
        };
        let mut by_input = HashMap::<_, Vec<_>>::new();
        for (index, row) in self.rows.iter().enumerate() {
            if !row.reading.answer.is_empty() && has_say(row) {
                by_input.entry((row.input(), row.seed)).or_default().push((index, row));
            }
        }
        let mut inputs = Vec::from_iter(by_input.into_values());
        inputs.sort_by(|a, b| a[0].1.size.total_cmp(&b[0].1.size).then(a[0].0.cmp(&b[0].0)));

        let (mut votes, mut outvoted) = (Vec::new(), HashSet::new());
        for rows in inputs {
            let planned = experiment(rows[0].1);
            let vote = Vote::new(rows, planned, |row| !outvoted.contains(&row.benchmark()));
            outvoted.extend(vote.dissenters().filter(|_| !vote.is_tie).map(Row::benchmark));
            votes.push(vote);
        }
        votes
    }
}

impl<'a> Vote<'a> {
    fn new(
        rows: Vec<(usize, &'a Row)>,
        experiment: &Experiment,
        is_trusted: impl Fn(&'a Row) -> bool,
    ) -> Self {
        let mut supporters = HashMap::<&str, HashMap<&str, &Row>>::new();
        for &(_, row) in &rows {
            supporters.entry(&row.reading.answer).or_default().insert(&row.variant, row);
        }
        let is_reference = |name: &str| experiment.find(name).is_some_and(|it| it.is_reference);
        let support = |row: &Row| {
            let variants = &supporters[row.reading.answer.as_str()];
            Support {
                has_reference: variants.keys().any(|name| is_reference(name)),
                trusted: variants.values().filter(|row| is_trusted(row)).count(),
                variants: variants.len(),
            }
        };
        let rank = |row: &&Row| {
            let listed = experiment.variants.iter().position(|it| it.name == row.variant);
            (Reverse(support(row)), !is_reference(&row.variant), listed)
        };
        let leader = rows.iter().map(|&(_, row)| row).min_by_key(rank).expect("an input has a row");
        let is_rival = |row: &Row| {
            row.reading.answer != leader.reading.answer && support(row) == support(leader)
        };
        let is_of_programs = experiment.source == Source::Program;
        let is_tie = is_of_programs && rows.iter().any(|&(_, row)| is_rival(row));
        Self { support: support(leader), rows, leader, is_tie, is_of_programs }
    }

    /// The rows whose answer is not the leader's.
    fn dissenters(&self) -> impl Iterator<Item = &'a Row> {
        let rows = self.rows.iter().map(|&(_, row)| row);
        rows.filter(|row| row.reading.answer != self.leader.reading.answer)
    }

    /// Why a row's answer is not taken to be right, if it is not.
    fn fault_of(&self, row: &Row) -> Option<String> {
        let (leader, got, expected) =
            (&self.leader.variant, &row.reading.answer, &self.leader.reading.answer);
        if self.is_tie {
            return Some(NO_MAJORITY.into());
        }
        (got != expected).then(|| match self.support {
            _ if !self.is_of_programs => {
                format!("answered '{got}' where {leader} answered '{expected}'")
            }
            Support { has_reference: true, .. } => {
                format!("the reference, '{leader}', has another output")
            }
            Support { variants: 1, .. } => {
                format!("'{leader}' has another output, and has not been wrong before")
            }
            Support { variants, .. } => {
                let all = HashSet::<_>::from_iter(self.rows.iter().map(|(_, row)| &row.variant));
                format!(
                    "{variants} of {} agree on another output, among them '{leader}'",
                    all.len()
                )
            }
        })
    }
}

impl Row {
    /// Whether its answer differs from another, and nothing tells which of them is right.
    pub(crate) fn is_disputed(&self) -> bool {
        self.reading.status == Status::WrongAnswer && self.reading.detail == NO_MAJORITY
    }

    /// What the rows of one variant on one family have in common.
    fn benchmark(&self) -> [&str; 3] {
        [&self.study, &self.experiment, &self.variant]
    }
}
