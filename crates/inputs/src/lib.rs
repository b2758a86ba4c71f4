//! Built-in inputs and their shapes, as data. This crate reads no file and starts no process.
//!
//! A [`Shape`] stands for one input at every size. It gives its values, says what they are in
//! plain words, and prints as a small Python or JavaScript function that gives the same values.
//!
//! ```
//! use thetalab_inputs::{Shape, Syntax, Values};
//!
//! let shape = Shape::named("ints:reversed", None).unwrap();
//! assert_eq!(shape.values(3, 1), Some(Values::Ints(vec![3, 2, 1])));
//! assert_eq!(shape.description(), "n integers, in falling order");
//! assert!(shape.generator(Syntax::Python).unwrap().contains("[n - i for i in range(n)]"));
//! ```

mod adversary;
mod catalogue;
mod ints;
mod search;
mod shape;
mod source;
mod text;
mod values;

pub use adversary::Adversary;
pub use catalogue::{Named, catalogue, is_built_in};
pub use ints::{Factor, Ints, Mixture, Order};
pub use search::{Candidates, SourceFile};
pub use shape::Shape;
pub use source::{GENERATOR_FUNCTION, Syntax};
pub use text::{DEFAULT_SAMPLE, Pattern};
pub use values::{Format, Values};
