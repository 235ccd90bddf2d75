//! Running the shared form of a statement on PostgreSQL.

use serde_json::json;
use tokio_postgres::types::{ToSql, Type};

use super::pool::{Param, Pool};
use crate::{
    base::ids::digest,
    store::{Cell, Row, Sql, StoreResult, Value},
};

pub async fn query(db: &Pool, sql: &Sql) -> StoreResult<Vec<Row>> {
    let params: Vec<_> = sql.values.iter().map(|value| value as &dyn Param).collect();
    let rows = db.all(&sql.text, &params).await?;
    rows.iter().map(|row| (0..row.len()).map(|column| cell(row, column)).collect()).collect()
}

/// Gives false, and stores nothing, if a required statement changes no row.
pub async fn try_all(db: &Pool, statements: &[Sql]) -> StoreResult<bool> {
    let sql = "SELECT WHERE write_all($1::jsonb)";
    Ok(db.one(sql, &[&encode(statements)]).await?.is_some())
}

/// The argument of `run_statements`. Values travel as text beside the statement, never inside it.
fn encode(statements: &[Sql]) -> String {
    let encode = |sql: &Sql| {
        let values: Vec<_> = sql.values.iter().map(as_text).collect();
        json!({ "sql": reading_from_array(sql), "values": values, "required": sql.required })
    };
    serde_json::Value::from_iter(statements.iter().map(encode)).to_string()
}

/// One of a save's extra statements, as `save_rooms` takes it.
pub struct Extra {
    /// The name under which the database keeps its plan. It follows from the text.
    pub label: String,
    pub text: String,
    /// Its values, as the text of an array.
    pub arguments: String,
    pub required: bool,
}

impl Extra {
    pub fn of(sql: &Sql) -> Self {
        let mut text = reading_from_array(sql);
        if sql.required {
            // Of a prepared statement, a function learns only how many rows it returned.
            text += " RETURNING 1";
        }
        let label = format!("save_{}", hex::encode(&digest("statement", &[text.as_bytes()])[..16]));
        let quoted =
            |text: String| format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""));
        let element = |value| as_text(value).map_or_else(|| "NULL".to_owned(), quoted);
        let elements: Vec<_> = sql.values.iter().map(element).collect();
        let arguments = format!("{{{}}}", elements.join(","));
        Self { label, text, arguments, required: sql.required }
    }
}

/// Turns `$2` into `($1[2]::int8)`.
fn reading_from_array(sql: &Sql) -> String {
    let mut pieces = sql.text.split('$');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let number: usize = piece[..piece.len() - rest.len()].parse().expect("`$` starts a number");
        let (_, kind) = sql.values[number - 1].typed();
        text += &format!("($1[{number}]::{}){rest}", kind.name());
    }
    text
}

fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::Integer(value) => value.map(|number| number.to_string()),
        Value::Real(value) => value.map(|number| number.to_string()),
        Value::Boolean(value) => value.map(|flag| flag.to_string()),
        Value::Text(value) => value.clone(),
        Value::Bytes(value) => value.as_ref().map(|bytes| format!("\\x{}", hex::encode(bytes))),
    }
}

fn cell(row: &tokio_postgres::Row, column: usize) -> StoreResult<Cell> {
    let cell = match *row.columns()[column].type_() {
        Type::INT8 => row.try_get::<_, Option<i64>>(column)?.map(Cell::Integer),
        Type::INT4 => row.try_get::<_, Option<i32>>(column)?.map(i64::from).map(Cell::Integer),
        Type::BOOL => row.try_get::<_, Option<bool>>(column)?.map(i64::from).map(Cell::Integer),
        Type::FLOAT8 => row.try_get::<_, Option<f64>>(column)?.map(Cell::Real),
        Type::BYTEA => row.try_get::<_, Option<Vec<u8>>>(column)?.map(Cell::Bytes),
        _ => row.try_get::<_, Option<String>>(column)?.map(Cell::Text),
    };
    Ok(cell.unwrap_or(Cell::Null))
}

impl Param for Value {
    fn typed(&self) -> (&(dyn ToSql + Sync), Type) {
        match self {
            Self::Integer(value) => value.typed(),
            Self::Real(value) => value.typed(),
            Self::Boolean(value) => value.typed(),
            Self::Text(value) => value.typed(),
            Self::Bytes(value) => value.typed(),
        }
    }
}
