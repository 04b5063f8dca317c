//! Steady requests, and what came of each.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(120);
const MOST_REQUESTS: usize = 20_000;

/// Waits until `condition` gives a value.
#[track_caller]
pub fn wait_for<T>(what: &str, mut condition: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(value) = condition() {
            return value;
        }
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        thread::sleep(Duration::from_millis(300));
    }
}

/// A way into the cluster: a host at the router, or a Service's address.
#[derive(Debug, Clone)]
pub struct Way {
    pub address: SocketAddr,
    pub host: String,
    pub path: &'static str,
    /// Further lines of the request's head.
    pub headers: String,
}

impl Way {
    pub fn host(host: String) -> Self {
        Self { address: ([127, 0, 0, 1], 80).into(), host, path: "/", headers: String::new() }
    }

    /// The same way, with a further header.
    pub fn with(&self, header: &str) -> Self {
        Self { headers: format!("{}{header}\r\n", self.headers), ..self.clone() }
    }

    pub fn at(&self, path: &'static str) -> Self {
        Self { path, ..self.clone() }
    }

    /// The body of the answer to one request, or what went wrong. It is never tried again.
    pub fn get(&self) -> Result<String, String> {
        let exchange = || -> io::Result<String> {
            let mut stream = TcpStream::connect_timeout(&self.address, Duration::from_secs(10))?;
            stream.set_read_timeout(Some(Duration::from_secs(40)))?;
            stream.write_all(
                format!("GET {} HTTP/1.0\r\nHost: {}\r\n{}\r\n", self.path, self.host, self.headers).as_bytes(),
            )?;
            let mut answer = String::new();
            stream.read_to_string(&mut answer).map(|_| answer)
        };
        let answer = exchange().map_err(|error| error.to_string())?;
        match answer.split_once("\r\n\r\n") {
            Some((head, body)) if head.split(' ').nth(1) == Some("200") => Ok(body.trim().to_owned()),
            _ => Err(answer.lines().next().unwrap_or("no answer").to_owned()),
        }
    }

    /// Waits until many requests in a row get `answer`.
    #[track_caller]
    pub fn reaches(&self, answer: &str) {
        wait_for(&format!("{answer} at {}", self.host), || {
            (0..40).all(|_| self.get().as_deref() == Ok(answer)).then_some(())
        });
    }

    /// Waits until the router knows no such host.
    #[track_caller]
    pub fn leads_nowhere(&self) {
        wait_for(&format!("the end of {}", self.host), || self.get().err().filter(|error| error.contains("404")));
    }

    /// Once `answer` comes at all: asserts that it makes up `expected` percent, within four standard deviations.
    #[track_caller]
    pub fn has_share(&self, answer: &str, expected: f64) {
        self.has_share_of(answer, |body| body == answer, expected);
    }

    /// The same for the answers that `fit`.
    #[track_caller]
    pub fn has_share_of(&self, answer: &str, fit: impl Fn(&str) -> bool, expected: f64) {
        const SAMPLE: f64 = 600.0;
        let is_it = || fit(&self.get().unwrap_or_else(|error| panic!("{}: {error}", self.host)));
        wait_for(&format!("{answer} at {}", self.host), || (0..40).any(|_| is_it()).then_some(()));
        let measured = (0..SAMPLE as usize).filter(|_| is_it()).count() as f64 * 100.0 / SAMPLE;
        println!("{}: {measured:.1}% for {expected:.1}%", self.host);
        let error = 4.0 * (expected * (100.0 - expected) / SAMPLE).sqrt();
        assert!((measured - expected).abs() <= error, "{} gives {answer} {measured}%, not {expected}%", self.host);
    }
}

type Outcome = (String, Instant, Result<String, String>);

/// About 20 requests a second on each of some ways, until it is dropped.
pub struct Load {
    outcomes: Arc<Mutex<Vec<Outcome>>>,
    stop: Arc<AtomicBool>,
    threads: Vec<JoinHandle<()>>,
}

impl Load {
    /// Starts once every way gives `answer`.
    #[track_caller]
    pub fn start(ways: &[Way], answer: &str) -> Self {
        ways.iter().for_each(|way| way.reaches(answer));
        Self::at_once(ways)
    }

    pub fn at_once(ways: &[Way]) -> Self {
        let mut load = Self { outcomes: Arc::default(), stop: Arc::default(), threads: Vec::new() };
        for way in ways.iter().cloned() {
            let (outcomes, stop) = (load.outcomes.clone(), load.stop.clone());
            load.threads.push(thread::spawn(move || {
                for _ in (0..MOST_REQUESTS).take_while(|_| !stop.load(Ordering::Relaxed)) {
                    let outcome = (way.host.clone(), Instant::now(), way.get());
                    outcomes.lock().unwrap().push(outcome);
                    thread::sleep(Duration::from_millis(50));
                }
            }));
        }
        load
    }

    /// After some more requests: the answers since the last call, with when each last came. None may have failed.
    #[track_caller]
    pub fn answers(&self) -> BTreeMap<String, Instant> {
        let enough = self.outcomes.lock().unwrap().len() + 20 * self.threads.len();
        wait_for("requests", || (self.outcomes.lock().unwrap().len() >= enough).then_some(()));
        let outcomes = std::mem::take(&mut *self.outcomes.lock().unwrap());
        let failed: Vec<_> = outcomes
            .iter()
            .filter_map(|(host, at, outcome)| Some((host, at.elapsed(), outcome.as_ref().err()?)))
            .collect();
        assert!(
            failed.is_empty(),
            "{} of {} requests failed: {:?}",
            failed.len(),
            outcomes.len(),
            &failed[..failed.len().min(10)]
        );
        println!("{} requests, none failed", outcomes.len());
        outcomes.into_iter().map(|(_, at, outcome)| (outcome.unwrap(), at)).collect()
    }

    /// Asserts that exactly these answers came since the last call, and no failure.
    #[track_caller]
    pub fn saw(&self, expected: &[&str]) {
        assert_eq!(Vec::from_iter(self.answers().into_keys()), expected);
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}
