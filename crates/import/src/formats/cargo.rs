//! The lines with which `cargo bench` opens each target, whichever harness that target has.

use crate::exports::Benchmark;

/// The target that is running.
#[derive(Default)]
pub(super) struct Target<'a> {
    /// Its source file and its executable. Cargo names them on standard error, which a log may lack.
    source: &'a str,
    executable: &'a str,
    /// The line that opened it.
    line: usize,
}

impl<'a> Target<'a> {
    /// Takes note of `Running benches/sort.rs (target/release/deps/sort-1f2e)` and `running 7 tests`.
    pub(super) fn follow(&mut self, number: usize, line: &'a str) {
        let line = line.trim();
        if let Some(rest) = line.strip_prefix("Running ").filter(|it| it.contains("deps")) {
            let (source, path) = rest.split_once(" (").unwrap_or(("", rest));
            let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
            self.executable = file.rsplit_once('-').map_or(file, |(name, _hash)| name);
            (self.source, self.line) = (source, number);
        } else if line.starts_with("running ") && line.trim_end_matches('s').ends_with(" test") {
            self.line = number;
        }
    }

    /// Records that the benchmark is this target's.
    pub(super) fn mark(&self, benchmark: Benchmark) -> Benchmark {
        // A library and a binary of one package have the same executable name.
        let is_binary = self.source.ends_with("main.rs") && self.source.starts_with("unittests");
        let name = format!("{}{}", self.executable, if is_binary { " (bin)" } else { "" });
        benchmark.with_origin(&name).in_section(self.line)
    }
}
