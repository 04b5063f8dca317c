//! Reading a pod's page of metrics as Prometheus would, through the API server.

use std::io::Read;

use flate2::read::GzDecoder;
use http::{Request, Response, Uri, header};
use http_body_util::{BodyExt, Empty, Limited};
use hyper::body::{Bytes, Incoming};
use hyper_util::rt::TokioIo;
use tokio::task::JoinSet;

use super::forward::{connect, failed};
use super::session::Session;
use crate::rollout::cluster::{Failure, Page};

const LARGEST_PAGE: usize = 16 << 20;
const MOST_REDIRECTS: usize = 5;

/// The text of `page`.
pub async fn fetch(session: &Session, page: &Page) -> Result<String, Failure> {
    let late = |_| failed(format!("{} has not answered within {}s", page.path, page.timeout.as_secs()));
    tokio::time::timeout(page.timeout, follow(session, page)).await.map_err(late)?
}

async fn follow(session: &Session, page: &Page) -> Result<String, Failure> {
    let mut path = page.path.clone();
    for _ in 0..=MOST_REDIRECTS {
        // A set ends its tasks when it is dropped, so nobody waits for the pod to close the connection.
        let mut connections = JoinSet::new();
        let stream = TokioIo::new(connect(session, &page.pod, page.port).await?);
        let (mut sender, connection) = hyper::client::conn::http1::handshake(stream).await.map_err(failed)?;
        connections.spawn(connection);
        let request = Request::get(&path)
            .header(header::HOST, format!("{}:{}", page.address, page.port))
            .header(header::ACCEPT, "text/plain;version=0.0.4,application/openmetrics-text;q=0.5,*/*;q=0.1")
            .header(header::ACCEPT_ENCODING, "gzip");
        let answer = sender.send_request(request.body(Empty::<Bytes>::new()).map_err(failed)?).await;
        let answer =
            answer.map_err(|_| failed("nothing answers there in plain HTTP, on the pod's loopback address"))?;
        let location =
            answer.headers().get(header::LOCATION).and_then(|value| value.to_str().ok()?.parse::<Uri>().ok());
        match (answer.status(), location.as_ref().and_then(Uri::path_and_query)) {
            (status, _) if status.is_success() => return text(answer).await,
            // Only the path is followed: no other host is ever asked.
            (status, Some(next)) if status.is_redirection() => path = next.to_string(),
            (status, _) => return Err(failed(format!("{path} answers with status {}", status.as_u16()))),
        }
    }
    Err(failed(format!("{} is redirected too often", page.path)))
}

async fn text(answer: Response<Incoming>) -> Result<String, Failure> {
    let too_large = || failed(format!("the page is cut short, or larger than {} MiB", LARGEST_PAGE >> 20));
    let is_compressed = answer.headers().get(header::CONTENT_ENCODING).is_some_and(|encoding| encoding == "gzip");
    let mut bytes =
        Limited::new(answer.into_body(), LARGEST_PAGE).collect().await.map_err(|_| too_large())?.to_bytes().to_vec();
    if is_compressed {
        let packed = std::mem::take(&mut bytes);
        GzDecoder::new(&packed[..]).take(LARGEST_PAGE as u64 + 1).read_to_end(&mut bytes).map_err(|_| too_large())?;
    }
    if bytes.len() > LARGEST_PAGE { Err(too_large()) } else { Ok(String::from_utf8_lossy(&bytes).into_owned()) }
}
