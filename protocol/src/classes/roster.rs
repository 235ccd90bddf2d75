//! Adding pupils from a pasted list, and their cards.

use super::Pupil;

open_set! {
    /// How a pasted list was read.
    pub enum ListLayout {
        /// A pupil a line, with the given name first.
        GivenNameFirst = "given_name_first",
        /// A pupil a line, with the surname first.
        SurnameFirst = "surname_first",
        /// A pupil a line, in the first column of text.
        FirstColumn = "first_column",
        /// Several pupils on a line.
        SeveralOnALine = "several_on_a_line",
    }
}

record! {
    /// The body of `POST /api/classes/ID/pupils` and of its preview. Give `text` or `names`.
    pub struct PupilList {
        /// A list as it was pasted. One that can be read in two ways is `ambiguous_list`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub text: Option<String>,
        /// The names exactly, such as those of one reading in the preview.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub names: Option<Vec<String>>,
    }

    /// `POST /api/classes/ID/pupils/preview`, which changes nothing.
    pub struct ListPreview {
        /// Each way to read the list. With more than one, the teacher must choose.
        pub readings: Vec<ListReading>,
    }

    /// One way to read a pasted list.
    pub struct ListReading {
        /// How its lines were read.
        pub layout: ListLayout,
        /// The pupils that it would add.
        pub pupils: Vec<ListedPupil>,
        /// The lines that are left out, such as a title or a header.
        pub skipped: Vec<String>,
    }

    /// A pupil of a pasted list.
    pub struct ListedPupil {
        /// The name that they would have.
        pub name: String,
        /// The line that it came from.
        pub line: String,
        /// The whole name was over 20 characters.
        pub shortened: bool,
        /// It has a number, since another pupil has the same name.
        pub numbered: bool,
    }

    /// `POST /api/classes/ID/pupils`.
    pub struct AddedPupils {
        /// The new pupils.
        pub pupils: Vec<Pupil>,
        /// The lines that were left out.
        pub skipped: Vec<String>,
    }

    /// The body of `PATCH /api/classes/ID/pupils/ID`.
    pub struct PupilName {
        /// The new name.
        pub name: String,
    }

    /// A card to print.
    pub struct Card {
        /// Whose it is.
        #[serde(flatten)]
        pub pupil: Pupil,
        /// The QR code of a link that signs in with it, as an SVG document.
        pub qr_svg: String,
    }

    /// `GET /api/classes/ID/cards`.
    pub struct Cards {
        /// One for each pupil.
        pub cards: Vec<Card>,
    }
}
