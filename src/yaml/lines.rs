//! Finding lines, columns and the next token in text that is known to be valid.

/// YAML 1.1 ends a line at each of these.
pub const BREAKS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];
pub const BLANKS: [char; 2] = [' ', '\t'];
pub const BOM: char = '\u{feff}';

pub fn is_space(c: char) -> bool {
    BLANKS.contains(&c) || BREAKS.contains(&c)
}

/// The start of the line that holds `offset`, after any byte order mark.
pub fn line_start(text: &str, offset: usize) -> usize {
    let start = text[..offset].trim_end_matches(|c| !BREAKS.contains(&c)).len();
    if text[start..offset].starts_with(BOM) { start + BOM.len_utf8() } else { start }
}

/// The end of the line that holds `offset`, before its break.
pub fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find(BREAKS).map_or(text.len(), |length| offset + length)
}

/// The start of the line after the one that holds `offset`.
pub fn next_line(text: &str, offset: usize) -> usize {
    let end = line_end(text, offset);
    end + if text[end..].starts_with("\r\n") { 2 } else { text[end..].chars().next().map_or(0, char::len_utf8) }
}

/// `text` without one final line break.
pub fn strip_break(text: &str) -> Option<&str> {
    text.strip_suffix("\r\n").or_else(|| text.strip_suffix(BREAKS))
}

/// The first offset from `offset` on that is no space or tab.
pub fn skip_blanks(text: &str, offset: usize) -> usize {
    text.len() - text[offset..].trim_start_matches(BLANKS).len()
}

/// The start of the next token: past white space and comments.
pub fn skip_trivia(text: &str, mut offset: usize) -> usize {
    loop {
        offset = text.len() - text[offset..].trim_start_matches(is_space).len();
        if !text[offset..].starts_with('#') {
            return offset;
        }
        offset = line_end(text, offset);
    }
}

/// The line end that `text` uses first.
pub fn line_ending(text: &str) -> &'static str {
    if text.find('\n').is_some_and(|end| text[..end].ends_with('\r')) { "\r\n" } else { "\n" }
}
