//! Work on many things at once, where there are enough to pay for starting threads.

use std::ops::Range;
use std::sync::LazyLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

const WORTH_THREADS: usize = 128;
/// Each thread takes memory, and more than these save little time.
const MOST_THREADS: usize = 8;

/// Nothing where threads are of no use or cannot be started.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().ok()?.get();
    // With the caller as one of the threads, a large run takes 3% less time.
    let pool = ThreadPoolBuilder::new().num_threads(cores.min(MOST_THREADS)).use_current_thread();
    (cores > 1).then(|| pool.build().ok())?
});

/// `work` on every item, with the results in order.
pub fn map<T: Send, R: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    let items = Vec::from_iter(items);
    map_if(items.len() >= WORTH_THREADS, items, work)
}

/// `work` on every item. The error is that of the first item that has one.
pub fn try_each<T: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<(), E> + Sync + Send,
) -> Result<(), E> {
    map(items, work).into_iter().collect()
}

/// As [`map`], for a caller that knows better than their number whether the items are worth threads.
pub fn map_if<T: Send, R: Send>(is_worth: bool, items: Vec<T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    // Items differ in size by thousands of times, so tasks are kept short.
    let longest_task = 1 + items.len() / 256;
    match (is_worth && items.len() > 1).then(|| POOL.as_ref()).flatten() {
        Some(pool) => pool.install(|| items.into_par_iter().with_max_len(longest_task).map(work).collect()),
        None => items.into_iter().map(work).collect(),
    }
}

/// `work` on the positions up to `count`, in a few runs, for work that gains from what it has seen before.
pub fn in_parts<R: Send>(count: usize, work: impl Fn(Range<usize>) -> R + Sync + Send) -> Vec<R> {
    let length = count.div_ceil(MOST_THREADS).max(WORTH_THREADS);
    let parts = (0..count).step_by(length).map(|start| start..count.min(start + length));
    map_if(true, parts.collect(), work)
}

/// Two jobs that each go through `items` things.
pub fn join<A: Send, B: Send>(items: usize, a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
    match (items >= WORTH_THREADS).then(|| POOL.as_ref()).flatten() {
        Some(pool) => pool.join(a, b),
        None => (a(), b()),
    }
}
