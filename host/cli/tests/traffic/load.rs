use std::time::Instant;

use futures_util::future::join_all;

use crate::peers::{Echo, Host};

const AGENTS: usize = 32;

async fn crowd(host: &Host) -> Vec<Echo> {
    join_all((0..AGENTS).map(async |index| host.echo_pair(&format!("page {index}")).await)).await
}

/// All agents at once, each checking that every reply is its own.
async fn exchange(crowd: &[Echo], calls: usize) {
    let each = async |(agent, echo): (usize, &Echo)| {
        for call in 0..calls.div_ceil(AGENTS) {
            echo.check(&format!("{agent} {call}")).await;
        }
    };
    join_all(crowd.iter().enumerate().map(each)).await;
}

#[tokio::test]
async fn replies_never_cross() {
    let host = Host::start();
    exchange(&crowd(&host).await, 1000).await;
}

/// `cargo test --release --test traffic -- --ignored --nocapture`
#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "a long run"]
async fn long_run_of_100_000_calls_keeps_memory_flat() {
    let host = Host::start();
    let resident_kib = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", host.file.pid)).unwrap();
        status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<u64>().unwrap()
    };
    let (crowd, began) = (crowd(&host).await, Instant::now());
    exchange(&crowd, 10_000).await;
    let early = resident_kib();
    exchange(&crowd, 90_000).await;
    let (late, seconds) = (resident_kib(), began.elapsed().as_secs_f64());
    println!(
        "{:.0} calls a second; the host holds {early} KiB after 10,000 calls and {late} KiB after 100,000",
        100_000.0 / seconds
    );
    assert!(late < early + early / 10);
}
