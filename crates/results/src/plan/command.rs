//! A command to measure.

use serde::{Deserialize, Serialize};

use crate::metric::{Metric, MetricKind, Quantity, Unit};

/// A shell command in which `{n}` stands for the size and `{seed}` for the run's seed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShellCommand {
    /// The command that is measured.
    pub template: String,
    /// A command that runs before each measurement, outside the clock.
    pub setup: Option<String>,
    /// If set, the command prints a line like `LABEL=123` or `LABEL: 123`: its own operation count.
    pub count_label: Option<String>,
    /// Whether its standard output must equal that of the other commands at the same size.
    pub compare_output: bool,
    /// How its cost is taken.
    #[serde(default, skip_serializing_if = "Probe::is_process")]
    pub probe: Probe,
    /// Whether to profile it too, which takes a probe of instructions or of Python.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub blame: bool,
    /// The parameters that have no placeholder, which a Python function gets by name. They are
    /// set by [`Experiment::command_at`](crate::Experiment::command_at).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<(String, String)>,
}

/// How a command's cost is taken.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Probe {
    /// The time and memory of the whole process.
    #[default]
    Process,
    /// It prints its own time.
    Seconds {
        /// The word before the number, as in `seconds=0.012`.
        label: String,
    },
    /// Valgrind counts its instructions, and those of its children.
    Instructions,
    /// It is a Python function, written `FILE:FUNCTION`, which is timed in process.
    Python {
        /// The function that makes its argument from the size. Without one it gets the size.
        input: Option<String>,
        /// Whether to trace its memory, in a call of its own.
        space: bool,
    },
}

impl Probe {
    /// The name of the metric that valgrind counts.
    pub const INSTRUCTIONS: &str = "instructions";

    fn is_process(&self) -> bool {
        *self == Self::Process
    }

    /// The metrics that it measures otherwise than a whole process's clock and memory would.
    pub(crate) fn quantities(&self) -> Vec<Quantity> {
        let call = Quantity::new(Metric::Seconds, "time", Unit::Seconds, MetricKind::CallTime);
        let space = Quantity::new(Metric::Space, "peak space", Unit::Bytes, MetricKind::ExactCount);
        let (name, kind) = (Self::INSTRUCTIONS, MetricKind::NearlyExactCount);
        match self {
            Self::Process => Vec::new(),
            Self::Seconds { .. } => vec![call],
            Self::Instructions => vec![Quantity::new(Metric::tally(name), name, Unit::Count, kind)],
            Self::Python { .. } => vec![call, space],
        }
    }
}

impl ShellCommand {
    /// A command with no setup, count or comparison.
    pub fn new(template: impl Into<String>) -> Self {
        Self { template: template.into(), ..Self::default() }
    }

    /// Whether the command or its setup is told the size.
    pub fn takes_size(&self) -> bool {
        matches!(self.probe, Probe::Python { .. }) || self.names("n")
    }

    /// Whether it has the placeholder `{NAME}`.
    pub fn names(&self, parameter: &str) -> bool {
        self.with_parameter(parameter, "") != *self
    }

    /// The command with `{NAME}` filled in, in its setup and its Python input too.
    pub(crate) fn with_parameter(&self, name: &str, value: &str) -> Self {
        let (mut command, placeholder) = (self.clone(), format!("{{{name}}}"));
        let plain = |text: &str| fill(text, &placeholder, |_| value.to_owned());
        let quoted = |line: &str| fill(line, &placeholder, |before| quote(value, before));
        command.setup = self.setup.as_deref().map(quoted);
        command.template = match &mut command.probe {
            Probe::Python { input, .. } => {
                *input = input.as_deref().map(plain);
                plain(&self.template)
            }
            _ => quoted(&self.template),
        };
        command
    }

    /// `text` with its placeholders filled in.
    pub fn fill(text: &str, size: u64, seed: u64) -> String {
        fill(&fill(text, "{n}", |_| size.to_string()), "{seed}", |_| seed.to_string())
    }
}

/// Replaces a placeholder, but not the shell's own variable of that name, as in `${n}`. `value` gets
/// the text before each.
fn fill(template: &str, placeholder: &str, value: impl Fn(&str) -> String) -> String {
    let mut parts = template.split(placeholder);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |before, after| match before.ends_with('$') {
        true => before + placeholder + after,
        false => format!("{before}{}{after}", value(&before)),
    })
}

/// A value that the shell takes as text, even if `before` leaves a quote open.
fn quote(value: &str, before: &str) -> String {
    let quoted = shlex::try_quote(value).unwrap_or_default();
    let closes = |mark: &&str| shlex::split(&format!("{before}{mark}")).is_some();
    let open = ["", "'", "\""].into_iter().find(closes).filter(|_| quoted != value);
    format!("{mark}{quoted}{mark}", mark = open.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::ShellCommand;

    #[test]
    fn the_shells_own_variables_are_no_placeholders() {
        assert_eq!(ShellCommand::fill("n={n}; f ${n} {seed}", 5, 7), "n=5; f ${n} 7");
        assert!(!ShellCommand::new("f ${n}").takes_size());
    }

    #[test]
    fn a_parameter_stays_one_word_of_text_in_any_quotes() {
        for value in ["plain", "a b", "it's \"$(so)\"; *"] {
            let line = ShellCommand::new(r#"f {k} '<{k}>' "<{k}>""#).with_parameter("k", value);
            let framed = format!("<{value}>");
            assert_eq!(shlex::split(&line.template).unwrap(), ["f", value, &framed, &framed]);
        }
    }
}
