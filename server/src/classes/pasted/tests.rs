//! Lists as teachers paste them.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const CLASS: [&str; 3] = ["Ana García", "Luis de la Peña", "Eva O'Brien"];

fn readings_with(text: &str, present: &[&str]) -> Vec<Vec<String>> {
    let present: Vec<_> = present.iter().map(|name| name.to_string()).collect();
    let readings = read(text, &present).unwrap_or_else(|why| panic!("{text:?}: {why}"));
    readings.into_iter().map(|it| it.pupils.into_iter().map(|it| it.name).collect()).collect()
}

fn readings(text: &str) -> Vec<Vec<String>> {
    readings_with(text, &[])
}

#[test]
fn a_class_is_the_same_however_its_list_is_laid_out() {
    for text in [
        "Ana García\nLuis de la Peña\nEva O'Brien",
        "\u{feff}Ana\u{a0}García \r\n\r\n  Luis  de la Peña\r\nEva O'Brien\r\n",
        "Ana García\rLuis de la Peña\rEva O'Brien",
        "1. Ana García\n2) Luis de la Peña\n3 - Eva O'Brien",
        "01 Ana García\n02 Luis de la Peña\n03 Eva O'Brien\nTotal: 3",
        "• Ana García\n• Luis de la Peña\n- Eva O'Brien",
        "Clase 4.º B\n\nNombre\nAna García\nLuis de la Peña\nEva O'Brien",
        "4º B\nAna García,\nLuis de la Peña,\nEva O'Brien",
        "Year 4 class list\nAna García\nLuis de la Peña\nEva O'Brien",
        "García, Ana\nde la Peña, Luis\nO'Brien, Eva",
        "Apellidos, Nombre\nGarcía, Ana\nde la Peña, Luis\nO'Brien, Eva",
        "Alumno/a\n1. GARCÍA, ANA\n2. DE LA PEÑA, LUIS\n3. O'BRIEN, EVA",
        "Ana GARCÍA\nLuis de la PEÑA\nEva O'BRIEN",
        "1\tGarcía, Ana\t4B\t03/05/2016\n2\tde la Peña, Luis\t4B\t\n3\tO'Brien, Eva\t4B\t01/01/2016",
        "CEIP Cervantes\t\t\nN.º\tApellidos\tNombre\n1\tGarcía\tAna\n\t\t\n2\tde la Peña\tLuis\n3\tO'Brien\tEva",
        "Last name;First name;Parent name\nGarcía;Ana;Rosa\nde la Peña;Luis;Juan\nO'Brien;Eva;Pat",
        "First name,Surname,Email\nAna,García,a@x.org\nLuis,de la Peña,l@x.org\nEva,O'Brien,e@x.org",
        "Student ID,Student name\n10001,\"García, Ana\"\n10002,\"de la Peña, Luis\"\n10003,\"O'Brien, Eva\"",
        "Name\tAddress\n\"Ana\nGarcía\"\t\"1 High St\nLeeds\"\nLuis de la Peña\t\nEva O'Brien\tYork",
        "Name,Notes\nAna García,quiet; keen\nLuis de la Peña,\nEva O'Brien,new",
        "| # | Name |\n|---|---|\n| 1 | Ana García |\n| 2 | Luis de la Peña |\n| 3 | Eva O'Brien |",
        "Ana García <a@x.org>; Luis de la Peña <l@x.org>; Eva O'Brien <e@x.org>",
        "Ana García, Luis de la Peña y Eva O'Brien.\n",
    ] {
        let readings = readings(text);
        // In the last, the comma may also follow a surname.
        let found =
            if text.contains(" y ") { &readings[readings.len() - 1..] } else { &readings[..] };
        assert_eq!(found, [CLASS], "{text:?}");
    }
}

#[test]
fn a_list_that_can_be_read_in_two_ways_gives_both() {
    for (text, one, other) in [
        (
            "García\tAna\nPeña\tLuis",
            &["Ana García", "Luis Peña"][..],
            &["García Ana", "Peña Luis"][..],
        ),
        ("Ana;Luis\nEva;Mar", &["Ana Luis", "Eva Mar"], &["Ana", "Luis", "Eva", "Mar"]),
        ("Martín, Ana", &["Ana Martín"], &["Martín", "Ana"]),
        ("Los Delfines\n1. Ana\n2. Luis", &["Ana", "Luis"], &["Los Delfines", "Ana", "Luis"]),
        (
            "Maths\nAna García\nLuis de la Peña\nEva O'Brien",
            &CLASS,
            &["Maths", CLASS[0], CLASS[1], CLASS[2]],
        ),
        (
            "4th grade, Maths\n\nAna\nLuis\nEva",
            &["Ana", "Luis", "Eva"],
            &["Maths", "Ana", "Luis", "Eva"],
        ),
        ("Mrs Hill's class\nAna\nLuis", &["Ana", "Luis"], &["Mrs Hill's class", "Ana", "Luis"]),
    ] {
        let readings = readings(text);
        assert!(
            [one, other].iter().all(|it| readings.iter().any(|names| names == it)),
            "{readings:?}"
        );
    }
}

#[test]
fn a_list_pasted_again_does_not_double_the_class() {
    let again = readings_with("Ana\nLuis\nEva", &["Ana", "Luis"]);
    assert_eq!(again, [&["Eva"][..], &["Ana 2", "Luis 2", "Eva"]]);
    let present = ["Ana".to_owned(), "Luis".to_owned()];
    assert_eq!(read("Ana\nLuis", &present).unwrap_err().code, ErrorCode::BadList);
}

#[test]
fn namesakes_get_numbers_and_long_names_get_initials() {
    let text = "Ana\nANA\nAna 2\nFernández de la Torre, María José\nChristopher Featherstonehaugh";
    assert_eq!(readings(text), [["Ana", "Ana 3", "Ana 2", "María José F. T.", "Christopher F."]]);
    assert_eq!(readings_with("Ana", &["ana"]), [["Ana 2"]]);
}

#[test]
fn names_that_look_like_something_else_are_kept() {
    for names in [
        &["Pupil 1", "Pupil 2", "Pupil 3"][..],
        &["Alumno 01", "Alumno 02"],
        &["=1+1", "<b>Eva</b>", "@Luis", "AJ", "美咲", "محمد علي"],
        &["A", "B", "C"],
    ] {
        assert_eq!(readings(&names.join("\n")), [names]);
    }
}

#[test]
fn a_refusal_names_its_line() {
    for (text, line) in [
        ("Ana\n\nJosÃ© Luis", Some(3)),
        ("1. Ana 2. Luis 3. Eva", Some(1)),
        ("Ana\nplease bring a signed form back before next Monday", Some(2)),
        ("Nombre\n\n", None),
    ] {
        let failure = read(text, &[]).unwrap_err();
        assert_eq!(failure.code, ErrorCode::BadList, "{text:?}");
        assert!(line.is_none_or(|line| failure.message.starts_with(&format!("Line {line} "))));
    }
    let crowd: Vec<_> = (0..=MAX_PUPILS).map(|nth| format!("Pupil {nth}")).collect();
    assert_eq!(read(&crowd.join("\n"), &[]).unwrap_err().code, ErrorCode::ClassFull);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(26), cases: 500, ..Default::default() })]

    #[test]
    fn any_text_gives_clean_and_different_names_or_a_refusal(
        text in "(Ana|DE|Nombre|Apellidos|clase|[0-9]|[ ,;.\t\n\"|-]|\\PC){0,40}"
    ) {
        for reading in read(&text, &[]).unwrap_or_default() {
            let keys: HashSet<_> = reading.pupils.iter().map(|it| name_key(&it.name)).collect();
            prop_assert_eq!(keys.len(), reading.pupils.len());
            for pupil in reading.pupils {
                prop_assert_eq!(clean(&pupil.name), Ok(pupil.name));
            }
        }
    }
}
