//! Pikk Pakk in the browser. `lobby` keeps the games and checks every move, and this file puts it
//! and the page behind HTTP. `docs/pikkpakk.md` lists the routes.
//!
//! ```no_run
//! let store = sheshbesh_learn::pikkpakk::Store::open("pikkpakk.db".as_ref())?;
//! sheshbesh_web::serve(std::net::TcpListener::bind("127.0.0.1:8077")?, store, None)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod connections;
mod lobby;

use std::io;
use std::net::{IpAddr, TcpListener};
use std::sync::Arc;

use axum::extract::rejection::{JsonRejection, PathRejection};
use axum::extract::{Path, Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Serialize;
use sheshbesh_learn::pikkpakk::Store;

use lobby::{Lobby, NewGame, Turn};

const PAGE: [(&str, &str, &str); 3] = [
    ("/", "text/html; charset=utf-8", include_str!("../page/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("../page/style.css")),
    ("/game.js", "text/javascript; charset=utf-8", include_str!("../page/game.js")),
];

/// Why a request is not carried out.
#[derive(Debug)]
struct Refusal(StatusCode, String);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(std::collections::HashMap::from([("error", self.1)]))).into_response()
    }
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Self {
        Self(rejection.status(), rejection.body_text())
    }
}

impl From<PathRejection> for Refusal {
    fn from(rejection: PathRejection) -> Self {
        Self(rejection.status(), rejection.body_text())
    }
}

type Id = Result<Path<String>, PathRejection>;
type Shared = State<Arc<Lobby>>;
type Body<T> = Result<Json<T>, JsonRejection>;

/// Thinking and the disk have threads of their own, so that one game holds up no other.
async fn answer<T: Serialize + Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<Json<T>, Refusal> {
    let done = tokio::task::spawn_blocking(work).await;
    done.map_err(|fault| Refusal(StatusCode::INTERNAL_SERVER_ERROR, fault.to_string()))?.map(Json)
}

/// On loopback, a request for any other name comes from a page elsewhere whose name has been
/// pointed at this machine.
async fn guard(State(is_private): State<bool>, request: Request, next: Next) -> Response {
    let host = request.headers().get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(host, |(name, _)| name);
    let is_local = name.eq_ignore_ascii_case("localhost")
        || name
            .trim_matches(['[', ']'])
            .parse::<IpAddr>()
            .is_ok_and(|address| address.is_loopback());
    if is_private && !is_local {
        return Refusal(StatusCode::FORBIDDEN, "this server answers only to localhost".into())
            .into_response();
    }
    let mut response = next.run(request).await;
    let policy = "default-src 'self'; img-src data:; frame-ancestors 'none'";
    for (name, value) in [
        (CONTENT_SECURITY_POLICY, policy),
        (CACHE_CONTROL, "no-store"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Serves until the program ends. A seed makes the opponents' choices repeat.
pub fn serve(listener: TcpListener, store: Store, seed: Option<u64>) -> io::Result<()> {
    let page = |router: Router<_>, (path, kind, text)| {
        router.route(path, get(move || async move { ([(CONTENT_TYPE, kind)], text) }))
    };
    let router = PAGE
        .into_iter()
        .fold(Router::new(), page)
        .route("/api/knowledge", get(|State(lobby): Shared| answer(move || lobby.knowledge())))
        .route(
            "/api/games",
            post(|State(lobby): Shared, terms: Body<NewGame>| {
                answer(move || lobby.begin(&terms?.0))
            }),
        )
        .route(
            "/api/games/{id}",
            get(|State(lobby): Shared, id: Id| answer(move || lobby.look(&id?.0))),
        )
        .route(
            "/api/games/{id}/moves",
            post(|State(lobby): Shared, id: Id, turn: Body<Turn>| {
                answer(move || lobby.play(&id?.0, &turn?.0))
            }),
        )
        .fallback(async || Refusal(StatusCode::NOT_FOUND, "there is no such page".into()))
        .method_not_allowed_fallback(async || {
            Refusal(StatusCode::METHOD_NOT_ALLOWED, "that takes another method".into())
        })
        .layer(middleware::from_fn(connections::whole_body))
        .layer(middleware::from_fn_with_state(listener.local_addr()?.ip().is_loopback(), guard))
        .with_state(Arc::new(Lobby::new(store, seed)));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(16)
        .enable_all()
        .build()?;
    runtime.block_on(async {
        match connections::serve(tokio::net::TcpListener::from_std(listener)?, router).await {}
    })
}
