//! Counting nodes by their punctuation, so that far too many are refused at once and without memory.
//!
//! This decides no value. It errs on the low side, and the tree builder then counts exactly.

use super::limits::MAX_DEPTH;

/// Adds the nodes of `text` to `nodes`. Stops, and returns the offset, where they become more than `limit`.
pub fn count(text: &str, nodes: &mut usize, limit: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let (mut at, mut line_start, mut brackets) = (0, 0, Vec::new());
    // The columns of the last token that could be a key, and of the innermost key or dash.
    let (mut column, mut parent) = (0, 0);
    let mut has_root = false;
    while at < bytes.len() && brackets.len() <= MAX_DEPTH {
        let (rest, in_flow) = (&bytes[at..], !brackets.is_empty());
        let mut length = 1;
        match rest[0] {
            b'\n' => line_start = at + 1,
            b' ' | b'\t' | b'\r' => {}
            b'#' => length = line_length(rest),
            b'-' if at == line_start && rest.starts_with(b"---") => (length, has_root, parent) = (3, false, 0),
            _ if !has_root => (length, has_root, *nodes) = (0, true, *nodes + 1),
            b'-' if is_indicator(rest) => (parent, *nodes) = (at - line_start, *nodes + 1),
            b':' if is_indicator(rest) || in_flow => (parent, *nodes) = (column, *nodes + 2),
            b'[' | b'{' => brackets.push(rest[0]),
            b']' | b'}' => drop(brackets.pop()),
            b',' => *nodes += usize::from(brackets.last() == Some(&b'[')),
            b'"' | b'\'' => (length, column) = (quoted_length(rest), at - line_start),
            b'&' | b'!' => length = rest.iter().take_while(|byte| !byte.is_ascii_whitespace()).count(),
            first => {
                (length, column) = (plain_length(rest, in_flow), at - line_start);
                if !in_flow && (matches!(first, b'|' | b'>') || rest.get(length) != Some(&b':')) {
                    length = value_length(rest, parent);
                }
            }
        }
        if *nodes > limit {
            return Some(at);
        }
        at += length;
    }
    None
}

fn is_indicator(rest: &[u8]) -> bool {
    rest.get(1).is_none_or(u8::is_ascii_whitespace)
}

fn line_length(rest: &[u8]) -> usize {
    memchr::memchr(b'\n', rest).unwrap_or(rest.len())
}

fn quoted_length(rest: &[u8]) -> usize {
    let mut length = 1;
    while rest.get(length).is_some_and(|byte| *byte != rest[0]) {
        length += 1 + usize::from(rest[0] == b'"' && rest[length] == b'\\');
    }
    length + 1
}

/// Up to the end of a key or, failing that, of the line.
fn plain_length(rest: &[u8], in_flow: bool) -> usize {
    let ends = |&at: &usize| match rest[at] {
        b'\n' => true,
        b':' => is_indicator(&rest[at..]),
        b'#' => rest[at - 1].is_ascii_whitespace(),
        b',' | b']' | b'}' => in_flow,
        _ => false,
    };
    (1..rest.len()).find(ends).unwrap_or(rest.len())
}

/// A plain or block scalar goes on over all lines that are blank or deeper than its `parent`.
fn value_length(rest: &[u8], parent: usize) -> usize {
    let mut end = line_length(rest);
    while let Some(next) = rest.get(end + 1..) {
        let indentation = next.iter().take_while(|byte| **byte == b' ').count();
        if indentation <= parent && !matches!(next.get(indentation), Some(b'\r' | b'\n')) {
            break;
        }
        end += 1 + line_length(next);
    }
    end
}

#[cfg(test)]
mod tests {
    #[test]
    fn structure_counts_and_text_does_not() {
        for (text, expected) in [
            ("a: 1\nb:\n- x\n- y: z\n", 9),
            ("{\"a\":[0,1,2],\"b\":{}}", 7),
            ("---\na\n---\n# none\n---\nb\n", 2),
            ("a: |\n  b: [1, 2]\n\n  - c\nd: 1 # e: f\n", 5),
            ("- a: >\n    x: 1\n  b: 'c: [1,\n    - 2]'\n  c: \"\\\", d: e\"\n", 8),
            ("a: one, two\n  - three [4, 5]\n", 3),
        ] {
            let mut nodes = 0;
            assert_eq!((super::count(text, &mut nodes, 9), nodes), (None, expected), "{text}");
        }
        assert_eq!(super::count("[1,2,3,4]", &mut 0, 2), Some(4));
    }
}
