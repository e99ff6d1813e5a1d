//! A page that gives prepared answers, and an agent that calls tools on it.

use std::collections::VecDeque;
use std::sync::Mutex;

use bridge_core::{Fault, Lease, PageId};
use bridge_protocol::{BridgeError, CallResult, Operation, PageAccess, UploadFile};
use bridge_tools::{Memory, PageLink, RefCounter};
use serde_json::{Value, from_value, json};

#[derive(Default)]
pub struct Script {
    answers: Mutex<VecDeque<Value>>,
    pub asked: Mutex<Vec<Value>>,
}

impl PageLink for Script {
    /// An answer is an outcome, with any `page` fields that differ; or a failure.
    async fn run(&self, operation: Operation, _next: Vec<Operation>, _timeout_ms: u32) -> Result<CallResult, Fault> {
        self.asked.lock().unwrap().push(json!(operation));
        let mut answer =
            self.answers.lock().unwrap().pop_front().unwrap_or_else(|| panic!("no answer for {operation:?}"));
        if let Some(code) = answer.get("fail") {
            let error = BridgeError::new(from_value(code.clone()).unwrap(), "As the provider says.");
            return Err(Fault {
                error,
                nodes: from_value(answer["nodes"].take()).unwrap_or_default(),
                done: Box::default(),
            });
        }
        let mut page = json!({ "document": "first", "title": "Shop", "url": "http://localhost:5173/" });
        page.as_object_mut().unwrap().extend(answer["page"].as_object().cloned().unwrap_or_default());
        answer["kind"] = operation.tag().into();
        Ok(from_value(json!({ "id": "1", "page": page, "outcome": answer })).unwrap())
    }

    fn read_files(&self, _paths: &[String]) -> Result<Vec<UploadFile>, BridgeError> {
        unreachable!("uploads are tested on real files")
    }

    async fn upload_origins(&self, _page_url: &str, _paths: &[String]) -> Result<Vec<String>, BridgeError> {
        unreachable!("uploads are tested on real files")
    }

    fn popup_alias(&self, _page: &str) -> Option<String> {
        None
    }
}

pub struct Agent {
    pub script: Script,
    memory: Memory,
}

impl Agent {
    pub fn new() -> Self {
        Self { script: Script::default(), memory: Memory::new(RefCounter::default(), RefCounter::default()) }
    }

    pub fn call(&mut self, tool: &str, arguments: Value, answers: impl IntoIterator<Item = Value>) -> String {
        self.script.answers.lock().unwrap().extend(answers);
        let call = bridge_wire::parse_tool_call(&format!("browser_{tool}"), arguments).unwrap();
        if let Err(error) = bridge_tools::check_arguments(&call, &[3080]) {
            return bridge_tools::refusal(error).text;
        }
        let lease = Lease {
            grant: "grant".into(),
            page: PageId::default(),
            alias: "page_1".into(),
            url: "http://localhost:5173/".into(),
            access: PageAccess::Open,
            capabilities: from_value(json!(["snapshot", "inspect", "act", "wait", "console", "sources", "hmr"]))
                .unwrap(),
            forbidden_ports: vec![3080],
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        runtime.block_on(bridge_tools::run(call, &lease, &self.script, &mut self.memory, false)).text
    }
}

pub fn control(role: &str, name: &str) -> Value {
    json!({ "role": role, "name": name, "handle": name, "actionable": true })
}

pub fn text(handle: &str, text: &str) -> Value {
    json!({ "role": "text", "name": text, "handle": handle })
}

pub fn with(mut node: Value, fields: Value) -> Value {
    node.as_object_mut().unwrap().extend(fields.as_object().cloned().unwrap());
    node
}
