//! A Swiss's Buchholz and Sonneborn-Berger. Rounds that were not played count as in article 16 of
//! FIDE's tie-break regulations, C.07. Scores are in half points.

use super::{
    EntrantId, Tournament,
    pairing::{Outcome, Pairing, WIN},
    standings::Record,
};

/// One entrant's round, with what they scored in it.
#[derive(Clone, Copy)]
enum Round {
    Played(EntrantId, u32),
    Forfeit(EntrantId, u32),
    Bye(u32),
    /// They were late, away, resting or gone.
    Missed,
    /// It is under way or was called off, and counts for nothing.
    Undecided,
}

impl Round {
    fn against(rival: EntrantId, pairing: &Pairing, side: usize) -> Self {
        let any = |test: fn(Outcome) -> bool| pairing.outcomes(side).any(|(it, _)| test(it));
        if any(Outcome::was_played) {
            Self::Played(rival, pairing.score(side))
        } else if any(|outcome| outcome != Outcome::Void) {
            Self::Forfeit(rival, pairing.score(side))
        } else {
            Self::Undecided
        }
    }

    fn shows_them_present(self) -> bool {
        !matches!(self, Self::Forfeit(_, 0) | Self::Missed | Self::Undecided)
    }
}

/// Every entrant's rounds, in order.
fn rounds(tournament: &Tournament) -> Vec<Vec<Round>> {
    let whole = tournament.whole_rounds() as usize;
    let mut unpaired = vec![Round::Missed; whole];
    unpaired.resize(tournament.round as usize, Round::Undecided);
    let mut all = vec![unpaired; tournament.entrants.len()];
    for pairing in tournament.pairings.iter() {
        let nth = pairing.round as usize - 1;
        for (side, id) in pairing.sides.into_iter().enumerate() {
            let Some(own) = id.map(|id| &mut all[id.index()]) else { continue };
            own[nth] = match pairing.sides[1 - side] {
                Some(rival) => Round::against(rival, pairing, side),
                None if nth >= whole => Round::Undecided,
                None if own.iter().any(|round| matches!(round, Round::Bye(_))) => Round::Bye(0),
                None => Round::Bye(WIN * tournament.settings.games),
            };
        }
    }
    all
}

pub(super) fn add(records: &mut [Record], tournament: &Tournament) {
    let (all, drawn_round) = (rounds(tournament), tournament.settings.games * WIN / 2);
    // For their rivals' tie-breaks, the rounds that someone missed after they were last present count as draws.
    let adjust = |(record, own): (&Record, &Vec<Round>)| {
        let since_last_visit = own.iter().rev().take_while(|round| !round.shows_them_present());
        let missed = since_last_visit.filter(|round| matches!(round, Round::Missed)).count();
        record.score + drawn_round * missed as u32
    };
    let adjusted: Vec<_> = records.iter().zip(&all).map(adjust).collect();
    let half_the_rounds = drawn_round * tournament.whole_rounds();
    for (record, own) in records.iter_mut().zip(&all) {
        for &round in own {
            // An unplayed round counts as a game against someone with one's own score, up to a cap.
            let (rivals_score, scored) = match round {
                Round::Played(rival, scored) => (adjusted[rival.index()], scored),
                Round::Forfeit(rival, scored) => {
                    (record.score.min(adjusted[rival.index()]), scored)
                }
                Round::Bye(scored) => (record.score.min(half_the_rounds), scored),
                Round::Missed => (record.score.min(half_the_rounds), 0),
                Round::Undecided => continue,
            };
            record.buchholz += rivals_score;
            record.sonneborn_berger += rivals_score * scored;
        }
    }
}
