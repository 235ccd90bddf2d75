//! The player's own date, which decides the daily puzzle and its streak.

use axum::{extract::FromRequestParts, http::request::Parts};
use serde::Deserialize;

use crate::{
    base::time::{self, DAY, Millis},
    net::{
        Answer, Refused,
        extract::{QueryString, bad_request},
    },
};

/// From `?utc_offset=`, in minutes east of Greenwich. Without it, the date is that of UTC.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Calendar {
    #[serde(default)]
    utc_offset: i64,
}

impl Calendar {
    /// The date of a moment, in days since 1970.
    pub fn day(self, moment: Millis) -> u32 {
        (moment.saturating_add_signed(self.utc_offset * 60_000) / DAY) as u32
    }

    pub fn today(self) -> u32 {
        self.day(time::wall())
    }
}

impl<S: Sync> FromRequestParts<S> for Calendar {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answer<Self> {
        let QueryString::<Self>(calendar) = QueryString::from_request_parts(parts, state).await?;
        if !(-12 * 60..=14 * 60).contains(&calendar.utc_offset) {
            return Err(bad_request("`utc_offset` is from -720 to 840 minutes"));
        }
        Ok(calendar)
    }
}
