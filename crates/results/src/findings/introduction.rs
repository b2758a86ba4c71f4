//! What a study's chapter opens with.

use super::exhibit::Exhibit;

/// A study's question, its answer and the lesson behind that. It is never stored.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Introduction {
    /// What the study asks, in a sentence.
    pub question: String,
    /// What the results say to that, unless they lack the rows.
    pub answer: Option<String>,
    /// What the recurrence's symbols mean.
    pub terms: String,
    /// The recurrence, line by line.
    pub recurrence: Vec<String>,
    /// How the variants go about it.
    pub methods: Vec<Exhibit>,
    /// Why the result comes out as it does.
    pub explanation: Vec<Exhibit>,
    /// The figure that shows the result best: its file's name, after the study's.
    pub figure: String,
}
