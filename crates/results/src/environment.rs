//! The machine and the build that a measurement was made on.

use std::{env, fs};

/// One build on one machine. Timings are comparable within one environment only.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Environment {
    /// What its rows carry: a digest of the machine, then that of the build.
    pub id: String,
    /// The hardware and system, which are the same for every build that runs there.
    pub machine: Machine,
    /// A digest of the executable. Format 1 has none.
    pub build: Option<String>,
    /// The build's version of this crate.
    pub version: String,
    /// The build's compiler.
    pub compiler: String,
    /// The build's commit, if the program knows it.
    pub commit: Option<String>,
}

/// The hardware and system.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    /// The processor's name, where the system tells it.
    pub cpu: String,
    /// The cores that this process may use.
    pub cores: usize,
    /// The system and architecture.
    pub system: String,
    /// A digest of the host's name: it tells identical machines apart without publishing the name.
    pub host: String,
}

impl Environment {
    pub(crate) fn current() -> Self {
        let digest = |kind: char, bytes: &[u8]| format!("{kind}{:08x}", crc32fast::hash(bytes));
        let machine = Machine {
            cpu: processor_name().unwrap_or_else(|| "unknown processor".into()),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            system: format!("{} {}", env::consts::OS, env::consts::ARCH),
            host: digest('h', gethostname::gethostname().as_encoded_bytes()),
        };
        let build = digest('b', &env::current_exe().and_then(fs::read).unwrap_or_default());
        Self {
            id: format!("{}-{build}", digest('m', format!("{machine:?}").as_bytes())),
            machine,
            build: Some(build),
            version: env!("CARGO_PKG_VERSION").into(),
            compiler: env!("THETALAB_COMPILER").into(),
            commit: None,
        }
    }
}

/// The first processor's name. Only Linux tells it, and not on every architecture.
fn processor_name() -> Option<String> {
    let processors = fs::read_to_string("/proc/cpuinfo").ok()?;
    let mut fields = processors.lines().filter_map(|line| line.split_once(':'));
    fields.find(|(key, _)| key.trim() == "model name").map(|(_, name)| name.trim().to_owned())
}
