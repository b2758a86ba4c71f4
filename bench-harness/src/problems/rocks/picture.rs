//! The table of wins and losses as a drawing. One position is one unit.

use thetalab_results::picture::{At, Color, Picture};
use thetalab_rocks::internal::tabulate;
use thetalab_rocks::{Game, NoMeter, Outcome, Piles};

use super::{format, words};
use crate::legend::{self, Key};

/// Beyond this pile, letters are too small to read; only this corner of the table is drawn.
const LARGEST_DRAWN: u64 = 40;

/// The room for the numbers and the name of each axis.
const MARGIN: f64 = 2.0;

fn center(piles: Piles) -> At {
    (MARGIN + piles.1 as f64 + 0.5, MARGIN + piles.0 as f64 + 0.5)
}

pub fn draw(game: &Game, piles: Piles) -> Picture {
    let shown = Piles(piles.0.min(LARGEST_DRAWN), piles.1.min(LARGEST_DRAWN));
    let table = tabulate(game, shown, u64::MAX, &mut NoMeter).expect("the corner is small");
    let mut caption = format!(
        "Where the player to move wins (W) and loses (L), with n rocks in the first pile and m in \
         the second, and the moves {}.",
        words::moves(game.moves())
    );
    let leaves_loss = |&left: &Piles| shown == piles && table.outcome(left) == Some(Outcome::Loss);
    let targets: Vec<_> = game.options(piles).map(|(_, left)| left).filter(leaves_loss).collect();
    if !targets.is_empty() {
        caption += &format!(" The winning moves from {piles} lead to the orange positions.");
    }
    let (right, bottom) = center(shown);
    let mut picture = Picture::new("table", caption, (right + 0.6, bottom + 0.6));

    for (position, outcome) in table.iter() {
        let fill = match outcome {
            Outcome::Win => Color::PALE,
            Outcome::Loss if targets.contains(&position) => Color::ORANGE,
            Outcome::Loss => Color::BLUE,
        };
        let (x, y) = center(position);
        picture.rectangle((x - 0.47, y - 0.47), (0.94, 0.94), fill);
        picture.text((x, y), 0.5, fill.contrasting(), format::letter(outcome));
    }

    let mut label =
        |at: At, text: &dyn ToString| picture.text(at, 0.45, Color::INK, text.to_string());
    (0..=shown.0).for_each(|n| label((MARGIN - 0.5, center(Piles(n, 0)).1), &n));
    (0..=shown.1).for_each(|m| label((center(Piles(0, m)).0, MARGIN - 0.5), &m));
    label((0.5, (MARGIN + bottom + 0.5) / 2.0), &"n");
    label(((MARGIN + right + 0.5) / 2.0, 0.5), &"m");
    let mut entries =
        vec![(Key::Square(Color::PALE), "the mover wins"), (Key::Square(Color::BLUE), "loses")];
    entries.extend(targets.first().map(|_| (Key::Square(Color::ORANGE), "left by a winning move")));
    legend::add(&mut picture, 0.45, &entries);
    picture
}
