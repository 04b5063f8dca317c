//! This machine, as a rollout sees it: the clock, signals, and one line on stderr for each event.

use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant, SystemTime};
use std::{env, process, thread};

use indicatif::{ProgressBar, ProgressStyle};

use super::check;
use super::secrets::Secrets;
use crate::cli::messages;
use crate::cli::text::{self, DIM, printable};
use crate::diagnostic::{Result, Severity, clip};
use crate::kube::Object;
use crate::rollout::{Event, Host, Script};

/// Other people's text is cut here.
const LONGEST_LINE: usize = 400;

/// A log that has no moving line says again after this time what is going on.
const LONGEST_SILENCE: Duration = Duration::from_secs(9);

/// Where one command runs. On a terminal, the last line moves.
pub struct Terminal {
    /// What no line may show.
    pub secrets: Secrets,
    bar: ProgressBar,
    start: Instant,
    /// The same by the calendar.
    started: SystemTime,
    activity: Arc<Mutex<Activity>>,
    signals: Receiver<()>,
    is_interrupted: Cell<bool>,
}

/// What is going on.
struct Activity {
    what: String,
    detail: String,
    since: Instant,
    last_line: Instant,
}

impl Terminal {
    /// Starts the clock, and takes over SIGINT and SIGTERM.
    pub fn new() -> Self {
        let (sender, signals) = mpsc::channel();
        let mut first = None;
        let handler = move || {
            // A release survives an end at any moment. `timeout` signals the process and then its group, which is one request.
            if first.get_or_insert_with(Instant::now).elapsed() > Duration::from_millis(500) {
                messages::write("error: interrupted twice; `stackstamp status` says where the rollout stands\n".into());
                process::exit(2);
            }
            sender.send(()).unwrap_or_default();
        };
        ctrlc::set_handler(handler).ok();
        let bar = if io::stderr().is_terminal() { ProgressBar::new_spinner() } else { ProgressBar::hidden() };
        ProgressStyle::with_template("    {spinner} {wide_msg} {elapsed}")
            .into_iter()
            .for_each(|style| bar.set_style(style));
        bar.enable_steady_tick(Duration::from_millis(120));
        let start = Instant::now();
        let activity =
            Activity { what: "reading the release".into(), detail: String::new(), since: start, last_line: start };
        let activity = Arc::new(Mutex::new(activity));
        if bar.is_hidden() {
            let activity = Arc::downgrade(&activity);
            thread::spawn(move || break_silences(&activity, start));
        }
        Self {
            bar,
            start,
            started: SystemTime::now(),
            signals,
            activity,
            secrets: Secrets::default(),
            is_interrupted: Cell::new(false),
        }
    }

    /// Runs something that writes to the terminal itself.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        self.bar.suspend(work)
    }

    fn shown(&self, text: &str) -> String {
        printable(&clip(&self.secrets.scrub(text), 2 * LONGEST_LINE))
    }

    fn line(&self, text: &str) {
        lock(&self.activity).last_line = Instant::now();
        self.aside(|| write_line(self.start, &self.shown(text)));
    }

    /// Says what goes on. `detail` changes too often to be logged each time.
    fn doing(&self, what: &str, detail: &str) {
        let (shown, detail) =
            (self.shown(what), if detail.is_empty() { String::new() } else { format!(": {}", self.shown(detail)) });
        self.bar.set_message(format!("{shown}{detail}"));
        let mut activity = lock(&self.activity);
        activity.detail = detail;
        if std::mem::replace(&mut activity.what, shown) != activity.what {
            activity.since = Instant::now();
            drop(activity);
            self.bar.reset_elapsed();
            if self.bar.is_hidden() {
                self.line(what);
            }
        }
    }
}

fn lock(activity: &Mutex<Activity>) -> MutexGuard<'_, Activity> {
    activity.lock().unwrap_or_else(PoisonError::into_inner)
}

fn write_line(start: Instant, text: &str) {
    let seconds = start.elapsed().as_secs();
    messages::write(format!("{DIM}{:02}:{:02}{DIM:#} {text}\n", seconds / 60, seconds % 60));
}

/// Runs in a thread of its own, since the command may hang in a request.
fn break_silences(activity: &Weak<Mutex<Activity>>, start: Instant) {
    while let Some(shared) = activity.upgrade() {
        let mut activity = lock(&shared);
        if activity.last_line.elapsed() >= LONGEST_SILENCE {
            let seconds = activity.since.elapsed().as_secs();
            write_line(start, &format!("{} ({}:{:02}){}", activity.what, seconds / 60, seconds % 60, activity.detail));
            activity.last_line = Instant::now();
        }
        drop(activity);
        drop(shared);
        thread::sleep(Duration::from_millis(250));
    }
}

impl Host for Terminal {
    fn now(&self) -> Duration {
        self.start.elapsed()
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
        format!("process {}{user}, started {}", process::id(), humantime::format_rfc3339_millis(self.started))
    }

    fn date(&self) -> String {
        humantime::format_rfc3339_millis(SystemTime::now()).to_string()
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
            Event::Doing { what, detail } => self.doing(&what, &detail),
            event => self.line(&event.to_string()),
        }
    }

    fn hide(&self, objects: &[Object]) {
        self.secrets.add_data(objects);
    }

    fn start_check(&self, script: &str, variables: Vec<(String, String)>) -> Result<Box<dyn Script + '_>> {
        Ok(Box::new(check::start(script, variables, &self.bar)?))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
