//! The ids that stand beside names which are not a player's own. Each belongs to one place. It can
//! be blocked and reported, and leads nowhere else.

use cuatro_protocol::Code;

use crate::{
    base::{
        ids::{Digest, PlayerId, digest},
        names,
    },
    store::{Db, Sql, StoreResult, sql},
};

/// Where an alias is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// An entrant's name in this tournament.
    Entrant(Code),
    /// The name on this numbered place, which its entrant has set aside to take another. The number
    /// only makes the id, so the alias is read back from the store as an `Entrant`.
    SetAside(Code, u32),
    /// This tournament's own name, which its host chose.
    Title(Code),
    /// The made-up name that a member of a circle has everywhere else.
    OutsideCircle,
}

impl Scope {
    pub fn tournament(self) -> Option<Code> {
        match self {
            Self::Entrant(code) | Self::SetAside(code, _) | Self::Title(code) => Some(code),
            Self::OutsideCircle => None,
        }
    }

    /// A tournament's row is numbered by the letters of its code.
    fn columns(self) -> (Option<i64>, bool) {
        let row = |code: Code| code.as_str().bytes().fold(0, |id, it| id << 8 | i64::from(it));
        (self.tournament().map(row), matches!(self, Self::Title(_)))
    }

    fn from_columns(tournament: Option<i64>, is_title: bool) -> Option<Self> {
        let Some(row) = tournament else { return Some(Self::OutsideCircle) };
        let code = str::from_utf8(&row.to_be_bytes()).ok()?.parse().ok()?;
        Some(if is_title { Self::Title(code) } else { Self::Entrant(code) })
    }
}

#[derive(Clone, Debug)]
pub struct Alias {
    /// It has the form of a player's id, so that clients need not tell the two apart.
    pub id: PlayerId,
    pub player: PlayerId,
    pub name: String,
    pub scope: Scope,
}

/// The server's secret. Without it, even someone who knows every player's id cannot link an alias
/// to one.
#[derive(Clone, Copy, Default)]
pub struct AliasKey(Digest);

impl AliasKey {
    /// It is drawn when it is first asked for.
    pub(super) async fn read(db: &Db) -> StoreResult<Self> {
        loop {
            if let Some(secret) = db.one(sql!("SELECT secret FROM alias_key")).await? {
                return Ok(Self(secret));
            }
            let insert = "INSERT INTO alias_key VALUES (1, $1) ON CONFLICT DO NOTHING";
            db.write(sql!(insert, rand::random::<Digest>())).await?;
        }
    }

    fn derive(self, purpose: &str, player: PlayerId, place: &str) -> u64 {
        let digest = digest(purpose, &[&self.0, &player.0.to_le_bytes(), place.as_bytes()]);
        u64::from_le_bytes(std::array::from_fn(|i| digest[i]))
    }

    pub fn id(self, player: PlayerId, scope: Scope) -> PlayerId {
        let bits = match scope {
            Scope::Entrant(code) => self.derive("entrant", player, code.as_str()),
            Scope::SetAside(code, place) => {
                self.derive("set aside", player, &format!("{code} {place}"))
            }
            Scope::Title(code) => self.derive("title", player, code.as_str()),
            Scope::OutsideCircle => self.derive("outside circle", player, ""),
        };
        let id = (bits >> 1).cast_signed();
        PlayerId(if player.is_bot() { -id } else { id })
    }

    /// It follows from the id shown beside it, so it links no two places that the ids do not.
    pub fn made_up_name(self, shown_id: PlayerId) -> String {
        names::made_up(self.derive("made-up name", shown_id, ""))
    }

    /// Makes an alias's id usable for blocks and reports, or changes its name.
    pub fn store(self, player: PlayerId, scope: Scope, name: &str) -> Sql {
        let text = "INSERT INTO aliases (id, player, name, tournament, is_title)
                    SELECT $1, id, $3, $4, $5 FROM players WHERE id = $2
                    ON CONFLICT (id) DO UPDATE SET name = $3";
        let (tournament, is_title) = scope.columns();
        sql!(text, self.id(player, scope), player, name, tournament, is_title)
    }

    pub fn remove(self, player: PlayerId, scope: Scope) -> Sql {
        sql!("DELETE FROM aliases WHERE id = $1", self.id(player, scope))
    }
}

pub(super) async fn by_ids(db: &Db, ids: Vec<PlayerId>) -> StoreResult<Vec<Alias>> {
    let text = "SELECT id, player, name, tournament, is_title FROM aliases WHERE id IN ($list)";
    let rows = db.all(sql!(text).with_list(ids)).await?.into_iter();
    let aliases = rows.filter_map(|(id, player, name, tournament, is_title)| {
        Some(Alias { id, player, name, scope: Scope::from_columns(tournament, is_title)? })
    });
    Ok(aliases.collect())
}
