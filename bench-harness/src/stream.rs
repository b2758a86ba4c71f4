//! The path `-`, which stands for standard input or output.

use std::path::Path;

/// Whether the path stands for standard input or output.
pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call the file in a message.
pub fn name(path: &Path) -> String {
    if is_stream(path) { "standard input".into() } else { path.display().to_string() }
}
