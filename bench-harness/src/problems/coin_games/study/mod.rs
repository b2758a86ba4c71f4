//! The chapter on the coin games: experiments, claims and the picture that opens it.

mod costs;
mod evidence;
mod experiments;
mod folk;
mod lesson;
mod one_split;
mod savings;

use thetalab_coin_games::{Board, NoMeter, Options, Question, Rule, Variant, solve};
use thetalab_results::picture::Picture;
use thetalab_results::{Claim, Depth, Study};

pub use self::evidence::NAME;
use self::evidence::{Fallible, TRIAL_BOARD, id};
use self::experiments::{SOLID, TABLES, TWO_PARTS};
use self::lesson::LESSON;
use super::picture;
use crate::study::{Cost, SizeAxis, claim_listed};

const ABOUT: &str = "Coins lie on a triangular or square board. Two players take turns to remove \
    one or more coins that lie next to each other in a straight line, and whoever takes the last \
    coin loses (last-loses) or wins (last-wins). Seven solvers each add one idea to the one before. \
    ArenaGame programs for this game also left a folklore of shortcuts, which is put on trial here \
    against every position of the 21-coin triangle.";

pub fn study(depth: Depth) -> Study {
    let study = LESSON
        .open::<Variant>(Study::new(NAME, ABOUT))
        .illustration(openings)
        .experiment(experiments::solid())
        .experiment(experiments::tables())
        .experiment(experiments::two_parts())
        .conclusion(savings::conclude)
        .inquiry("folk", |_| folk::inquire())
        .inquiry("costs", |_| costs::inquire());
    let groups: [&[_]; 2] = [&[SizeAxis::new(TABLES, "")], &[SizeAxis::new(SOLID, "")]];
    let study = claim_listed(study, &groups, |variant, cost| {
        use Variant::{Memo, Ordered, Plain, Retrograde, Shapes, Split, Symmetry};
        matches!((variant, cost), (Plain, Cost::Space) | (Retrograde, Cost::Time))
            || matches!(variant, Ordered | Memo | Symmetry | Shapes | Split)
    });
    let repeated = Claim::new(id("split.log"), "repeated splitting solves a position in O(log n)")
        .time(SOLID, "split", "O(log n)")
        .time(TWO_PARTS, "split", "O(log n)");
    let study = one_split::extend(study.claim(repeated));
    let claims = folk::claims().into_iter().chain(costs::claims());
    super::play::study::extend(claims.fold(study, Study::claim), depth)
}

fn openings(_seed: u64) -> Fallible<Vec<Picture>> {
    let board: Board = TRIAL_BOARD.parse()?;
    let question = Question::new(&board, board.full(), Rule::LastLoses);
    let moves = solve(Variant::Auto, &question, &Options::default(), &mut NoMeter)?.winning_moves;
    let caption = format!(
        "Of the {} opening moves on {board}, these {} win when the last coin loses.",
        board.all_moves().len(),
        moves.len()
    );
    Ok(vec![picture::moves("openings", &caption, &board, board.full(), &moves)])
}
