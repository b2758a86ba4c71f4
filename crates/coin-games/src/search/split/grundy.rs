//! `last-wins` by Sprague-Grundy values.
//!
//! Finding a value outright needs the value of every option. Asking instead "is it k?" is a
//! winner/loser search of the component beside a heap of k, which can stop at the first winning
//! move. Only the smaller components of a position ever need their values.

use crate::search::ordered::MoveOrder;
use crate::search::store::Store;
use crate::search::{MEMO_HITS, Solver, Stored};
use crate::shape::Shape;
use crate::{Board, Coins, Meter, Options, Question, SolveError};

/// What is known of one shape's value, which is at most its number of coins.
#[derive(Clone, Copy)]
enum Value {
    Is(u8),
    /// Bit k is set if the value is not k.
    IsNoneOf(u128),
}

pub(crate) struct Grundy<'a> {
    board: &'a Board,
    order: MoveOrder,
    values: Store<Shape, Value>,
}

impl<'a> Grundy<'a> {
    pub(crate) fn new(question: &Question<'a>, options: &Options) -> Self {
        let (order, values) = (MoveOrder::new(question), Store::new(options.memory_limit));
        Self { board: question.board, order, values }
    }

    /// Whether the mover loses `position` beside a Nim heap.
    fn loses(
        &mut self,
        position: Coins,
        mut heap: u8,
        meter: &mut impl Meter,
    ) -> Result<bool, SolveError> {
        let mut largest = Coins::NONE;
        for mut component in self.board.components(position) {
            if component.len() > largest.len() {
                std::mem::swap(&mut component, &mut largest);
            }
            if !component.is_empty() {
                heap ^= self.value(component, meter)?;
            }
        }
        self.has_value(largest, self.board.shape(largest), heap, meter)
    }

    fn value(&mut self, component: Coins, meter: &mut impl Meter) -> Result<u8, SolveError> {
        if component.len() == 1 {
            return Ok(1);
        }
        let shape = self.board.shape(component);
        if let Some(Value::Is(value)) = self.values.get(&shape) {
            meter.tick();
            meter.tally(MEMO_HITS, 1);
            return Ok(value);
        }
        let mut value = 0;
        while !self.has_value(component, shape, value, meter)? {
            value += 1;
        }
        Ok(value)
    }

    fn has_value(
        &mut self,
        component: Coins,
        shape: Shape,
        value: u8,
        meter: &mut impl Meter,
    ) -> Result<bool, SolveError> {
        meter.tick();
        if component.is_empty() || usize::from(value) > component.len() {
            return Ok(value == 0);
        }
        let mut ruled_out = match self.values.get(&shape).unwrap_or(Value::IsNoneOf(0)) {
            Value::IsNoneOf(ruled_out) if ruled_out >> value & 1 == 0 => ruled_out,
            known => {
                meter.tally(MEMO_HITS, 1);
                return Ok(matches!(known, Value::Is(known) if known == value));
            }
        };
        if self.some_move_wins(component, value, meter)? {
            ruled_out |= 1 << value;
            self.values.insert(shape, Value::IsNoneOf(ruled_out))?;
            return Ok(false);
        }
        // No option has this value, so the component's is this one or a smaller one.
        for smaller in 0..value {
            if self.has_value(component, shape, smaller, meter)? {
                return Ok(false);
            }
        }
        self.values.insert(shape, Value::Is(value))?;
        Ok(true)
    }

    fn some_move_wins(
        &mut self,
        component: Coins,
        heap: u8,
        meter: &mut impl Meter,
    ) -> Result<bool, SolveError> {
        let candidates = self.order.candidates(component);
        let mut winner = None;
        for (index, &taken) in candidates.moves.iter().enumerate() {
            if self.loses(component - taken, heap, meter)? {
                winner = Some(index);
                break;
            }
        }
        self.order.learn(&candidates, winner, meter);
        Ok(winner.is_some())
    }
}

impl Solver for Grundy<'_> {
    fn wins(&mut self, position: Coins, meter: &mut impl Meter) -> Result<bool, SolveError> {
        Ok(!self.loses(position, 0, meter)?)
    }

    fn stored(&self) -> Stored {
        self.values.stored()
    }
}
