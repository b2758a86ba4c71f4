//! What the report's chapter teaches.

use thetalab_growth::Scale;
use thetalab_results::{StudyResult, Verdict};

use crate::lesson::{Lesson, claim, class};

/// The id of the claim that the table is polynomial in the length of the input.
pub const POLYNOMIAL: &str = "subset-sum.polynomial";

pub static LESSON: Lesson = Lesson {
    question: "A table finds which of n items add up to T. Is it polynomial in the input's length?",
    answer,
    terms: "Let R(i, s) say whether some of the first i items add up to s, and let w(i) be the \
        i-th item. With no items, only the sum 0 can be made.",
    recurrence: &["R(i, s) = R(i−1, s) or R(i−1, s − w(i))"],
    ideas: &[
        ("brute-force", "Take each item or leave it, and try both."),
        ("table", "Work out R for every i and every sum up to T, and trace the subset back."),
        (
            "row",
            "Keep one row, and for each sum the item that first reached it. That is enough to trace back.",
        ),
        (
            "bitset",
            "Hold a row as bits, so that one shift and one OR add an item to 64 sums. The subset is found by halving the list.",
        ),
        (
            "meet-in-the-middle",
            "List the sums of each half of the items in order, and look for two that make T.",
        ),
        (
            "schroeppel-shamir",
            "The same, but each half's sums are drawn in order from two quarters through a heap, and never stored.",
        ),
        (
            "fft",
            "The sums of two lists together are the product of two polynomials. Multiply them by Fourier transforms, in a tree.",
        ),
        (
            "balancing",
            "Some order of adding and removing items never strays over W from T, so keep only those 2W sums.",
        ),
    ],
    explanation: &[
        "The table has a column for every sum up to T, but T is written in only log T bits. One \
         more bit in each item lengthens the input by n bits and doubles the table. A bound that \
         is polynomial in the values and not in their length is called pseudo-polynomial.",
        "The searches never look at how large the numbers are, and so their line is level in the \
         plot above. They pay for the number of items: 2^n subsets, or 2^(n/2) for each half. So \
         the tables win on many small numbers and the searches on a few large ones. Nothing known \
         is fast on many large numbers, since the problem is NP-complete.",
    ],
    figure: "bits-operations",
};

fn answer(result: &StudyResult) -> Option<String> {
    let polynomial = claim(result, POLYNOMIAL)?;
    let growth = polynomial.tests.first()?.judgement.measured?;
    let finding = match polynomial.verdict {
        Verdict::Confirmed => "Yes",
        Verdict::Refuted => "No",
        Verdict::Inconclusive => return None,
    };
    let steps = class(result, "subset-sum.table.time")?;
    Some(match growth.scale {
        Scale::Base => format!(
            "{finding}: it takes {steps} steps, and each further bit in the items multiplies them by {:.1}.",
            growth.estimate
        ),
        Scale::Exponent => format!(
            "{finding}: it takes {steps} steps, which is b^{:.1} for items of b bits.",
            growth.estimate
        ),
    })
}
