//! Runs `thetalab` in a scratch folder.

use std::env;
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

/// Whether these programs run. If not, the test is skipped aloud, or fails where nothing may be skipped.
pub fn has(programs: &[&str]) -> bool {
    let runs = |name: &&&str| {
        Command::new(name).arg("--version").output().is_ok_and(|it| it.status.success())
    };
    let Some(missing) = programs.iter().find(|name| !runs(name)) else { return true };
    assert!(std::env::var_os("THETALAB_SKIP_NO_TEST").is_none(), "{missing} is missing");
    // The test runner would swallow `eprintln!`.
    let test = std::thread::current();
    let notice = format!("skipped {}: it needs {missing}\n", test.name().unwrap_or("a test"));
    std::io::stderr().write_all(notice.as_bytes()).unwrap();
    false
}

/// The path, with Python's own folder first. A version manager's `python3` is a script that takes
/// longer than most of these tests do.
static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let asked = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let python = asked.map(|it| PathBuf::from(String::from_utf8_lossy(&it.stdout).trim()));
    let folder = python.ok().and_then(|python| Some(python.parent()?.to_owned()));
    let path = env::var_os("PATH").unwrap_or_default();
    env::join_paths(folder.into_iter().chain(env::split_paths(&path))).unwrap()
});

pub struct Lab(TempDir);

/// How one call ended.
#[derive(Debug)]
pub struct Ended {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Lab {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_thetalab"));
        command.args(arguments).current_dir(self.0.path()).stdin(Stdio::null()).env("PATH", &*PATH);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ended {
        self.typing("", arguments)
    }

    /// Runs with `input` on standard input.
    pub fn typing(&self, input: &str, arguments: &[&str]) -> Ended {
        self.write(".typed", input);
        let output = self
            .command(arguments)
            .stdin(std::fs::File::open(self.path(".typed")).unwrap())
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Ended { code: output.status.code(), stdout, stderr }
    }

    /// The standard output of a call that must succeed.
    pub fn text(&self, arguments: &[&str]) -> String {
        let ended = self.run(arguments);
        assert_eq!(ended.code, Some(0), "{ended:?}");
        ended.stdout
    }

    /// The answer of a call that must succeed, with `--json` added.
    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.text(&[arguments, &["--json"]].concat())).unwrap()
    }

    /// Asserts that a call exits with `code` and a message that has all of `words`.
    pub fn refuses(&self, code: i32, arguments: &[&str], words: &[&str]) {
        let ended = self.run(arguments);
        assert!(
            ended.code == Some(code) && words.iter().all(|word| ended.stderr.contains(word)),
            "{ended:?}"
        );
    }
}
