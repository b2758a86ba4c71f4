//! Holds the variants' answers against each other.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::results::Results;
use crate::row::{Row, Status};

impl Results {
    /// Marks each row whose answer is not that of most variants on the same input, and says whether
    /// there was one. A tie goes to the variant listed first, which is the plainest.
    pub(crate) fn cross_check(&mut self) -> bool {
        let mut by_input = HashMap::<_, Vec<_>>::new();
        for (index, row) in self.rows.iter().enumerate() {
            if row.reading.status == Status::Ok && !row.reading.answer.is_empty() {
                by_input.entry((row.input(), row.seed)).or_default().push((index, row));
            }
        }
        let mut faults = Vec::new();
        for rows in by_input.into_values() {
            let Row { variant, reading, .. } = self.trusted(&rows);
            for (index, row) in rows.iter().filter(|it| it.1.reading.answer != reading.answer) {
                let (got, expected) = (&row.reading.answer, &reading.answer);
                faults.push((
                    *index,
                    format!("answered '{got}' where {variant} answered '{expected}'"),
                ));
            }
        }
        for (index, detail) in &faults {
            let reading = &mut self.rows[*index].reading;
            (reading.status, reading.detail) = (Status::WrongAnswer, detail.clone());
        }
        !faults.is_empty()
    }

    fn trusted<'a>(&self, rows: &[(usize, &'a Row)]) -> &'a Row {
        let (first, rows) = (rows[0].1, || rows.iter().map(|&(_, row)| row));
        if rows().all(|row| row.reading.answer == first.reading.answer) {
            return first;
        }
        let listed = &self.experiment(&first.study, &first.experiment).variants;
        let rank = |row: &&Row| {
            let agrees = |name: &str| {
                rows().any(|it| it.variant == name && it.reading.answer == row.reading.answer)
            };
            let supporters = listed.iter().filter(|variant| agrees(&variant.name)).count();
            (Reverse(supporters), listed.iter().position(|variant| variant.name == row.variant))
        };
        rows().min_by_key(rank).unwrap_or(first)
    }
}
