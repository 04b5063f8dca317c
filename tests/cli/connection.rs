//! The way to the API server, against a server on loopback that only says no.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crate::common::{Dir, Run};

/// The port of a server that gives these `answers` in turn, and the head of each request with when it came.
fn server(answers: &'static [&str]) -> (u16, Receiver<(Instant, String)>) {
    let (listener, (sender, requests)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for (stream, answer) in listener.incoming().zip(answers.iter().cycle()).take(100) {
            let mut stream = stream.unwrap();
            let head = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
            sender.send((Instant::now(), head.collect::<Vec<_>>().join("\n").to_lowercase())).ok();
            write!(stream, "HTTP/1.1 {answer}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n").ok();
        }
    });
    (port, requests)
}

fn status(server: &str, proxy: &str) -> String {
    let dir = Dir::new();
    let cluster = format!("{{name: c, cluster: {{server: '{server}', insecure-skip-tls-verify: true}}}}");
    dir.write(
        "config",
        format!("{{current-context: c, clusters: [{cluster}], contexts: [{{name: c, context: {{cluster: c}}}}]}}"),
    );
    let mut command = dir.stackstamp("status web --kubeconfig config");
    command.env("HTTPS_PROXY", proxy).env_remove("NO_PROXY").env_remove("no_proxy");
    Run::of(&mut command, "").refused()
}

#[test]
fn retry_after_is_honoured() {
    let (port, requests) = server(&["429 Too Many Requests\r\nRetry-After: 2", "403 Forbidden"]);
    assert!(status(&format!("http://127.0.0.1:{port}"), "").contains("403"));
    let [(first, _), (second, _)] = Vec::from_iter(requests.try_iter()).try_into().unwrap();
    assert!(second - first >= Duration::from_secs(2));
}

#[test]
fn a_proxy_needs_no_scheme_and_its_password_is_never_shown() {
    let (port, requests) = server(&["502 Bad Gateway"]);
    for scheme in ["", "gopher://"] {
        let said = status("https://cluster.invalid", &format!("{scheme}me:made-up-password@127.0.0.1:{port}"));
        assert!(!said.contains("made-up"), "{said}");
    }
    let (_, head) = requests.try_recv().unwrap();
    assert!(head.starts_with("connect cluster.invalid:443") && head.contains("proxy-authorization: basic"), "{head}");
}
