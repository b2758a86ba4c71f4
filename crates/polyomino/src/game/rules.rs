//! Positions and legal moves. Every way to place a piece is listed once, as a mask of cells.

use std::cmp::Reverse;
use std::collections::HashSet;

use smallvec::SmallVec;

use crate::placement::Obstacle;
use crate::{Board, Error, Piece, Placement, Rotation, limits};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Moves first.
    Red,
    /// Moves second.
    Green,
}

/// A piece in a place. It has meaning only with the [`Rules`] that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(pub(super) u32);

/// Why a piece may not be played somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The player has placed that piece already, or the set has no such piece.
    #[error("that piece is not in your hand")]
    NotInHand,
    /// The place is illegal.
    #[error(transparent)]
    Obstructed(#[from] Obstacle),
}

/// The moves so far, and what they have used up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    moves: Vec<Move>,
    /// A bit for each cell under a piece.
    pub(super) covered: Vec<u64>,
    /// A bit for each piece that the player to move still holds, and the same for the other.
    pub(super) hands: [u32; 2],
}

impl Position {
    /// The moves so far, red's first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Who moves next.
    pub fn mover(&self) -> Colour {
        if self.moves.len().is_multiple_of(2) { Colour::Red } else { Colour::Green }
    }

    /// The pieces that a player still holds, by their places in the set.
    pub fn hand(&self, colour: Colour) -> impl Iterator<Item = usize> + use<> {
        members(self.hands[usize::from(colour != self.mover())])
    }

    /// The pieces in both hands together.
    pub fn pieces_left(&self) -> usize {
        (self.hands[0].count_ones() + self.hands[1].count_ones()) as usize
    }
}

/// The places of a mask's set bits.
pub(super) fn members(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// The cells under a piece: for each word of the board that it touches, its place and its bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Footprint(SmallVec<[(usize, u64); 1]>);

impl Footprint {
    fn new(board: &Board, turned: &Piece, row: i64, col: i64) -> Self {
        let mut words: SmallVec<[(usize, u64); 1]> = SmallVec::new();
        for (row, col) in board.cells_under(turned, row, col) {
            let cell = row * board.width() + col;
            match words.last_mut() {
                Some((word, bits)) if *word == cell / 64 => *bits |= 1 << (cell % 64),
                _ => words.push((cell / 64, 1 << (cell % 64))),
            }
        }
        Self(words)
    }

    #[inline]
    pub(crate) fn is_clear(&self, covered: &[u64]) -> bool {
        self.0.iter().all(|&(word, bits)| covered[word] & bits == 0)
    }

    /// Lays the piece, or lifts it again.
    #[inline]
    pub(crate) fn toggle(&self, covered: &mut [u64]) {
        self.0.iter().for_each(|&(word, bits)| covered[word] ^= bits);
    }
}

/// What a [`Move`] stands for.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub piece: usize,
    pub placement: Placement,
    pub footprint: Footprint,
}

/// A board and the set of pieces that each player starts with.
#[derive(Clone, Debug)]
pub struct Rules {
    board: Board,
    pieces: Vec<Piece>,
    /// Every move on the fresh board, highest score first.
    pub(super) entries: Vec<Entry>,
    /// Each piece's moves, in the same order.
    pub(super) by_piece: Vec<Vec<Move>>,
}

impl Rules {
    /// The most rows or columns of a game's board.
    pub(crate) const MAX_SIDE: usize = limits::GAME_SIDE;
    /// The most pieces in the set.
    pub(crate) const MAX_PIECES: usize = limits::GAME_PIECES;
    /// The most cells in all the pieces of the set together.
    pub(crate) const MAX_PIECE_CELLS: usize = limits::GAME_PIECE_CELLS;

    /// The game on `board`, with one of each of `pieces` for each player.
    ///
    /// # Errors
    ///
    /// If there is no piece, a piece does not fit the board, or the game passes a limit above.
    pub fn new(board: Board, pieces: Vec<Piece>) -> Result<Self, Error> {
        if pieces.is_empty() {
            return Err(Error::NoPieces);
        }
        pieces.iter().try_for_each(|piece| board.check_fit(piece))?;
        if board.height().max(board.width()) > Self::MAX_SIDE
            || pieces.len() > Self::MAX_PIECES
            || pieces.iter().map(Piece::size).sum::<usize>() > Self::MAX_PIECE_CELLS
        {
            return Err(Error::GameTooLarge);
        }
        let mut entries = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            list_entries(&board, index, piece, &mut entries);
        }
        entries.sort_by_key(|entry| Reverse(entry.placement.score));
        let mut by_piece = vec![Vec::new(); pieces.len()];
        for (id, entry) in (0..).zip(&entries) {
            by_piece[entry.piece].push(Move(id));
        }
        Ok(Self { board, pieces, entries, by_piece })
    }

    /// The board before any move.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The set that each player starts with.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The position before red's first move.
    pub fn start(&self) -> Position {
        let words = (self.board.height() * self.board.width()).div_ceil(64);
        let hand = u32::MAX >> (32 - self.pieces.len());
        Position { moves: Vec::new(), covered: vec![0; words], hands: [hand; 2] }
    }

    /// The legal moves, highest score first. Placements of a piece that cover the same cells count
    /// as one. There are none exactly when the game is over.
    pub fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        (0..self.entries.len() as u32).map(Move).filter(|&mv| self.is_legal(position, mv))
    }

    /// The greedy player's move: the one that scores the most now.
    pub fn greedy(&self, position: &Position) -> Option<Move> {
        self.moves(position).next()
    }

    /// Whether the player to move may make a move.
    #[inline]
    pub fn is_legal(&self, position: &Position, mv: Move) -> bool {
        let entry = self.entry(mv);
        position.hands[0] >> entry.piece & 1 == 1 && entry.footprint.is_clear(&position.covered)
    }

    /// The move that lays a piece, turned so, with its bounding box starting at `row` and `col`.
    ///
    /// # Errors
    ///
    /// If the player to move may not do that.
    pub fn find_move(
        &self,
        position: &Position,
        piece: usize,
        rotation: Rotation,
        (row, col): (i64, i64),
    ) -> Result<Move, IllegalMove> {
        if !members(position.hands[0]).any(|held| held == piece) {
            return Err(IllegalMove::NotInHand);
        }
        let turned = self.pieces[piece].turned(rotation);
        for (row, col) in self.board.cells_under(&turned, row, col) {
            let cell = row * self.board.width() + col;
            if self.board.get(row, col).is_none()
                || position.covered[cell / 64] >> (cell % 64) & 1 == 1
            {
                return Err(Obstacle::Occupied { row, col }.into());
            }
        }
        let footprint = Footprint::new(&self.board, &turned, row, col);
        let found = self.by_piece[piece].iter().find(|&&mv| self.entry(mv).footprint == footprint);
        found.copied().ok_or(Obstacle::OffBoard.into())
    }

    /// The position after a legal move.
    pub fn after(&self, position: &Position, mv: Move) -> Position {
        let mut next = position.clone();
        self.play(&mut next, mv);
        next.moves.push(mv);
        next
    }

    /// Which piece of the set a move lays.
    pub fn piece(&self, mv: Move) -> usize {
        self.entry(mv).piece
    }

    /// Where a move lays its piece, and what it scores.
    pub fn placement(&self, mv: Move) -> Placement {
        self.entry(mv).placement
    }

    /// The row and column of each cell that a move covers.
    pub fn cells(&self, mv: Move) -> impl Iterator<Item = (usize, usize)> {
        let cells = self.entry(mv).footprint.0.iter().flat_map(|&(word, bits)| {
            (0..64).filter(move |bit| bits >> bit & 1 == 1).map(move |bit| word * 64 + bit)
        });
        cells.map(|cell| (cell / self.board.width(), cell % self.board.width()))
    }

    #[inline]
    pub(super) fn entry(&self, mv: Move) -> &Entry {
        &self.entries[mv.0 as usize]
    }

    /// Makes a move without recording it.
    #[inline]
    pub(super) fn play(&self, position: &mut Position, mv: Move) {
        let entry = self.entry(mv);
        entry.footprint.toggle(&mut position.covered);
        position.hands = [position.hands[1], position.hands[0] ^ 1 << entry.piece];
    }

    /// Takes back [`Rules::play`].
    #[inline]
    pub(super) fn unplay(&self, position: &mut Position, mv: Move) {
        let entry = self.entry(mv);
        entry.footprint.toggle(&mut position.covered);
        position.hands = [position.hands[1] ^ 1 << entry.piece, position.hands[0]];
    }
}

/// Adds one entry for each set of cells that a piece can cover.
fn list_entries(board: &Board, index: usize, piece: &Piece, entries: &mut Vec<Entry>) {
    let mut seen = HashSet::new();
    for turn in piece.distinct_turns() {
        let (rows, cols) = board.offsets(&turn.piece);
        for (row, col) in rows.flat_map(|row| cols.clone().map(move |col| (row, col))) {
            let Ok(score) = board.score(&turn.piece, row, col) else { continue };
            let footprint = Footprint::new(board, &turn.piece, row, col);
            if seen.insert(footprint.clone()) {
                let placement = Placement { score, rotation: turn.rotation, row, col };
                entries.push(Entry { piece: index, placement, footprint });
            }
        }
    }
}
