//! JSON to protobuf and back by walking the `.proto`'s descriptors, as a third party would. It shares no code with the
//! host's conversions, and can write what they can't: unknown fields, unknown variants, and missing required ones.

use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use prost::Message;
use protox::prost_reflect::{
    self as reflect, DescriptorPool, DynamicMessage, Kind, MessageDescriptor, OneofDescriptor, ReflectMessage,
};
use serde_json::{Map, Value};

use super::Direction;

/// Field 9999, holding an empty message.
const UNKNOWN_FIELD: &[u8] = &[0xfa, 0xf0, 0x04, 0x00];

static POOL: LazyLock<DescriptorPool> = LazyLock::new(|| {
    let file = protox::file::File::from_source("bridge.proto", include_str!("../../../generated/proto/bridge.proto"));
    let mut pool = DescriptorPool::new();
    pool.add_file_descriptor_proto(file.expect("codegen compiled it").into()).expect("codegen compiled it");
    pool
});

fn descriptor(direction: Direction) -> MessageDescriptor {
    POOL.get_message_by_name(&format!("dsh_bridge.{direction:?}")).expect("each direction is a message")
}

/// Nothing if protobuf can't hold the frame, as with a value of the wrong type.
pub fn encode(direction: Direction, frame: &Value) -> Option<Vec<u8>> {
    Some(to_message(descriptor(direction), frame.as_object()?.clone())?.encode_to_vec())
}

pub fn decode(direction: Direction, bytes: &[u8]) -> Value {
    match DynamicMessage::decode(descriptor(direction), bytes) {
        Ok(message) => from_message(&message).into(),
        Err(error) => format!("not protobuf: {error}").into(),
    }
}

fn union_of(descriptor: &MessageDescriptor) -> Option<OneofDescriptor> {
    descriptor.oneofs().find(|oneof| !oneof.is_synthetic())
}

fn to_message(descriptor: MessageDescriptor, mut record: Map<String, Value>) -> Option<DynamicMessage> {
    if let Some(union) = union_of(&descriptor) {
        let tag = record.shift_remove(union.name())?.as_str()?.to_owned();
        record = Map::from_iter([(tag, record.into())]);
    }
    let mut message = DynamicMessage::new(descriptor.clone());
    for (key, value) in &record {
        let Some(field) = descriptor.get_field_by_json_name(key) else {
            message.merge(UNKNOWN_FIELD).ok()?;
            continue;
        };
        let convert = |value| to_value(field.kind(), value);
        let value = match field.is_list() {
            true => reflect::Value::List(value.as_array()?.iter().map(convert).collect::<Option<_>>()?),
            false => convert(value)?,
        };
        message.set_field(&field, value);
    }
    Some(message)
}

fn to_value(kind: Kind, value: &Value) -> Option<reflect::Value> {
    Some(match kind {
        Kind::Message(descriptor) => reflect::Value::Message(to_message(descriptor, value.as_object()?.clone())?),
        Kind::Bytes => reflect::Value::Bytes(BASE64_STANDARD.decode(value.as_str()?).ok()?.into()),
        Kind::Uint32 => reflect::Value::U32(value.as_u64()?.try_into().ok()?),
        Kind::Double => reflect::Value::F64(value.as_f64()?),
        Kind::Bool => reflect::Value::Bool(value.as_bool()?),
        _ => reflect::Value::String(value.as_str()?.into()),
    })
}

fn from_message(message: &DynamicMessage) -> Map<String, Value> {
    let mut fields = message.fields().map(|(field, value)| (field.json_name().to_owned(), from_value(value)));
    let Some(union) = union_of(&message.descriptor()) else { return fields.collect() };
    let (tag, body) = fields.next().unwrap_or(("unknown".into(), Value::Null));
    let mut record = Map::from_iter([(union.name().to_owned(), tag.into())]);
    record.extend(body.as_object().cloned().unwrap_or_default());
    record
}

fn from_value(value: &reflect::Value) -> Value {
    match value {
        reflect::Value::Message(message) => from_message(message).into(),
        reflect::Value::List(items) => items.iter().map(from_value).collect(),
        reflect::Value::Bytes(bytes) => BASE64_STANDARD.encode(bytes).into(),
        reflect::Value::U32(number) => (*number).into(),
        reflect::Value::F64(number) => (*number).into(),
        reflect::Value::Bool(flag) => (*flag).into(),
        other => other.as_str().into(),
    }
}
