//! The text of keys and scalars. Manifests repeat a few hundred words without end, so equal ones share their memory.

use std::cell::RefCell;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

/// A string behind a single pointer, which keeps nodes small.
pub type Text = arcstr::ArcStr;

const REMEMBERED: usize = 4096;
/// Longer text is seldom repeated.
const LONGEST: usize = 80;

thread_local! {
    static RECENT: RefCell<[Option<Text>; REMEMBERED]> = const { RefCell::new([const { None }; REMEMBERED]) };
}

/// `text`, in the memory of an equal one if this thread has met one lately.
pub fn shared(text: &str) -> Text {
    if text.len() > LONGEST {
        return text.into();
    }
    RECENT.with_borrow_mut(|recent| match &mut recent[FxBuildHasher.hash_one(text) as usize % REMEMBERED] {
        Some(known) if known == text => known.clone(),
        slot => slot.insert(text.into()).clone(),
    })
}
