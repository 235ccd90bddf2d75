//! A league's `--out`: a line for each game as it ends, from which an interrupted league resumes.

use std::{
    collections::{HashMap, HashSet},
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
    sync::Mutex,
};

use serde::{Deserialize, Serialize};

use crate::matches::{
    game::{Game, Schedule, Who},
    unwritable,
};

#[derive(Serialize, Deserialize)]
struct Line<G> {
    a: String,
    b: String,
    #[serde(flatten)]
    game: G,
    seed: u64,
    board: String,
}

pub struct Log<'a> {
    file: Mutex<File>,
    path: &'a Path,
    schedule: &'a Schedule,
    names: &'a [String],
}

/// The seed of the league that `path` holds, if it holds one.
pub fn seed_in(path: &Path) -> Option<u64> {
    let file = path.is_file().then(|| File::open(path).ok())??;
    let line = BufReader::new(file).lines().next()?.ok()?;
    Some(serde_json::from_str::<Line<Game>>(&line).ok()?.seed)
}

impl<'a> Log<'a> {
    /// The log, and the games of this league that it holds. Those of players who are no longer
    /// entered stay in the file, and do not count.
    pub fn open(
        path: &'a Path,
        schedule: &'a Schedule,
        names: &'a [String],
    ) -> io::Result<(Self, Vec<Game>)> {
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let mut file = options.open(path).map_err(unwritable(path))?;
        let mut bytes = Vec::new();
        if file.metadata()?.is_file() {
            file.read_to_end(&mut bytes)?;
        }
        let places: HashMap<_, _> = names.iter().zip(0..).collect();
        let (mut games, mut seen, mut whole) = (Vec::new(), HashSet::new(), 0);
        for (text, number) in bytes.split_inclusive(|&byte| byte == b'\n').zip(1..) {
            let refusal = |why: &str| {
                let path = path.display();
                io::Error::other(format!("line {number} of {path} {why}; give --out another file"))
            };
            let Line { a, b, game, seed, board } = match serde_json::from_slice::<Line<Game>>(text)
            {
                Ok(line) => line,
                Err(_) if text.trim_ascii().is_empty() => {
                    whole += text.len();
                    continue;
                }
                // A kill can leave half a line, whose game is played again.
                Err(error) if error.is_eof() && is_torn(text) => break,
                Err(_) => return Err(refusal("is not a game of a league")),
            };
            whole += text.len();
            if seed != schedule.seed || board != schedule.board.to_string() || !schedule.fits(&game)
            {
                return Err(refusal("is a game with another seed, board or start"));
            }
            if let (Some(&a), Some(&b)) = (places.get(&a), places.get(&b))
                && a != b
            {
                let game = between(game, a, b);
                if game.number <= schedule.games() && seen.insert((game.players, game.number)) {
                    games.push(game);
                }
            }
        }
        if whole < bytes.len() {
            file.set_len(whole as u64)?;
            io::Seek::seek(&mut file, io::SeekFrom::End(0))?;
        } else if bytes.last().is_some_and(|&byte| byte != b'\n') {
            file.write_all(b"\n")?;
        }
        if !games.is_empty() {
            let (count, path) = (games.len(), path.display());
            eprintln!("Going on from the {count} games in {path}. Delete it to start again.");
        }
        Ok((Self { file: file.into(), path, schedule, names }, games))
    }

    pub fn add(&self, game: &Game) -> io::Result<()> {
        let [a, b] = game.players.map(|player| self.names[player].clone());
        let (seed, board) = (self.schedule.seed, self.schedule.board.to_string());
        let line = serde_json::to_string(&Line { a, b, game, seed, board })? + "\n";
        let mut file = self.file.lock().expect("writing does not panic");
        file.write_all(line.as_bytes()).map_err(unwritable(self.path))
    }
}

fn is_torn(line: &[u8]) -> bool {
    !line.ends_with(b"\n") && line.iter().zip(br#"{"a":""#).all(|(found, ours)| found == ours)
}

/// A stored game as this league numbers it. The players may be given in another order than before:
/// A is then the other one, and so the two games of an opening change places.
fn between(game: Game, a: usize, b: usize) -> Game {
    if a < b {
        return Game { players: [a, b], ..game };
    }
    let (first, winner) = (game.first.rival(), game.winner.map(Who::rival));
    Game { players: [b, a], number: ((game.number - 1) ^ 1) + 1, first, winner, ..game }
}
