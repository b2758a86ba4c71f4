//! One run of a command outside a sweep, for the sake of what it reads and prints.

use std::env;
use std::fs::{self, File};
use std::path::Path;

use thetalab_results::{Error, Reading, ShellCommand};

use crate::named_files;
use crate::point::message::{ProbeRequest, Request};
use crate::point::parent::ask;
use crate::schedule::settings::Sweep;

/// A larger input is quicker to make again than to keep.
const LARGEST_SAVED: u64 = 64 << 20;

impl Sweep {
    /// Runs a command and its setup once, with this sweep's seed and caps, and records nothing.
    ///
    /// The first 64 MiB of its standard output go to the file `output`, without any count lines.
    /// A crash or a cap is told by the reading's status. As for a sweep, `main` must have called
    /// [`serve`](crate::serve).
    pub fn capture(
        &self,
        command: &ShellCommand,
        size: u64,
        output: &Path,
    ) -> Result<Reading, Error> {
        File::create(output).map_err(Error::io("write", output))?;
        let folder = tempfile::tempdir().map_err(Error::io("write in", &env::temp_dir()))?;
        let (mut command, seed, scratch) = (command.clone(), self.seed, folder.path().to_owned());
        let setup = command.setup.take().map(ShellCommand::new);
        let setup = setup.map(|command| Request::Shell { command, size, seed });
        let request = ProbeRequest { command, size, seed, profile: false, scratch };
        let request = Request::Capture { request, output: output.to_owned() };
        Ok(ask(setup.as_ref(), &request, self.caps())?.0.reading)
    }

    /// Runs a setup, and copies into `folder` each file of up to 64 MiB that it names and writes.
    /// The copies' names begin with `input-`.
    pub fn save_input(&self, setup: &str, size: u64, folder: &Path) -> Result<(), Error> {
        let request = Request::Shell { command: ShellCommand::new(setup), size, seed: self.seed };
        let line = ShellCommand::fill(setup, size, self.seed);
        let (ran, written) = named_files::changed_by(&line, || ask(None, &request, self.caps()));
        ran?;
        for path in
            written.iter().filter(|it| it.metadata().is_ok_and(|it| it.len() <= LARGEST_SAVED))
        {
            let copy =
                folder.join(format!("input-{}", path.file_name().unwrap_or_default().display()));
            fs::copy(path, &copy).map_err(Error::io("write", &copy))?;
        }
        Ok(())
    }
}
