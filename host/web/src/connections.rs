//! Taking connections, so that clients which say nothing cannot keep the others out.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io::ErrorKind;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use crate::Refusal;

/// How long a client may take over the head of a request, and again over its body.
const PATIENCE: Duration = Duration::from_secs(10);
/// What connections leave to the database.
const SPARE_FILES: usize = 16;
/// Before the next attempt, when the system refuses a connection.
const PAUSE: Duration = Duration::from_millis(100);
const LONGEST_BODY: usize = 1024;

/// Once the system has run out of files, the oldest connection makes room for each new one, until
/// all have closed.
pub(crate) async fn serve(listener: TcpListener, router: Router) -> Infallible {
    let mut open = VecDeque::<JoinHandle<_>>::new();
    let mut most_open = usize::MAX;
    loop {
        let accepted = listener.accept().await;
        open.retain(|connection| !connection.is_finished());
        match accepted.as_ref().map_err(|fault| fault.kind()) {
            Ok(_) if open.is_empty() => most_open = usize::MAX,
            Ok(_) | Err(ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) => {}
            Err(_) => most_open = open.len().saturating_sub(SPARE_FILES).max(SPARE_FILES),
        }
        for oldest in open.drain(..open.len().saturating_sub(most_open)) {
            oldest.abort();
            // Its file is closed only once it has been dropped.
            _ = oldest.await;
        }
        let Ok((stream, _)) = accepted else {
            tokio::time::sleep(PAUSE).await;
            continue;
        };
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(PATIENCE)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone()));
        open.push_back(tokio::spawn(connection));
    }
}

/// Passes a request on once all of its body has come.
pub(crate) async fn whole_body(request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    let (status, cause) = match tokio::time::timeout(PATIENCE, to_bytes(body, LONGEST_BODY)).await {
        Ok(Ok(bytes)) => return next.run(Request::from_parts(head, Body::from(bytes))).await,
        Ok(Err(_)) => {
            (StatusCode::PAYLOAD_TOO_LARGE, format!("a body may have {LONGEST_BODY} bytes at most"))
        }
        Err(_) => (StatusCode::REQUEST_TIMEOUT, "the rest of the request has not come".into()),
    };
    Refusal(status, cause).into_response()
}
