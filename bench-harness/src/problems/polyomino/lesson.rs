//! What the report's chapter teaches.

use thetalab_results::StudyResult;

use crate::lesson::{Lesson, class, speed_up};

pub static LESSON: Lesson = Lesson {
    question: "How fast can the best place for a large piece be found on an n × n board?",
    answer,
    terms: "Let S(x, y) be the points that one rotation of the piece covers with its corner at \
        (x, y). An occupied cell counts as a penalty so large that no placement on it can win. A \
        run is a stretch of the piece's cells in one row.",
    recurrence: &["S(x, y) = the sum of board(x + i, y + j) over the cells (i, j) of the piece"],
    ideas: &[
        ("naive", "Add up every cell of the piece at every offset."),
        ("runs", "With prefix sums along each row of the board, a whole run is one subtraction."),
        (
            "fft",
            "S is a correlation, so multiply the Fourier transforms of board and piece. A bound on the rounding error makes the result exact.",
        ),
    ],
    explanation: &[
        "There are about n² offsets, and the variants differ in what each costs. naive pays for \
         the piece's area, up to n². runs pays for its outline, about n for a solid piece. fft \
         shares the work among all offsets and pays log n for each, whatever the piece.",
        "A transform has a large constant, so the best class is not always the fastest. runs wins \
         on small pieces and fft on large ragged ones, and auto estimates both costs and takes the less.",
    ],
    figure: "staircase-time",
};

fn answer(result: &StudyResult) -> Option<String> {
    let [naive, runs, fft] =
        ["naive", "runs", "fft"].map(|it| class(result, &format!("polyomino.{it}.time")));
    let speed = speed_up(result, "staircase", "fft", "naive").map(|it| format!("; {it}"));
    Some(format!(
        "Trying each cell takes {} steps, prefix sums {} and Fourier transforms {}{}.",
        naive?,
        runs?,
        fft?,
        speed.unwrap_or_default()
    ))
}
