//! The command line on real Chromium: what a person or a shell agent reads.

use std::process::Command;

/// Runs commands against a host of its own, and keeps a transcript.
struct Shell {
    home: tempfile::TempDir,
    transcript: String,
}

impl Shell {
    fn run(&mut self, arguments: &[&str]) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dsh-bridge"));
        let output = command
            .args(arguments)
            .env("DSH_BRIDGE_HOME", self.home.path())
            .env("DSH_BRIDGE_PORT", "0")
            .output()
            .unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let status = if output.status.success() { String::new() } else { format!("({})\n", output.status) };
        self.transcript += &format!("$ {}\n{printed}{status}\n", arguments.join(" "));
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        self.run(&["stop"]);
    }
}

#[test]
fn a_form_is_filled_and_its_confirmation_read_from_the_click() {
    let mut shell = Shell { home: tempfile::tempdir().unwrap(), transcript: String::new() };
    let commands: &[&[&str]] = &[
        &["observe"],
        &["demo", "--headless"],
        &["fill", "e1", "ada@example.com"],
        &["select", "combobox=Delivery", "Overnight"],
        &["select", "combobox=Delivery", "Express"],
        &["check", "checkbox=terms"],
        &["click", "button"],
        &["click", "text=Apply coupon"],
        &["click", "button=Pay"],
        &["observe", "--find", "teapot"],
        &["console"],
        &["network"],
        &["navigate", "reload"],
        &["click", "e1"],
        &["call", "browser_act", r#"{"action": {"kind": "fill", "ref": "e6", "vlaue": "a"}}"#],
        &["navigate", "file:///"],
        &["observe", "--agent", "another"],
        &["pages"],
        &["close"],
        &["observe"],
    ];
    commands.iter().for_each(|command| shell.run(command));
    let port = shell.transcript.split("127.0.0.1:").nth(1).and_then(|rest| rest.split('/').next()).unwrap_or("no port");
    insta::assert_snapshot!(shell.transcript.replace(port, "PORT"));
}
