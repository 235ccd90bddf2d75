//! The animation of falling discs. The board on screen may be a disc or two behind the game.

use std::time::{Duration, Instant};

use cuatro_protocol::{Board, room::Game};

use super::board::resting;
use crate::terminal::grid::Grid;

/// The time to fall one line from rest; `n` lines take `√n` times that.
const FIRST_LINE: Duration = Duration::from_millis(70);
/// The pause between two discs, so that even an instant reply by the machine can be seen.
const PAUSE: Duration = Duration::from_millis(200);
/// If the screen is more discs behind than this, as after a reconnection, it skips the animation.
const MOST_BEHIND: usize = 2;

pub struct Fall {
    board: Board,
    game: String,
    /// The moves on screen. While `falling`, the last is in the air.
    shown: String,
    falling: Option<(Instant, Duration)>,
    next_at: Instant,
}

impl Fall {
    pub fn new(board: Board, game: &Game, now: Instant) -> Self {
        Self {
            board,
            game: game.id.clone(),
            shown: game.moves.clone(),
            falling: None,
            next_at: now,
        }
    }

    pub fn advance(&mut self, game: &Game, now: Instant) {
        let ahead = game.moves.strip_prefix(&self.shown).filter(|_| game.id == self.game);
        let Some(ahead) = ahead.filter(|ahead| ahead.len() <= MOST_BEHIND) else {
            *self = Self::new(self.board, game, now);
            return;
        };
        self.falling.take_if(|&mut (since, lasts)| now >= since + lasts);
        if let Some(column) = ahead.chars().next().filter(|_| now >= self.next_at) {
            self.shown.push(column);
            let row =
                Grid::new(self.board, game.starter, &self.shown).last.map_or(1, |(_, row)| row);
            let lasts = FIRST_LINE.mul_f32(f32::from(resting(self.board, row)).sqrt());
            self.falling = Some((now, lasts));
            self.next_at = now + lasts + PAUSE;
        }
    }

    /// The next disc is the user's own, and should not wait.
    pub fn skip_pause(&mut self, now: Instant) {
        self.next_at = now;
    }

    pub fn shown(&self) -> &str {
        &self.shown
    }

    /// How far the falling disc has come, from 0 to 1.
    pub fn progress(&self, now: Instant) -> Option<f32> {
        let (since, lasts) = self.falling?;
        Some(now.saturating_duration_since(since).div_duration_f32(lasts).min(1.0).powi(2))
    }

    pub fn at_rest(&self, game: &Game) -> bool {
        self.falling.is_none() && self.shown == game.moves
    }
}
