//! A crowd behind one address. It is a program of its own, since all logins in a process wait for the same threads, and
//! these would keep those of other tests waiting.

use std::time::Duration;

use bedrock_net::{Admission, Dialer, Limits, Listener, Settings};
use bedrock_packets::login::Credentials;
use tokio::task::JoinSet;

/// Only the times differ from the defaults, for a slow machine.
fn patient(limits: Limits) -> Limits {
    let time = Duration::from_secs(300);
    limits.with_request_time(time).with_login_time(time).with_silence(time).with_connect_time(time)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_hundred_join_from_one_address_at_once() {
    let settings =
        Settings::default().with_admission(Admission::Anyone).with_limits(patient(Limits::server()));
    let mut listener = Listener::bind("127.0.0.1:0", settings).await.unwrap();
    let address = listener.local_addr();
    let dialer = Dialer::new(Credentials::self_signed("Bob").unwrap()).with_limits(patient(Limits::client()));

    let dials = JoinSet::from_iter((0..100).map(|_| dialer.clone().connect(address)));
    let _clients = Vec::from_iter(dials.join_all().await.into_iter().map(Result::unwrap));
    let mut servers = Vec::new();
    while servers.len() < 100 {
        servers.push(listener.accept().await.unwrap());
    }
    assert_eq!(bedrock_net::ping(address).await.unwrap().status.players, 100);
}
