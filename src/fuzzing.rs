//! What the fuzz targets run. Compiled only for them and for the tests that replay their findings.

use crate::yaml::check;

/// Any bytes are read and printed back, or refused.
pub fn readers(data: &[u8]) {
    check::reads_and_prints(data);
}

/// The last nine bytes are three edits to the document before them.
pub fn printer(data: &[u8]) {
    if let Some((document, script)) = data.split_last_chunk::<9>() {
        check::edits_read_back(document, script);
    }
}
