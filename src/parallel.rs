//! Work on many objects at once, where there are enough to pay for starting threads.

use rayon::prelude::*;

const WORTH_THREADS: usize = 128;

/// `work` on every item, with the results in order.
pub fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync + Send) -> Vec<R> {
    if items.len() < WORTH_THREADS { items.iter().map(work).collect() } else { items.par_iter().map(work).collect() }
}
