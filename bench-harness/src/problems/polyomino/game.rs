//! The game as the arena sees it: rules, notation and players.

use std::fmt::Write;

use clap::ValueEnum;
use thetalab_arena::{
    Choice, Ending, Entrant, Game, Notation, Outcome, Player, Random, Seat, Turn,
};
use thetalab_polyomino::internal::game::{Budget, Colour, IllegalMove, Move, Position, Rules};
use thetalab_polyomino::{Placement, Rotation};
use thetalab_sheet::{Cell, DecimalMark};

/// Pieces are drawn side by side up to this many characters.
const LINE_WIDTH: usize = 78;

pub struct Polyomino(pub Rules);

impl Game for Polyomino {
    type Position = Position;
    type Move = Move;

    fn start(&self) -> Position {
        self.0.start()
    }

    fn moves(&self, position: &Position) -> Vec<Move> {
        self.0.moves(position).collect()
    }

    fn after(&self, position: &Position, mv: &Move) -> Position {
        self.0.after(position, *mv)
    }

    fn ending(&self, _: &Position, lead: i64) -> Ending {
        Outcome::by_points(lead).into()
    }

    fn remaining(&self, position: &Position) -> usize {
        position.pieces_left()
    }

    fn keeps_score(&self) -> bool {
        true
    }

    fn points(&self, _: &Position, mv: &Move) -> i64 {
        self.0.placement(*mv).score
    }

    /// The final margin if both sides played greedily. Random moves differ by more points than
    /// good and fair players do, so an opening taken as it comes would decide most games.
    fn imbalance(&self, position: &Position, lead: i64) -> u64 {
        let (mut position, mut lead) = (position.clone(), lead);
        while let Some(mv) = self.0.greedy(&position) {
            lead = -(lead + self.0.placement(mv).score);
            position = self.0.after(&position, mv);
        }
        lead.unsigned_abs()
    }

    fn is_over(&self, position: &Position) -> bool {
        self.0.moves(position).next().is_none()
    }

    fn is_legal(&self, position: &Position, mv: &Move) -> bool {
        self.0.is_legal(position, *mv)
    }
}

impl Notation for Polyomino {
    fn draw(&self, position: &Position) -> String {
        let mut text = self.draw_board(position);
        let mover = ["Red", "Green"][usize::from(position.mover() == Colour::Green)];
        if position.pieces_left() == 0 {
            text += "\nBoth have run out of pieces.\n";
        } else if self.is_over(position) {
            text += &format!("\n{mover} has no legal placement, which ends the game.\n");
        } else {
            let hand = |colour| match position.hand(colour).map(label).collect::<Vec<_>>() {
                labels if labels.is_empty() => "nothing".to_owned(),
                labels => labels.join(" "),
            };
            let (red, green) = (hand(Colour::Red), hand(Colour::Green));
            text += &format!("\nRed holds {red}; green holds {green}. {mover}'s pieces, at 0°:\n");
            text += &self.draw_hand(position);
        }
        text
    }

    fn instructions(&self) -> String {
        "Type a piece, its turn in degrees clockwise, and the row and column of the top-left corner \
         of the turned piece's\nbounding box, like: A 90 2 3. A piece may hang over the edge, so \
         rows and columns may be negative.\nOn the board, R and G are red's and green's pieces."
            .into()
    }

    fn write_move(&self, _: &Position, mv: &Move) -> String {
        let Placement { rotation, row, col, .. } = self.0.placement(*mv);
        format!("{} {} {row} {col}", label(self.0.piece(*mv)), rotation.degrees())
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, String> {
        let is_gap = |sign: char| sign.is_whitespace() || ",;()°".contains(sign);
        let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        let &[name, degrees, row, col] = words.as_slice() else {
            return Err(
                "a move has four parts: piece, degrees, row and column, like A 90 2 3".into()
            );
        };
        let number = |word| {
            let cell = Cell::new(word);
            cell.integer(DecimalMark::Point)
                .map_err(|_| cell.error("is not a whole number").to_string())
        };
        let degrees = number(degrees)?;
        if degrees % 90 != 0 {
            return Err(format!("a piece turns by 0, 90, 180 or 270 degrees, not {degrees}"));
        }
        let rotation = Rotation::ALL[(degrees / 90).rem_euclid(4) as usize];
        let mut pieces = 0..self.0.pieces().len();
        let piece = pieces.find(|&piece| label(piece).eq_ignore_ascii_case(name));
        let place = (number(row)?, number(col)?);
        let mv = piece.map(|piece| self.0.find_move(position, piece, rotation, place));
        mv.unwrap_or(Err(IllegalMove::NotInHand)).map_err(|why| why.to_string())
    }

    fn seat_name(&self, seat: Seat) -> &'static str {
        ["red", "green"][seat.index()]
    }
}

impl Polyomino {
    fn draw_board(&self, position: &Position) -> String {
        let (board, width) = (self.0.board(), self.0.board().width());
        let text_of = |cell| {
            board
                .get(cell / width, cell % width)
                .map_or("x".into(), |points: i64| points.to_string())
        };
        let mut cells: Vec<String> = (0..board.height() * width).map(text_of).collect();
        let size =
            cells.iter().map(String::len).fold((width - 1).to_string().len(), usize::max) + 1;
        for (&mv, mark) in position.moves().iter().zip(["R", "G"].iter().cycle()) {
            self.0.cells(mv).for_each(|(row, col)| cells[row * width + col] = (*mark).into());
        }
        let line = |start: String, cells: &[String]| {
            cells.iter().fold(start, |line, cell| line + &format!("{cell:>size$}")) + "\n"
        };
        let numbers: Vec<String> = (0..width).map(|col| col.to_string()).collect();
        let rule = format!("   +{}\n", "-".repeat(size * width));
        let rows =
            cells.chunks(width).enumerate().map(|(row, cells)| line(format!("{row:>2} |"), cells));
        [line("    ".into(), &numbers), rule].into_iter().chain(rows).collect()
    }

    fn draw_hand(&self, position: &Position) -> String {
        let (mut shelves, mut used) = (Vec::<Vec<String>>::new(), 0);
        for index in position.hand(position.mover()) {
            let piece = &self.0.pieces()[index];
            if shelves.is_empty() || used + piece.width() > LINE_WIDTH {
                shelves.push(Vec::new());
                used = 0;
            }
            let shelf = shelves.last_mut().expect("one has just been added");
            shelf.resize(shelf.len().max(piece.height() + 1), String::new());
            for (line, part) in shelf.iter_mut().zip(format!("{}\n{piece}", label(index)).lines()) {
                let _ = write!(line, "{:1$}{part}", "", used + 2 - line.len());
            }
            used += piece.width() + 3;
        }
        shelves.concat().join("\n")
    }
}

/// A to Z, then AA and on.
pub fn label(piece: usize) -> String {
    let letter = char::from(b'A' + (piece % 26) as u8);
    format!("{}{letter}", "A".repeat(piece / 26))
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Strategy {
    /// Any legal move
    Random,
    /// The move that scores the most now
    Greedy,
    /// Alpha-beta search, exact when the rest of the game is small
    Search,
}

impl Strategy {
    pub fn name(self) -> String {
        self.to_possible_value().map_or_else(String::new, |value| value.get_name().to_owned())
    }

    pub fn player(self, budget: Budget) -> Box<dyn Player<Polyomino>> {
        const HAS_A_MOVE: &str = "no player is asked once the game is over";
        match self {
            Self::Random => Box::new(Random),
            Self::Greedy => Box::new(|turn: Turn<'_, Polyomino>| {
                Choice::of(turn.game.0.greedy(turn.position).expect(HAS_A_MOVE))
            }),
            Self::Search => Box::new(move |turn: Turn<'_, Polyomino>| {
                let found = turn.game.0.search(turn.position, budget).expect(HAS_A_MOVE);
                let kind = if found.exact { "with best play, a" } else { "an estimated" };
                let remark = format!("{kind} final margin of {:+}", turn.lead + found.margin);
                Choice::of(found.best).nodes(found.nodes).remark(remark)
            }),
        }
    }

    pub fn entrant(self, budget: Budget) -> Entrant<'static, Polyomino> {
        Entrant::boxed(self.name(), self.player(budget))
    }
}
