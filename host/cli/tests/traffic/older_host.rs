//! This binary beside a running host that shares no protocol version with it.

use bridge_protocol::grpc::bridge_server::{Bridge, BridgeServer};
use bridge_protocol::{Refusal, ToAgent, grpc};
use bridge_system::{Home, HostFile};
use futures_util::stream::{self, BoxStream};
use tonic::{Request, Response, Status, Streaming};

struct OlderHost;

#[tonic::async_trait]
impl Bridge for OlderHost {
    type AgentStream = BoxStream<'static, Result<grpc::ToAgent, Status>>;
    type ProviderStream = BoxStream<'static, Result<grpc::ToProvider, Status>>;

    /// Answers as today's core answers a peer from the future.
    async fn agent(&self, _: Request<Streaming<grpc::FromAgent>>) -> Result<Response<Self::AgentStream>, Status> {
        let error = bridge_core::common_version(98, 99, "dsh-bridge 9").unwrap_err();
        Ok(Response::new(Box::pin(stream::iter([Ok(bridge_wire::to_protobuf(&ToAgent::from(Refusal { error })))]))))
    }

    async fn provider(
        &self,
        _: Request<Streaming<grpc::FromProvider>>,
    ) -> Result<Response<Self::ProviderStream>, Status> {
        Err(Status::unimplemented("only agents are tested"))
    }
}

#[tokio::test]
async fn the_mismatch_is_named_with_a_way_out() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path().to_owned());
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let _lock = home.claim_host().unwrap();
    home.announce_host(&HostFile { pid: 77, port: listener.local_addr().unwrap().port(), token: "old".into() })
        .unwrap();
    tokio::spawn(
        axum::serve(listener, axum::Router::new().fallback_service(BridgeServer::new(OlderHost))).into_future(),
    );

    for (command, way_out) in [("observe", "Upgrade the host"), ("stop", "End process 77")] {
        let mut binary = tokio::process::Command::new(env!("CARGO_BIN_EXE_dsh-bridge"));
        let output = binary.arg(command).env("DSH_BRIDGE_HOME", home.path()).output().await.unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.starts_with("protocol_mismatch") && printed.contains(way_out), "{printed}");
        assert_eq!(output.status.code(), Some(1));
    }
}
