//! Every route of classes. Each handler's first argument says who may call it.

use std::sync::Arc;

use axum::{
    Router,
    routing::{delete, get, patch, post},
};

use super::{
    Classes, deletion, fence, homework, league, own_data, progress, pupils, question, report,
    settings,
};

pub fn routes(classes: Arc<Classes>) -> Router {
    let question =
        get(question::read).post(question::ask).patch(question::reveal).delete(question::close);
    let one = Router::new()
        .route("/", get(settings::read).patch(settings::change).delete(deletion::delete))
        .route("/qr", get(settings::qr))
        .route("/invitation", post(settings::invite))
        .route("/teachers/{teacher}", delete(settings::remove_teacher))
        .route("/pupils", post(pupils::add))
        .route("/pupils/preview", post(pupils::preview))
        .route("/pupils/{pupil}", patch(pupils::rename).delete(pupils::remove))
        .route("/pupils/{pupil}/card", post(pupils::replace_card))
        .route("/pupils/{pupil}/release", post(pupils::release))
        .route("/cards", get(pupils::cards))
        .route("/puzzles", get(homework::choose_puzzles))
        .route("/assignments", post(homework::set))
        .route("/assignments/{assignment}", get(homework::grid).delete(homework::withdraw))
        .route("/question", question)
        .route("/question/answer", post(question::answer))
        .route("/progress", get(progress::table))
        .route("/league", get(league::read))
        .route("/report.xlsx", get(report::xlsx))
        .route("/report.csv", get(report::csv));
    Router::new()
        .route("/api/classes", post(settings::create))
        .route("/api/me/classes", get(settings::list).post(settings::accept))
        .route("/api/me/class", get(own_data::class_now))
        .route("/api/me/classmates", get(fence::own_classmates))
        .route("/api/me/assignments", get(homework::own))
        .route("/api/me/assignments/{assignment}/tasks/{number}/attempt", post(homework::attempt))
        .nest("/api/classes/{id}", one)
        .with_state(classes)
}
