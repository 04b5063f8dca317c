//! Work on many objects at once, where there are enough to pay for starting threads.

use rayon::prelude::*;

const WORTH_THREADS: usize = 128;

/// `work` on every item, with the results in order.
pub fn map<T: Send, R: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    let items = Vec::from_iter(items);
    if items.len() < WORTH_THREADS {
        items.into_iter().map(work).collect()
    } else {
        items.into_par_iter().map(work).collect()
    }
}
