//! Reads what a process prints, so fast that it need not wait, and keeps little of it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use memchr::{memchr, memmem, memrchr};

use super::tail;

/// The most that is read at once. A longer line is read in pieces.
const BLOCK: usize = 256 << 10;
/// So much of the end is kept, since folding the repeats of a long traceback leaves little of it.
const TAIL_BYTES: usize = 128 << 10;
/// A command that prints without end must not fill the disk.
const COPIED_BYTES: u64 = 64 << 20;

/// A writer pays for waking its reader, so after a read this short the pipe is left to fill.
const SHORT_READ: usize = 16 << 10;
const FILLING_TIME: Duration = Duration::from_micros(100);

/// How long output may trail a process's end, should it leave a background job holding the pipe.
const TRAILING_OUTPUT: Duration = Duration::from_millis(500);

/// What is kept of one stream, however long it is. Lines with a count are no part of the rest.
#[derive(Default)]
pub(crate) struct Output {
    pub count: Option<f64>,
    digest: crc32fast::Hasher,
    bytes: u64,
    tail: Vec<u8>,
    copy: Option<File>,
    pub copy_error: Option<io::Error>,
}

/// A thread that reads one stream.
pub(crate) struct Reader {
    output: Arc<Mutex<Output>>,
    ended: mpsc::Receiver<io::Result<()>>,
}

impl Reader {
    pub(crate) fn start(stream: impl Read + Send + 'static, count_label: Option<&str>) -> Self {
        let (output, (end, ended)) = (Arc::<Mutex<Output>>::default(), mpsc::channel());
        let (shared, label) = (output.clone(), count_label.map(str::to_ascii_lowercase));
        thread::spawn(move || {
            end.send(read_lines(stream, |lines| {
                shared.lock().unwrap_or_else(PoisonError::into_inner).add(lines, label.as_deref());
            }))
        });
        Self { output, ended }
    }

    /// From now on, also writes what is kept to a file.
    pub(crate) fn copy_to(&self, file: File) {
        self.output.lock().unwrap_or_else(PoisonError::into_inner).copy = Some(file);
    }

    /// What the process printed, given when it ended.
    pub(crate) fn finish(self, end: Instant) -> Output {
        let _ = self.ended.recv_timeout(TRAILING_OUTPUT.saturating_sub(end.elapsed()));
        std::mem::take(&mut self.output.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Hands over many whole lines at a time, since work for each line would hold the writer up.
fn read_lines(stream: impl Read, mut receive: impl FnMut(&[u8])) -> io::Result<()> {
    let (mut reader, mut line) = (BufReader::with_capacity(BLOCK, stream), Vec::new());
    while let block @ [_, ..] = reader.fill_buf()? {
        let (length, whole) = (block.len(), memrchr(b'\n', block).map_or(0, |end| end + 1));
        receive(&block[..whole]);
        reader.consume(whole);
        if length < SHORT_READ {
            thread::sleep(FILLING_TIME);
        }
        if whole < length {
            line.clear();
            reader.by_ref().take(BLOCK as u64).read_until(b'\n', &mut line)?;
            receive(&line);
        }
    }
    Ok(())
}

impl Output {
    /// What commands must agree on.
    pub(crate) fn digest(self) -> String {
        format!("{} bytes of output with checksum {:08x}", self.bytes, self.digest.finalize())
    }

    /// The last of the text, fit to be shown.
    pub(crate) fn tail(&self) -> String {
        tail::readable(&String::from_utf8_lossy(&self.tail), self.bytes > self.tail.len() as u64)
    }

    /// `headline`, and the tail if there is one.
    pub(crate) fn after(&self, headline: &str) -> String {
        match self.tail().as_str() {
            "" => headline.to_owned(),
            tail if tail.contains('\n') => format!("{headline}:\n{tail}"),
            tail => format!("{headline}: {tail}"),
        }
    }

    /// `count_label` is in lower case.
    fn add(&mut self, lines: &[u8], count_label: Option<&str>) {
        let (mut kept, mut searched) = (0, 0);
        if let Some(label) = count_label {
            for at in memmem::find_iter(&lines.to_ascii_lowercase(), label) {
                if at < searched {
                    continue;
                }
                let start = memrchr(b'\n', &lines[..at]).map_or(0, |end| end + 1);
                searched = memchr(b'\n', &lines[at..]).map_or(lines.len(), |end| at + end + 1);
                if let Some(count) = count_in(&lines[start..searched], label) {
                    self.keep(&lines[kept..start]);
                    (self.count, kept) = (Some(count), searched);
                }
            }
        }
        self.keep(&lines[kept..]);
    }

    fn keep(&mut self, bytes: &[u8]) {
        let room = COPIED_BYTES.saturating_sub(self.bytes) as usize;
        if let Some(file) = &mut self.copy
            && let Err(error) = file.write_all(&bytes[..bytes.len().min(room)])
        {
            self.copy_error = Some(error);
        }
        self.digest.update(bytes);
        self.bytes += bytes.len() as u64;
        self.tail.extend_from_slice(&bytes[bytes.len().saturating_sub(TAIL_BYTES)..]);
        // Dropping the front moves the rest, so it is done seldom.
        if self.tail.len() >= 2 * TAIL_BYTES {
            self.tail.drain(..self.tail.len() - TAIL_BYTES);
        }
    }
}

fn count_in(line: &[u8], label: &str) -> Option<f64> {
    const SEPARATORS: [char; 4] = [' ', '\t', ':', '='];
    let (start, rest) = line.trim_ascii().split_at_checked(label.len())?;
    let rest = str::from_utf8(rest).ok()?.strip_prefix(SEPARATORS)?;
    let count: f64 = rest.trim_start_matches(SEPARATORS).parse().ok()?;
    (start.eq_ignore_ascii_case(label.as_bytes()) && count.is_finite() && count >= 0.0)
        .then_some(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_its_label_then_a_number() {
        assert_eq!(count_in(b"ops=12\n", "ops"), Some(12.0));
        assert_eq!(count_in(b"  OPS : 1e3\r\n", "ops"), Some(1000.0));
        for line in ["ops", "ops12", "stops=3", "ops=many", "ops=-1", "ops=inf"] {
            assert_eq!(count_in(line.as_bytes(), "ops"), None, "{line}");
        }
    }

    #[test]
    fn the_count_and_the_digest_do_not_depend_on_where_a_read_ends() {
        let text = b"ops ops\nops=1\nb\n Ops: 25\nstops=3";
        let expected = Reader::start(&b"ops ops\nb\nstops=3"[..], None).finish(Instant::now());
        let expected = (Some(25.0), expected.digest());
        for (first, second) in (0..text.len()).map(|at| text.split_at(at)) {
            let mut output = Output::default();
            read_lines(first.chain(second), |lines| output.add(lines, Some("ops"))).unwrap();
            assert_eq!((output.count, output.digest()), expected);
        }
    }

    #[test]
    fn much_output_is_read_in_few_steps_and_little_of_it_is_kept() {
        for byte in [b'\n', b'y'] {
            let (mut output, mut steps) = (Output::default(), 0);
            let receive = |lines: &[u8]| {
                output.add(lines, Some("ops"));
                steps += 1;
            };
            read_lines(io::repeat(byte).take(16 << 20), receive).unwrap();
            assert_eq!((output.bytes, output.tail.len()), (16 << 20, TAIL_BYTES));
            assert!(steps <= 128, "{steps}");
        }
    }
}
