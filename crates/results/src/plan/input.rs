//! The input that an experiment gives to all of its variants.

use thetalab_inputs::{Format, Shape};

use super::experiment::Experiment;

/// What a function gets as its argument, and a command as `{file}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    /// What makes it.
    pub maker: Maker,
    /// How a command's file is written, if not in the usual way.
    pub format: Option<Format>,
}

/// What makes an input from a size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Maker {
    /// A built-in shape.
    Shape(Shape),
    /// A user's function, as `FILE:FUNCTION`.
    Function(String),
    /// The shape that a search finds worst for a variant. The run's manifest holds it once it is
    /// found. Any other variant in the experiment is only there to have its answers compared.
    Worst {
        /// The variant's name.
        variant: String,
        /// The id of the experiment on ordinary input, where the search starts.
        ordinary: String,
    },
}

impl Input {
    /// The parameter that names the input, where there are several.
    pub const PARAMETER: &str = "input";
    /// The placeholder for the input's file in a command.
    pub const PLACEHOLDER: &str = "file";
}

#[doc(hidden)]
impl Experiment {
    /// Its built-in shape, if it has one that needs no search.
    pub fn shape(&self) -> Option<&Shape> {
        match &self.input.as_ref()?.maker {
            Maker::Shape(shape) => Some(shape),
            Maker::Function(_) | Maker::Worst { .. } => None,
        }
    }

    /// The same experiment on a built-in shape, in place of its own input.
    pub fn on_shape(&self, shape: Shape) -> Self {
        let format = self.input.as_ref().and_then(|input| input.format.clone());
        Self { input: Some(Input { maker: Maker::Shape(shape), format }), ..self.clone() }
    }
}
