//! One statement means the same on both databases.

use super::{testing::on_both_stores, *};

on_both_stores!(statements_run_alike);

async fn statements_run_alike(db: &Db) {
    let table = "CREATE TABLE things (n bigint PRIMARY KEY, x double precision, flag boolean,
                                      words text, bytes bytea)";
    db.write(sql!(table)).await.unwrap();
    every_type_comes_back_from_both_kinds_of_write(db).await;
    a_required_statement_that_changes_nothing_undoes_the_rest(db).await;
    a_list_may_be_empty_or_long(db).await;
}

async fn every_type_comes_back_from_both_kinds_of_write(db: &Db) {
    type Thing = (Option<f64>, Option<bool>, Option<String>, Option<Vec<u8>>);
    let words = "'); DROP TABLE things; -- $1 \\x00 \"美咲\"".to_owned();
    let full: Thing = (Some(0.1), Some(true), Some(words), Some(vec![0, 39, 92, 255]));
    for (n, thing) in [(i64::MAX, full), (1, Thing::default())] {
        let insert = |n: i64| {
            let (x, flag, words, bytes) = thing.clone();
            sql!("INSERT INTO things VALUES ($5, $1, $2, $3, $4)", x, flag, words, bytes, n)
        };
        db.write(insert(n)).await.unwrap();
        assert!(db.write_all(vec![insert(-n)]).await.unwrap());
        let select = sql!("SELECT x, flag, words, bytes FROM things WHERE abs(n) = $1", n);
        assert_eq!(db.all::<Thing>(select).await.unwrap(), [thing.clone(), thing]);
    }
}

async fn a_required_statement_that_changes_nothing_undoes_the_rest(db: &Db) {
    let write = |n: i64, found: i64| {
        let update = sql!("UPDATE things SET flag = true WHERE n = $1", found).required();
        db.write_all(vec![sql!("INSERT INTO things (n) VALUES ($1)", n), update])
    };
    assert_eq!(tokio::try_join!(write(10, 99), write(11, 11)).unwrap(), (false, true));
    let stored = db.all::<i64>(sql!("SELECT n FROM things WHERE n IN (10, 11)")).await;
    assert_eq!(stored.unwrap(), [11]);
}

async fn a_list_may_be_empty_or_long(db: &Db) {
    let text = "SELECT n FROM things WHERE n > $1 AND n IN ($list)";
    assert!(db.all::<i64>(sql!(text, 1).with_list(0..0)).await.unwrap().is_empty());
    assert_eq!(db.all::<i64>(sql!(text, 1).with_list(0..500)).await.unwrap(), [11]);
    let delete = sql!("DELETE FROM things WHERE n IN ($list)").with_list(2..20).required();
    assert!(db.write_all(vec![delete]).await.unwrap());
}
