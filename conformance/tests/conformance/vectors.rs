//! The generated vectors against `bridge_wire`, in both encodings.

use bridge_conformance::transport::{Direction, protobuf};
use bridge_conformance::vectors;
use bridge_protocol::{FromAgent, FromProvider, ToAgent, ToProvider};
use bridge_wire::{Frame, from_protobuf, from_value, to_protobuf};
use prost::Message;

fn check<F: Frame + PartialEq>(direction: Direction) {
    for vector in vectors::load(direction) {
        let (name, bytes) = (&vector.name, protobuf::encode(direction, &vector.frame));
        let from_bytes = bytes.map(|bytes| from_protobuf::<F>(F::Proto::decode(&bytes[..]).unwrap()));
        match from_value::<F>(vector.frame) {
            Ok(frame) => {
                assert!(vector.valid, "{name}");
                assert_eq!(from_bytes, Some(Ok(frame.clone())), "{name}");
                let read_by_descriptors = protobuf::decode(direction, &to_protobuf(&frame).encode_to_vec());
                assert_eq!(from_value::<F>(read_by_descriptors), Ok(frame), "{name}");
            }
            Err(rejected) => {
                assert!(!vector.valid, "{name}: {}", rejected.error);
                // A message about a tool's arguments starts its path there.
                let path = vector.at.trim_start_matches("/body/call").replace("/0", "[0]").replace('/', ".");
                assert!(rejected.error.message.starts_with(path.trim_start_matches('.')), "{name}: {}", rejected.error);
                assert!(name.ends_with("unknown field") || from_bytes.is_none_or(|frame| frame.is_err()), "{name}");
            }
        }
    }
}

#[test]
fn each_vector_gets_its_verdict_in_json_and_in_protobuf() {
    check::<FromAgent>(Direction::FromAgent);
    check::<ToAgent>(Direction::ToAgent);
    check::<FromProvider>(Direction::FromProvider);
    check::<ToProvider>(Direction::ToProvider);
}
