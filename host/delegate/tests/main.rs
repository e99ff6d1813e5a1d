//! The operations that the command line does not reach, on the real DSH. `tests/delegate` covers the rest.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use bridge_delegate::{Client, ConnectOptions, Mode, Prompt, Status, Update, WaitOptions};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;

#[derive(serde::Deserialize)]
struct Installation {
    origin: String,
    home: PathBuf,
    project: PathBuf,
}

struct Launcher(Child);

impl Drop for Launcher {
    fn drop(&mut self) {
        // Waiting closes the launcher's input, on which it stops DSH.
        self.0.wait().unwrap();
    }
}

fn start_dsh() -> (Launcher, Installation) {
    let mut child = Command::new("node")
        .args(["--import", "tsx", "tests/support/dsh/serve.ts"])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    let launcher = Launcher(child);
    (launcher, serde_json::from_str(&output.lines().next().unwrap().unwrap()).unwrap())
}

/// Relays to DSH, and reports each WebSocket that closes.
async fn relay(origin: &str) -> (String, mpsc::UnboundedReceiver<()>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let relayed = format!("http://{}", listener.local_addr().unwrap());
    let target = origin.trim_start_matches("http://").to_owned();
    let (closed, closings) = mpsc::unbounded_channel();
    tokio::spawn(async move {
        while let Ok((mut client, _)) = listener.accept().await {
            let (mut dsh, closed) = (TcpStream::connect(&target).await.unwrap(), closed.clone());
            tokio::spawn(async move {
                let mut start = [0; 15];
                client.peek(&mut start).await.unwrap();
                let _ = tokio::io::copy_bidirectional(&mut client, &mut dsh).await;
                if &start == b"GET /api/remote" {
                    let _ = closed.send(());
                }
            });
        }
    });
    (relayed, closings)
}

fn prompt(text: &str) -> Prompt {
    Prompt::new(text, Vec::new()).unwrap()
}

#[tokio::test]
#[ignore = "starts DSH, which needs `npm ci` and Python"]
async fn follows_a_conversation_and_sends_by_its_state() {
    let (_launcher, Installation { origin, home, project }) = start_dsh();
    let (origin, mut closings) = relay(&origin).await;
    let dsh = Client::connect(ConnectOptions { origin: Some(origin), home, ..Default::default() }).await.unwrap();
    let session = dsh.create_session(&project, None).await.unwrap().session_id;

    let without_plugin = dsh.page_marker(&session, "ticket").await.unwrap_err().to_string();
    assert!(without_plugin.contains("dsh-bridge setup dsh"), "{without_plugin}");

    let mut subscription = dsh.follow(&session, true).await.unwrap();
    dsh.submit(&session, &prompt("#think aloud"), Mode::Queue).await.unwrap();
    let mut written = String::new();
    loop {
        match subscription.next().await.unwrap().unwrap() {
            Update::Delta(text) => written += &text,
            Update::Event(event) if event.kind == "turn/end" => break,
            Update::Event(_) => {}
        }
    }
    assert_eq!(written, "aloud");
    assert!(closings.is_empty());
    drop(subscription);
    tokio::time::timeout(std::time::Duration::from_secs(60), closings.recv()).await.expect("dropping closes it");

    let question = r#"#call ask_user_question {"questions":[{"id":"a","question":"Which?"}]}"#;
    for (text, prefer_steer, mode, was_running) in
        [(question, true, Mode::Queue, false), ("later", false, Mode::Queue, true), ("now", true, Mode::Steer, true)]
    {
        let reply = dsh.send_by_state(&session, &prompt(text), prefer_steer, &WaitOptions::default()).await.unwrap();
        assert_eq!((reply.status, reply.mode, reply.running_when_sent), (Status::Blocked, mode, Some(was_running)));
    }
}
