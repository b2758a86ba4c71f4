//! What the report's chapter teaches.

use thetalab_fractal_matrix::MULTIPLICATIONS;
use thetalab_growth::internal::exponent;
use thetalab_results::{Metric, StudyResult, Verdict};

use super::experiments::SHAPES;
use super::exponents::QUESTION;
use crate::lesson::{Lesson, claim};

pub static LESSON: Lesson = Lesson {
    question: "Is Strassen's method still asymptotically faster when X is a fractal of zeros?",
    answer,
    terms: "Cut each matrix into quadrants, X = [A B; C 0] and Y = [E F; G H]. A Δ Y has H = 0, and \
        a ∇ Y has E = 0. Each product of quadrants that is left has the same shapes as XY, so a \
        method that needs p of them takes M(n) multiplications. Where the table gives three times, \
        Y is dense, Δ and ∇ in turn.",
    recurrence: &["XY = [AE + BG, AF + BH; CE, CF]", "M(n) = p M(n/2) = n^log2(p)"],
    ideas: &[
        ("dense", "The three loops of the definition, which multiply the zeros too."),
        ("iterative", "The same loops over only the cells that may be other than zero."),
        (
            "recursive",
            "Multiply quadrants, skip those that are zero, and add the products up in dense temporaries.",
        ),
        (
            "recursive-in-place",
            "The same, but add each product straight into the result, so that no zeros are added.",
        ),
        (
            "strassen",
            "Seven products of sums of quadrants, in place of eight. One is skipped if a factor of it is a zero quadrant.",
        ),
        (
            "tuned",
            "The terms of iterative, in tiles that fit registers and caches, with vectors and threads.",
        ),
    ],
    explanation: &[
        "On dense matrices plain recursion needs 8 products and Strassen 7. In plain recursion \
         each quadrant is a factor of two products, so X's zero quadrant saves two and leaves 6.",
        "Strassen's factors are mostly sums, and a sum with a zero quadrant in it is not zero. That \
         quadrant stands alone in only one of his seven products, so it saves him one and leaves 6 \
         as well. His whole lead is gone.",
        "A Δ Y saves each method one more, which leaves 5 against 5. A ∇ Y saves plain recursion \
         two more and Strassen one, which leaves 4 against 5: there he is slower. This is about \
         his scheme as published, and says nothing of others.",
    ],
    figure: "strassen-ratio",
};

fn answer(result: &StudyResult) -> Option<String> {
    let finding = match claim(result, QUESTION)?.verdict {
        Verdict::Confirmed => "Yes",
        Verdict::Refuted => "No",
        Verdict::Inconclusive => return None,
    };
    let powers = |variant| {
        let [dense, delta, nabla] = SHAPES.map(|shape| {
            let series = result.find(shape.name(), variant, &Metric::tally(MULTIPLICATIONS))?;
            Some(format!("n^{:.2}", exponent(&series.fit)?.estimate))
        });
        Some(format!("{}, {} and {}", dense?, delta?, nabla?))
    };
    Some(format!(
        "{finding}: for the three shapes of Y it takes {} multiplications, and plain recursion {}.",
        powers("strassen")?,
        powers("recursive")?
    ))
}
