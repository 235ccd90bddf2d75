//! All of a tournament's pairings, by number. An arena may have thousands, of which a result concerns
//! a few. So those that are over go into an archive, which copies of the tournament share, and whose
//! sums are worked out once. The archive is kept in memory only.

use std::{
    ops::{Index, IndexMut},
    sync::Arc,
};

use serde::Deserialize;

use super::{GameNumber, Tournament, pairing::Pairing, settings::Format, standings::Records};

/// Adding to the archive copies its list, so pairings go in this many at a time. Tests' arenas are small.
const ARCHIVED_AT_ONCE: usize = if cfg!(test) { 3 } else { 64 };

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<Pairing>")]
pub(super) struct Pairings {
    archive: Arc<Archive>,
    /// Those that are not in the archive, in order. In a Swiss or a knockout that is all of them.
    current: Vec<Pairing>,
    /// The number of each of `current`.
    numbers: Vec<usize>,
}

/// Of each entrant's pairings it holds the earliest, so that their record can go on from here.
#[derive(Clone, Debug, Default)]
pub(super) struct Archive {
    /// By number, with None for one that is current.
    pairings: Vec<Option<Arc<Pairing>>>,
    count: usize,
    pub records: Records,
    /// By entrant: the last game that they were sent to.
    pub latest_games: Vec<Option<GameNumber>>,
}

impl Pairings {
    pub fn len(&self) -> usize {
        self.archive.count + self.current.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, number: usize) -> Option<&Pairing> {
        match self.numbers.binary_search(&number) {
            Ok(place) => Some(&self.current[place]),
            Err(_) => self.archive.pairings.get(number)?.as_deref(),
        }
    }

    /// A change to an archived pairing, as by a correction, outdates the sums. It empties the archive.
    pub fn get_mut(&mut self, number: usize) -> Option<&mut Pairing> {
        if self.archive.pairings.get(number).is_some_and(Option::is_some) {
            *self = Vec::from_iter(self.iter().cloned()).into();
        }
        Some(&mut self.current[self.numbers.binary_search(&number).ok()?])
    }

    pub fn last(&self) -> Option<&Pairing> {
        self.iter().next_back()
    }

    pub fn push(&mut self, pairing: Pairing) {
        self.numbers.push(self.len());
        self.current.push(pairing);
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Pairing> + ExactSizeIterator {
        (0..self.len()).map(|number| &self[number])
    }

    pub fn archive(&self) -> &Archive {
        &self.archive
    }

    /// Every pairing that is open or has a room is among these.
    pub fn current(&self) -> &[Pairing] {
        &self.current
    }

    pub fn current_mut(&mut self) -> &mut [Pairing] {
        &mut self.current
    }

    /// The same, each with its number.
    pub fn each_current(&self) -> impl DoubleEndedIterator<Item = (usize, &Pairing)> {
        self.numbers.iter().copied().zip(&self.current)
    }

    /// The numbers of those that differ from `other`'s, or that it lacks.
    pub fn differing_from(&self, other: &Self) -> Vec<usize> {
        let differs = |&number: &usize| self.get(number) != other.get(number);
        if Arc::ptr_eq(&self.archive, &other.archive) {
            self.numbers.iter().copied().filter(differs).collect()
        } else {
            (0..self.len()).filter(differs).collect()
        }
    }
}

impl PartialEq for Pairings {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.differing_from(other).is_empty()
    }
}

impl Eq for Pairings {}

impl From<Vec<Pairing>> for Pairings {
    fn from(current: Vec<Pairing>) -> Self {
        Self { archive: Arc::default(), numbers: (0..current.len()).collect(), current }
    }
}

impl Extend<Pairing> for Pairings {
    fn extend<I: IntoIterator<Item = Pairing>>(&mut self, pairings: I) {
        pairings.into_iter().for_each(|pairing| self.push(pairing));
    }
}

impl Index<usize> for Pairings {
    type Output = Pairing;

    fn index(&self, number: usize) -> &Pairing {
        self.get(number).expect("the pairing exists")
    }
}

impl IndexMut<usize> for Pairings {
    fn index_mut(&mut self, number: usize) -> &mut Pairing {
        self.get_mut(number).expect("the pairing exists")
    }
}

impl Tournament {
    /// Archives an arena's pairings that are over, if there are enough. It changes nothing that can be seen.
    pub(super) fn archive_pairings(&mut self) {
        if !matches!(self.settings.format, Format::Arena { .. }) {
            return;
        }
        let mut is_held_up = vec![false; self.entrants.len()];
        let may_go = |pairing: &Pairing| {
            let sides = || pairing.sides.into_iter().flatten();
            let stays = pairing.open
                || pairing.games.iter().any(|game| game.is_in_a_room())
                || sides().any(|id| is_held_up[id.index()]);
            sides().for_each(|id| is_held_up[id.index()] |= stays);
            !stays
        };
        let goes: Vec<_> = self.pairings.current.iter().map(may_go).collect();
        if goes.iter().filter(|&&goes| goes).count() < ARCHIVED_AT_ONCE {
            return;
        }
        let mut archive = Archive::clone(&self.pairings.archive);
        archive.pairings.resize(self.pairings.len(), None);
        let (mut going, mut current, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        for ((number, pairing), goes) in self.pairings.each_current().zip(goes) {
            if goes {
                archive.pairings[number] = Some(Arc::new(pairing.clone()));
                going.push((number, pairing));
            } else {
                current.push(pairing.clone());
                numbers.push(number);
            }
        }
        archive.count += going.len();
        archive.records.add(self, going.iter().copied());
        self.note_latest_games(&mut archive.latest_games, going.into_iter());
        self.pairings = Pairings { archive: Arc::new(archive), current, numbers };
    }
}
