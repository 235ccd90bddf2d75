//! Who wins a position, for a checker that must not take the coach's word for it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use cuatro_engine::Solver;

use crate::common::{NEVER, position};
use crate::naive::Grid;
use crate::search::Search;

/// From this many discs on, the checker's own search is quick enough.
const OWN_SEARCH_FROM: usize = 16;

/// Whoever judges the positions with fewer discs.
enum Early {
    /// The command in `PLAN_JUDGE`, which answers each line of `MOVES GOAL` with `true` or `false`.
    Outside(Child),
    /// The engine with a table of its own, where no outside solver is installed.
    Engine(Box<Solver>),
}

pub struct Judge {
    early: Early,
    search: Search,
    /// How many questions went to `early`, and how many to `search`.
    pub asked: [usize; 2],
}

impl Judge {
    pub fn from_environment() -> Self {
        let early = match std::env::var("PLAN_JUDGE") {
            Ok(command) => {
                let mut shell = Command::new("sh");
                shell.args(["-c", &command]).stdin(Stdio::piped()).stdout(Stdio::piped());
                Early::Outside(shell.spawn().unwrap())
            }
            Err(_) => Early::Engine(Box::new(Solver::new(64))),
        };
        Self { early, search: Search::default(), asked: [0; 2] }
    }

    /// Whether the side to move after `line` scores at least `goal`.
    pub fn reaches(&mut self, line: &[i32], goal: i32) -> bool {
        let grid = Grid::default().after(line);
        if grid.is_over() {
            return goal <= grid.winner.map_or(0, |_| line.len().div_ceil(2) as i32 - 22);
        }
        let late = line.len() >= OWN_SEARCH_FROM;
        self.asked[usize::from(late)] += 1;
        let moves: String = line.iter().map(ToString::to_string).collect();
        match &mut self.early {
            _ if late => self.search.reaches(line, goal),
            Early::Engine(solver) => solver.reaches(position(&moves), goal as i8, &NEVER).unwrap(),
            Early::Outside(peer) => {
                let moves = if moves.is_empty() { "-" } else { &moves };
                writeln!(peer.stdin.as_mut().unwrap(), "{moves} {goal}").unwrap();
                let answers = BufReader::new(peer.stdout.as_mut().unwrap());
                answers.lines().next().unwrap().unwrap().parse().unwrap()
            }
        }
    }

    /// 1, 0 or -1, as the side to move after `line` wins, draws or loses.
    pub fn outcome(&mut self, line: &[i32]) -> i32 {
        if self.reaches(line, 0) { self.reaches(line, 1).into() } else { -1 }
    }

    /// The columns with which the side to move after `line` scores at least `goal`.
    pub fn columns_reaching(&mut self, line: &[i32], goal: i32) -> Vec<i32> {
        let mut open = Grid::default().after(line).open();
        open.retain(|&column| !self.reaches(&[line, &[column]].concat(), 1 - goal));
        open
    }
}

impl Drop for Judge {
    fn drop(&mut self) {
        if let Early::Outside(peer) = &mut self.early {
            // Waiting closes its input, which ends it.
            let _ = peer.wait();
        }
    }
}
