//! Holds the variants' answers against each other.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use crate::plan::experiment::Source;
use crate::results::Results;
use crate::row::{Row, Status};

impl Results {
    /// Two runs of commands that printed different things, at the smallest size where any did. If
    /// most commands agree there, the first run is one of theirs.
    #[doc(hidden)]
    pub fn differing_outputs(&self) -> Option<[&Row; 2]> {
        let is_compared = |row: &Row| {
            matches!(row.reading.status, Status::Ok | Status::WrongAnswer) && self.is_program(row)
        };
        let pairs = self.answers_by_input(is_compared).filter_map(|rows| {
            let first = self.most_supported(&rows);
            let differing = rows.iter().find(|it| it.1.reading.answer != first.reading.answer)?;
            Some([first, differing.1])
        });
        pairs.min_by(|a, b| a[0].size.total_cmp(&b[0].size))
    }

    /// Marks each row whose answer is not that of most variants on the same input, and says whether
    /// there was one. Among functions, a tie goes to the one listed first, which is the plainest.
    /// Among commands it goes to none, so none of them is fitted.
    pub(crate) fn cross_check(&mut self) -> bool {
        let mut faults = Vec::new();
        for rows in self.answers_by_input(|row| row.reading.status == Status::Ok) {
            let best = self.most_supported(&rows);
            let differs = |row: &Row| row.reading.answer != best.reading.answer;
            let is_rival = |row: &Row| differs(row) && support(&rows, row) == support(&rows, best);
            let is_tie = self.is_program(best) && rows.iter().any(|it| is_rival(it.1));
            for &(index, row) in rows.iter().filter(|it| is_tie || differs(it.1)) {
                let (variant, got, expected) =
                    (&best.variant, &row.reading.answer, &best.reading.answer);
                let detail = match self.is_program(row) {
                    false => format!("answered '{got}' where {variant} answered '{expected}'"),
                    true if is_tie => {
                        "the outputs differ, and no majority tells which is right".into()
                    }
                    true => format!("most commands print what '{variant}' does"),
                };
                faults.push((index, detail));
            }
        }
        for (index, detail) in &faults {
            let reading = &mut self.rows[*index].reading;
            (reading.status, reading.detail) = (Status::WrongAnswer, detail.clone());
        }
        !faults.is_empty()
    }

    fn is_program(&self, row: &Row) -> bool {
        self.experiment(&row.study, &row.experiment).source == Source::Program
    }

    /// The rows that have an answer, with their places, in one group for each input.
    fn answers_by_input(
        &self,
        keep: impl Fn(&Row) -> bool,
    ) -> impl Iterator<Item = Vec<(usize, &Row)>> {
        let mut by_input = HashMap::<_, Vec<_>>::new();
        for (index, row) in self.rows.iter().enumerate() {
            if !row.reading.answer.is_empty() && keep(row) {
                by_input.entry((row.input(), row.seed)).or_default().push((index, row));
            }
        }
        by_input.into_values()
    }

    fn most_supported<'a>(&self, rows: &[(usize, &'a Row)]) -> &'a Row {
        let first = rows[0].1;
        if rows.iter().all(|it| it.1.reading.answer == first.reading.answer) {
            return first;
        }
        let listed = &self.experiment(&first.study, &first.experiment).variants;
        let rank = |row: &&Row| {
            (Reverse(support(rows, row)), listed.iter().position(|it| it.name == row.variant))
        };
        rows.iter().map(|it| it.1).min_by_key(rank).unwrap_or(first)
    }
}

/// How many variants gave this row's answer.
fn support(rows: &[(usize, &Row)], row: &Row) -> usize {
    let agreeing = rows.iter().filter(|it| it.1.reading.answer == row.reading.answer);
    agreeing.map(|it| &it.1.variant).collect::<HashSet<_>>().len()
}
