//! Checks what one connection is told against a board of our own.

use cuatro_engine::{Outcome, Position};
use cuatro_protocol::{
    Column, GameResult, Mode, Reason, Seat,
    room::{Moved, State},
};

use crate::{Fault, fault::require};

/// All that a connection has been told, which the server may therefore never take back.
pub(crate) struct Referee {
    pub(crate) state: State,
    position: Position,
}

impl Referee {
    pub(crate) fn new(state: State) -> Result<Self, Fault> {
        let position = Position::from_moves(&state.game.moves).map_err(Fault::wrong)?;
        let referee = Self { state, position };
        referee.check_standing()?;
        Ok(referee)
    }

    /// Takes a `state`, which must hold every move that was told before.
    pub(crate) fn state(&mut self, state: State) -> Result<(), Fault> {
        let (held, told) = (&self.state.game, &state.game);
        let follows = if told.number == held.number {
            told.id == held.id && told.moves.starts_with(&held.moves)
        } else {
            told.number == held.number + 1 && told.id != held.id && held.result.is_some()
        };
        require!(follows, "{}: told {held:?}, and then {told:?}", state.code);
        require!(state.seq >= self.state.seq, "seq fell from {} to {}", self.state.seq, state.seq);
        let kept = self.state.you.iter().all(|seat| state.you.contains(seat));
        require!(kept, "{}: lost the seat {:?}", state.code, self.state.you);
        *self = Self::new(state)?;
        Ok(())
    }

    /// Takes a `moved`, which must be the next one, and right in every field.
    pub(crate) fn moved(&mut self, moved: &Moved) -> Result<(), Fault> {
        let game = &self.state.game;
        require!(game.turn == Some(moved.seat), "{moved:?} is out of turn in {game:?}");
        require!(self.state.apply(moved), "{moved:?} does not follow {:?}", self.state);
        let column = engine_column(moved.column);
        self.position = self.position.play(column).map_err(Fault::wrong)?;
        require!(moved.row == self.position.height(column), "{moved:?} has the wrong row");
        self.check_standing()
    }

    /// The turn and the result must be the board's.
    fn check_standing(&self) -> Result<(), Fault> {
        let game = &self.state.game;
        let result = self.result();
        let seated = self.state.players.iter().all(Option::is_some);
        let turn = (seated && result.is_none()).then(|| game.starter.at_ply(game.ply()));
        require!(game.turn == turn, "the turn should be {turn:?} in {game:?}");
        let same = game.result.clone().map(in_order) == result;
        require!(same, "the result should be {result:?} in {game:?}");
        Ok(())
    }

    fn result(&self) -> Option<GameResult> {
        let ply = self.position.ply();
        let (winner, reason) = match self.position.outcome()? {
            Outcome::Win(_) => (Some(self.state.game.starter.at_ply(ply - 1)), Reason::Line),
            Outcome::Draw => (None, Reason::FullBoard),
        };
        let lines = (self.position.winning_runs().iter())
            .map(|run| run.iter().map(|cell| [cell.column, cell.row]).collect())
            .collect();
        let unplayed = 21 - u32::from(ply.div_ceil(2));
        let score = (self.state.mode == Mode::Ai).then_some(if winner == Some(Seat::One) {
            100 + 100 * unplayed
        } else {
            0
        });
        Some(in_order(GameResult { winner, reason, lines, score, cause: None }))
    }
}

/// The contract leaves the order of runs, and of their cells, open.
fn in_order(mut result: GameResult) -> GameResult {
    result.lines.iter_mut().for_each(|run| run.sort_unstable());
    result.lines.sort_unstable();
    result
}

fn engine_column(column: Column) -> cuatro_engine::Column {
    cuatro_engine::Column::ALL[usize::from(column.get() - 1)]
}

#[cfg(test)]
mod tests {
    use cuatro_protocol::{Player, room::Game};

    use super::*;

    fn state(moves: &str) -> State {
        let turn = Some(Seat::One.at_ply(moves.len() as u8));
        State {
            seq: moves.len() as u64,
            players: [Some(Player::default()), Some(Player::default())],
            game: Game { number: 1, moves: moves.to_owned(), turn, ..Default::default() },
            ..Default::default()
        }
    }

    fn winning_move() -> Moved {
        let lines = vec![vec![[4, 1], [4, 2], [4, 3], [4, 4]]];
        let result = GameResult {
            winner: Some(Seat::One),
            reason: Reason::Line,
            lines,
            ..Default::default()
        };
        Moved { seq: 7, game: 1, ply: 6, row: 4, result: Some(result), ..Default::default() }
    }

    #[test]
    fn a_move_must_be_right_in_every_field() {
        let judge = |moved| Referee::new(state("414141")).unwrap().moved(&moved);
        judge(winning_move()).unwrap();
        let spoilers: [fn(&mut Moved); 8] = [
            |moved| moved.seq = 6,
            |moved| moved.game = 2,
            |moved| moved.ply = 5,
            |moved| moved.seat = Seat::Two,
            |moved| moved.row = 3,
            |moved| moved.turn = Some(Seat::Two),
            |moved| moved.result = None,
            |moved| moved.result.as_mut().unwrap().lines.clear(),
        ];
        for spoil in spoilers {
            let mut moved = winning_move();
            spoil(&mut moved);
            assert!(matches!(judge(moved), Err(Fault::Wrong(_))));
        }
    }

    #[test]
    fn a_state_may_add_moves_but_not_lose_or_change_one() {
        let judge = |moves| {
            let mut later = state(moves);
            later.seq = 9;
            Referee::new(state("445")).unwrap().state(later)
        };
        judge("445").unwrap();
        judge("4453").unwrap();
        assert!(judge("44").is_err());
        assert!(judge("446").is_err());
    }
}
