//! What the coach says: reasons, hints, puzzles and sparring.

use cuatro_protocol::{
    Board, Column,
    coach::{Hint, HintKind, Mistake, MoveReason, Plan, PlanEnding},
};

use super::Lang;

/// A plan names this many of its only moves, the earliest first.
const ONLY_MOVES_NAMED: usize = 2;

phrases! {
    missed_four(column) = "A missed four: column {column} would have won at once.",
        "Cuatro sin rematar: la columna {column} ganaba en el acto.";
    missed_block(column) = "A missed block: the rival had four ready in column {column}.",
        "Amenaza sin tapar: el rival tenía el cuatro listo en la columna {column}.";
    opened_door(column, row) =
        "An opened door: the rival makes four right on top, in column {column}, row {row}.",
        "Puerta abierta: el rival hace cuatro justo encima, en la columna {column}, fila {row}.";
    rival_wins_by(discs, trap) = "Now the rival wins in {discs}, {trap}.",
        "Ahora el rival gana en {discs}, {trap}.";
    would_have_won_by(column, discs, trap) = "Column {column} would have won in {discs}, {trap}.",
        "La columna {column} ganaba en {discs}, {trap}.";
    by_double_threat(columns) = "by threatening columns {columns} at once",
        "amenazando a la vez las columnas {columns}";
    by_stacked_threats(column) = "by stacking two threats in column {column}",
        "apilando dos amenazas en la columna {column}";
    by_zugzwang(column, row) = "in column {column}, row {row}, once the safe columns run out",
        "en la columna {column}, fila {row}, al acabarse las columnas seguras";
    and = " and ", " y ";
    no_short_reason = "There is no short reason.", "No hay una razón corta.";
    plan_allowed(discs, instead) =
        "Against every defence, the rival now wins within {discs} turns; {instead}.",
        "Ante cualquier defensa, el rival gana en {discs} turnos o menos; {instead}.";
    plan_would_win(columns) = "column {columns} would have won", "ganaba la columna {columns}";
    plan_would_draw(columns) = "column {columns} would have drawn", "empataba la columna {columns}";
    plan_missed(discs, columns) =
        "Against every defence, column {columns} would have won, at best within {discs} turns.",
        "Ante cualquier defensa ganaba la columna {columns}; lo más rápido, en {discs} turnos.";
    plan_best_line(moves, ending) = "The best line {moves}wins {ending}.",
        "La mejor línea {moves}gana {ending}.";
    plan_only_moves(moves) = "depends on {moves}, and ", "exige {moves}, y ";
    move_in_column(number, column) = "move {number} (column {column})",
        "la jugada {number} (columna {column})";
    more_moves(count) = "{count} more", "{count} más";
    by_own_row(column, row, rows, side) =
        "in column {column}, row {row}, as {rows} rows fall to {side}",
        "en la columna {column}, fila {row}: las {rows} son de {side}";
    odd_rows = "odd", "impares";
    even_rows = "even", "pares";
    first_side = "the starter", "quien empezó";
    second_side = "the second side", "quien no empezó";
    plan_follow_up(number, column) =
        "From its move {number}, one rule beats every defence: play column {column}, then make four, \
         block, or else answer in the same column (if it is full, in one with an odd number of \
         free cells).",
        "Desde su jugada {number}, una regla gana siempre: columna {column}, y luego hacer cuatro, \
         tapar o, si no, responder en la misma columna (si se llena, en una con huecos impares).";
    the_line(columns) = "The line: {columns}.", "La línea: {columns}.";
    verdict_hopeless = "Every move lost at once.", "Todas las jugadas perdían en el acto.";
    verdict_longest = "The longest defence.", "La que más resiste.";
    verdict_given = "It was on the board at the start.", "Ya estaba puesta al empezar.";
    your_lesson(number) = "Your lesson is move {number}.", "Tu lección es la jugada {number}.";
    lesson_of(name, number) = "The lesson for {name} is move {number}.",
        "La lección de {name} es la jugada {number}.";
    lost_while_winning(name) = "{name} had a won position.", "{name} tenía la partida ganada.";

    do_hint = "Hint", "Pista";
    do_threats = "Threats", "Amenazas";
    play_column(column) = "Play column {column}.", "Juega en la columna {column}.";
    it_makes_four = "It makes four.", "Hace cuatro en raya.";
    it_blocks = "It blocks the rival's four.", "Tapa el cuatro del rival.";
    it_wins(trap) = "It wins, {trap}.", "Gana, {trap}.";
    stay_out_of(column) = "Column {column} would lose soon.",
        "La columna {column} perdería pronto.";
    all_lose = "Every move loses at once. Take one back.",
        "Todas las jugadas pierden en el acto. Deshaz una.";
    your_threats(cells) = "Your threats: {cells}.", "Tus amenazas: {cells}.";
    rival_threats(cells) = "The rival's: {cells}.", "Las del rival: {cells}.";
    no_threats = "none", "ninguna";
    cell_at(column, row) = "column {column} row {row}", "columna {column} fila {row}";

    learn = "Learn", "Aprender";
    spar = "Sparring", "Sparring";
    about_spar = "An unscored rival at your strength, with undo, hints and threats.",
        "Un rival a tu medida que no puntúa. Puedes deshacer, pedir pistas y ver las amenazas.";
    match_me = "Match me", "A mi medida";
    about_match_me = "It goes up when you win without undo or hints, and down when you lose.",
        "Sube cuando ganas sin deshacer ni pistas, y baja cuando pierdes.";
    strength_number(number) = "Strength {number}", "Fuerza {number}";
    about_strengths = "1 is below a novice, and 10 plays as Hard does.",
        "La 1 no llega a principiante, y la 10 juega como Difícil.";
    who_starts_sparring = "Who starts", "Quién empieza";
    i_start = "Me", "Yo";
    rival_starts = "The rival", "El rival";
    lot_starts = "At random", "Al azar";

    puzzles = "Puzzles", "Problemas";
    about_puzzles = "Win in a few discs, or find the one move that saves you.",
        "Gana en pocas fichas, o encuentra la única jugada que te salva.";
    puzzles_at_level = "At your level", "A tu nivel";
    daily_puzzle = "The daily puzzle", "El problema del día";
    own_puzzles = "From your games", "De tus partidas";
    about_own_puzzles = "The mistakes of the games that you have reviewed, until you solve them.",
        "Los errores de las partidas que has revisado, hasta que los resuelvas.";
    puzzle_rating(rating) = "Rating {rating}", "Nivel {rating}";
    daily_streak(days) = "Streak: {days}", "Racha: {days}";
    win_in(discs) = "Win in {discs}.", "Gana en {discs}.";
    only_one_saves = "Only one move saves you.", "Solo una jugada te salva.";
    find_better = "Find a better move than the one you played.",
        "Busca una jugada mejor que la que hiciste.";
    good_so_far(column) = "Good. The rival answers in column {column}.",
        "Bien. El rival responde en la columna {column}.";
    puzzle_solved = "Solved!", "¡Resuelto!";
    puzzle_failed(column) = "Not column {column}.", "La columna {column}, no.";
    rival_then_wins(columns) = "The rival then wins: {columns}.",
        "Entonces gana el rival: {columns}.";
    solution_is(columns) = "The solution: {columns}.", "La solución: {columns}.";
    rating_now(rating, change) = "Rating {rating} ({change}).", "Nivel {rating} ({change}).";
    do_solution = "Solution (gives up)", "Solución (te rindes)";
    solution_costs_rating = "Seeing the solution can lower your rating.",
        "Ver la solución puede bajarte el nivel.";
    solution_costs_streak = "Seeing the solution can lower your rating, and end your streak.",
        "Ver la solución puede bajarte el nivel y cortarte la racha.";
    press_s_again(cost) = "{cost} Press S again to see it.", "{cost} Pulsa S otra vez para verla.";
    puzzle_copied = "That is it. You saw the solution, so it does not count as solved.",
        "Eso es. Como viste la solución, no cuenta como resuelto.";
    do_retry = "Retry", "Reintentar";
    do_next = "Next", "Siguiente";
    a_column = "a column from 1 to 7", "una columna del 1 al 7";
    no_such_puzzle = "There is no such puzzle.", "Ese problema no existe.";
    no_puzzle_left = "No puzzle of that kind is left.", "No queda ningún problema de ese tipo.";
    bad_line = "Those moves do not belong to this puzzle.",
        "Esas jugadas no corresponden a este problema.";
    no_hints = "This game has no hints.", "En esta partida no hay pistas.";
}

/// A move string with spaces, which a screen reader does not take for one large number.
pub fn spelled(moves: &str) -> String {
    moves.chars().map(String::from).collect::<Vec<_>>().join(" ")
}

/// "a, b and c", where `last` is " and ".
fn listed(items: &[String], last: &str) -> String {
    match items.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{}{last}{end}", rest.join(", ")),
        _ => items.concat(),
    }
}

impl Lang {
    fn by_threats(self, threats: &[[u8; 2]], kind: HintKind) -> String {
        let [column, row] = threats.first().copied().unwrap_or_default();
        let columns: Vec<_> = threats.iter().map(|[column, _]| column.to_string()).collect();
        match kind {
            HintKind::DoubleThreat => self.by_double_threat(columns.join(&self.and())),
            HintKind::StackedThreats => self.by_stacked_threats(column),
            _ => self.by_zugzwang(column, row),
        }
    }

    /// `None` where only the line can show it.
    pub(crate) fn reason(self, reason: &MoveReason) -> Option<String> {
        use Mistake::*;
        let [column, row] = reason.threats.first().copied().unwrap_or_default();
        let trap = match reason.kind {
            MissedFour => return Some(self.missed_four(column)),
            MissedBlock => return Some(self.missed_block(column)),
            OpenedDoor => return Some(self.opened_door(column, row)),
            AllowedDoubleThreat | MissedDoubleThreat => HintKind::DoubleThreat,
            AllowedStackedThreats | MissedStackedThreats => HintKind::StackedThreats,
            AllowedZugzwang | MissedZugzwang => HintKind::Zugzwang,
            _ => return None,
        };
        let trap = self.by_threats(&reason.threats, trap);
        Some(match reason.kind.is_missed_win() {
            true => {
                let better =
                    reason.better.chars().next().and_then(|digit| Board::BIG.column_of(digit))?;
                self.would_have_won_by(better, reason.discs, trap)
            }
            false => self.rival_wins_by(reason.discs, trap),
        })
    }

    /// The plan for the mistake at `ply`: what is certain, the best line, and the rule that ends it.
    /// `had_win` says that the mover could have won.
    pub(crate) fn plan(
        self,
        reason: &MoveReason,
        plan: &Plan,
        ply: usize,
        had_win: bool,
    ) -> String {
        let good: Vec<_> = reason.answers.iter().map(Column::to_string).collect();
        let good = listed(&good, &self.or());
        let certain = match (usize::from(plan.start_ply) > ply, had_win) {
            (true, true) => self.plan_allowed(reason.discs, self.plan_would_win(good)),
            (true, false) => self.plan_allowed(reason.discs, self.plan_would_draw(good)),
            (false, _) => self.plan_missed(reason.discs, good),
        };
        let named = plan.quiet_plies.iter().take(ONLY_MOVES_NAMED).filter_map(|&ply| {
            Some(self.move_in_column(u32::from(ply) + 1, plan.line.chars().nth(ply.into())?))
        });
        let more = plan.quiet_plies.len().saturating_sub(ONLY_MOVES_NAMED);
        let only: Vec<_> = named.chain((more > 0).then(|| self.more_moves(more))).collect();
        let only = (!only.is_empty()).then(|| self.plan_only_moves(listed(&only, &self.and())));
        let best_line = self.plan_best_line(only.unwrap_or_default(), self.plan_ending(plan));
        let rule = plan.follow_up_ply.zip(plan.follow_up_column);
        let rule = rule.map(|(ply, column)| self.plan_follow_up(u32::from(ply) + 1, column));
        let line = self.the_line(spelled(plan.line.get(ply..).unwrap_or_default()));
        [certain, best_line].into_iter().chain(rule).chain([line]).collect::<Vec<_>>().join(" ")
    }

    fn plan_ending(self, plan: &Plan) -> String {
        let trap = match (plan.ending, plan.threats.first()) {
            (PlanEnding::DoubleThreat, _) => HintKind::DoubleThreat,
            (PlanEnding::StackedThreats, _) => HintKind::StackedThreats,
            (_, Some(&[column, row])) if plan.own_row => {
                let rows = if row % 2 == 1 { self.odd_rows() } else { self.even_rows() };
                let side =
                    if plan.start_ply % 2 == 1 { self.second_side() } else { self.first_side() };
                return self.by_own_row(column, row, rows, side);
            }
            _ => HintKind::Zugzwang,
        };
        self.by_threats(&plan.threats, trap)
    }

    pub(crate) fn hint_sentence(self, hint: &Hint) -> String {
        let why = match (hint.kind, hint.instead_of) {
            (HintKind::Hopeless, _) => return self.all_lose(),
            (HintKind::Four, _) => self.it_makes_four(),
            (HintKind::Block, _) => self.it_blocks(),
            (HintKind::DoubleThreat | HintKind::StackedThreats | HintKind::Zugzwang, _) => {
                self.it_wins(self.by_threats(&hint.threats, hint.kind))
            }
            (_, Some(column)) => self.stay_out_of(column),
            (_, None) => self.no_short_reason(),
        };
        format!("{} {why}", self.play_column(hint.column))
    }
}
