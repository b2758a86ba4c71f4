//! The machine and the build that a measurement was made on.

use std::fs;

use serde::{Deserialize, Serialize};

/// A machine and a build. Timings are comparable within one rig only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rig {
    /// A digest of the machine and the executable, which every row carries.
    #[serde(rename = "rig")]
    pub id: String,
    /// The hardware and system.
    pub machine: Machine,
    /// The version of this crate.
    pub version: String,
    /// The compiler's version line.
    pub compiler: String,
    /// The source's commit, if the program knows it.
    pub commit: Option<String>,
}

/// The hardware and system.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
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

impl Rig {
    pub(crate) fn current(commit: Option<String>) -> Self {
        let machine = Machine {
            cpu: processor().unwrap_or_else(|| "unknown processor".into()),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            host: format!("h{:08x}", crc32fast::hash(&host_name())),
        };
        let mut digest = crc32fast::Hasher::new();
        digest.update(format!("{machine:?}").as_bytes());
        digest.update(&std::env::current_exe().and_then(fs::read).unwrap_or_default());
        Self {
            id: format!("r{:08x}", digest.finalize()),
            machine,
            version: env!("CARGO_PKG_VERSION").into(),
            compiler: env!("THETALAB_COMPILER").into(),
            commit,
        }
    }
}

#[cfg(unix)]
fn host_name() -> Vec<u8> {
    rustix::system::uname().nodename().to_bytes().to_vec()
}

#[cfg(not(unix))]
fn host_name() -> Vec<u8> {
    std::env::var("COMPUTERNAME").unwrap_or_default().into_bytes()
}

#[cfg(target_os = "linux")]
fn processor() -> Option<String> {
    <procfs::CpuInfo as procfs::Current>::current().ok()?.model_name(0).map(String::from)
}

#[cfg(not(target_os = "linux"))]
fn processor() -> Option<String> {
    None
}
