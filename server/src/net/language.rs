//! The language that a request asks for.

use axum::http::{HeaderMap, header};

use super::assets::weighted;

#[derive(Clone, Copy)]
pub enum Language {
    Spanish,
    English,
}

impl Language {
    pub fn asked_for(headers: &HeaderMap) -> Self {
        let asked = headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
        let known = weighted(asked.unwrap_or_default()).filter_map(|(tag, weight)| {
            match tag.split('-').next()?.to_ascii_lowercase().as_str() {
                "es" => Some((Self::Spanish, weight)),
                "en" => Some((Self::English, weight)),
                _ => None,
            }
        });
        known.min_by(|a, b| b.1.total_cmp(&a.1)).map_or(Self::English, |(language, _)| language)
    }

    pub fn tag(self) -> &'static str {
        self.pick("es", "en")
    }

    pub fn pick<T>(self, spanish: T, english: T) -> T {
        match self {
            Self::Spanish => spanish,
            Self::English => english,
        }
    }
}
