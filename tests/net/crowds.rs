//! Many players and logins at once.

use bedrock_net::ErrorKind::Exceeded;
use bedrock_net::{Limit, Listener, ServerStatus};

use crate::mock_peer::idle_offer;
use crate::support::*;

async fn status_from_another_address(host: &Host, offer: &str) -> u16 {
    exchange(connect_from(2, host.address).await, &posting("127.0.0.1", offer)).await.status
}

#[tokio::test(flavor = "multi_thread")]
async fn one_address_leaves_a_tenth_of_the_players_places() {
    let mut host = Host::new(anyone().with_status(ServerStatus::default().with_max_players(20))).await;
    let mut players = Vec::new();
    while players.len() < 18 {
        players.push(host.join(bob()).await);
    }
    let (offer, cause) = (idle_offer().await, "19 players from one address exceed the limit of 18");
    assert_error(&host.refuses(&offer, 503).await, Exceeded(Limit::Players), cause);
    assert_eq!(status_from_another_address(&host, &offer).await, 200);
}

#[tokio::test]
async fn one_address_leaves_a_tenth_of_the_pending_logins_unless_its_bound_is_lifted() {
    let (offer, few) = (idle_offer().await, limits().with_pending_logins(10));
    for (limits, share, cause, other) in [
        (few, 9, "10 pending logins from one address exceed the limit of 9", 200),
        (few.with_connections_per_address(usize::MAX), 10, "11 pending logins exceed the limit of 10", 503),
    ] {
        let mut host = Host::new(anyone().with_limits(limits)).await;
        for _ in 0..share {
            assert_eq!(post(host.address, &offer).await.status, 200);
        }
        assert_error(&host.refuses(&offer, 503).await, Exceeded(Limit::PendingLogins), cause);
        assert_eq!(status_from_another_address(&host, &offer).await, other);
    }
}

#[test]
fn a_runtime_that_stands_still_holds_up_no_login_on_another() {
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let (idle, folder) = (runtime(), tempfile::tempdir().unwrap());
    idle.block_on(async {
        // Making a key takes a turn, as a signature does. Most of these are left waiting for theirs.
        for _ in 0..4 * std::thread::available_parallelism().unwrap().get() {
            tokio::spawn(Listener::bind(
                "127.0.0.1:0",
                anyone().with_key_file(folder.path().join("key.pem")),
            ));
        }
        tokio::task::yield_now().await;
    });
    let player = runtime().block_on(async { Host::new(anyone()).await.join(bob()).await.2 });
    assert_eq!(player.identity.display_name(), "Bob");
}
