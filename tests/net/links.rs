//! The time one way over ten seeded links, by the real clock: `cargo bench --bench links`.

use std::time::Duration;

use wire_net_tests::latency::{burst_after_quiet, first_after_outage, percentile, play_under_loss};

#[tokio::main]
async fn main() {
    let print = |work: &str, times: Vec<Duration>| {
        let [median, high, longest] = [50, 99, 100].map(|percent| percentile(&times, percent).as_millis());
        println!("{work:<42} median {median:>5} ms, 99th percentile {high:>5} ms, longest {longest:>5} ms");
    };
    print("1 KB batches at 3% loss", play_under_loss(1000, 60).await);
    print("2.5 KB batches at 3% loss", play_under_loss(2500, 60).await);
    print("200 KB after 1.2 s of quiet", burst_after_quiet().await);
    print("The first packet after an outage of 8 s", first_after_outage().await);
}
