//! What the report's chapter teaches.

use thetalab_results::StudyResult;

use crate::lesson::{Lesson, class, speed_up};

pub static LESSON: Lesson = Lesson {
    question: "Does the best path across an n × n board take the whole table?",
    answer,
    terms: "Let B(i, j) be the most points on a path from the cell in row i and column j to the \
        goal. B(0, 0) is 0, and the rest of row 0 and column 0 lie off the board, at −∞. The small \
        board above shows B in each cell.",
    recurrence: &[
        "B(i, j) = B(i−1, j−1) + generator(i) + receptor(j), if the colours match",
        "B(i, j) = max(B(i−1, j−1), B(i−1, j), B(i, j−1)), if not",
    ],
    ideas: &[
        (
            "recursive",
            "Call the recurrence as it stands. Nothing is remembered, so a cell is solved once for each path that reaches it.",
        ),
        (
            "table",
            "Work out each cell once, row by row. Then walk from the start, always to a neighbour that explains the cell's value.",
        ),
        (
            "strips",
            "Hold only n^ε rows. When the walk leaves them, fill the table again from the top down to the next strip.",
        ),
        (
            "hirschberg",
            "Sweep from both ends to find where a best path crosses the middle row, and solve the two smaller boards that this leaves.",
        ),
        (
            "simd",
            "Fill many cells at once in vector lanes, keep only the edges of large tiles, and solve again the few tiles that the path crosses.",
        ),
    ],
    explanation: &[
        "A row of B needs only the row above it, so the score takes two rows of memory. It is the \
         path that seems to need the table, because it is read in the opposite direction to the \
         filling.",
        "strips pays for each row that it forgets: n^(1-ε) strips, each refilled at a cost of \
         about n², so time × space stays near n⁴ whatever ε is. hirschberg escapes that trade. \
         Once the middle crossing is known, the two boards that are left have half the area \
         between them, and n² + n²/2 + n²/4 + … is only 2n².",
        "simd is in the same class as table. Its lead is a constant factor, from the lanes and from \
         never writing the table to memory, which is why its line is lower and no less steep.",
    ],
    figure: "random-time",
};

fn answer(result: &StudyResult) -> Option<String> {
    let of = |variant| {
        let [time, space] =
            ["time", "space"].map(|it| class(result, &format!("laser.{variant}.{it}")));
        Some(format!("{} time in {} space", time?, space?))
    };
    let speed = speed_up(result, "random", "simd", "table").map(|it| format!("; {it}"));
    let (table, hirschberg) = (of("table")?, of("hirschberg")?);
    Some(format!(
        "The table takes {table}, and Hirschberg's method {hirschberg}{}.",
        speed.unwrap_or_default()
    ))
}
