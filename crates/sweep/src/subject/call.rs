//! Times or counts one call of a Rust closure, inside the child.

use std::hint::black_box;
use std::time::{Duration, Instant};

use thetalab_meter::Counter;
use thetalab_meter::internal::{heap, stack};
use thetalab_results::{Reading, Status};

/// A batch lasts this long, so that reading the clock is a negligible part of it.
const BATCH: Duration = Duration::from_micros(400);
/// Batches are repeated for this long, and the fastest stands: interruptions only ever add time.
const SAMPLING: Duration = Duration::from_millis(2);
/// A first call this long has warmed its own caches, and is not repeated.
const LONG_CALL: Duration = Duration::from_millis(50);
/// Unless much of it may be page faults: a virtual machine takes up to 4 ns for each fresh byte.
const LONG_CALL_A_BYTE: f64 = 50e-9;
/// A second call must not take the point to its time cap.
const LONGEST_REPEATED: Duration = Duration::from_secs(10);

/// The stack of the thread that runs measured code.
pub(crate) const STACK_BYTES: usize = 256 << 20;
/// Painting costs time, so the whole stack is painted only for code that needs it.
const STACK_WINDOWS: [usize; 2] = [1 << 20, STACK_BYTES - (8 << 20)];

type Answer = Result<String, String>;

/// Seconds a call, including the release of its output.
pub(crate) fn time<O>(mut call: impl FnMut() -> O, check: impl FnOnce(&O) -> Answer) -> Reading {
    let start = Instant::now();
    let (output, heap_bytes) = heap::peak(|| black_box(call()));
    let first = start.elapsed();
    let mut reading = checked(check(&output));
    drop(output);

    let mut seconds = first.as_secs_f64();
    if is_repeated(first, heap_bytes) && reading.status == Status::Ok {
        let (mut calls, mut sampled) = (1u32, Duration::ZERO);
        while sampled < SAMPLING {
            let start = Instant::now();
            for _ in 0..calls {
                black_box(call());
            }
            let batch = start.elapsed();
            if batch < BATCH && calls < 1 << 30 {
                calls *= 4;
            } else {
                seconds = seconds.min(batch.as_secs_f64() / f64::from(calls));
                sampled += batch.max(BATCH);
            }
        }
    }
    reading.seconds = Some(seconds);
    reading
}

fn is_repeated(first: Duration, heap_bytes: usize) -> bool {
    let long = Duration::from_secs_f64(heap_bytes as f64 * LONG_CALL_A_BYTE);
    first < long.clamp(LONG_CALL, LONGEST_REPEATED)
}

/// Operations, peak heap and peak stack of one call.
pub(crate) fn count<O>(
    mut call: impl FnMut(&mut Counter) -> O,
    check: impl FnOnce(&O) -> Answer,
) -> Reading {
    for window in STACK_WINDOWS {
        let mut counter = Counter::default();
        let ((output, heap_bytes), stack_bytes) =
            stack::watermark(window, || heap::peak(|| call(&mut counter)));
        if let Some(stack_bytes) = stack_bytes {
            let mut reading = checked(check(&output));
            reading.operations = Some(counter.ticks() as f64);
            reading.heap_bytes = Some(heap_bytes as u64);
            reading.stack_bytes = Some(stack_bytes as u64);
            reading
                .tallies
                .extend(counter.tallies().map(|(kind, events)| (kind.into(), events as f64)));
            return reading;
        }
    }
    Reading::ended(Status::OutOfMemory, "used up its stack")
}

fn checked(answer: Answer) -> Reading {
    let mut reading = Reading::default();
    match answer {
        Ok(answer) => reading.answer = answer,
        Err(detail) => (reading.status, reading.detail) = (Status::WrongAnswer, detail),
    }
    reading
}

#[cfg(test)]
#[test]
fn a_long_first_call_stands_only_if_page_faults_cannot_explain_it() {
    let repeated = |millis, bytes| is_repeated(Duration::from_millis(millis), bytes);
    assert!(repeated(10, 0) && repeated(115, 64 << 20));
    assert!(!repeated(115, 1 << 20) && !repeated(20_000, 8 << 30));
}
