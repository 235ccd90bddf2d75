//! `GET /api/me/export`: one JSON object, with a field from each feature. It is streamed, since a
//! player may have tens of thousands of games.

use std::{future::ready, sync::Arc};

use axum::{body::Body, extract::State, http::header, response::IntoResponse};
use cuatro_protocol::ErrorCode;
use futures::{
    StreamExt, TryStreamExt,
    stream::{self, BoxStream},
};
use serde::Serialize;
use tokio::sync::Semaphore;

use super::{Players, devices};
use crate::{
    base::{hooks::Hooks, ids::PlayerId},
    net::{Answer, Caller},
    store::StoreResult,
};

type Chunks = BoxStream<'static, StoreResult<String>>;

#[derive(Default)]
pub struct Export(Hooks<dyn Fn(PlayerId) -> Chunks + Send + Sync>);

impl Export {
    pub fn add<T: Serialize, F>(
        &self,
        field: &'static str,
        read: impl Fn(PlayerId) -> F + Send + Sync + 'static,
    ) where
        F: Future<Output = StoreResult<T>> + Send + 'static,
    {
        self.0.add(Arc::new(move |player| {
            let value = read(player);
            stream::once(async move { Ok(format!(",\"{field}\":{}", json(&value.await?))) }).boxed()
        }));
    }

    /// Adds a list that may be long. `read` is given the cursor at which the last page ended, if any. It returns a
    /// page, and the next cursor if there are more.
    pub fn add_paged<T: Serialize, F>(
        &self,
        field: &'static str,
        read: impl Fn(PlayerId, Option<i64>) -> F + Clone + Send + Sync + 'static,
    ) where
        F: Future<Output = StoreResult<(Vec<T>, Option<i64>)>> + Send + 'static,
    {
        // All exports together read one page at a time, so that they leave the store's other threads to games.
        let turns = Arc::new(Semaphore::new(1));
        self.0.add(Arc::new(move |player| {
            let (read, turns) = (read.clone(), Arc::clone(&turns));
            let pages = stream::try_unfold(Some(None), move |after| {
                let (page, turns) = (after.map(|after| read(player, after)), Arc::clone(&turns));
                async move {
                    let Some(page) = page else { return StoreResult::Ok(None) };
                    let _turn = turns.acquire().await;
                    let (items, next) = page.await?;
                    let items: Vec<_> = items.iter().map(json).collect();
                    Ok(Some((items.join(","), next.map(Some))))
                }
            });
            let items = (pages.try_filter(|items| ready(!items.is_empty())).enumerate())
                .map(|(nth, items)| Ok(if nth == 0 { items? } else { format!(",{}", items?) }));
            text(format!(",\"{field}\":[")).chain(items).chain(text("]".into())).boxed()
        }));
    }
}

/// If the store fails halfway, the connection is cut, so that half a file is never taken for a whole one.
pub async fn download(
    State(players): State<Arc<Players>>,
    caller: Caller,
) -> Answer<impl IntoResponse> {
    let player = players.holder(&caller).await?.ok_or(ErrorCode::NoIdentity)?;
    let id = player.id;
    let devices = json(&devices::of(&players.db, &caller, id).await?);
    let start = format!(
        "{{\"player\":{},\"devices\":{devices}",
        json(&players.describe(&caller, player).await?)
    );
    let fields: Vec<_> = players.export.0.all().iter().map(|field| field(id)).collect();
    let body = text(start).chain(stream::iter(fields).flatten()).chain(text("}".into()));
    let body = body.inspect_err(|error| tracing::error!(%error, "an export failed"));
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"cuatro.json\""),
    ];
    Ok((headers, Body::from_stream(body)))
}

fn text(text: String) -> Chunks {
    stream::iter([Ok(text)]).boxed()
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("exports are plain data")
}
