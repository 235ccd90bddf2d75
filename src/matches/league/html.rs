//! A league's report as one HTML file, which loads nothing else.

use cuatro_engine::internal::Board;
use serde_json::json;

use super::table::{LeagueTable, Row};
use crate::matches::game::{Game, Who};

pub fn page(table: &LeagueTable, board: Board, games: &[Game]) -> String {
    let mut names: Vec<_> = table.players.iter().map(|row| (row.index, &row.name)).collect();
    names.sort_unstable();
    let game = |game: &Game| {
        let [first, second] =
            [game.first, game.first.rival()].map(|who| game.players[who as usize]);
        let winner = game.winner.map(|who: Who| game.players[who as usize]);
        json!([first, second, game.moves, winner, game.forfeit])
    };
    let data = json!({
        "columns": board.columns(),
        "rows": board.rows(),
        "names": names.iter().map(|(_, name)| name).collect::<Vec<_>>(),
        "games": games.iter().map(game).collect::<Vec<_>>(),
    });
    format!(
        include_str!("report.html"),
        style = include_str!("report.css"),
        script = include_str!("report.js"),
        summary = table.summary(),
        standings = table.players.iter().map(|row| standing(table, row)).collect::<String>(),
        numbers =
            (1..=names.len()).map(|it| element("th", "", &it.to_string())).collect::<String>(),
        results = table
            .players
            .iter()
            .zip(1..)
            .map(|(row, it)| results(table, row, it))
            .collect::<String>(),
        mistakes = table.players.iter().map(mistakes).collect::<String>(),
        // Escaping `<` means that no text in the data can close the script element.
        data = data.to_string().replace('<', "\\u003c"),
    )
}

fn element(tag: &str, attributes: &str, text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<{tag}{attributes}>{text}</{tag}>")
}

fn standing(table: &LeagueTable, row: &Row) -> String {
    let Row { points, wins, draws, losses, forfeits, elo, .. } = row;
    let counts = [wins, draws, losses, forfeits].map(usize::to_string);
    let cells = [points.to_string(), format!("{elo:+.0}"), row.interval(), row.kept()];
    let cells: String = cells.iter().chain(&counts).map(|text| element("td", "", text)).collect();
    let (rank, name) = (table.rank(row), element("th", " scope=row", &row.name));
    format!("<tr><td>{rank}</td>{name}{cells}</tr>\n")
}

fn results(table: &LeagueTable, row: &Row, number: usize) -> String {
    let cell = |(points, rival): (&Option<f64>, &Row)| match (points, rival.against[number - 1]) {
        (Some(points), Some(lost)) => {
            let class = if *points > lost {
                "won"
            } else if *points < lost {
                "lost"
            } else {
                "level"
            };
            let pair = format!(" data-pair=\"{} {}\"", row.index, rival.index);
            format!("<td class={class}>{}</td>", element("button", &pair, &points.to_string()))
        }
        _ => "<td></td>".into(),
    };
    let cells: String = row.against.iter().zip(&table.players).map(cell).collect();
    format!("<tr>{}{cells}</tr>\n", element("th", " scope=row", &format!("{number}. {}", row.name)))
}

fn mistakes(row: &Row) -> String {
    let worst = row.accuracy.iter().flat_map(|accuracy| &accuracy.worst).map(|it| {
        let place = format!(" data-game={} data-ply={}", it.game_index, it.ply);
        let text = format!(" {} {}", it.verdict(), it.reason);
        format!("<li>{}{}</li>", element("button", &place, &it.moves), element("span", "", &text))
    });
    match worst.collect::<String>() {
        none if none.is_empty() => none,
        list => format!(
            "{}<ul>{list}</ul>\n",
            element("h3", "", &format!("Worst moves of {}", row.name))
        ),
    }
}
