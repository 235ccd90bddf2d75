//! Which backups are kept.

use std::collections::HashSet;

use crate::base::time::{DAY, Millis};

const DAILY: usize = 7;
const WEEKLY: usize = 4;

/// Why a backup was taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Occasion {
    Due,
    BeforeUpgrade,
    AtStop,
}

/// What the choice depends on.
#[derive(Clone, Copy)]
pub struct Taken {
    pub at_ms: Millis,
    pub occasion: Occasion,
}

/// For each backup, from the newest to the oldest, whether it stays.
///
/// Only days and weeks that have a backup count, so a server that is off for the summer loses none.
/// A day keeps one backup for each occasion, so a server that restarts in a loop cannot push the
/// others out, and stopping after a mistake keeps the backup from before it.
pub fn kept(backups: &[Taken]) -> Vec<bool> {
    let mut keep = vec![false; backups.len()];
    let (mut days, mut occasions) = (HashSet::new(), HashSet::new());
    let mut weeks: Vec<(u64, usize)> = Vec::new();
    for (index, backup) in backups.iter().enumerate() {
        let day = backup.at_ms / DAY;
        if days.len() < DAILY || days.contains(&day) {
            days.insert(day);
            keep[index] = occasions.insert((day, backup.occasion));
        } else if let Some((_, oldest)) = weeks.iter_mut().find(|(week, _)| *week == day / 7) {
            *oldest = index;
        } else if weeks.len() < WEEKLY {
            weeks.push((day / 7, index));
        }
    }
    for (_, oldest) in weeks {
        keep[oldest] = true;
    }
    keep
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes a backup on each of these days in turn. Gives the days of those that are left.
    fn after(days: impl IntoIterator<Item = (u64, Occasion)>) -> Vec<u64> {
        let mut backups = Vec::new();
        for (day, occasion) in days {
            backups.insert(0, Taken { at_ms: day * DAY + 1000, occasion });
            let mut keep = kept(&backups).into_iter();
            backups.retain(|_| keep.next().unwrap());
        }
        backups.iter().map(|backup| backup.at_ms / DAY).collect()
    }

    fn daily(days: impl IntoIterator<Item = u64>) -> impl Iterator<Item = (u64, Occasion)> {
        days.into_iter().map(|day| (day, Occasion::Due))
    }

    #[test]
    fn seven_days_and_four_weeks_stay_and_none_outlives_five_weeks() {
        assert_eq!(after(daily(0..=100)), [100, 99, 98, 97, 96, 95, 94, 91, 84, 77, 70]);
        for today in 40..60 {
            let left = after(daily(0..=today));
            assert!(left.len() == 11 && today - left[10] < 35, "{left:?}");
        }
    }

    #[test]
    fn a_long_pause_or_a_clock_that_jumps_loses_only_the_oldest() {
        assert_eq!(after(daily([10, 11, 12, 500])), [500, 12, 11, 10]);
        assert_eq!(after(daily([500, 501, 0, 502])), [502, 0, 501, 500]);
    }

    #[test]
    fn restarting_again_and_again_pushes_nothing_out() {
        for occasion in [Occasion::BeforeUpgrade, Occasion::AtStop] {
            assert_eq!(after(daily(1..=7).chain([(7, occasion); 50])), [7, 7, 6, 5, 4, 3, 2, 1]);
        }
    }
}
