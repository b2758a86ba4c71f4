//! The instruction sets of this machine, so that every path of a vector kernel can be run.

use std::fmt;
use std::str::FromStr;

use fearless_simd::Level;

/// An instruction set that this machine has. The default is its widest.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet {
    name: &'static str,
    level: Level,
}

impl InstructionSet {
    /// Every set that this machine has, widest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let widest = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let wider = [
            ("avx512", widest.as_avx512().map(Level::Avx512)),
            ("avx2", widest.as_avx2().map(Level::Avx2)),
            ("sse4.2", widest.as_sse4_2().map(Level::Sse4_2)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let wider = [("native", Some(widest))];
        let wider =
            wider.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? }));
        wider.chain([Self::baseline()])
    }

    /// What every machine of this architecture has.
    pub(crate) fn baseline() -> Self {
        Self { name: "baseline", level: Level::baseline() }
    }

    /// The name on the command line, such as `avx2`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The token for `fearless_simd::dispatch!`.
    pub fn level(self) -> Level {
        self.level
    }
}

impl Default for InstructionSet {
    fn default() -> Self {
        Self::available().next().unwrap_or_else(Self::baseline)
    }
}

impl FromStr for InstructionSet {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::available().find(|set| set.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = Vec::from_iter(Self::available().map(Self::name));
            format!("this machine has {}", names.join(", "))
        })
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
