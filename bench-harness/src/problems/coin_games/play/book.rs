//! `--book`: a book on disk that any number of processes share.
//!
//! The file is only ever replaced whole, so a reader needs no lock and a kill leaves the old book.
//! A writer locks a file beside it, reads the book again, and writes that back with its own
//! positions added. A file that fails any check is left as it is.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use thetalab_coin_games::Rule;
use thetalab_coin_games::internal::{Book, BookError, Grid};

use crate::failure::Failure;
use crate::{console, files};

/// Past what a full book of the longest keys met in play takes.
const LARGEST_FILE: u64 = 256 << 20;
/// Saving holds this process's book, the file's, and the file's bytes.
const COPIES: u64 = 3;
const LONGEST_WAIT: Duration = Duration::from_secs(120);
/// Saves during play are at least this far apart, and take at most a tenth of the time.
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);

pub struct BookFile {
    path: PathBuf,
    book: Arc<Mutex<Book>>,
    memory_limit: u64,
    /// The book's count of additions when the file last had them all.
    saved: AtomicU64,
    next_checkpoint: Mutex<Instant>,
}

impl BookFile {
    /// Reads the book, or starts one if there is no file.
    pub fn open(path: &Path, grid: Grid, rule: Rule, memory_limit: u64) -> Result<Self, Failure> {
        if files::is_stream(path) || path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Failure::input(
                "a book must be an ordinary file; give --book another name",
            )
            .in_file(path));
        }
        let found = read(path, grid, rule, memory_limit)?;
        files::check_writable(path)?;
        let book = found.unwrap_or_else(|| Book::new(grid, rule)).within(memory_limit / COPIES);
        let (saved, next_checkpoint) = (book.additions().into(), Instant::now().into());
        let (path, book) = (path.to_owned(), Arc::new(Mutex::new(book)));
        Ok(Self { path, book, memory_limit, saved, next_checkpoint })
    }

    /// The book in memory, for a player to keep.
    pub fn shared(&self) -> Arc<Mutex<Book>> {
        self.book.clone()
    }

    pub fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Saves now and then, so that an interruption loses little. The last save reports any failure.
    pub fn checkpoint(&self) {
        let started = Instant::now();
        if let Ok(mut next) = self.next_checkpoint.lock()
            && started >= *next
        {
            let _ = self.save();
            *next = Instant::now() + SHORTEST_PAUSE.max(9 * started.elapsed());
        }
    }

    /// Adds this process's positions to the file, keeping those that others have added meanwhile.
    pub fn save(&self) -> Result<(), Failure> {
        let book = self.book();
        if book.additions() != self.saved.load(Relaxed) {
            let _lock = lock(&self.path)?;
            let (grid, rule) = book.game();
            let bytes = match read(&self.path, grid, rule, self.memory_limit)? {
                Some(mut latest) => {
                    latest.merge(&book).map_err(|error| refusal(&self.path, error))?;
                    latest.encode()
                }
                None => book.encode(),
            };
            files::write(&self.path, |out| out.write_all(&bytes))?;
            self.saved.store(book.additions(), Relaxed);
        }
        Ok(())
    }
}

fn read(path: &Path, grid: Grid, rule: Rule, memory_limit: u64) -> Result<Option<Book>, Failure> {
    if path.metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
        return Ok(None);
    }
    let bytes = files::read(path, LARGEST_FILE)?;
    let positions = Book::check(&bytes, grid, rule).map_err(|error| refusal(path, error))?;
    let needed = COPIES * Book::bytes_needed(positions as u64);
    if needed > memory_limit {
        let what = format!("a book of {positions} positions");
        return Err(Failure::memory(what, needed, memory_limit).in_file(path));
    }
    Book::decode(&bytes, grid, rule).map(Some).map_err(|error| refusal(path, error))
}

fn refusal(path: &Path, error: BookError) -> Failure {
    let advice = match error {
        BookError::Damaged(_) | BookError::Contradiction => {
            "delete it to start afresh, or give --book another name"
        }
        _ => "give --book another name",
    };
    Failure::input(format!("{error}. The file is left as it is; {advice}")).in_file(path)
}

/// Waits for the sole right to write the book. It ends when the file is closed or the process dies.
fn lock(book: &Path) -> Result<File, Failure> {
    // Every link to one book must lead to one lock.
    let mut path = book.canonicalize().unwrap_or_else(|_| book.to_owned()).into_os_string();
    path.push(".lock");
    let failure = |error: io::Error| Failure::from(error).in_file(Path::new(&path));
    let file = File::options().create(true).append(true).open(&path).map_err(failure)?;
    let started = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(failure(error)),
            Err(TryLockError::WouldBlock) if started.elapsed() < LONGEST_WAIT => {
                thread::sleep(Duration::from_millis(10));
            }
            Err(TryLockError::WouldBlock) => {
                let wait = console::seconds(LONGEST_WAIT.as_secs_f64());
                let message = format!(
                    "another process has been saving it for {wait}; resume or end that process"
                );
                return Err(Failure::limit(message).in_file(book));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use thetalab_coin_games::{Board, Coins};

    use super::*;

    fn open(path: &Path) -> Result<BookFile, Failure> {
        BookFile::open(path, Grid::Tactix, Rule::LastWins, 1 << 30)
    }

    fn add_row(file: &BookFile, coins: usize) {
        file.book().record(&"tactix:1x64".parse::<Board>().unwrap(), Coins::first(coins), true);
    }

    #[test]
    fn writers_at_once_lose_none_of_each_others_positions() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("shared.book");
        thread::scope(|scope| {
            for writer in 0..4 {
                scope.spawn(move || {
                    let file = open(path).unwrap();
                    for turn in 1..=16 {
                        add_row(&file, 16 * writer + turn);
                        file.save().unwrap();
                    }
                });
            }
        });
        assert_eq!(open(path).unwrap().book().len(), 64);
    }

    #[test]
    fn a_file_that_goes_bad_while_it_is_open_is_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("late.book");
        let file = open(&path).unwrap();
        add_row(&file, 3);
        fs::write(&path, "my notes").unwrap();
        assert!(file.save().is_err());
        assert_eq!(fs::read(&path).unwrap(), b"my notes");
    }
}
