//! Datagrams that are handed to the kernel together, where it splits them and where it refuses to.

use std::fs;
use std::net::SocketAddr;
use std::os::fd::RawFd;
use std::time::Duration;

use tokio::time::{Instant, sleep};
use wire_net_tests::Conditions;

use crate::support::*;

/// The descriptor of this process's UDP socket at an IPv4 address on loopback.
fn descriptor_of(address: SocketAddr) -> RawFd {
    let local = format!("{:08X}:{:04X}", u32::from_ne_bytes([127, 0, 0, 1]), address.port());
    let table = fs::read_to_string("/proc/self/net/udp").unwrap();
    let mut rows = table.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    let name = format!("socket:[{}]", rows.find(|row| row[1] == local).unwrap()[9]);
    let mut descriptors = fs::read_dir("/proc/self/fd").unwrap().flatten();
    let found = descriptors.find(|entry| fs::read_link(entry.path()).is_ok_and(|target| target == *name));
    found.unwrap().file_name().to_str().unwrap().parse().unwrap()
}

/// Linux refuses to split datagrams for a socket that sends no checksums, as it does for some devices.
fn refuse_offload(address: SocketAddr) {
    let on: libc::c_int = 1;
    let (value, len) = ((&raw const on).cast(), size_of_val(&on) as libc::socklen_t);
    // SAFETY: `value` points at `len` bytes, which outlive the call.
    let status =
        unsafe { libc::setsockopt(descriptor_of(address), libc::SOL_SOCKET, libc::SO_NO_CHECK, value, len) };
    assert_eq!(status, 0);
}

#[tokio::test]
async fn no_datagram_is_lost_whether_or_not_the_kernel_splits_them() {
    simulate_time();
    for is_refused in [false, true] {
        let conditions = Conditions::lossy(0);
        let (mut host, _link) = Host::behind(conditions, anyone()).await;
        let (server, mut client, _) = host.join(bob()).await;
        sleep(Duration::from_secs(1)).await;
        if is_refused {
            refuse_offload(host.listener.game_addr());
        }
        // These three datagrams fit SCTP's first window, and sending one again would take a further round trip.
        let (packet, start) = (noise(3000), Instant::now());
        server.send(&packet).unwrap();
        assert!(next(&mut client).await == packet.into());
        assert!(start.elapsed() < conditions.round_trip, "{is_refused}: {:?}", start.elapsed());

        let packet = noise(600_000);
        server.send(&packet).unwrap();
        assert!(next(&mut client).await == packet.into());
    }
}
