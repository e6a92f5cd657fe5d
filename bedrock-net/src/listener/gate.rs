//! Takes a player from its offer to the end of its login, whichever way the offer came.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::SystemTime;

use bedrock_packets::Version;
use bedrock_packets::batch::Transport;
use bedrock_packets::connection::DisconnectReason;
use bedrock_packets::login::{Forwarding, KeyPair, LoginErrorKind, Player, PublicKey, ServerLogin, Verifier};
use tokio::sync::{mpsc, watch};

use super::candidates::{Candidates, Signalling};
use super::nonces::Nonces;
use super::quota::{Place, Quota, Room};
use super::{Admission, Settings};
use crate::connection::login::accept;
use crate::connection::pipe::Pipe;
use crate::nethernet::router::Router;
use crate::nethernet::socket::canonical;
use crate::nethernet::{peer, session};
use crate::task::{Compiled, compute, lock};
use crate::{Connection, Error, ErrorKind, Limit, Result, ServerStatus};

/// A player who has logged in, and is pending until the program takes it.
pub(super) type Arrival = (Connection, Player, Place);

/// What a listener's tasks share.
pub(super) struct Gate {
    pub(super) settings: Settings,
    pub(super) key: KeyPair,
    /// `None` once the listener is closed.
    router: Mutex<Option<Arc<Router>>>,
    /// Each login's task has a receiver, so that closing can wait for them.
    logins: watch::Sender<()>,
    pub(super) candidates: Candidates,
    status: Mutex<ServerStatus>,
    /// What a status shows that names no version.
    version: Version,
    pending: Quota,
    by_address: Quota,
    players: Quota,
    nonces: Mutex<Nonces>,
    arrivals: mpsc::UnboundedSender<Arrival>,
}

/// An offer that is yet to be read.
pub(super) struct Offer {
    from: SocketAddr,
    /// `None` for a request to a server behind proxies, which doesn't know yet whose places to take.
    places: Option<Places>,
}

struct Places {
    pending: Place,
    by_address: Place,
}

/// What a connection holds until its transport has ended.
struct Held {
    _by_address: Place,
    player: OnceLock<Place>,
}

impl Gate {
    pub(super) fn new(
        settings: Settings,
        key: KeyPair,
        router: Arc<Router>,
        candidates: Candidates,
        arrivals: mpsc::UnboundedSender<Arrival>,
    ) -> Self {
        Self {
            status: Mutex::new(settings.status.clone()),
            version: newest_version(&settings),
            settings,
            key,
            router: Mutex::new(Some(router)),
            logins: watch::Sender::new(()),
            candidates,
            pending: Quota::new(Limit::PendingLogins, "pending logins"),
            by_address: Quota::new(Limit::ConnectionsPerAddress, "connections"),
            players: Quota::new(Limit::Players, "players"),
            nonces: Mutex::default(),
            arrivals,
        }
    }

    /// The status, with our own players counted in.
    pub(super) fn status(&self) -> ServerStatus {
        let mut status = lock(&self.status).clone().or_version(self.version);
        status.players = status.players.saturating_add(self.players.taken().try_into().unwrap_or(u32::MAX));
        status
    }

    pub(super) fn set_status(&self, status: ServerStatus) {
        *lock(&self.status) = status;
    }

    /// Waits for the logins to end, which they do once arrivals are closed, and lets go of the game's socket.
    pub(super) fn close(&self) -> Compiled<'_, ()> {
        Box::pin(async {
            let router = lock(&self.router).take();
            self.logins.closed().await;
            if let Some(router) = router {
                router.release().await;
            }
        })
    }

    pub(super) fn report(&self, from: SocketAddr, error: &Error) {
        (self.settings.on_refusal)(from, error);
    }

    /// Checks the bounds, before an offer costs any signature.
    pub(super) fn reserve(&self, from: SocketAddr) -> Result<Offer> {
        Ok(Offer { from, places: Some(self.take_places(from)?) })
    }

    /// As [`reserve`](Self::reserve), for an offer that the bounds on requests have passed. One proxy may send many at
    /// once.
    pub(super) fn reserve_request(&self, from: SocketAddr) -> Result<Offer> {
        if self.settings.proxies.is_some() { Ok(Offer { from, places: None }) } else { self.reserve(from) }
    }

    fn take_places(&self, player: SocketAddr) -> Result<Places> {
        let (limits, ip) = (&self.settings.limits, player.ip());
        self.players.check(ip, self.room_for_players())?;
        let by_address = self.by_address.take(ip, Room::for_each(limits.connections_per_address))?;
        let room = Room::shared(limits.pending_logins, limits.connections_per_address);
        Ok(Places { by_address, pending: self.pending.take(ip, room)? })
    }

    /// Gives the answer to an offer, and leaves tasks behind for its connection and its login.
    pub(super) async fn answer(
        self: &Arc<Self>,
        offer: Offer,
        sdp: &str,
        signalling: Signalling,
    ) -> Result<String> {
        let (sdp, is_lan) = (Arc::<str>::from(sdp), matches!(signalling, Signalling::Lan { .. }));
        let (login, forwarding) = self.login_for(&sdp, is_lan).await?;
        forwarding.map_or(Ok(()), |forwarding| lock(&self.nonces).spend(forwarding.nonce))?;
        let from = forwarding.and_then(|forwarding| forwarding.address).map_or(offer.from, canonical);
        let places = offer.places.filter(|_| from == offer.from);
        let Places { pending, by_address } = places.map_or_else(|| self.take_places(from), Ok)?;
        // Only now, since it may resolve a name of the peer's choice.
        let addresses = self.candidates.choose(offer.from.ip(), &signalling).await?;
        let key = self.key.clone();
        let (session, answer) = compute(move || {
            let (session, answer) = session::answer(&sdp, &addresses)?;
            // The official server sends no identity on a LAN, and the answer then fits one frame.
            Ok((session, if is_lan { answer } else { key.sign_answer(&answer, SystemTime::now())? }))
        })
        .await?;

        let held = Arc::new(Held { _by_address: by_address, player: OnceLock::new() });
        let (gate, weak) = (self.clone(), Arc::downgrade(&held));
        let (login_task, router) = (self.logins.subscribe(), lock(&self.router).clone());
        let router = router.ok_or_else(|| Error::new(ErrorKind::Closed, "the listener has closed"))?;
        let pipe = peer::serve(session, router, &self.settings.limits, held);
        tokio::spawn(async move {
            let watcher = pipe.watcher();
            let admit = async {
                match gate.admit(pipe, login, from).await {
                    Ok((connection, player, place)) => {
                        // If the transport has ended already, the place is free again at once.
                        _ = weak.upgrade().map(|held| held.player.set(place));
                        // If the listener is gone, dropping the connection closes it.
                        if gate.arrivals.send((connection, player, pending)).is_ok() {
                            return;
                        }
                    }
                    Err(error) => {
                        drop(pending);
                        gate.report(from, &error);
                    }
                }
                watcher.ended().await;
            };
            tokio::select! {
                () = admit => {}
                () = gate.arrivals.closed() => watcher.abandon().await,
            }
            drop(login_task);
        });
        Ok(answer)
    }

    /// Logs a player in, and gives it one of the players' places.
    async fn admit(
        &self,
        pipe: Pipe,
        login: ServerLogin,
        from: SocketAddr,
    ) -> Result<(Connection, Player, Place)> {
        let login = (self.settings.adjust_login)(login);
        let (connection, player) =
            accept(pipe, login, Some(from), self.settings.limits, self.settings.tap.as_ref()).await?;
        match self.players.take(from.ip(), self.room_for_players()) {
            Ok(place) => Ok((connection, player, place)),
            Err(full) => Err(connection.sender().fail(DisconnectReason::ServerFull, full)),
        }
    }

    /// Checks an offer's identity, and gives the login that must follow it.
    async fn login_for(&self, sdp: &Arc<str>, is_lan: bool) -> Result<(ServerLogin, Option<Forwarding>)> {
        let Settings { admission, proxies, .. } = &self.settings;
        match self.check_identity(sdp).await? {
            (verifier, Some((key, forwarding))) => {
                Ok((ServerLogin::new(Transport::NetherNet, verifier).with_client_key(key), forwarding))
            }
            // On a LAN the game may send none. Its login could be a replay, so it must not count as verified.
            (_, None) if is_lan && admission.takes_self_signed() && proxies.is_none() => {
                Ok((ServerLogin::new(Transport::NetherNet, unchecked()), None))
            }
            (_, None) => Err(Error::new(ErrorKind::NoIdentity, "the offer has no identity")),
        }
    }

    /// The offer's identity, if it has one, and the verifier that passed it.
    async fn check_identity(
        &self,
        sdp: &Arc<str>,
    ) -> Result<(Verifier, Option<(PublicKey, Option<Forwarding>)>)> {
        let check = || {
            let (verifier, sdp) = (self.verifier(), sdp.clone());
            compute(move || {
                Ok(verifier
                    .verify_forwarded_offer(&sdp, SystemTime::now())
                    .map(|identity| (verifier, identity))?)
            })
        };
        match check().await {
            Err(error) if error.login().is_some_and(|error| error.kind() == LoginErrorKind::UnknownKey) => {
                self.settings.issuer.refresh().await?;
                check().await
            }
            outcome => outcome,
        }
    }

    fn verifier(&self) -> Verifier {
        if let Some(keys) = self.settings.proxies.clone() {
            return Verifier::behind_proxies(keys)
                .with_self_signed(self.settings.admission.takes_self_signed());
        }
        match self.settings.admission {
            Admission::Accounts => self.settings.issuer.verifier(),
            Admission::AccountsAndSelfSigned => self.settings.issuer.verifier().with_self_signed(true),
            Admission::Anyone => unchecked(),
        }
    }

    fn room_for_players(&self) -> Room {
        Room::shared(lock(&self.status).max_players as usize, self.settings.limits.connections_per_address)
    }
}

/// The newest version that can join. The previews beyond the newest release count only if there is no other.
fn newest_version(settings: &Settings) -> Version {
    let login = (settings.adjust_login)(ServerLogin::new(Transport::NetherNet, unchecked()));
    let release = Version::newest_release();
    login.versions().iter().copied().max_by_key(|&version| (version <= release, version)).unwrap_or(release)
}

fn unchecked() -> Verifier {
    Verifier::self_signed().with_unchecked_online_tokens(true)
}
