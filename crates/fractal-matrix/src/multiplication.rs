//! Puts the operands in the chosen variant's layout, and runs that variant.

use std::borrow::Cow;

use thetalab_meter::internal::InstructionSet;

use crate::buffer::Buffer;
use crate::plan::Plan;
use crate::quadrants::{self, Block, padded_cells};
use crate::{Error, Matrix, Meter, Options, Scalar, Shape, Variant};
use crate::{dense, iterative, recursive, recursive_in_place, strassen, tuned};

/// A product that is ready to run. [`multiply`](crate::multiply) is the short way; this one lets
/// the algorithm be timed apart from changes of layout.
pub struct Multiplication<'a, T: Scalar> {
    plan: Plan,
    instruction_set: InstructionSet,
    x: Layout<'a, T>,
    y: Layout<'a, T>,
}

/// A product in the layout of the variant that computed it.
#[derive(Clone)]
pub struct Product<T: Scalar> {
    shape: Shape,
    size: usize,
    cells: Layout<'static, T>,
}

#[derive(Clone)]
enum Layout<'a, T: Scalar> {
    Matrix(Cow<'a, Matrix<T>>),
    DenseBlock(Buffer<T>),
}

impl<'a, T: Scalar> Multiplication<'a, T> {
    /// Prepares XY. Y has the shape that it is stored in, and X counts as Δ if its entries allow.
    ///
    /// # Errors
    /// If the sizes differ, if the variant needs X to be Δ and it is not, or if the work would not
    /// fit the memory limit.
    pub fn new(x: &'a Matrix<T>, y: &'a Matrix<T>, options: Options) -> Result<Self, Error> {
        let plan = Plan::choose(x, y, options)?;
        let lay_out = |matrix: &'a Matrix<T>, shape| {
            if plan.works_on_blocks() && shape == Shape::Dense {
                Layout::DenseBlock(quadrants::to_dense_block(matrix))
            } else if matrix.shape() == shape {
                Layout::Matrix(Cow::Borrowed(matrix))
            } else {
                Layout::Matrix(Cow::Owned(matrix.reshaped(shape)))
            }
        };
        let (x, y) = (lay_out(x, plan.x), lay_out(y, plan.y));
        Ok(Self { plan, instruction_set: options.instruction_set, x, y })
    }

    /// The same product, with its own copy of each operand that it had borrowed.
    pub fn into_owned(self) -> Multiplication<'static, T> {
        let Self { plan, instruction_set, x, y } = self;
        Multiplication { plan, instruction_set, x: x.into_owned(), y: y.into_owned() }
    }

    /// The variant that will run, which is never [`Variant::Auto`].
    pub fn variant(&self) -> Variant {
        self.plan.variant
    }

    /// Allocates the product and computes it. The meter gets a tick for each scalar operation, and
    /// the tallies [`MULTIPLICATIONS`](crate::MULTIPLICATIONS) and [`ADDITIONS`](crate::ADDITIONS).
    pub fn run(&self, meter: &mut impl Meter) -> Product<T> {
        let (x, y) = (&self.x, &self.y);
        let whole = |matrix| Layout::Matrix(Cow::Owned(matrix));
        let cells = match self.plan.variant {
            Variant::Dense => whole(dense::multiply(x.matrix(), y.matrix(), meter)),
            Variant::Iterative => whole(iterative::multiply(x.matrix(), y.matrix(), meter)),
            Variant::Recursive => self.on_blocks(recursive::multiply, meter),
            Variant::RecursiveInPlace => self.on_blocks(recursive_in_place::accumulate, meter),
            Variant::Strassen => self.on_blocks(strassen::multiply, meter),
            Variant::Tuned | Variant::Auto => {
                whole(tuned::multiply(x.matrix(), y.matrix(), self.instruction_set, meter))
            }
        };
        Product { shape: self.plan.x.times(self.plan.y), size: self.plan.size, cells }
    }

    fn on_blocks<M: Meter>(
        &self,
        multiply: impl Fn(Block<T>, Block<T>, &mut [T], &mut M),
        meter: &mut M,
    ) -> Layout<'static, T> {
        let (shape, size) = (self.plan.z(), self.plan.size);
        if shape == Shape::Dense {
            let mut z = Buffer::zeros(padded_cells(shape, size) as usize);
            multiply(self.x.block(), self.y.block(), &mut z, meter);
            Layout::DenseBlock(z)
        } else {
            let mut z = Matrix::zeros(shape, size);
            multiply(self.x.block(), self.y.block(), z.cells_mut(), meter);
            Layout::Matrix(Cow::Owned(z))
        }
    }
}

impl<T: Scalar> Product<T> {
    /// The product as a matrix of the operands' size.
    pub fn into_matrix(self) -> Matrix<T> {
        match self.cells {
            Layout::Matrix(matrix) => matrix.into_owned(),
            Layout::DenseBlock(cells) => quadrants::from_dense_block(&cells, self.shape, self.size),
        }
    }
}

impl<T: Scalar> Layout<'_, T> {
    fn into_owned(self) -> Layout<'static, T> {
        match self {
            Self::Matrix(matrix) => Layout::Matrix(Cow::Owned(matrix.into_owned())),
            Self::DenseBlock(cells) => Layout::DenseBlock(cells),
        }
    }

    fn matrix(&self) -> &Matrix<T> {
        match self {
            Self::Matrix(matrix) => matrix,
            Self::DenseBlock(_) => unreachable!("only variants that work on blocks are given one"),
        }
    }

    fn block(&self) -> Block<'_, T> {
        match self {
            Self::Matrix(packed) => Block { shape: packed.shape(), cells: packed.cells() },
            Self::DenseBlock(cells) => Block { shape: Shape::Dense, cells },
        }
    }
}
