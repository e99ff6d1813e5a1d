use bridge_protocol::*;
use bridge_wire::{Frame, from_json, from_protobuf, to_json, to_protobuf};
use proptest::prelude::*;
use prost::Message;
use serde_json::{Value, json};

use crate::random;

fn both_encodings_give_the_frame_back<F: Frame + PartialEq>() {
    let property = |written: Value| {
        let frame: F = from_json(&written.to_string()).unwrap();
        prop_assert_eq!(serde_json::from_str::<Value>(&to_json(&frame)).unwrap(), written);
        let bytes = to_protobuf(&frame).encode_to_vec();
        prop_assert_eq!(from_protobuf::<F>(F::Proto::decode(&bytes[..]).unwrap()).unwrap(), frame);
        Ok(())
    };
    random::runner(500).run(&random::valid(F::shape()), property).unwrap();
}

#[test]
fn json_and_protobuf_round_trips_agree() {
    both_encodings_give_the_frame_back::<FromAgent>();
    both_encodings_give_the_frame_back::<ToAgent>();
    both_encodings_give_the_frame_back::<FromProvider>();
    both_encodings_give_the_frame_back::<ToProvider>();
}

#[test]
fn what_a_newer_peer_adds_is_tolerated() {
    let error = json!({ "code": "too_sunny", "message": "", "retryable": true, "hint": "", "cause": 1 });
    let frame = from_json(&json!({ "type": "failure", "error": error }).to_string()).unwrap();
    let FromProvider::Failure(failure) = from_protobuf(to_protobuf::<FromProvider>(&frame)).unwrap() else { panic!() };
    assert_eq!(failure.error.code, ErrorCode::Other("too_sunny".into()));
    assert_eq!(from_json(r#"{"type":"teleport"}"#), Ok(FromProvider::Unknown));
    assert_eq!(from_protobuf(grpc::FromProvider::default()), Ok(FromProvider::Unknown));
}

#[test]
fn a_rejection_keeps_a_usable_id_and_quotes_no_value() {
    let rejected = from_json::<FromProvider>(r#"{"type":"answer","id":"7","allowed":"hunter2"}"#).unwrap_err();
    assert_eq!(rejected.id.as_deref(), Some("7"));
    assert_eq!(rejected.error.to_string(), "invalid_value: allowed: must be true or false. Correct it and call again.");
    assert_eq!(from_json::<FromProvider>(r#"{"type":"answer","id":""}"#).unwrap_err().id, None);
    for text in ["hunter2", r#""hunter2""#, r#"["hunter2"]"#, r#"{"type":"withdraw","page":"hunter2\ud83d"}"#] {
        assert!(!from_json::<FromProvider>(text).unwrap_err().error.message.contains("hunter2"));
        assert!(!from_json::<FromAgent>(text).is_err_and(|rejected| rejected.error.message.contains("hunter2")));
    }
}

#[test]
fn protobuf_is_held_to_the_same_bounds() {
    let frame = FromProvider::from(Withdraw { page: String::new() });
    let rejected = from_protobuf::<FromProvider>(to_protobuf(&frame)).unwrap_err();
    assert_eq!(rejected.error.message, "page: must not be empty.");
}
