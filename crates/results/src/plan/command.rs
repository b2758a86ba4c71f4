//! A command to measure.

use serde::{Deserialize, Serialize};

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
}

impl ShellCommand {
    /// A command with no setup, count or comparison.
    pub fn new(template: impl Into<String>) -> Self {
        Self { template: template.into(), ..Self::default() }
    }

    /// Whether the command or its setup is told the size.
    pub fn takes_size(&self) -> bool {
        self.setup.iter().chain([&self.template]).any(|text| fill(text, "{n}", 0) != *text)
    }

    /// `text` with its placeholders filled in.
    pub fn fill(text: &str, size: u64, seed: u64) -> String {
        fill(&fill(text, "{n}", size), "{seed}", seed)
    }
}

/// Replaces a placeholder, but not the shell's own variable of that name, as in `${n}`.
fn fill(template: &str, placeholder: &str, value: u64) -> String {
    let variable = format!("${placeholder}");
    let parts = template.split(&variable).map(|part| part.replace(placeholder, &value.to_string()));
    parts.collect::<Vec<_>>().join(&variable)
}

#[cfg(test)]
mod tests {
    use super::ShellCommand;

    #[test]
    fn the_shells_own_variables_are_no_placeholders() {
        assert_eq!(ShellCommand::fill("n={n}; f ${n} {seed}", 5, 7), "n=5; f ${n} 7");
        assert!(!ShellCommand::new("f ${n}").takes_size());
    }
}
