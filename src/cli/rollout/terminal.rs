//! This machine, as a rollout sees it: the clock, signals, and one line on stderr for each event.

use std::cell::{Cell, RefCell};
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};
use std::{env, process, thread};

use indicatif::{ProgressBar, ProgressStyle};

use super::check;
use super::secrets::Secrets;
use crate::cli::messages;
use crate::cli::text::{self, DIM, printable};
use crate::config::Span;
use crate::diagnostic::{Result, Severity, clip};
use crate::kube::Object;
use crate::rollout::{Check, Event, Host};

/// Other people's text is cut here.
const LONGEST_LINE: usize = 400;

/// Where one command runs. On a terminal, the last line moves.
pub struct Terminal {
    /// What no line may show.
    pub secrets: Secrets,
    bar: ProgressBar,
    /// When the command started, by the steady clock and since 1970.
    start: (Instant, Duration),
    /// What the moving line last said, for a log that has none.
    doing: RefCell<String>,
    signals: Receiver<()>,
    is_interrupted: Cell<bool>,
}

impl Terminal {
    /// Starts the clock, and takes over SIGINT and SIGTERM.
    pub fn new() -> Self {
        let (sender, signals) = mpsc::channel();
        // Without the handler a signal ends the process at once, which a release survives too.
        ctrlc::set_handler(move || sender.send(()).unwrap_or_default()).ok();
        let bar = if io::stderr().is_terminal() { ProgressBar::new_spinner() } else { ProgressBar::hidden() };
        ProgressStyle::with_template("    {spinner} {wide_msg}").into_iter().for_each(|style| bar.set_style(style));
        bar.enable_steady_tick(Duration::from_millis(120));
        let start = (Instant::now(), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default());
        Self {
            bar,
            start,
            signals,
            doing: RefCell::default(),
            secrets: Secrets::default(),
            is_interrupted: Cell::new(false),
        }
    }

    /// Runs something that writes to the terminal itself.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        self.bar.suspend(work)
    }

    fn line(&self, text: &str) {
        let seconds = self.start.0.elapsed().as_secs();
        let text = printable(&clip(&self.secrets.scrub(text), 2 * LONGEST_LINE));
        self.aside(|| messages::write(format!("{DIM}{:02}:{:02}{DIM:#} {text}\n", seconds / 60, seconds % 60)));
    }

    /// Says what goes on. `detail` changes too often to be logged.
    fn doing(&self, text: String, detail: &str) {
        self.bar.set_message(printable(&self.secrets.scrub(&format!("{text}{detail}"))));
        if self.bar.is_hidden() && self.doing.replace(text.clone()) != text {
            self.line(&text);
        }
    }
}

impl Host for Terminal {
    fn now(&self) -> Duration {
        self.start.1 + self.start.0.elapsed()
    }

    fn sleep(&self, time: Duration) {
        match self.signals.recv_timeout(time) {
            Ok(()) => self.is_interrupted.set(true),
            Err(mpsc::RecvTimeoutError::Disconnected) => thread::sleep(time),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
        }
    }

    fn is_interrupted(&self) -> bool {
        self.is_interrupted.update(|was| was || self.signals.try_recv().is_ok());
        self.is_interrupted.get()
    }

    fn name(&self) -> String {
        let user =
            env::var("USER").or_else(|_| env::var("USERNAME")).map(|user| format!(" of {user}")).unwrap_or_default();
        let started = humantime::format_rfc3339_millis(SystemTime::UNIX_EPOCH + self.start.1);
        format!("process {}{user}, started {started}", process::id())
    }

    fn tell(&self, event: Event) {
        match event {
            Event::Planned(outline) => drop(self.aside(|| messages::write(text::outline(&outline)))),
            Event::Warned(mut log) => {
                // The filter's notes advise options that a rollout takes care of.
                log.messages.retain(|(severity, _)| *severity != Severity::Note);
                self.aside(|| messages::deliver(&log, None));
            }
            Event::Evidence(lines) => {
                let shown =
                    |line: &String| format!("      {}\n", printable(&clip(&self.secrets.scrub(line), LONGEST_LINE)));
                self.aside(|| messages::write(lines.iter().map(shown).collect()));
            }
            Event::Waiting { ref detail, .. } if !detail.is_empty() => {
                self.doing(event.to_string(), &format!(": {detail}"))
            }
            Event::Watching { left, .. } => {
                self.doing(event.to_string(), &format!(", {} left", Span(Duration::from_secs(left.as_secs() + 1))))
            }
            Event::Waiting { .. } | Event::Retrying(_) => self.doing(event.to_string(), ""),
            event => self.line(&event.to_string()),
        }
    }

    fn hide(&self, objects: &[Object]) {
        self.secrets.add_data(objects);
    }

    fn start_check(&self, script: &str, variables: Vec<(String, String)>) -> Result<Box<dyn Check + '_>> {
        Ok(Box::new(check::start(script, variables, &self.bar)?))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
