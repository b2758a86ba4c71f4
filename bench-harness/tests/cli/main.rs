//! The built binary, used as a person or a script would use it.

mod coin_games;
mod coin_players;
mod commands;
mod figures;
mod fit;
mod formats;
mod fractal_matrix;
mod laser;
mod polyomino;
mod real_work;
mod rocks;
mod subset_sum;
mod support;

// These run commands through a POSIX shell.
#[cfg(unix)]
mod check;
#[cfg(unix)]
mod compare;
#[cfg(unix)]
mod counts;
#[cfg(unix)]
mod driven;
#[cfg(unix)]
mod folders;
#[cfg(unix)]
mod grading;
#[cfg(unix)]
mod inputs;
#[cfg(unix)]
mod interruptions;
#[cfg(unix)]
mod measure;
#[cfg(unix)]
mod probes;
#[cfg(unix)]
mod worst;
