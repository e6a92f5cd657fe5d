//! Bounds the SCTP streams that a peer can make str0m keep.
//!
//! Data on a stream that no channel has is dropped with no event, but the stream stays, and str0m walks all streams for
//! each message. With 20,000, one datagram holds a thread for 100 ms. Only DTLS sees the packets before SCTP does, so
//! the check stands there. All the cryptography is still that of str0m's own provider.

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use str0m::crypto::dtls::{
    DtlsCert, DtlsImplError, DtlsInstance, DtlsOutput, DtlsProvider, DtlsVersion, ProtocolVersion,
};
use str0m::crypto::{CryptoError, CryptoProvider};

/// The game's two channels have the lowest ids.
const MAX_STREAM: u16 = 63;

/// str0m's provider, with the check. A default that the program has installed for its own use plays no part.
pub(super) fn provider() -> Arc<CryptoProvider> {
    static DTLS: LazyLock<Provider> =
        LazyLock::new(|| Provider(str0m::crypto::from_feature_flags().dtls_provider));

    CryptoProvider { dtls_provider: &*DTLS, ..str0m::crypto::from_feature_flags() }.into()
}

/// The first stream above the bound on which an SCTP packet has data.
fn stream_too_high(packet: &[u8]) -> Option<u16> {
    const COMMON_HEADER: usize = 12;
    const DATA: u8 = 0;

    let mut chunks = packet.get(COMMON_HEADER..)?;
    // A chunk starts with its type, its flags and its length. In DATA, a sequence number and the stream follow.
    while let [kind, _, high, low, value @ ..] = chunks {
        if let (&DATA, [_, _, _, _, first, second, ..]) = (kind, value)
            && let stream = u16::from_be_bytes([*first, *second])
            && stream > MAX_STREAM
        {
            return Some(stream);
        }
        chunks = chunks.get(usize::from(u16::from_be_bytes([*high, *low])).max(1).next_multiple_of(4)..)?;
    }
    None
}

#[derive(Debug)]
struct Provider(&'static dyn DtlsProvider);

impl DtlsProvider for Provider {
    fn generate_certificate(&self) -> Option<DtlsCert> {
        self.0.generate_certificate()
    }

    fn new_dtls(
        &self,
        certificate: &DtlsCert,
        now: Instant,
        version: DtlsVersion,
        mtu: Option<usize>,
    ) -> Result<Box<dyn DtlsInstance>, CryptoError> {
        Ok(Box::new(Checked(self.0.new_dtls(certificate, now, version, mtu)?)))
    }
}

#[derive(Debug)]
struct Checked(Box<dyn DtlsInstance>);

impl DtlsInstance for Checked {
    /// No error can be given from here, so such a peer counts as having left.
    fn poll_output<'a>(&mut self, buffer: &'a mut [u8]) -> DtlsOutput<'a> {
        let output = self.0.poll_output(buffer);
        if let DtlsOutput::ApplicationData(packet) = output
            && let Some(stream) = stream_too_high(packet)
        {
            tracing::info!("dropped a peer: its SCTP stream {stream} exceeds the limit of {MAX_STREAM}");
            return DtlsOutput::CloseNotify;
        }
        output
    }

    fn set_active(&mut self, active: bool) {
        self.0.set_active(active);
    }

    fn handle_packet(&mut self, packet: &[u8]) -> Result<(), DtlsImplError> {
        self.0.handle_packet(packet)
    }

    fn handle_timeout(&mut self, now: Instant) -> Result<(), DtlsImplError> {
        self.0.handle_timeout(now)
    }

    fn send_application_data(&mut self, data: &[u8]) -> Result<usize, DtlsImplError> {
        self.0.send_application_data(data)
    }

    fn is_active(&self) -> bool {
        self.0.is_active()
    }

    fn protocol_version(&self) -> Option<ProtocolVersion> {
        self.0.protocol_version()
    }

    fn is_closing(&self) -> bool {
        self.0.is_closing()
    }

    fn is_closed(&self) -> bool {
        self.0.is_closed()
    }

    fn close(&mut self) -> Result<(), DtlsImplError> {
        self.0.close()
    }
}
