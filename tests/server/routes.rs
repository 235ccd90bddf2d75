//! The protocol's table of routes, which the page is type-checked against, is the server's.

use std::collections::BTreeSet;

use cuatro_protocol::routes::ROUTES;

use crate::prelude::*;

#[tokio::test]
async fn the_table_of_routes_and_the_router_agree() {
    // At this level the server logs its router, with every path in quotes.
    let server = Server::with(&["--no-rate-limits", "--log-level", "trace"]);
    let log = server.log();
    let router = log.lines().find(|line| line.contains("the routes")).expect("the router's line");
    let paths: BTreeSet<_> = router.split('"').filter_map(|it| it.strip_prefix("/api/")).collect();

    let stranger = Guest::stranger(server.address);
    let mut served = BTreeSet::new();
    for path in paths {
        // No route takes this method, so the refusal lists those that the path does take.
        let address = format!("/api/{}", path.replace(['{', '}'], ""));
        let refusal = stranger.call("OPTIONS", &address, "").await;
        let methods = refusal.header("allow").expect(path).split(',').filter(|&it| it != "HEAD");
        served.extend(methods.map(|method| format!("{method} {path}")));
    }

    let listed: BTreeSet<_> =
        ROUTES.iter().map(|(method, path)| format!("{method} {path}")).collect();
    let unlisted: Vec<_> = served.difference(&listed).collect();
    assert!(unlisted.is_empty(), "add to protocol/src/routes.rs: {unlisted:?}");
    let unserved: Vec<_> = listed.difference(&served).collect();
    assert!(unserved.is_empty(), "the server has no such routes: {unserved:?}");
    assert_eq!(listed.len(), ROUTES.len(), "a route is listed twice");
}
