//! HTTP: the assets, and the two calls that the page makes.

use std::{
    error::Error as _,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use axum::{
    Router,
    body::{Body, to_bytes},
    extract::State,
    http::{StatusCode, header::CONTENT_TYPE},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use http_body_util::LengthLimitError;

use serde_json::json;
use tokio::time::timeout;

use super::{
    REQUEST_TIME, Site,
    assets::ASSETS,
    catalog::Catalog,
    command::{Command, json},
    guard,
};
use crate::{input::fault_in_words, support::Error};

/// The longest match on 200 decimal digits is saved in a fifth of this.
const MAX_REQUEST_MB: usize = 2;

pub(super) fn router(site: Site) -> Router {
    let mut router = Router::new();
    for &(path, media_type, text) in ASSETS {
        router =
            router.route(path, get(move || async move { ([(CONTENT_TYPE, media_type)], text) }));
    }
    router
        .route("/api/catalog", get(catalog))
        .route("/api/match", post(command))
        .fallback(async || refusal(StatusCode::NOT_FOUND, "there is no such page"))
        .layer(middleware::from_fn(guard::admit))
        .with_state(Arc::new(site))
}

async fn catalog(State(site): State<Arc<Site>>) -> Response {
    work(move || answer(json(Catalog::of(&site)))).await
}

async fn command(State(site): State<Arc<Site>>, body: Body) -> Response {
    let bytes = match timeout(REQUEST_TIME, to_bytes(body, MAX_REQUEST_MB << 20)).await {
        Ok(Ok(bytes)) => bytes,
        Ok(Err(error)) if error.source().is_some_and(|cause| cause.is::<LengthLimitError>()) => {
            let cause = format!("a match may take at most {MAX_REQUEST_MB} MB");
            return refusal(StatusCode::PAYLOAD_TOO_LARGE, &cause);
        }
        Ok(Err(_)) => return refusal(StatusCode::BAD_REQUEST, "the request is broken or cut off"),
        Err(_) => {
            return refusal(StatusCode::REQUEST_TIMEOUT, "the request did not arrive in time");
        }
    };
    let command: Command = match serde_json::from_slice(&bytes) {
        Ok(command) => command,
        Err(error) => return refusal(StatusCode::BAD_REQUEST, &fault_in_words(&error)),
    };
    // Analyses queue among themselves, so that some threads are always free for play.
    let permit = match command.is_optional() {
        true => Arc::clone(&site.analyses).acquire_owned().await.ok(),
        false => None,
    };
    // This future is dropped when the page stops waiting, and then the work should stop too.
    let abandoned = RaiseOnDrop(Arc::default());
    let budget = site.budget.cancel_on(Arc::clone(&abandoned.0));
    work(move || {
        let _held = permit;
        match command.run(&site, &budget) {
            Ok(found) => answer(found),
            Err(error @ Error::Limit(_)) => {
                refusal(StatusCode::UNPROCESSABLE_ENTITY, &error.to_string())
            }
            Err(error) => refusal(StatusCode::BAD_REQUEST, &error.to_string()),
        }
    })
    .await
}

/// Runs a computation away from the thread that answers other requests.
async fn work(job: impl FnOnce() -> Response + Send + 'static) -> Response {
    let failed =
        |_| refusal(StatusCode::INTERNAL_SERVER_ERROR, "the server failed; see its terminal");
    tokio::task::spawn_blocking(job).await.unwrap_or_else(failed)
}

fn answer(json: String) -> Response {
    ([(CONTENT_TYPE, "application/json")], json).into_response()
}

pub(super) fn refusal(status: StatusCode, cause: &str) -> Response {
    (status, answer(json!({ "error": cause }).to_string())).into_response()
}

struct RaiseOnDrop(Arc<AtomicBool>);

impl Drop for RaiseOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
