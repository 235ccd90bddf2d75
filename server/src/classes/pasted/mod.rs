//! Reads a list of pupils as it was pasted from a register, a spreadsheet or a message.
//!
//! It never guesses silently. Each line becomes a name or is reported as skipped, and a list that can
//! be read in several ways gives them all, for the teacher to choose.

mod lines;
mod names;
mod words;

#[cfg(test)]
mod tests;

use std::collections::HashSet;

use cuatro_protocol::{
    ErrorCode, Failure,
    classes::{ListLayout, ListReading, ListedPupil, MAX_PUPILS},
};

use self::lines::{Line, List};
use crate::{
    base::names::clean,
    tournaments::{name_key, numbered_name},
};

/// A whole name before it is shortened, and the line that it came from.
type Found<'a> = (String, &'a Line);

pub fn too_many(count: usize) -> Failure {
    let why = format!("A class has up to {MAX_PUPILS} pupils, and this would make {count}.");
    Failure::new(ErrorCode::ClassFull, why)
}

fn bad_list(why: impl Into<String>) -> Failure {
    Failure::new(ErrorCode::BadList, why)
}

/// Every way to read `text`, the likeliest first. `present` holds the names already in the class.
pub fn read(text: &str, present: &[String]) -> Result<Vec<ListReading>, Failure> {
    let list = List::of(text)?;
    let (mut readings, mut fault) = (Vec::<ListReading>::new(), None);
    for &layout in layouts(&list) {
        for keep_doubtful in [false, true] {
            let kept = list.lines.iter().filter(|line| keep_doubtful || !line.may_be_title);
            let found: Vec<_> = kept.flat_map(|line| names_in(line, layout)).collect();
            for found in without_repeats(&found, present).into_iter().chain([found]) {
                match reading(layout, &found, &list, present) {
                    Ok(new) if readings.iter().any(|old| has_same_names(old, &new)) => {}
                    Ok(new) => readings.push(new),
                    Err(failure) => fault = fault.or(Some(failure)),
                }
            }
        }
    }
    // If one reading failed and only one is left, report the failure. Otherwise the teacher would never see that there
    // was a choice.
    match fault {
        Some(failure) if readings.len() < 2 => Err(failure),
        _ => Ok(readings),
    }
}

/// Names that a teacher has confirmed. They are only cleaned, and numbered if they repeat.
pub fn exactly(names: &[String], present: &[String]) -> Result<ListReading, Failure> {
    if names.len() > MAX_PUPILS {
        return Err(too_many(present.len() + names.len()));
    }
    let pupil = |line: &String| {
        let name = clean(line).map_err(|why| Failure::new(why.code, format!("“{line}”: {why}")))?;
        Ok(ListedPupil { name, line: line.clone(), ..ListedPupil::default() })
    };
    let pupils = names.iter().map(pupil).collect::<Result<_, Failure>>()?;
    let pupils = number_namesakes(pupils, present)?;
    Ok(ListReading { layout: ListLayout::GivenNameFirst, pupils, skipped: Vec::new() })
}

fn layouts(list: &List) -> &'static [ListLayout] {
    use ListLayout::*;
    let widest = list.lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
    match (list.lines.len(), widest) {
        (_, 0 | 1) => &[GivenNameFirst],
        (1, 3..) if list.separator != '\t' => &[SeveralOnALine],
        (2.., 2) if list.has_written_commas => &[SurnameFirst],
        _ => &[SurnameFirst, GivenNameFirst, FirstColumn, SeveralOnALine],
    }
}

fn names_in(line: &Line, layout: ListLayout) -> Vec<Found<'_>> {
    let cells: Vec<_> = line.cells.iter().map(|cell| names::given_name_first(cell)).collect();
    let Some((last, others)) = cells.split_last() else { return Vec::new() };
    let names = match layout {
        ListLayout::SurnameFirst => vec![format!("{last} {}", others.join(" "))],
        ListLayout::FirstColumn => vec![cells[0].clone()],
        ListLayout::SeveralOnALine => [others, &names::split_at_and(last)].concat(),
        _ => vec![cells.join(" ")],
    };
    names.into_iter().map(|name| (name, line)).collect()
}

/// If most of the list is in the class already, it was probably pasted again with a newcomer in it.
/// Gives the newcomers alone.
fn without_repeats<'a>(found: &[Found<'a>], present: &[String]) -> Option<Vec<Found<'a>>> {
    let present: HashSet<_> = present.iter().map(|name| name_key(name)).collect();
    let is_present =
        |whole: &str| names::fit(whole).is_ok_and(|(name, _)| present.contains(&name_key(&name)));
    let new: Vec<_> = found.iter().filter(|(whole, _)| !is_present(whole)).cloned().collect();
    let repeats = found.len() - new.len();
    (repeats >= 2 && repeats > new.len()).then_some(new)
}

fn reading(
    layout: ListLayout,
    found: &[Found],
    list: &List,
    present: &[String],
) -> Result<ListReading, Failure> {
    if found.is_empty() {
        return Err(bad_list("That list has no names, or none that are not in the class already."));
    }
    if found.len() > MAX_PUPILS {
        return Err(too_many(present.len() + found.len()));
    }
    let pupil = |(whole, line): &Found| {
        let (name, shortened) = names::fit(whole).map_err(|why| line.fault("not_a_name", &why))?;
        Ok(ListedPupil { name, line: line.text.clone(), shortened, numbered: false })
    };
    let pupils = found.iter().map(pupil).collect::<Result<_, Failure>>()?;
    let is_unused = |line: &&Line| found.iter().all(|(_, used)| used.number != line.number);
    let mut skipped: Vec<_> =
        list.skipped.iter().chain(list.lines.iter().filter(is_unused)).collect();
    skipped.sort_by_key(|line| line.number);
    let skipped = skipped.into_iter().map(|line| line.text.clone()).collect();
    Ok(ListReading { layout, pupils: number_namesakes(pupils, present)?, skipped })
}

fn number_namesakes(
    mut pupils: Vec<ListedPupil>,
    present: &[String],
) -> Result<Vec<ListedPupil>, Failure> {
    if pupils.is_empty() {
        return Err(bad_list("That list has no names."));
    }
    let mut taken: HashSet<_> = present.iter().map(|name| name_key(name)).collect();
    // Names that are free are taken first, so that a listed "Ana 2" keeps her number.
    for pupil in &mut pupils {
        pupil.numbered = !taken.insert(name_key(&pupil.name));
    }
    for pupil in pupils.iter_mut().filter(|pupil| pupil.numbered) {
        pupil.name = numbered_name(&pupil.name, |name| !taken.contains(&name_key(name)));
        taken.insert(name_key(&pupil.name));
    }
    Ok(pupils)
}

fn has_same_names(one: &ListReading, other: &ListReading) -> bool {
    one.pupils.iter().map(|it| &it.name).eq(other.pupils.iter().map(|it| &it.name))
}
