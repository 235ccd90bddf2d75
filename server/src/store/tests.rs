//! One statement means the same on both databases.

mod query_plans;

use super::{testing::on_both_stores, *};

on_both_stores!(statements_run_alike);

async fn statements_run_alike(db: &Db) {
    let table = "CREATE TABLE things (n bigint PRIMARY KEY, x double precision, flag boolean,
                                      words text, bytes bytea)";
    db.write(sql!(table)).await.unwrap();
    every_type_comes_back_from_each_kind_of_write(db).await;
    a_required_statement_that_changes_nothing_undoes_the_rest(db).await;
    a_list_may_be_empty_or_long(db).await;
}

async fn every_type_comes_back_from_each_kind_of_write(db: &Db) {
    type Thing = (Option<f64>, Option<bool>, Option<String>, Option<Vec<u8>>);
    let words = " '); DROP TABLE things; -- $1 \\x00 \"美咲\",{NULL}\n\\".to_owned();
    let full: Thing = (Some(0.1), Some(true), Some(words), Some(vec![0, 39, 92, 255]));
    let [null, empty] = ["NULL", ""].map(|words| (None, None, Some(words.into()), Some(vec![])));
    for (n, thing) in [(i64::MAX, full), (1, Thing::default()), (-1000, null), (-1001, empty)] {
        let insert = |n: i64| {
            let (x, flag, words, bytes) = thing.clone();
            sql!("INSERT INTO things VALUES ($5, $1, $2, $3, $4)", x, flag, words, bytes, n)
        };
        db.write(insert(n)).await.unwrap();
        assert!(db.write_all(vec![insert(-n)]).await.unwrap());
        save_a_room_with(db, vec![insert(n ^ 4096)]).await.unwrap();
        let text = "SELECT x, flag, words, bytes FROM things WHERE n IN ($1, $2, $3)";
        let stored = db.all::<Thing>(sql!(text, n, -n, n ^ 4096)).await;
        assert_eq!(stored.unwrap(), vec![thing; 3]);
    }
    db.write(sql!("DELETE FROM things")).await.unwrap();
}

async fn save_a_room_with(db: &Db, extra: Vec<Sql>) -> StoreResult<()> {
    let text = "INSERT INTO rooms (seq, open, ticking, code, watch_code, snapshot)
                VALUES (1, false, false, $1, $1, '') RETURNING id";
    let id = db.write_returning(sql!(text, crate::base::ids::random_code())).await?[0];
    let key = Key { table: Table::Rooms, id };
    db.save(Save { key, seq: 2, snapshot: String::new(), extra }).await
}

async fn a_required_statement_that_changes_nothing_undoes_the_rest(db: &Db) {
    let statements = |n: i64, found: i64| {
        let update = sql!("UPDATE things SET flag = true WHERE n = $1", found).required();
        vec![sql!("INSERT INTO things (n) VALUES ($1)", n), update]
    };
    let write = |n, found| db.write_all(statements(n, found));
    assert_eq!(tokio::try_join!(write(10, 99), write(11, 11)).unwrap(), (false, true));
    save_a_room_with(db, statements(-10, 99)).await.unwrap_err();
    save_a_room_with(db, statements(-11, -11)).await.unwrap();
    let stored = db.all::<i64>(sql!("SELECT n FROM things ORDER BY n")).await;
    assert_eq!(stored.unwrap(), [-11, 11]);
}

async fn a_list_may_be_empty_or_long(db: &Db) {
    let text = "SELECT n FROM things WHERE n > $1 AND n IN ($list)";
    assert!(db.all::<i64>(sql!(text, 1).with_list(0..0)).await.unwrap().is_empty());
    assert_eq!(db.all::<i64>(sql!(text, 1).with_list(0..500)).await.unwrap(), [11]);
    let delete = sql!("DELETE FROM things WHERE n IN ($list)").with_list(2..20).required();
    assert!(db.write_all(vec![delete]).await.unwrap());
}
