//! Encrypts a connection, with the peer whose certificate its description names.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use dimpl::certificate::{calculate_fingerprint, format_fingerprint, generate_self_signed_certificate};
use dimpl::{Config, DtlsCertificate};

use super::now;
use crate::{Error, Result};

/// Built once, since that runs a self-test of the cryptography.
static CONFIG: LazyLock<Result<Arc<Config>>> = LazyLock::new(|| {
    let config = Config::builder()
        // A default that the program has installed for its own use plays no part.
        .with_crypto_provider(dimpl::crypto::aws_lc_rs::default_provider())
        // ICE has already shown that the peer is at its address.
        .use_server_cookie(false)
        .flight_start_rto(Duration::from_millis(400))
        .flight_retries(7);
    config.build().map(Arc::new).map_err(failed)
});

pub(super) struct Certificate(DtlsCertificate);

impl Certificate {
    pub(super) fn generate() -> Result<Self> {
        generate_self_signed_certificate().map(Self).map_err(failed)
    }

    pub(super) fn fingerprint(&self) -> String {
        self.0.fingerprint_str()
    }
}

pub(super) struct Dtls {
    engine: dimpl::Dtls,
    /// The peer's certificate must have one of these. They are cleared once it has.
    fingerprints: Vec<String>,
    is_connected: bool,
    /// Whether data has come, which shows that the peer too has finished the handshake.
    has_data: bool,
    due: Option<Instant>,
}

pub(super) enum Output<'a> {
    Send(&'a [u8]),
    Data(&'a [u8]),
    Closed,
    /// There may be more.
    Again,
    Idle,
}

impl Dtls {
    pub(super) fn new(certificate: Certificate, fingerprints: Vec<String>, starts: bool) -> Result<Self> {
        let mut engine = dimpl::Dtls::new_12(CONFIG.clone()?, certificate.0, now());
        engine.set_active(starts);
        Ok(Self { engine, fingerprints, is_connected: false, has_data: false, due: None })
    }

    /// Whether the handshake has ended, and with the right peer.
    pub(super) fn is_ready(&self) -> bool {
        self.is_connected && self.fingerprints.is_empty()
    }

    pub(super) fn due(&self) -> Option<Instant> {
        self.due
    }

    pub(super) fn receive(&mut self, now: Instant, datagram: &[u8]) -> Result<()> {
        if !self.has_data {
            self.tick(now)?;
        } else if datagram.get(3..5) == Some(&[0, 0]) {
            // A record of epoch 0 isn't encrypted. It is forged, or for another connection from the same address.
            return Ok(());
        }
        self.engine.handle_packet(datagram).map_err(failed)
    }

    pub(super) fn tick(&mut self, now: Instant) -> Result<()> {
        self.engine.handle_timeout(now).map_err(failed)
    }

    pub(super) fn send(&mut self, packet: &[u8]) -> Result<()> {
        self.engine.send_application_data(packet).map(drop).map_err(failed)
    }

    pub(super) fn close(&mut self) -> Result<()> {
        self.engine.close().map_err(failed)
    }

    /// After each other call, call this until it gives `Idle`.
    pub(super) fn poll<'a>(&mut self, buffer: &'a mut [u8]) -> Result<Output<'a>> {
        match self.engine.poll_output(buffer) {
            dimpl::Output::Packet(datagram) => return Ok(Output::Send(datagram)),
            dimpl::Output::ApplicationData(packet) if self.is_ready() => {
                self.has_data = true;
                return Ok(Output::Data(packet));
            }
            dimpl::Output::ApplicationData(_) => {
                return Err(Error::malformed("the peer sent data before its certificate"));
            }
            dimpl::Output::CloseNotify => return Ok(Output::Closed),
            dimpl::Output::Timeout(due) => {
                self.due = Some(due);
                return Ok(Output::Idle);
            }
            dimpl::Output::BufferTooSmall { needed } => {
                let message = format_args!("the peer's certificate or record of {needed} bytes is too large");
                return Err(Error::malformed(message));
            }
            dimpl::Output::PeerCert(certificate) => self.check(certificate)?,
            dimpl::Output::Connected => self.is_connected = true,
            _ => {}
        }
        Ok(Output::Again)
    }

    fn check(&mut self, certificate: &[u8]) -> Result<()> {
        if !self.fingerprints.contains(&format_fingerprint(&calculate_fingerprint(certificate))) {
            return Err(Error::malformed(
                "the peer's certificate isn't the one that its identity has signed",
            ));
        }
        self.fingerprints = Vec::new();
        Ok(())
    }
}

fn failed(error: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::io("DTLS failed", error)
}
