//! Builds two packets, encodes them, shows what each byte means, and decodes them again.
//!
//! `Codec::dump` needs the feature `inspect`.

use std::error::Error;

use bedrock_packets::actor::{ActorData, ActorFlag, SetActorData};
use bedrock_packets::camera::{CameraSpline, Easing, ProgressKeyFrame, Spline, SplineKind};
use bedrock_packets::{Codec, Packet, Vec3, Version};

fn main() -> Result<(), Box<dyn Error>> {
    let version = Version::from_protocol(2207)?;
    let (server, client) = (Codec::server(version), Codec::client(version));

    let arrival = ProgressKeyFrame::default().with_progress(1.0).with_time(4.0).with_easing(Easing::OutQuad);
    let flyover = Spline::default()
        .with_name("demo:flyover")
        .with_total_time(4.0)
        .with_kind(SplineKind::Linear)
        .with_control_points([Vec3::new(0.0, 80.0, 0.0), Vec3::new(32.0, 72.0, 16.0)])
        .with_progress_key_frames([arrival]);
    let camera = CameraSpline::default().with_splines([flyover]);

    let bytes = server.to_bytes(&camera)?;
    println!("{}", server.dump(&bytes));
    assert_eq!(client.decode_as::<CameraSpline>(&bytes)?, camera);

    let data = ActorData::new().with_name_tag("Bob").with_flag(ActorFlag::OnFire, true);
    let actor = SetActorData::default().with_actor(7).with_data(data);

    let bytes = server.to_bytes(&actor)?;
    println!("{}", server.dump(&bytes));

    // Without knowing what comes next, decode a `Packet` and match on it.
    match client.decode(&bytes)? {
        Packet::SetActorData(received) => assert_eq!(received.data.name_tag(), Some("Bob")),
        other => panic!("expected SetActorData, got {other:?}"),
    }
    println!("Both packets decoded again.");
    Ok(())
}
