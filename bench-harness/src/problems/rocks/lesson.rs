//! What the report's chapter teaches.

use thetalab_results::{StudyResult, Verdict};

use crate::lesson::{Lesson, claim, class};

/// The id of the claim that the mover loses exactly when both piles are even.
pub const PARITY_RULE: &str = "rocks.parity.rule";
/// The id of the claim that the same rule holds when the last rock loses.
pub const PARITY_CARRIES_OVER: &str = "rocks.parity.carries-over";

pub static LESSON: Lesson = Lesson {
    question: "Who wins with piles of n and m rocks, and does it take a table to tell?",
    answer,
    terms: "Let W(i, j) say whether the player to move wins from piles of i and j. A move takes a \
        rocks from the first pile and b from the second, and is legal if there are that many.",
    recurrence: &[
        "W(i, j) = some legal move (a, b) has not W(i−a, j−b)",
        "With no legal move, W(i, j) is true only if the last rock loses.",
    ],
    ideas: &[
        ("recursive", "Call the recurrence, and stop at the first winning move."),
        ("memo", "The same, but look each position up in a hash map before solving it."),
        ("table", "Work out all (n+1)(m+1) positions, smaller piles first."),
        ("row", "Keep only the rows that a move can reach, along the smaller pile."),
        (
            "bit-parallel",
            "Positions with the same i + j do not depend on each other, so solve 64 of them with each word operation.",
        ),
        ("parity", "In the standard game, look at whether both piles are even."),
        (
            "periodic",
            "Fill a small table, guess where its rows and columns start to repeat, and prove the guess on a finite part.",
        ),
    ],
    explanation: &[
        "From two even piles, every move leaves an odd one. From any other position, taking one \
         rock from each odd pile leaves two even ones. The empty position is even and lost, so all \
         even positions are lost and the rest won. That is the grid of losses in the picture.",
        "The argument starts from the empty position. When the last rock loses, that position is \
         won, and the grid shifts along both edges of the table. A table does not mind such \
         changes, which is why it is worth making fast, and why periodic proves each pattern afresh.",
    ],
    figure: "equal-time",
};

fn answer(result: &StudyResult) -> Option<String> {
    let holds = |id| match claim(result, id)?.verdict {
        Verdict::Confirmed => Some("holds"),
        Verdict::Refuted => Some("fails"),
        Verdict::Inconclusive => None,
    };
    let (steps, rule, otherwise) =
        (class(result, "rocks.table.time")?, holds(PARITY_RULE)?, holds(PARITY_CARRIES_OVER)?);
    Some(format!(
        "The table takes {steps} steps; the shortcut that two even piles lose {rule} when the last \
         rock wins, and {otherwise} when it loses."
    ))
}
