//! What a game against the machine is worth.

use cuatro_protocol::{Level, Rank};

const DISCS_A_SIDE: u32 = 21;

/// The score for a win with the winner's `discs`th disc: 100, and 100 more for each disc left unplayed.
pub fn of_win(discs: u32) -> u32 {
    100 + 100 * DISCS_A_SIDE.saturating_sub(discs)
}

pub fn rank(level: Level, best_score: u32) -> Option<Rank> {
    let (expert, pro) = match level {
        Level::Easy => (900, 1500),
        Level::Medium => (300, 900),
        Level::Hard => (200, 600),
        Level::Perfect => (100, 100),
        _ => return None,
    };
    if best_score >= pro { Some(Rank::Pro) } else { (best_score >= expert).then_some(Rank::Expert) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quicker_win_scores_more() {
        assert_eq!([4, 7, 21].map(of_win), [1800, 1500, 100]);
    }

    #[test]
    fn ranks_start_at_each_levels_marks() {
        for (level, expert, pro) in
            [(Level::Easy, 900, 1500), (Level::Medium, 300, 900), (Level::Hard, 200, 600)]
        {
            let ranks = [expert - 100, expert, pro - 100, pro].map(|score| rank(level, score));
            assert_eq!(ranks, [None, Some(Rank::Expert), Some(Rank::Expert), Some(Rank::Pro)]);
        }
        assert_eq!([0, 100].map(|score| rank(Level::Perfect, score)), [None, Some(Rank::Pro)]);
    }
}
