//! Serves the mock of Microsoft's services on loopback, for another implementation to sign in at.

#[tokio::main(flavor = "current_thread")]
async fn main() {
    println!("serving {}", wire_net_tests::microsoft::Microsoft::start().await.url());
    std::future::pending().await
}
