//! Which variant runs, which shapes it takes its operands to have, and whether that fits in memory.

use thetalab_meter::Variants;
use thetalab_meter::internal::InstructionSet;

use crate::buffer::Buffer;
use crate::quadrants::padded_cells;
use crate::{Error, Matrix, Scalar, Shape, Variant};
use crate::{recursive, strassen, tuned};

/// How to multiply.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The algorithm.
    pub variant: Variant,
    /// The most bytes to allocate, the product included and the operands not.
    pub memory_limit: u64,
    /// The vector instructions that `tuned` may use.
    #[doc(hidden)]
    pub instruction_set: InstructionSet,
    /// Makes the three divide-and-conquer variants take both operands as dense and skip nothing.
    /// This is the control experiment, in which Strassen's 7^k does beat 8^k.
    #[doc(hidden)]
    pub ignore_shapes: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            variant: Variant::Auto,
            memory_limit: u64::MAX,
            instruction_set: InstructionSet::default(),
            ignore_shapes: false,
        }
    }
}

impl From<Variant> for Options {
    fn from(variant: Variant) -> Self {
        Self { variant, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    /// Never `Auto`.
    pub variant: Variant,
    pub size: usize,
    /// The shape that X is taken to have.
    pub x: Shape,
    /// The shape that Y is taken to have.
    pub y: Shape,
}

impl Plan {
    pub(crate) fn choose<T: Scalar>(
        x: &Matrix<T>,
        y: &Matrix<T>,
        options: Options,
    ) -> Result<Self, Error> {
        if x.size() != y.size() {
            return Err(Error::SizesDiffer { x: x.size(), y: y.size() });
        }
        let offending_cell = x.first_outside(Shape::Delta);
        let plan_for = |variant| {
            let mut plan = Self { variant, size: x.size(), x: Shape::Dense, y: Shape::Dense };
            if variant == Variant::Dense || options.ignore_shapes && plan.works_on_blocks() {
                return Ok(plan);
            }
            if let Some((row, column)) = offending_cell {
                return Err(Error::NotDelta { variant, row, column });
            }
            plan.x = Shape::Delta;
            if Shape::OPERANDS.contains(&y.shape()) {
                plan.y = y.shape();
            }
            Ok(plan)
        };

        let fastest = if offending_cell.is_none() { Variant::Tuned } else { Variant::Dense };
        let is_auto = options.variant == Variant::Auto;
        let plan = plan_for(if is_auto { fastest } else { options.variant })?;
        let (needed, limit) = (plan.bytes(x, y), options.memory_limit);
        if needed <= limit {
            return Ok(plan);
        }
        let others = [Variant::Tuned, Variant::Iterative].iter().chain(Variant::ALL);
        let mut others = others.filter_map(|&variant| plan_for(variant).ok());
        match others.find(|other| other.bytes(x, y) <= limit) {
            Some(other) if is_auto => Ok(other),
            other => Err(Error::MemoryLimit { needed, limit, would_fit: other.map(|p| p.variant) }),
        }
    }

    /// Whether dense matrices are padded and stored quadrant by quadrant.
    pub(crate) fn works_on_blocks(self) -> bool {
        matches!(self.variant, Variant::Recursive | Variant::RecursiveInPlace | Variant::Strassen)
    }

    /// The shape that the variant writes its product in.
    pub(crate) fn z(self) -> Shape {
        if self.variant == Variant::Recursive { Shape::Dense } else { self.x.times(self.y) }
    }

    /// All that is allocated from the operands as given to the finished product.
    fn bytes<T: Scalar>(self, x: &Matrix<T>, y: &Matrix<T>) -> u64 {
        let block = |shape| padded_cells(shape, self.size);
        let is_block = |shape| self.works_on_blocks() && shape == Shape::Dense;
        let copy = |stored: Shape, shape| match shape {
            _ if is_block(shape) => Buffer::<T>::bytes(block(shape)),
            _ if stored != shape => Matrix::<T>::bytes(shape, self.size),
            _ => 0,
        };
        let product = self.x.times(self.y);
        let scratch = match self.variant {
            Variant::Dense | Variant::Iterative | Variant::RecursiveInPlace => 0,
            Variant::Recursive => Buffer::<T>::bytes(recursive::scratch_cells(block(self.z()))),
            Variant::Strassen => Buffer::<T>::bytes(strassen::scratch_cells(
                block(self.x) + block(self.y) + block(self.z()),
            )),
            Variant::Tuned | Variant::Auto => tuned::scratch_bytes::<T>(self.y, self.size),
        };
        copy(x.shape(), self.x)
            + copy(y.shape(), self.y)
            + copy(self.z(), self.z())
            + scratch
            + Matrix::<T>::bytes(product, self.size)
    }
}
