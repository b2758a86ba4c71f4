//! Screens many shapes, inspects the steepest, varies the best, and shrinks the winner.

use std::ops::RangeInclusive;

use thetalab_growth::Class;
use thetalab_inputs::{Candidates, Ints, Shape};
use thetalab_results::Error;

use super::climb::{Climb, Look};
use super::trial::{Bench, Outcome, Trial};

/// Every shape gets a few milliseconds. A steep one is run again, since noise only adds time.
const SCREEN: Look = Look { work: 0.0015, longest: 30_000, runs: 1 };
const RECHECK: Look = Look { runs: 2, ..SCREEN };
/// Any square has taken this long by this length, and the caches have not yet bent a straight line.
/// The length is no power of two, at which the multiples of n would be unlike those at other sizes.
const INSPECT: Look = Look { work: 0.04, longest: 250_000, runs: 2 };

/// A shape is worth a second look if it grows this much faster than is allowed, as a power of n.
const SUSPECT: f64 = 0.2;
/// It is a clear lead if an inspection shows this much, which is halfway to the next power.
const CLEAR: f64 = 0.5;
/// Powers that differ by less than this are alike, and so are all that are above the second.
const ALIKE: f64 = 0.3;
const VERY_STEEP: f64 = 3.0;

/// Each round has twice the shapes of the last, within these bounds. An easy lead is then found
/// early, and a long search starts few processes.
const ROUND_SHAPES: RangeInclusive<usize> = 8..=128;
/// One shape in this many is a variation, of one of this many leaders.
const VARIED: usize = 4;
const PARENTS: usize = 6;
/// A search with no lead ends after this many shapes, even if it has time left.
const MOST_SHAPES: usize = 5000;
/// Exploring ends at this share of the time, and the rest is for the leaders.
const EXPLORING: f64 = 0.8;
/// While exploring, inspections take at most this share of the time so far.
const INSPECTING: f64 = 0.4;
/// When exploring has found no lead, this many more shapes are inspected.
const FINALISTS: usize = 4;
/// Shrinking ends after this many seconds, or after as many as finding the lead took.
const LEAST_SHRINKING: f64 = 5.0;
/// The seconds for the very first trial, when nothing is known of the program.
const FIRST_LIMIT: f64 = 5.0;

/// What to search for.
pub(crate) struct Goal {
    pub ordinary: Shape,
    /// The claimed upper bound. Without one, a shape is held against the ordinary input.
    pub bound: Option<Class>,
    pub sizes: RangeInclusive<u64>,
    pub seconds: f64,
}

pub(crate) struct Finding {
    pub shape: Shape,
    /// The size at which it showed most.
    pub size: u64,
    /// Whether it crashed the program there, or clearly outgrew the bound. If not, it was only the likeliest.
    pub is_lead: bool,
    pub tried: usize,
}

pub(crate) fn search(
    goal: &Goal,
    candidates: Candidates,
    bench: &mut dyn Bench,
) -> Result<Finding, Error> {
    let ordinary = Climb::new(
        goal.ordinary.clone(),
        goal.sizes.clone(),
        INSPECT,
        FIRST_LIMIT.min(goal.seconds),
    );
    let mut search = Search {
        goal,
        bench,
        candidates,
        ordinary: ordinary.clone(),
        screened: Vec::new(),
        tried: 1,
        deadline: EXPLORING * goal.seconds,
    };
    search.ordinary = search.climb(vec![ordinary.clone()])?.pop().unwrap_or(ordinary);
    // If the program fails on ordinary input, no shape is to blame, and the verdict will tell of it.
    let lead = match search.ordinary.top() {
        Some(_) => search.explore()?,
        None => None,
    };
    let (is_lead, winner) = match lead {
        Some(lead) => (true, search.refine(lead)?),
        None => (false, search.likeliest().clone()),
    };
    Ok(Finding { size: winner.telling_size(), shape: winner.shape, is_lead, tried: search.tried })
}

struct Search<'a> {
    goal: &'a Goal,
    bench: &'a mut dyn Bench,
    candidates: Candidates,
    ordinary: Climb,
    /// The steepest first.
    screened: Vec<Climb>,
    tried: usize,
    /// The seconds after which no trial is started.
    deadline: f64,
}

impl Search<'_> {
    /// Tries shapes until one is a clear lead.
    fn explore(&mut self) -> Result<Option<Climb>, Error> {
        let (mut count, mut inspecting) = (*ROUND_SHAPES.start(), 0.0);
        while self.has_time() && self.tried < MOST_SHAPES {
            let (shapes, start) = (self.next_shapes(count), self.bench.spent());
            if shapes.is_empty() {
                break;
            }
            let climbs = self.screen(shapes)?;
            if let Some(crash) = self.first_crash(&climbs)? {
                return Ok(Some(crash));
            }
            self.keep(climbs);
            // A round that the deadline cuts short is mostly lost, so none is to take over half the time left.
            let (taken, left) = (self.bench.spent() - start, self.deadline - self.bench.spent());
            let affordable = count as f64 * (left / 2.0 / taken).min(2.0);
            count = (affordable as usize).clamp(*ROUND_SHAPES.start(), *ROUND_SHAPES.end());

            while self.has_time() && self.wants_inspection(inspecting) {
                let start = self.bench.spent();
                if let Some(lead) = self.inspect_next(Climb::growth)? {
                    return Ok(Some(lead));
                }
                inspecting += self.bench.spent() - start;
            }
        }
        self.deadline = self.goal.seconds;
        for _ in 0..FINALISTS {
            if let Some(lead) = self.inspect_next(Climb::growth)? {
                return Ok(Some(lead));
            }
        }
        let lead = self.inspect_next(|it| it.predict(INSPECT.longest, 1.0))?;
        Ok(lead
            .or(Some(self.ordinary.clone()).filter(|it| it.crash.is_none() && self.is_steep(it))))
    }

    /// Whether the steepest shape that has not been inspected should be now.
    fn wants_inspection(&self, inspecting: f64) -> bool {
        let next = self.screened.iter().find(|it| it.look() != INSPECT);
        next.is_some_and(|next| {
            let share = if self.excess(next) >= CLEAR { INSPECTING } else { INSPECTING / 2.0 };
            // A program with dear steps hides a square from a first look, so in time any leader will do.
            let is_due = self.excess(next) >= SUSPECT || self.bench.spent() > self.deadline / 4.0;
            is_due && inspecting <= share * self.bench.spent()
        })
    }

    /// There are none once the fresh ones have run out.
    fn next_shapes(&mut self, count: usize) -> Vec<Shape> {
        let parents = Vec::from_iter(self.screened.iter().take(PARENTS).map(|it| &it.shape));
        let mut shapes =
            Vec::from_iter((count / VARIED..count).map_while(|_| self.candidates.fresh()));
        if !shapes.is_empty() {
            shapes.extend((0..count / VARIED).map_while(|_| self.candidates.variation(&parents)));
        }
        shapes
    }

    fn keep(&mut self, climbs: Vec<Climb>) {
        self.screened.extend(climbs);
        self.screened.sort_by(|a, b| b.growth().total_cmp(&a.growth()));
        self.bench.tell(self.tried, &self.screened.first().unwrap_or(&self.ordinary).shape);
    }

    /// A first look at each of these, in the same order.
    fn screen(&mut self, shapes: Vec<Shape>) -> Result<Vec<Climb>, Error> {
        let limit = self.ordinary.start_up_limit();
        let start = |shape| Climb::new(shape, self.goal.sizes.clone(), SCREEN, limit);
        let mut climbs = self.climb(shapes.into_iter().map(start).collect())?;
        self.tried += climbs.len();
        for climb in &mut climbs {
            if climb.growth().is_finite() && self.excess(climb) >= SUSPECT {
                climb.look_closer(RECHECK);
            }
        }
        self.climb(climbs)
    }

    /// Inspects the best by some score of those that have not been, and returns it if it is a lead.
    fn inspect_next(&mut self, score: impl Fn(&Climb) -> f64) -> Result<Option<Climb>, Error> {
        let waiting = (0..self.screened.len()).filter(|&at| self.screened[at].look() != INSPECT);
        let best =
            waiting.min_by(|&a, &b| score(&self.screened[b]).total_cmp(&score(&self.screened[a])));
        let Some(climb) = best.map(|at| self.screened.remove(at)) else { return Ok(None) };
        let Some(climb) = self.inspect(climb)? else { return Ok(None) };
        if self.is_steep(&climb) || self.is_to_blame_for_crash(&climb)? {
            return Ok(Some(climb));
        }
        self.keep(vec![climb]);
        Ok(None)
    }

    /// Nothing, if the time ran out.
    fn inspect(&mut self, mut climb: Climb) -> Result<Option<Climb>, Error> {
        climb.look_closer(INSPECT);
        Ok(self.climb(vec![climb])?.pop())
    }

    /// Looks among a lead's variations for a steeper one, and then shrinks it.
    fn refine(&mut self, mut lead: Climb) -> Result<Climb, Error> {
        let spent = self.bench.spent();
        self.deadline = self.goal.seconds.min(spent + spent.max(LEAST_SHRINKING));
        if lead.crash.is_none() && lead.growth() < VERY_STEEP {
            let varied = (0..2 * ROUND_SHAPES.start())
                .map_while(|_| self.candidates.variation(&[&lead.shape]));
            let varied = Vec::from_iter(varied);
            let varied = self.screen(varied)?;
            lead = self.first_as_steep(varied, lead.growth() + CLEAR)?.unwrap_or(lead);
        }
        let least = lead.growth().min(VERY_STEEP) - ALIKE;
        while let Some(simpler) = self.simpler_lead(&lead, least)? {
            lead = simpler;
        }
        Ok(lead)
    }

    /// The simplest step from a lead that still crashes, or still grows by at least this power.
    fn simpler_lead(&mut self, lead: &Climb, least: f64) -> Result<Option<Climb>, Error> {
        for shapes in lead.shape.simpler().chunks(*ROUND_SHAPES.start()) {
            let simpler = if lead.crash.is_some() {
                let climbs =
                    Vec::from_iter(shapes.iter().map(|shape| lead.with_shape(shape.clone())));
                self.first_crash(&climbs)?
            } else {
                let climbs = self.screen(shapes.to_vec())?;
                self.first_as_steep(climbs, least)?
            };
            if simpler.is_some() {
                return Ok(simpler);
            }
        }
        Ok(None)
    }

    /// The first that is a lead and grows by at least this power.
    fn first_as_steep(&mut self, climbs: Vec<Climb>, least: f64) -> Result<Option<Climb>, Error> {
        // At the small sizes of a first look, the slower terms still hide some of the growth.
        for climb in climbs.into_iter().filter(|it| it.growth() >= least - ALIKE) {
            let inspected = self.inspect(climb)?;
            if inspected.as_ref().is_some_and(|it| self.is_steep(it) && it.growth() >= least) {
                return Ok(inspected);
            }
        }
        Ok(None)
    }

    fn first_crash(&mut self, climbs: &[Climb]) -> Result<Option<Climb>, Error> {
        for climb in climbs {
            if self.is_to_blame_for_crash(climb)? {
                return Ok(Some(climb.clone()));
            }
        }
        Ok(None)
    }

    /// Whether the program crashes on it once more, at a size where ordinary input works.
    fn is_to_blame_for_crash(&mut self, climb: &Climb) -> Result<bool, Error> {
        let is_fair = |size: &u64| {
            !climb.shape.is_wide(*size) && self.ordinary.crash.is_none_or(|limit| *size < limit)
        };
        let Some(size) = climb.crash.filter(is_fair).filter(|_| self.has_time()) else {
            return Ok(false);
        };
        let limit = self.ordinary.limit().min(self.goal.seconds - self.bench.spent());
        let mut outcome =
            |shape| Ok::<_, Error>(self.bench.run(&[Trial { shape, size, limit }])?.pop());
        let works = |it| matches!(it, Some(Outcome::Finished { .. } | Outcome::Rejected { .. }));
        Ok(outcome(&climb.shape)? == Some(Outcome::Crashed)
            && works(outcome(&self.ordinary.shape)?))
    }

    /// With no lead, the steepest inspected shape that is suspect, or else the dearest on a long input.
    fn likeliest(&self) -> &Climb {
        // Multiples either flood a hash table, which is a clear lead, or only cost a little more as
        // longer numbers. An adversary that is no lead may still be slow to make.
        let is_fit = |it: &&Climb| {
            let is_special =
                matches!(it.shape, Shape::Adversary(_) | Shape::Ints(Ints { factor: Some(_), .. }));
            it.look() == INSPECT && !is_special
        };
        let inspected = self.screened.iter().filter(is_fit).chain([&self.ordinary]);
        let suspect = inspected.clone().find(|it| it.is_telling() && self.excess(it) >= SUSPECT);
        let cost = |it: &Climb| it.predict(INSPECT.longest, it.growth());
        suspect.or(inspected.max_by(|a, b| cost(a).total_cmp(&cost(b)))).unwrap_or(&self.ordinary)
    }

    fn is_steep(&self, inspected: &Climb) -> bool {
        inspected.is_telling() && self.excess(inspected) >= CLEAR
    }

    /// The power of n by which a shape grows faster than is allowed.
    fn excess(&self, climb: &Climb) -> f64 {
        let (from, to) = climb.compared_sizes().into_inner();
        let (from, to) = (from as f64, to.max(from + 1) as f64);
        let of_bound = |bound: Class| (bound.ln_at(to) - bound.ln_at(from)) / (to / from).ln();
        climb.growth()
            - self.goal.bound.map_or(self.ordinary.growth().clamp(1.0, f64::MAX), of_bound)
    }

    fn has_time(&self) -> bool {
        self.bench.spent() < self.deadline
    }

    /// Runs the trials that these ask for, many to a batch. Returns those that finish in time.
    fn climb(&mut self, mut climbs: Vec<Climb>) -> Result<Vec<Climb>, Error> {
        while self.has_time() {
            let left = self.goal.seconds - self.bench.spent();
            let (mut owners, mut trials) = (Vec::new(), Vec::new());
            for (index, climb) in climbs.iter().enumerate() {
                for size in climb.next_sizes() {
                    owners.push(index);
                    trials.push(Trial {
                        shape: &climb.shape,
                        size,
                        limit: climb.limit().min(left),
                    });
                }
            }
            if trials.is_empty() {
                break;
            }
            let sizes = Vec::from_iter(trials.iter().map(|trial| trial.size));
            let outcomes = self.bench.run(&trials)?;
            // A trial that the end of the search has cut short is no hang.
            if self.bench.spent() >= self.goal.seconds {
                break;
            }
            for (at, outcome) in outcomes.iter().enumerate() {
                climbs[owners[at]].record(sizes[at], outcome);
            }
        }
        climbs.retain(|climb| climb.next_sizes().is_empty());
        Ok(climbs)
    }
}
