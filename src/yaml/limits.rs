//! How much input is too much.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::event::{Events, Fault, Kind};

/// The most input that is read, in bytes.
pub const MAX_BYTES: usize = 512 << 20;
const MAX_NODES: usize = 20_000_000;
/// How deep values can be nested.
pub const MAX_DEPTH: usize = 256;
const MAX_ALIAS_NODES: usize = 1_000_000;
/// Text counts as one more node for so many bytes, or aliases of one long string could fill the memory.
pub const BYTES_PER_NODE: usize = 128;

/// What the documents of one input have used up together.
#[derive(Default)]
pub struct Budget {
    nodes: AtomicUsize,
    alias_nodes: AtomicUsize,
}

impl Budget {
    /// Charges for the copy that the alias at `offset` stands for.
    pub fn spend_on_alias(&self, nodes: usize, offset: usize) -> Result<(), Fault> {
        if self.alias_nodes.fetch_add(nodes, Ordering::Relaxed) + nodes > MAX_ALIAS_NODES {
            let help = "look for aliases of aliases, which multiply";
            return Err(Fault::new(offset, "aliases expand to more than one million nodes", help));
        }
        Ok(())
    }

    /// Counts a document's nodes without keeping them. Returns where it ends, or nothing if it is malformed, which
    /// the real reading reports.
    pub fn count(&self, events: &mut impl Events) -> Result<Option<usize>, Fault> {
        const BATCH: usize = 4096;
        let (mut pending, mut depth) = (0, 0);
        loop {
            let Ok(event) = events.next() else { return Ok(None) };
            match event.kind {
                Kind::Close => depth -= 1,
                Kind::Mapping(_) | Kind::Sequence(_) => (pending, depth) = (pending + 1, depth + 1),
                Kind::Scalar { .. } | Kind::Alias(_) => pending += 1,
                Kind::End => {}
            }
            if depth > MAX_DEPTH {
                return Err(too_deep(event.span.start()));
            }
            let ended = matches!(event.kind, Kind::End);
            if ended || pending == BATCH {
                if self.nodes.fetch_add(pending, Ordering::Relaxed) + pending > MAX_NODES {
                    let help = "split it into smaller streams";
                    return Err(Fault::new(event.span.start(), "the input has more than 20 million nodes", help));
                }
                pending = 0;
            }
            if ended {
                return Ok(Some(event.span.end()));
            }
        }
    }
}

/// Whether the texts have enough punctuation to hold too many nodes. Only then are nodes counted before a tree is
/// built, so that a refusal takes no memory and ordinary input is parsed once.
pub fn may_have_too_many_nodes<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    const NODES_PER_MARK: [(u8, usize); 6] = [(b',', 2), (b':', 2), (b'{', 2), (b'?', 2), (b'-', 1), (b'[', 1)];
    let most_nodes = |text: &str| {
        NODES_PER_MARK
            .iter()
            .map(|(mark, nodes)| nodes * memchr::memchr_iter(*mark, text.as_bytes()).count())
            .sum::<usize>()
    };
    texts.clone().map(str::len).sum::<usize>() > MAX_NODES / 2
        && texts.map(|text| 1 + most_nodes(text)).sum::<usize>() > MAX_NODES
}

pub fn too_deep(offset: usize) -> Fault {
    Fault::new(offset, "values are nested more than 256 deep", "look for brackets that are never closed")
}
