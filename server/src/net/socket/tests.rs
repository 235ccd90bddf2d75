//! The two ways into one socket, at the moment when it fills up.

use std::time::Duration;

use futures::StreamExt;
use tokio::{
    net::{TcpListener, TcpStream},
    task::unconstrained,
    time::timeout,
};
use tokio_tungstenite::{WebSocketStream, tungstenite::protocol::Role};

use super::*;
use crate::net::{Net, limits::Limits};

/// So that a lost frame fails the test, and does not hang it.
const TIMEOUT: Duration = Duration::from_secs(120);

fn numbered(number: usize) -> String {
    format!("{number:>20000}")
}

#[tokio::test]
async fn frames_keep_their_order_through_a_full_socket() {
    let net = Net {
        listen: "127.0.0.1:0".parse().unwrap(),
        installation: String::new(),
        public_url: None,
        tls: None,
        trusted_proxies: Vec::new(),
        limits: Limits::new(None, 1, 1024),
        hints: Default::default(),
        heartbeat: TIMEOUT,
        stall: TIMEOUT,
        tasks: Default::default(),
    };
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    let mut client = WebSocketStream::from_raw_socket(client, Role::Client, None).await;
    let (stream, _) = listener.accept().await.unwrap();
    stream.writable().await.unwrap();
    let mut connection = Connection::new(&net, Stream::Left(stream), Vec::new()).await;
    let (outbox, mut frames) = connection.outbox();

    let mut sent = 0;
    let mut write = || {
        assert!(outbox.write_or_queue(Frame::Text(numbered(sent).into())).is_ok());
        sent += 1;
        sent
    };
    let mut heard = 0;
    let mut hear_up_to = async |count| {
        while heard < count {
            let text = timeout(TIMEOUT, client.next())
                .await
                .unwrap()
                .unwrap()
                .unwrap()
                .into_text()
                .unwrap();
            assert_eq!(text.trim_start(), heard.to_string());
            heard += 1;
        }
    };

    // Each round finds the way open again after the last.
    for behind in [0, 5, 0] {
        let mut count = 0;
        // Or else the task's budget would run out before the socket's room.
        unconstrained(async {
            write();
            assert!(frames.is_empty(), "the first frame goes straight to the socket");
            while frames.is_empty() {
                count = write();
            }
        })
        .await;
        for _ in 0..behind {
            count = write();
        }
        // With room in the socket again, a newcomer must still wait its turn.
        hear_up_to(count - behind - 1).await;
        if behind > 0 {
            tokio::task::yield_now().await;
            count = write();
        }
        tokio::select! {
            _ = connection.next(&mut frames) => panic!("the client said nothing"),
            () = hear_up_to(count) => {}
        }
    }
}
