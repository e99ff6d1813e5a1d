"""The connection to the host: frames as dicts in their JSON form, over gRPC, after the handshake."""

import base64
import hashlib
import hmac
import queue
import secrets
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import grpc
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message

# grpcio-tools compiles a .proto from the import path as it is loaded.
sys.path.append(str(Path(__file__).resolve().parents[2] / "generated/proto"))
messages, services = grpc.protos_and_services("bridge.proto")

Json = dict[str, Any]
VERSION = 1


class Distrust(Exception):
    """Trying again won't help: the host refused us, or is not the host."""


def tag_of(descriptor: Descriptor) -> str | None:
    """A union's `oneof` is named after its tag. Those of `optional` fields start with an underscore."""
    return next((oneof.name for oneof in descriptor.oneofs if not oneof.name.startswith("_")), None)


def to_json(message: Message) -> Json:
    def convert(field: FieldDescriptor, value: Any) -> Any:
        if field.message_type:
            return to_json(value)
        return base64.b64encode(value).decode() if field.type == field.TYPE_BYTES else value

    record: Json = {
        field.json_name: [convert(field, item) for item in value] if field.is_repeated else convert(field, value)
        for field, value in message.ListFields()
    }
    if tag := tag_of(message.DESCRIPTOR):
        # A variant from a newer host decodes as none at all.
        name, body = next(iter(record.items()), ("unknown", {}))
        return {tag: name, **body}
    return record


def to_fields(descriptor: Descriptor, record: Json) -> Json:
    """The keyword arguments that make a message."""

    def convert(field: FieldDescriptor, value: Any) -> Any:
        if field.message_type:
            return to_fields(field.message_type, value)
        return base64.b64decode(value) if field.type == field.TYPE_BYTES else value

    if tag := tag_of(descriptor):
        record = {record[tag]: record}
    return {
        field.name: [convert(field, item) for item in value] if field.is_repeated else convert(field, value)
        for field in descriptor.fields
        if (value := record.get(field.json_name)) is not None
    }


class Connection:
    """Iterating gives `welcome`, then each later frame, until the stream ends."""

    def __init__(self, address: str, secret: str, introduce: Callable[[], Json]) -> None:
        self.address, self.secret, self.introduce = address, secret, introduce
        self.outbox: queue.Queue[Message | None] = queue.Queue()

    def send(self, frame: Json) -> None:
        self.outbox.put(messages.FromProvider(**to_fields(messages.FromProvider.DESCRIPTOR, frame)))

    def mac(self, *parts: str) -> str:
        return hmac.new(self.secret.encode(), "\n".join(["dsh-bridge", *parts]).encode(), hashlib.sha256).hexdigest()

    def __iter__(self) -> Iterator[Json]:
        nonce = secrets.token_hex(16)
        versions = {"minVersion": VERSION, "maxVersion": VERSION}
        self.send(
            {"type": "hello", **versions, "software": "firefox-provider", "nonce": nonce, "keyId": self.mac("id")}
        )
        options = [("grpc.enable_http_proxy", 0), ("grpc.max_receive_message_length", -1)]
        try:
            with grpc.insecure_channel(self.address, options) as channel:
                stream = services.BridgeStub(channel).Provider(iter(self.outbox.get, None))
                for count, frame in enumerate(map(to_json, stream)):
                    if frame["type"] == "refusal":
                        raise Distrust("{code}: {message} {hint}".format(**frame["error"]))
                    if count == 0:
                        self.authenticate(frame, nonce)
                    else:
                        yield frame
        except grpc.RpcError:
            return
        finally:
            self.outbox.put(None)

    def authenticate(self, challenge: Json, nonce: str) -> None:
        transcript = (self.address.rsplit(":", 1)[1], nonce, challenge.get("nonce", ""))
        if not hmac.compare_digest(challenge.get("proof", "").encode(), self.mac("host", *transcript).encode()):
            raise Distrust(f"The program at {self.address} did not prove that it is the host.")
        if challenge.get("version") != VERSION:
            raise Distrust(f"The host chose version {challenge.get('version')}; this provider speaks {VERSION}.")
        self.send({"type": "authenticate", "proof": self.mac("peer", *transcript), "provider": self.introduce()})
