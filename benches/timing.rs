//! Times jobs in turns. Benchmark harnesses run one job after another, so a clock that drifts skews their ratios.

use std::hint::black_box;
use std::time::{Duration, Instant};

const ROUNDS: usize = 300;
const TURN: Duration = Duration::from_micros(200);

/// Runs its work so many times.
pub type Job<'a> = Box<dyn FnMut(u32) + 'a>;

/// A job whose result is kept from the optimizer, and dropped inside the timing.
pub fn job<'a, T>(mut work: impl FnMut() -> T + 'a) -> Job<'a> {
    Box::new(move |times| (0..times).for_each(|_| drop(black_box(work()))))
}

/// A job that encodes into a buffer that it reuses.
pub fn encoding<'a>(mut encode: impl FnMut(&mut Vec<u8>) + 'a) -> Job<'a> {
    let mut out = Vec::new();
    job(move || {
        out.clear();
        encode(&mut out);
        black_box(&out);
    })
}

fn elapsed(job: &mut Job<'_>, times: u32) -> Duration {
    let start = Instant::now();
    job(times);
    start.elapsed()
}

/// The nanoseconds that each job takes: the tenth percentile of its turns, since noise only adds time.
pub fn nanos<const N: usize>(mut jobs: [Job<'_>; N]) -> [f64; N] {
    let times = jobs
        .each_mut()
        .map(|job| (0..24).map(|power| 1 << power).find(|&times| elapsed(job, times) > TURN).unwrap());
    let mut turns = [const { Vec::new() }; N];
    for _ in 0..ROUNDS {
        for ((job, turns), times) in jobs.iter_mut().zip(&mut turns).zip(times) {
            turns.push(elapsed(job, times).as_secs_f64() * 1e9 / f64::from(times));
        }
    }
    turns.map(|mut turns| {
        turns.sort_by(f64::total_cmp);
        turns[ROUNDS / 10]
    })
}
