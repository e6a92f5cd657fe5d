//! Online players.

use std::net::SocketAddr;
use std::time::Duration;

use bedrock_net::{Admission, ErrorKind, Issuer, Settings};
use bedrock_packets::login::{Credentials, LoginErrorKind};

use crate::issuer::Service;
use crate::mock_peer::{idle_offer, offer_of};
use crate::support::*;

/// Leaves the admission as it is by default.
async fn host_of(issuer: Issuer) -> Host {
    Host::new(Settings::default().with_limits(limits()).with_issuer(issuer)).await
}

async fn is_verified(host: &mut Host, credentials: Credentials) -> bool {
    let player = host.join(dialer(credentials)).await.2;
    player.identity.verified().is_some_and(|account| account.xuid() == "2535400000000001")
}

async fn refusal_of(host: &mut Host, credentials: &Credentials, status: u16) -> Option<LoginErrorKind> {
    host.refuses(&offer_of(credentials).await, status).await.login().map(|error| error.kind())
}

#[tokio::test]
async fn by_default_only_accounts_join() {
    let service = Service::start().await;
    let mut host = host_of(service.issuer()).await;
    assert_error(
        &host.refuses(&idle_offer().await, 401).await,
        ErrorKind::Login,
        "self-signed, which isn't allowed",
    );

    assert!(is_verified(&mut host, service.alex(0)).await);
    assert_eq!(service.0.lock().unwrap().paths, ["/discovery", "/.well-known/openid-configuration", "/keys"]);
    assert_eq!(refusal_of(&mut host, &service.token(0, 1), 403).await, Some(LoginErrorKind::BadSignature));
    assert_eq!(service.fetches(), 1);
}

#[tokio::test]
async fn each_admission_takes_its_players() {
    let service = Service::start().await;
    let mut host = Host::new(anyone().with_issuer(service.issuer())).await;
    assert!(!is_verified(&mut host, service.alex(0)).await);
    assert_eq!(service.fetches(), 0);

    let both = anyone().with_admission(Admission::AccountsAndSelfSigned).with_issuer(service.issuer());
    let mut host = Host::new(both).await;
    assert!(!is_verified(&mut host, self_signed("Alex")).await);
    assert!(is_verified(&mut host, service.alex(0)).await);
}

#[tokio::test]
async fn fetching_can_start_at_any_step() {
    let service = Service::start().await;
    let base = service.base();
    for issuer in [
        Issuer::at(&base),
        Issuer::at(format!("{base}/")),
        Issuer::from_keys(format!("{base}/"), base.clone() + "/keys"),
    ] {
        assert!(is_verified(&mut host_of(issuer.with_timeout(PATIENCE)).await, service.alex(0)).await);
    }
    assert_eq!(service.fetches(), 0);
}

#[tokio::test]
async fn rotated_keys_are_fetched_and_the_old_ones_dropped() {
    let service = Service::start().await;
    let mut host = host_of(service.issuer().with_refetch_interval(Duration::ZERO)).await;
    assert!(is_verified(&mut host, service.alex(0)).await);
    let before = service.fetches();
    service.0.lock().unwrap().key = 1;
    assert!(is_verified(&mut host, service.alex(1)).await);
    assert_eq!(service.fetches(), before + 1);
    assert_eq!(refusal_of(&mut host, &service.alex(0), 403).await, Some(LoginErrorKind::UnknownKey));
}

#[tokio::test]
async fn unknown_keys_cause_one_fetch_in_an_interval() {
    let service = Service::start().await;
    let mut host = host_of(service.issuer()).await;
    let offer = offer_of(&service.token(9, 0)).await;
    let (first, second) = tokio::join!(post(host.address, &offer), post(host.address, &offer));
    assert_eq!([first.status, second.status, post(host.address, &offer).await.status], [403; 3]);
    assert_error(&host.refusal().await, ErrorKind::Login, r#"no key with the id "9""#);
    assert_eq!(service.fetches(), 1);
}

#[tokio::test]
async fn old_keys_are_replaced_in_the_background() {
    let service = Service::start().await;
    let mut host =
        host_of(service.issuer().with_refetch_interval(Duration::ZERO).with_max_age(Duration::ZERO)).await;
    assert!(is_verified(&mut host, service.alex(0)).await);
    service.0.lock().unwrap().key = 1;
    // Only the age can cause a fetch, since this token's key is known until one has.
    let offer = offer_of(&service.token(0, 1)).await;
    soon(async {
        while host.refuses(&offer, 403).await.login().unwrap().kind() != LoginErrorKind::UnknownKey {}
    })
    .await;
}

#[tokio::test]
async fn an_issuer_that_is_down_keeps_out_only_those_who_need_it() {
    let service = Service::start().await;
    service.0.lock().unwrap().is_down = true;
    let issuer = service.issuer().with_refetch_interval(Duration::ZERO);
    let mut host =
        Host::new(anyone().with_admission(Admission::AccountsAndSelfSigned).with_issuer(issuer)).await;
    assert_error(&host.refusal().await, ErrorKind::Issuer, "/discovery: the status is 500");

    let error = dialer(service.alex(0)).connect(host.address).await.unwrap_err();
    assert_error(&error, ErrorKind::Refused, r#"502 Bad Gateway: "accounts cannot be checked now""#);
    assert_error(&host.refusal().await, ErrorKind::Issuer, "/discovery: the status is 500");
    assert!(!is_verified(&mut host, self_signed("Bob")).await);

    service.0.lock().unwrap().is_down = false;
    assert!(is_verified(&mut host, service.alex(0)).await);
    service.0.lock().unwrap().is_down = true;
    assert_eq!(refusal_of(&mut host, &service.alex(1), 502).await, None);
    assert!(is_verified(&mut host, service.alex(0)).await);
}

#[tokio::test]
async fn keys_are_fetched_at_the_start_and_a_failure_is_reported_and_retried() {
    let service = Service::start().await;
    service.0.lock().unwrap().is_down = true;
    let mut host = host_of(service.issuer()).await;
    assert_error(&host.refusal().await, ErrorKind::Issuer, "/discovery: the status is 500");

    service.0.lock().unwrap().is_down = false;
    soon(async {
        while service.0.lock().unwrap().paths.last().unwrap() != "/keys" {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    })
    .await;
    let fetches = service.fetches();
    assert!(is_verified(&mut host, service.alex(0)).await);
    assert_eq!(service.fetches(), fetches);
}

#[tokio::test]
async fn a_failed_fetch_is_repeated_ever_later() {
    let service = Service::start().await;
    service.0.lock().unwrap().is_down = true;
    let issuer = service.issuer();
    for (fetches, seconds) in [(1, 1), (2, 2), (3, 4), (4, 8)] {
        assert_fails(issuer.refresh().await, ErrorKind::Issuer, "500");
        tokio::time::pause();
        tokio::time::advance(Duration::from_secs(seconds) / 2).await;
        assert_fails(issuer.clone().refresh().await, ErrorKind::Issuer, "500");
        assert_eq!(service.fetches(), fetches);
        tokio::time::advance(Duration::from_secs(seconds) / 2).await;
        tokio::time::resume();
    }
}

#[tokio::test]
async fn while_discovery_is_down_a_known_issuer_serves_and_no_other() {
    let service = Service::start().await;
    let mut host = host_of(service.issuer().with_refetch_interval(Duration::ZERO)).await;
    assert!(is_verified(&mut host, service.alex(0)).await);
    service.0.lock().unwrap().is_discovery_down = true;
    service.0.lock().unwrap().key = 1;
    assert!(is_verified(&mut host, service.alex(1)).await);

    let issuer = Issuer::from_discovery_or(service.base() + "/discovery", service.base());
    assert!(is_verified(&mut host_of(issuer.with_timeout(PATIENCE)).await, service.alex(1)).await);

    assert!(!format!("{:?}", service.issuer()).contains("minecraft-services.net"));
    assert_fails(service.issuer().refresh().await, ErrorKind::Issuer, "/discovery: the status is 503");
    assert!(
        format!("{:?}", Issuer::default())
            .contains("https://authorization.franchise.minecraft-services.net/")
    );
}

#[tokio::test]
async fn a_bad_document_is_an_error_that_names_it() {
    let serve = |body: String| mock_http(move |_| Some((200, body.clone())));
    let at = |address: SocketAddr| Issuer::at(format!("http://{address}")).with_timeout(PATIENCE);
    for (body, cause) in [
        ("<html>".to_owned(), "openid-configuration: not JSON"),
        ("{}".to_owned(), "openid-configuration: it has no string at /issuer"),
        (r#"{"issuer":"x"}"#.to_owned(), r#"that of another issuer, "x""#),
        (" ".repeat((1 << 20) + 1), "exceeds the size limit of 1048576"),
    ] {
        assert_fails(at(serve(body).await).refresh().await, ErrorKind::Issuer, cause);
    }
    let keys = Issuer::from_keys("x", format!("http://{}/keys", serve(r#"{"keys":[]}"#.to_owned()).await));
    assert_fails(
        keys.with_timeout(PATIENCE).refresh().await,
        ErrorKind::Issuer,
        "/keys: the key set: it has no key",
    );
    let stalled = at(mock_http(|_| None).await).with_timeout(Duration::from_millis(50));
    assert_fails(stalled.refresh().await, ErrorKind::Issuer, "longer than the limit of 50ms");
}
