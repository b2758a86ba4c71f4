//! Divide and conquer: cut the board in two with the best-scoring cutting moves, then solve the two
//! parts apart and combine their classes by the folk table.
//!
//! The table is stated for `last-loses`. Under `last-wins` the classes' second letters are used:
//! S+S loses, F+S wins, and F+F can go either way.

use super::{Decision, Oracle, Player, Rng, best_move};
use crate::folk::Class;
use crate::scoring::Game;
use crate::{Board, Coins, Rule};

/// A larger part is taken for FF, as most are.
const PART_COINS: usize = 22;

/// A line of cells, and the cells on each side of it.
struct Cut {
    before: Coins,
    wall: Coins,
    beyond: Coins,
}

impl Cut {
    /// The cut along the cells that have one value of `level`.
    fn at(board: &Board, wall: isize, level: impl Fn(usize) -> isize) -> Self {
        let side = |order| {
            let cells = board.full().cells().filter(|&cell| level(cell).cmp(&wall) == order);
            cells.map(Coins::at).collect()
        };
        use std::cmp::Ordering::{Equal, Greater, Less};
        Self { before: side(Less), wall: side(Equal), beyond: side(Greater) }
    }

    /// The coins that still join the two sides. On the square grid, the coins on each side of a
    /// diagonal also touch across it.
    fn bridge(&self, board: &Board, position: Coins) -> Coins {
        let touches = |coins: Coins, side: Coins| !(coins & side).is_empty();
        let components = board.components(position);
        let spanning: Coins = components
            .filter(|&part| touches(part, self.before) && touches(part, self.beyond))
            .collect();
        let near: Coins =
            (spanning & self.before).cells().map(|cell| board.neighbours(cell)).collect();
        spanning & (self.wall | near & self.beyond)
    }

    /// The components that reach the near side, and the others.
    fn parts(&self, board: &Board, position: Coins) -> [Coins; 2] {
        let near: Coins =
            board.components(position).filter(|&part| !(part & self.before).is_empty()).collect();
        [near, position - near]
    }
}

pub(crate) struct Divide<'a> {
    game: &'a Game,
    /// It works on whichever is nearest to done.
    cuts: Vec<Cut>,
    /// For each part, an oracle under each rule.
    oracles: [[Oracle<'a>; 2]; 2],
}

impl<'a> Divide<'a> {
    /// Cuts along the middle row, or either of the middle two.
    pub(crate) fn across(game: &'a Game) -> Self {
        let board = game.board();
        let row = |cell| board.place(cell).0 as isize;
        let middles = [board.rows() / 2, (board.rows() - 1) / 2];
        Self::new(game, middles.map(|middle| Cut::at(board, middle as isize, row)).into())
    }

    /// Cuts down and to the right, along the diagonal that halves the cells.
    pub(crate) fn diagonal(game: &'a Game) -> Self {
        let board = game.board();
        let diagonal = |cell| board.place(cell).0 as isize - board.place(cell).1 as isize;
        let mut diagonals: Vec<_> = board.full().cells().map(diagonal).collect();
        diagonals.sort_unstable();
        Self::new(game, vec![Cut::at(board, diagonals[diagonals.len() / 2], diagonal)])
    }

    fn new(game: &'a Game, cuts: Vec<Cut>) -> Self {
        let oracles = Rule::ALL.map(|rule| Oracle::new(game.board(), rule, PART_COINS));
        Self { game, cuts, oracles: [oracles.clone(), oracles] }
    }

    fn class(&mut self, side: usize, part: Coins) -> Class {
        let [last_loses, last_wins] =
            self.oracles[side].each_mut().map(|oracle| oracle.wins(part).unwrap_or(true));
        Class::of(last_loses, last_wins)
    }

    /// Whether the table says that the mover wins, or `None` for "either way".
    fn believed_to_win(&mut self, parts: [Coins; 2]) -> Option<bool> {
        let [near, far] = [0, 1].map(|side| self.class(side, parts[side]));
        match self.game.rule() {
            Rule::LastLoses => near.claimed_to_win_beside(far),
            rule => {
                (!(near.wins(rule) && far.wins(rule))).then(|| near.wins(rule) || far.wins(rule))
            }
        }
    }
}

impl Player for Divide<'_> {
    fn choose(&mut self, position: Coins, rng: &mut Rng) -> Decision {
        let (game, board) = (self.game, self.game.board());
        let bridges = self.cuts.iter().map(|cut| (cut.bridge(board, position), cut));
        let (bridge, cut) = bridges.min_by_key(|(bridge, _)| bridge.len()).expect("there is a cut");
        if !bridge.is_empty() {
            let rank = |taken| (bridge.contains(taken), game.gain(position, taken), taken.len());
            return best_move(game, position, rng, rank).0;
        }
        let parts = cut.parts(board, position);
        // Solving the whole parts first gives tables that hold the part after any move.
        self.believed_to_win(parts);
        let rank = |taken| match self.believed_to_win(parts.map(|part| part - taken)) {
            Some(false) => 1,
            None => 0,
            Some(true) => -1,
        };
        best_move(game, position, rng, rank).0
    }
}

#[cfg(test)]
mod tests {
    use crate::Rule::{LastLoses, LastWins};
    use crate::players::Strategy::{Divide, DivideDiagonal, Perfect};
    use crate::players::testing::{board_game, by_length, choices, game};

    #[test]
    fn cuts_the_middle_row_or_the_diagonal_with_the_best_scoring_moves() {
        let plain = board_game("square:5", LastLoses);
        assert_eq!(choices(Divide, &plain), ["11 12 13 14 15"]);
        let scored = by_length(plain, &[1, 1, 1, 7], 0);
        assert_eq!(choices(Divide, &scored), ["11 12 13 14", "12 13 14 15"]);
        assert_eq!(choices(DivideDiagonal, &board_game("square:5", LastLoses)), ["1 7 13 19 25"]);
        assert_eq!(choices(DivideDiagonal, &board_game("triangle:5", LastLoses)), ["2 5 9 14"]);
    }

    #[test]
    fn goes_on_cutting_where_coins_touch_across_the_diagonal() {
        let game = game("square:3", ".oo/o.o/oo.", LastLoses);
        assert_eq!(choices(DivideDiagonal, &game), ["4 8"]);
    }

    #[test]
    fn finishes_the_middle_row_that_is_nearer_to_done() {
        assert_eq!(choices(Divide, &game("tactix:4", "oooo/.o../oooo/oooo", LastLoses)), ["6"]);
    }

    #[test]
    fn once_cut_it_plays_by_the_class_table() {
        // Rows of two or more are FF, one coin is SF, none is FS, and two single coins are FS.
        let game = game("tactix:3", "ooo/.../o..", LastLoses);
        assert_eq!(choices(Divide, &game), ["1 2 3", "2"]);
        // FF+FF is the best that the table offers here, whether or not it really wins.
        let game = self::game("tactix:3", "ooo/.../oo.", LastWins);
        assert_eq!(choices(Perfect, &game), ["1", "3"]);
        assert_eq!(choices(Divide, &game), ["1", "1 2", "2 3", "3", "7", "8"]);
    }

    #[test]
    fn the_parts_of_a_finished_cut_do_not_touch() {
        let game = board_game("square:4", LastLoses);
        for player in [super::Divide::across(&game), super::Divide::diagonal(&game)] {
            let (board, cut) = (game.board(), &player.cuts[0]);
            for position in board.full().subsets().step_by(7) {
                let [near, _] = cut.parts(board, position);
                assert_eq!(cut.bridge(board, position).is_empty(), (near & cut.beyond).is_empty());
            }
        }
    }
}
