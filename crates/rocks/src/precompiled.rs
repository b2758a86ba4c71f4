//! The solvers for both meters, compiled here so that debug builds run them optimised.
//!
//! Generic code is compiled with its caller's settings, unless a dependency has compiled it
//! already. A debug build optimises this crate but not the `thetalab` binary, whose tests run the
//! solvers on large piles.

use crate::internal::{Table, tabulate};
use crate::{Counter, Game, NoMeter, Options, Piles, Solution, SolveError, solve};

type Solve<M> = fn(&Game, Piles, &Options, &mut M) -> Result<Solution, SolveError>;
type Tabulate = fn(&Game, Piles, u64, &mut NoMeter) -> Result<Table, SolveError>;

#[used]
static SOLVERS: (Solve<NoMeter>, Solve<Counter>, Tabulate) = (solve, solve, tabulate);
