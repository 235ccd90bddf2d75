//! Three or more players, each against every other.

pub mod html;
mod log;
mod ratings;
mod table;

use std::{collections::HashSet, io, path::Path};

use self::log::Log;
pub use self::{log::seed_in, table::LeagueTable};
use super::{
    game::{self, Forfeits, Game, Schedule},
    player::Player,
    workers::{Sharing, Workers, progress_bar},
};
use crate::program::Limits;

/// The games of a pair that one worker plays with one copy of each program.
const GAMES_A_TASK: usize = 50;

/// What to call each player: its command, with a number if it is entered more than once.
pub fn names(commands: &[String]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |command: &String| {
        let numbered = (2..).map(|nth| format!("{command} #{nth}"));
        let mut names = [command.clone()].into_iter().chain(numbered);
        names.find(|name| taken.insert(name.clone())).expect("the numbers do not end")
    };
    commands.iter().map(name).collect()
}

/// Plays the games that `out` does not hold yet, and gives all of them. Programs run only while
/// their pair plays, so a large league needs no more memory than a match.
pub fn play_all(
    workers: &Workers,
    schedule: &Schedule,
    commands: &[String],
    limits: Limits,
    out: Option<&Path>,
) -> io::Result<Vec<Game>> {
    let names = names(commands);
    let (log, mut games) = match out.map(|path| Log::open(path, schedule, &names)).transpose()? {
        Some((log, games)) => (Some(log), games),
        None => (None, Vec::new()),
    };
    let played: HashSet<_> = games.iter().map(|game| (game.players, game.number - 1)).collect();
    let mut tasks = Vec::new();
    for pair in pairs(commands.len()) {
        let left: Vec<_> =
            (0..schedule.games()).filter(|&it| !played.contains(&(pair, it))).collect();
        tasks.extend(left.chunks(GAMES_A_TASK).map(|indices| (pair, indices.to_vec())));
    }

    let (bar, forfeits) = (progress_bar("Playing", tasks.len()), Forfeits::new(commands.len()));
    let play = |(): &mut (), task: usize| {
        let (pair, indices) = &tasks[task];
        let mut players = pair.map(|player| Player::new(&commands[player], limits));
        let mut games = Vec::new();
        for &index in indices {
            let Some(game) = game::play(workers, schedule, *pair, index, &mut players) else {
                break;
            };
            forfeits.report(&bar, &game, |loser| {
                let [loser, rival] = [loser, loser.rival()].map(|who| &names[pair[who as usize]]);
                format!("{loser}, against {rival},")
            });
            if let Some(Err(error)) = log.as_ref().map(|log| log.add(&game)) {
                workers.stop();
                return Some(Err(error));
            }
            games.push(game);
        }
        Some(Ok(games))
    };
    for played in workers.run(&bar, Sharing::FirstFree, || (), play) {
        games.extend(played?);
    }
    games.sort_by_key(|game| (game.players, game.number));
    Ok(games)
}

/// Every two of `count` players, ordered so that an unfinished league has given each about as many games.
fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    let mut pairs: Vec<_> = (0..count).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
    pairs.sort_by_key(|&[a, b]| (a + b) % count);
    pairs.into_iter()
}
