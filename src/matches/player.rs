//! One side of a match: a level of ours, or a program.

use std::time::{Duration, Instant};

use cuatro_engine::{Level, Position, Solver, think};
use rand::rngs::StdRng;

use super::workers::Workers;
use crate::{
    program::{Fault, Limits, Program, TimedMove},
    solve::DEFAULT_TABLE_MIB,
};

pub enum Player {
    Level(Level),
    Perfect(Box<Solver>),
    Program(Box<Program>),
    /// A program that was not found. It forfeits each game without another try.
    Missing(Fault),
}

impl Player {
    pub fn new(name: &str, limits: Limits) -> Self {
        match name.trim().to_lowercase().as_str() {
            "easy" => Self::Level(Level::Easy),
            "medium" => Self::Level(Level::Medium),
            "hard" => Self::Level(Level::Hard),
            "perfect" => Self::Perfect(Solver::new(DEFAULT_TABLE_MIB.into()).into()),
            _ => Self::Program(Program::in_shell(name, limits).into()),
        }
    }

    /// The bank of time that it begins a game with.
    pub fn bank(&self) -> Duration {
        if let Self::Program(program) = self { program.limits.bank() } else { Duration::ZERO }
    }

    pub fn is_program(&self) -> bool {
        matches!(self, Self::Program(_) | Self::Missing(_))
    }

    /// Its move in an unfinished position, or `None` if the match is interrupted. The levels have
    /// no time limit, which would make their games depend on the machine.
    pub fn choose(
        &mut self,
        workers: &Workers,
        moves: &str,
        position: Position,
        rng: &mut StdRng,
        bank: &mut Duration,
    ) -> Option<Result<TimedMove, Fault>> {
        let asked = Instant::now();
        let thought = match self {
            Self::Level(level) => think(position, *level, rng)?,
            Self::Perfect(solver) => solver.best_move(position, rng, workers.stop_flag()).ok()?,
            Self::Program(program) => {
                let answer = workers.wait(program.ask(moves, position, bank))?;
                if let Err(fault) = &answer
                    && fault.is_missing()
                {
                    *self = Self::Missing(fault.clone());
                }
                return Some(answer);
            }
            Self::Missing(fault) => {
                let position = if moves.is_empty() { "-" } else { moves }.into();
                return Some(Err(Fault { position, ..fault.clone() }));
            }
        };
        Some(Ok(TimedMove { column: thought.column, took: Some(asked.elapsed()) }))
    }
}
