//! What the report's chapter teaches.

use thetalab_results::{StudyResult, Verdict};

use crate::lesson::{Lesson, class};

pub static LESSON: Lesson = Lesson {
    question: "Who wins at taking lines of coins, and do the shortcuts of contest folklore hold?",
    answer,
    terms: "Let won(s) say whether the player to move wins the position s, which has n coins. The \
        empty board is won under last-loses and lost under last-wins. A component is a group of \
        coins that touch, and a part is one or more components.",
    recurrence: &["won(s) = some move m within s has not won(s − m)"],
    ideas: &[
        ("plain", "Call the recurrence, and stop at the first winning move."),
        ("ordered", "Try long moves first, and before them the moves that won lately."),
        ("memo", "Remember each position, so that the n! orders of play come down to 2^n subsets."),
        ("symmetry", "Remember a position and its turned and mirrored images as one."),
        (
            "shapes",
            "Remember only the shapes of the components, wherever they lie. Of moves that leave the same shapes, try one.",
        ),
        (
            "split",
            "Solve the components apart. Under last-wins each is worth a Nim heap; under last-loses only some are.",
        ),
        (
            "retrograde",
            "Give every subset one bit, and fill them from the empty board up, hundreds at a time.",
        ),
    ],
    explanation: &[
        "Most of the folklore hopes to solve parts apart and combine the results. In the algebra of \
         blocks a part is W or L, as its mover wins or loses. In the table of classes it has two \
         letters, for last-loses and then last-wins: F if the first player to move wins, and S if \
         the second does. So the empty board is FS, one coin is SF, and FS+SF means two such parts \
         side by side, under last-loses.",
        "Two letters say too little. Beside another part a player may move twice running in this \
         one, so what matters is every outcome that it can be steered to. Under last-wins one \
         number, the Sprague-Grundy value, holds all of that. Under last-loses nothing so small \
         does, and two parts of the same classes can add up differently.",
        "Splitting helps only once a position has fallen apart. A solid one does so late, so every \
         solver stays exponential, and retrograde wins by its constant.",
    ],
    figure: "solid-time",
};

fn answer(result: &StudyResult) -> Option<String> {
    let tried = Vec::from_iter(result.claims.iter().filter(|claim| claim.ruling.is_some()));
    let count = |verdict| tried.iter().filter(|claim| claim.verdict == verdict).count();
    Some(format!(
        "A table solves n coins in {} space; of {} shortcuts and savings put on trial, {} hold and {} fail.",
        class(result, "coin-games.retrograde.space")?,
        tried.len(),
        count(Verdict::Confirmed),
        count(Verdict::Refuted)
    ))
}
