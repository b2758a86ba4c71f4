//! The input that an experiment gives to all of its variants.

use std::time::Duration;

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
    /// The shape that a search finds. The experiment holds it once it is [`Found`].
    Worst(WorstCase),
    /// A built-in shape on which nothing is judged. Every variant is a guest.
    Check(AnswerCheck),
}

/// A search for the shape that is worst for one variant. Any other variant in its experiment is a
/// guest, which is only there to have its answers compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorstCase {
    /// The variant's name.
    pub variant: String,
    /// The id of the experiment on ordinary input, where the search starts.
    pub ordinary: String,
}

/// A shape on which the variants' answers are compared. A search would pass over it, since a wrong
/// answer need not be slow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnswerCheck {
    /// The shape.
    pub shape: Shape,
    /// The id of the experiment on ordinary input.
    pub ordinary: String,
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// The shape.
    pub shape: Shape,
    /// The size at which it showed most, which is that of the saved input.
    pub size: u64,
    /// Whether the search saw it crash the program or outgrow the claim. If not, it was only the likeliest.
    pub is_lead: bool,
    /// The saved input, as a path within the folder.
    pub file: Option<String>,
    /// The function that makes it, as `FILE:FUNCTION` within the folder.
    pub generator: String,
    /// How many shapes were tried.
    pub tried: u64,
    /// How long the search took.
    pub time: Duration,
}

impl Input {
    /// The parameter that names the input, where there are several.
    pub const PARAMETER: &str = "input";
    /// The placeholder for the input's file in a command.
    pub const PLACEHOLDER: &str = "file";
}

#[doc(hidden)]
impl Experiment {
    /// Its built-in shape, or the one that was found for it.
    pub fn shape(&self) -> Option<&Shape> {
        match &self.input.as_ref()?.maker {
            Maker::Shape(shape) | Maker::Check(AnswerCheck { shape, .. }) => Some(shape),
            Maker::Worst(_) => self.found.as_ref().map(|found| &found.shape),
            Maker::Function(_) => None,
        }
    }

    /// The user's function that makes its input.
    pub fn generator(&self) -> Option<&String> {
        match &self.input.as_ref()?.maker {
            Maker::Function(target) => Some(target),
            Maker::Shape(_) | Maker::Worst(_) | Maker::Check(_) => None,
        }
    }

    /// The search that its shape comes from.
    pub fn worst_case(&self) -> Option<&WorstCase> {
        match &self.input.as_ref()?.maker {
            Maker::Worst(search) => Some(search),
            Maker::Shape(_) | Maker::Function(_) | Maker::Check(_) => None,
        }
    }

    /// The id of the experiment on ordinary input, if the user did not choose this one's shape.
    pub fn ordinary(&self) -> Option<&str> {
        match &self.input.as_ref()?.maker {
            Maker::Worst(WorstCase { ordinary, .. })
            | Maker::Check(AnswerCheck { ordinary, .. }) => Some(ordinary),
            Maker::Shape(_) | Maker::Function(_) => None,
        }
    }

    /// Whether it only compares answers, and so has nothing to judge or to draw.
    pub fn is_answer_check(&self) -> bool {
        self.input.as_ref().is_some_and(|input| matches!(input.maker, Maker::Check(_)))
    }

    /// Whether a variant is only here to answer, as on the shape that was found for another.
    pub fn is_guest(&self, variant: &str) -> bool {
        self.is_answer_check() || self.worst_case().is_some_and(|search| search.variant != variant)
    }

    /// The same experiment with another maker of its input.
    pub fn made_by(&self, maker: Maker) -> Self {
        let format = self.input.as_ref().and_then(|input| input.format.clone());
        Self { input: Some(Input { maker, format }), found: None, ..self.clone() }
    }
}
