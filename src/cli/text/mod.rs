//! Reports as text for people. Colours are written always, and taken out where they are not wanted.

mod changes;
mod tables;

use std::fmt::Display;

use clap::builder::styling::{AnsiColor, Style};

pub use changes::{SnapshotFile, diff, drift, snapshot};
pub use tables::{hashes, list, outline, status};

pub const BOLD: Style = Style::new().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();
pub const DIM: Style = Style::new().dimmed();
const PLAIN: Style = Style::new();

/// `text` without the control characters by which input could steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}

/// Text in the making.
#[derive(Default)]
struct Page(String);

impl Page {
    /// Adds a line in `style`, indented by `level`.
    fn line(&mut self, level: usize, style: Style, text: impl Display) {
        let indent = "    ".repeat(level);
        self.0 += &format!("{indent}{style}{}{style:#}\n", printable(&text.to_string()));
    }

    /// Adds the closing line, set off from any before it.
    fn finish(mut self, summary: impl Display) -> String {
        if !self.0.is_empty() {
            self.0.push('\n');
        }
        self.line(0, BOLD, summary);
        self.0
    }
}
