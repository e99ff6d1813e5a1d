//! DSH writes its port nowhere, so it is found by asking.

use std::time::Duration;

use futures_util::stream::{FuturesOrdered, StreamExt};
use serde::Serialize;
use tokio::time::timeout;

use crate::connection::{Connection, Origin};
use crate::{Client, ConnectOptions, Error, Result};

/// The desktop app, then `dsh web`.
const USUAL_PORTS: [u16; 2] = [19387, 3080];
const NEARBY_PORTS: [std::ops::RangeInclusive<u16>; 2] = [19380..=19400, 3070..=3090];
const PROBE_TIMEOUT: Duration = Duration::from_secs(5);

/// Where DSH's address came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Endpoint {
    Given,
    Env,
    Preferred,
    Scan,
}

fn parse_ports(list: &str) -> Result<Vec<u16>> {
    list.split(',').map(|port| port.trim().parse()).collect::<std::result::Result<_, _>>().map_err(|_| {
        Error::Invalid("DSH_BRIDGE_DISCOVERY_PORTS must be port numbers with commas between, such as 4000,4001.".into())
    })
}

/// The first DSH that lets us in. One that does not may belong to another home or another user.
pub async fn discover(options: &ConnectOptions) -> Result<Client> {
    let rounds = match &options.discovery_ports {
        Some(list) => vec![(Endpoint::Preferred, parse_ports(list)?)],
        None => {
            let nearby = NEARBY_PORTS.into_iter().flatten().filter(|port| !USUAL_PORTS.contains(port));
            vec![(Endpoint::Preferred, USUAL_PORTS.to_vec()), (Endpoint::Scan, nearby.collect())]
        }
    };
    let mut refusal = None;
    for (endpoint, ports) in rounds {
        let mut probes: FuturesOrdered<_> = ports.into_iter().map(probe).collect();
        while let Some(found) = probes.next().await {
            let Some(connection) = found else { continue };
            match Client::sign_in(connection, endpoint, options).await {
                Ok(client) => return Ok(client),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
    }
    Err(refusal.unwrap_or(Error::NotRunning))
}

async fn probe(port: u16) -> Option<Connection> {
    timeout(PROBE_TIMEOUT, Connection::open(&Origin::local(port))).await.ok()?.ok()
}
