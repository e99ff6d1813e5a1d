// Written by `cargo codegen` from schema/. Do not edit.

//! Our types to protobuf's, and protobuf's to JSON, which is then checked like any other frame.
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use crate::*;
fn object<const N: usize>(fields: [(&str, Option<Value>); N]) -> Value {
    Value::Object(
        fields
            .into_iter()
            .filter_map(|(name, value)| Some((name.to_owned(), value?)))
            .collect(),
    )
}

fn list(items: impl ExactSizeIterator<Item = Value>) -> Option<Value> {
    (items.len() > 0).then(|| items.collect())
}

fn encode_bytes(bytes: Vec<u8>) -> Value {
    BASE64_STANDARD.encode(bytes).into()
}

/// The text was checked on its way in.
fn decode_bytes(text: &str) -> Vec<u8> {
    BASE64_STANDARD.decode(text).unwrap_or_default()
}

impl From<&Target> for grpc::Target {
    fn from(value: &Target) -> Self {
        Self {
            r#ref: value.ref_.clone(),
            selector: value.selector.clone(),
            role: value.role.clone(),
            name: value.name.clone(),
            text: value.text.clone(),
        }
    }
}

impl From<grpc::Target> for Value {
    fn from(value: grpc::Target) -> Self {
        object([
            ("ref", value.r#ref.map(Value::from)),
            ("selector", value.selector.map(Value::from)),
            ("role", value.role.map(Value::from)),
            ("name", value.name.map(Value::from)),
            ("text", value.text.map(Value::from)),
        ])
    }
}

impl From<&ClickAction> for grpc::ClickAction {
    fn from(value: &ClickAction) -> Self {
        Self {
            target: Some(From::from(&value.target)),
            button: value.button.as_ref().map(ToString::to_string),
            click_count: value.click_count,
        }
    }
}

impl From<grpc::ClickAction> for Value {
    fn from(value: grpc::ClickAction) -> Self {
        object([
            ("kind", Some("click".into())),
            ("target", value.target.map(Value::from)),
            ("button", value.button.map(Value::from)),
            ("clickCount", value.click_count.map(Value::from)),
        ])
    }
}

impl From<&TypeAction> for grpc::TypeAction {
    fn from(value: &TypeAction) -> Self {
        Self {
            target: value.target.as_ref().map(From::from),
            text: Some(value.text.clone()),
            replace: Some(value.replace),
        }
    }
}

impl From<grpc::TypeAction> for Value {
    fn from(value: grpc::TypeAction) -> Self {
        object([
            ("kind", Some("type".into())),
            ("target", value.target.map(Value::from)),
            ("text", value.text.map(Value::from)),
            ("replace", value.replace.map(Value::from)),
        ])
    }
}

impl From<&FillAction> for grpc::FillAction {
    fn from(value: &FillAction) -> Self {
        Self {
            target: Some(From::from(&value.target)),
            value: Some(value.value.clone()),
        }
    }
}

impl From<grpc::FillAction> for Value {
    fn from(value: grpc::FillAction) -> Self {
        object([
            ("kind", Some("fill".into())),
            ("target", value.target.map(Value::from)),
            ("value", value.value.map(Value::from)),
        ])
    }
}

impl From<&SelectAction> for grpc::SelectAction {
    fn from(value: &SelectAction) -> Self {
        Self {
            target: Some(From::from(&value.target)),
            value: value.value.clone(),
            values: value.values.clone(),
        }
    }
}

impl From<grpc::SelectAction> for Value {
    fn from(value: grpc::SelectAction) -> Self {
        object([
            ("kind", Some("select".into())),
            ("target", value.target.map(Value::from)),
            ("value", value.value.map(Value::from)),
            ("values", list(value.values.into_iter().map(Value::from))),
        ])
    }
}

impl From<&CheckAction> for grpc::CheckAction {
    fn from(value: &CheckAction) -> Self {
        Self {
            target: Some(From::from(&value.target)),
            checked: value.checked,
        }
    }
}

impl From<grpc::CheckAction> for Value {
    fn from(value: grpc::CheckAction) -> Self {
        object([
            ("kind", Some("check".into())),
            ("target", value.target.map(Value::from)),
            ("checked", value.checked.map(Value::from)),
        ])
    }
}

impl From<&HoverAction> for grpc::HoverAction {
    fn from(value: &HoverAction) -> Self {
        Self {
            target: Some(From::from(&value.target)),
        }
    }
}

impl From<grpc::HoverAction> for Value {
    fn from(value: grpc::HoverAction) -> Self {
        object([
            ("kind", Some("hover".into())),
            ("target", value.target.map(Value::from)),
        ])
    }
}

impl From<&FocusAction> for grpc::FocusAction {
    fn from(value: &FocusAction) -> Self {
        Self {
            target: Some(From::from(&value.target)),
        }
    }
}

impl From<grpc::FocusAction> for Value {
    fn from(value: grpc::FocusAction) -> Self {
        object([
            ("kind", Some("focus".into())),
            ("target", value.target.map(Value::from)),
        ])
    }
}

impl From<&PressAction> for grpc::PressAction {
    fn from(value: &PressAction) -> Self {
        Self {
            target: value.target.as_ref().map(From::from),
            key: Some(value.key.clone()),
        }
    }
}

impl From<grpc::PressAction> for Value {
    fn from(value: grpc::PressAction) -> Self {
        object([
            ("kind", Some("press".into())),
            ("target", value.target.map(Value::from)),
            ("key", value.key.map(Value::from)),
        ])
    }
}

impl From<&ScrollAction> for grpc::ScrollAction {
    fn from(value: &ScrollAction) -> Self {
        Self {
            target: value.target.as_ref().map(From::from),
            delta_x: value.delta_x,
            delta_y: value.delta_y,
        }
    }
}

impl From<grpc::ScrollAction> for Value {
    fn from(value: grpc::ScrollAction) -> Self {
        object([
            ("kind", Some("scroll".into())),
            ("target", value.target.map(Value::from)),
            ("deltaX", value.delta_x.map(Value::from)),
            ("deltaY", value.delta_y.map(Value::from)),
        ])
    }
}

impl From<&DragAction> for grpc::DragAction {
    fn from(value: &DragAction) -> Self {
        Self {
            target: Some(From::from(&value.target)),
            to: Some(From::from(&value.to)),
        }
    }
}

impl From<grpc::DragAction> for Value {
    fn from(value: grpc::DragAction) -> Self {
        object([
            ("kind", Some("drag".into())),
            ("target", value.target.map(Value::from)),
            ("to", value.to.map(Value::from)),
        ])
    }
}

impl From<&UploadAction> for grpc::UploadAction {
    fn from(value: &UploadAction) -> Self {
        Self {
            target: Some(From::from(&value.target)),
            files: value.files.clone(),
        }
    }
}

impl From<grpc::UploadAction> for Value {
    fn from(value: grpc::UploadAction) -> Self {
        object([
            ("kind", Some("upload".into())),
            ("target", value.target.map(Value::from)),
            ("files", list(value.files.into_iter().map(Value::from))),
        ])
    }
}

impl From<&DialogAction> for grpc::DialogAction {
    fn from(value: &DialogAction) -> Self {
        Self {
            accept: Some(value.accept),
            text: value.text.clone(),
        }
    }
}

impl From<grpc::DialogAction> for Value {
    fn from(value: grpc::DialogAction) -> Self {
        object([
            ("kind", Some("dialog".into())),
            ("accept", value.accept.map(Value::from)),
            ("text", value.text.map(Value::from)),
        ])
    }
}

impl From<&EmulateAction> for grpc::EmulateAction {
    fn from(value: &EmulateAction) -> Self {
        Self {
            width: value.width,
            height: value.height,
            color_scheme: value.color_scheme.as_ref().map(ToString::to_string),
        }
    }
}

impl From<grpc::EmulateAction> for Value {
    fn from(value: grpc::EmulateAction) -> Self {
        object([
            ("kind", Some("emulate".into())),
            ("width", value.width.map(Value::from)),
            ("height", value.height.map(Value::from)),
            ("colorScheme", value.color_scheme.map(Value::from)),
        ])
    }
}

impl From<&Action> for grpc::Action {
    fn from(value: &Action) -> Self {
        Self {
            kind: match value {
                Action::Click(inner) => Some(grpc::action::Kind::Click(inner.into())),
                Action::Type(inner) => Some(grpc::action::Kind::Type(inner.into())),
                Action::Fill(inner) => Some(grpc::action::Kind::Fill(inner.into())),
                Action::Select(inner) => Some(grpc::action::Kind::Select(inner.into())),
                Action::Check(inner) => Some(grpc::action::Kind::Check(inner.into())),
                Action::Hover(inner) => Some(grpc::action::Kind::Hover(inner.into())),
                Action::Focus(inner) => Some(grpc::action::Kind::Focus(inner.into())),
                Action::Press(inner) => Some(grpc::action::Kind::Press(inner.into())),
                Action::Scroll(inner) => Some(grpc::action::Kind::Scroll(inner.into())),
                Action::Drag(inner) => Some(grpc::action::Kind::Drag(inner.into())),
                Action::Upload(inner) => Some(grpc::action::Kind::Upload(inner.into())),
                Action::Dialog(inner) => Some(grpc::action::Kind::Dialog(inner.into())),
                Action::Emulate(inner) => Some(grpc::action::Kind::Emulate(inner.into())),
                Action::Unknown => None,
            },
        }
    }
}

impl From<grpc::Action> for Value {
    fn from(value: grpc::Action) -> Self {
        match value.kind {
            Some(grpc::action::Kind::Click(inner)) => inner.into(),
            Some(grpc::action::Kind::Type(inner)) => inner.into(),
            Some(grpc::action::Kind::Fill(inner)) => inner.into(),
            Some(grpc::action::Kind::Select(inner)) => inner.into(),
            Some(grpc::action::Kind::Check(inner)) => inner.into(),
            Some(grpc::action::Kind::Hover(inner)) => inner.into(),
            Some(grpc::action::Kind::Focus(inner)) => inner.into(),
            Some(grpc::action::Kind::Press(inner)) => inner.into(),
            Some(grpc::action::Kind::Scroll(inner)) => inner.into(),
            Some(grpc::action::Kind::Drag(inner)) => inner.into(),
            Some(grpc::action::Kind::Upload(inner)) => inner.into(),
            Some(grpc::action::Kind::Dialog(inner)) => inner.into(),
            Some(grpc::action::Kind::Emulate(inner)) => inner.into(),
            None => object([("kind", Some("unknown".into()))]),
        }
    }
}

impl From<&SelectorCondition> for grpc::SelectorCondition {
    fn from(value: &SelectorCondition) -> Self {
        Self {
            selector: Some(value.selector.clone()),
            state: value.state.as_ref().map(ToString::to_string),
        }
    }
}

impl From<grpc::SelectorCondition> for Value {
    fn from(value: grpc::SelectorCondition) -> Self {
        object([
            ("kind", Some("selector".into())),
            ("selector", value.selector.map(Value::from)),
            ("state", value.state.map(Value::from)),
        ])
    }
}

impl From<&TextCondition> for grpc::TextCondition {
    fn from(value: &TextCondition) -> Self {
        Self {
            text: Some(value.text.clone()),
            state: value.state.as_ref().map(ToString::to_string),
        }
    }
}

impl From<grpc::TextCondition> for Value {
    fn from(value: grpc::TextCondition) -> Self {
        object([
            ("kind", Some("text".into())),
            ("text", value.text.map(Value::from)),
            ("state", value.state.map(Value::from)),
        ])
    }
}

impl From<&UrlCondition> for grpc::UrlCondition {
    fn from(value: &UrlCondition) -> Self {
        Self {
            pattern: Some(value.pattern.clone()),
        }
    }
}

impl From<grpc::UrlCondition> for Value {
    fn from(value: grpc::UrlCondition) -> Self {
        object([
            ("kind", Some("url".into())),
            ("pattern", value.pattern.map(Value::from)),
        ])
    }
}

impl From<&ReadyCondition> for grpc::ReadyCondition {
    fn from(value: &ReadyCondition) -> Self {
        Self {
            state: value.state.as_ref().map(ToString::to_string),
        }
    }
}

impl From<grpc::ReadyCondition> for Value {
    fn from(value: grpc::ReadyCondition) -> Self {
        object([("kind", Some("ready".into())), ("state", value.state.map(Value::from))])
    }
}

impl From<&StableCondition> for grpc::StableCondition {
    fn from(value: &StableCondition) -> Self {
        Self { quiet_ms: value.quiet_ms }
    }
}

impl From<grpc::StableCondition> for Value {
    fn from(value: grpc::StableCondition) -> Self {
        object([
            ("kind", Some("stable".into())),
            ("quietMs", value.quiet_ms.map(Value::from)),
        ])
    }
}

impl From<&GenerationCondition> for grpc::GenerationCondition {
    fn from(value: &GenerationCondition) -> Self {
        Self { after: value.after }
    }
}

impl From<grpc::GenerationCondition> for Value {
    fn from(value: grpc::GenerationCondition) -> Self {
        object([
            ("kind", Some("generation".into())),
            ("after", value.after.map(Value::from)),
        ])
    }
}

impl From<&Condition> for grpc::Condition {
    fn from(value: &Condition) -> Self {
        Self {
            kind: match value {
                Condition::Selector(inner) => {
                    Some(grpc::condition::Kind::Selector(inner.into()))
                }
                Condition::Text(inner) => Some(grpc::condition::Kind::Text(inner.into())),
                Condition::Url(inner) => Some(grpc::condition::Kind::Url(inner.into())),
                Condition::Ready(inner) => {
                    Some(grpc::condition::Kind::Ready(inner.into()))
                }
                Condition::Stable(inner) => {
                    Some(grpc::condition::Kind::Stable(inner.into()))
                }
                Condition::Generation(inner) => {
                    Some(grpc::condition::Kind::Generation(inner.into()))
                }
                Condition::Unknown => None,
            },
        }
    }
}

impl From<grpc::Condition> for Value {
    fn from(value: grpc::Condition) -> Self {
        match value.kind {
            Some(grpc::condition::Kind::Selector(inner)) => inner.into(),
            Some(grpc::condition::Kind::Text(inner)) => inner.into(),
            Some(grpc::condition::Kind::Url(inner)) => inner.into(),
            Some(grpc::condition::Kind::Ready(inner)) => inner.into(),
            Some(grpc::condition::Kind::Stable(inner)) => inner.into(),
            Some(grpc::condition::Kind::Generation(inner)) => inner.into(),
            None => object([("kind", Some("unknown".into()))]),
        }
    }
}

impl From<&EmbeddedTab> for grpc::EmbeddedTab {
    fn from(value: &EmbeddedTab) -> Self {
        Self {
            id: Some(value.id.clone()),
            title: Some(value.title.clone()),
            url: Some(value.url.clone()),
            current: Some(value.current),
        }
    }
}

impl From<grpc::EmbeddedTab> for Value {
    fn from(value: grpc::EmbeddedTab) -> Self {
        object([
            ("id", value.id.map(Value::from)),
            ("title", value.title.map(Value::from)),
            ("url", value.url.map(Value::from)),
            ("current", value.current.map(Value::from)),
        ])
    }
}

impl From<&DshReady> for grpc::DshReady {
    fn from(_: &DshReady) -> Self {
        Self {}
    }
}

impl From<grpc::DshReady> for Value {
    fn from(_: grpc::DshReady) -> Self {
        object([("type", Some("dshReady".into()))])
    }
}

impl From<&DshListTabs> for grpc::DshListTabs {
    fn from(value: &DshListTabs) -> Self {
        Self { id: Some(value.id.clone()) }
    }
}

impl From<grpc::DshListTabs> for Value {
    fn from(value: grpc::DshListTabs) -> Self {
        object([("type", Some("dshListTabs".into())), ("id", value.id.map(Value::from))])
    }
}

impl From<&DshShareTab> for grpc::DshShareTab {
    fn from(value: &DshShareTab) -> Self {
        Self {
            id: Some(value.id.clone()),
            tab: Some(value.tab.clone()),
            origin: Some(value.origin.clone()),
        }
    }
}

impl From<grpc::DshShareTab> for Value {
    fn from(value: grpc::DshShareTab) -> Self {
        object([
            ("type", Some("dshShareTab".into())),
            ("id", value.id.map(Value::from)),
            ("tab", value.tab.map(Value::from)),
            ("origin", value.origin.map(Value::from)),
        ])
    }
}

impl From<&DshWithdraw> for grpc::DshWithdraw {
    fn from(value: &DshWithdraw) -> Self {
        Self {
            ticket: Some(value.ticket.clone()),
        }
    }
}

impl From<grpc::DshWithdraw> for Value {
    fn from(value: grpc::DshWithdraw) -> Self {
        object([
            ("type", Some("dshWithdraw".into())),
            ("ticket", value.ticket.map(Value::from)),
        ])
    }
}

impl From<&DshHost> for grpc::DshHost {
    fn from(value: &DshHost) -> Self {
        Self {
            id: Some(value.id.clone()),
            port: Some(value.port),
            nonce: value.nonce.clone(),
        }
    }
}

impl From<grpc::DshHost> for Value {
    fn from(value: grpc::DshHost) -> Self {
        object([
            ("type", Some("dshHost".into())),
            ("id", value.id.map(Value::from)),
            ("port", value.port.map(Value::from)),
            ("nonce", value.nonce.map(Value::from)),
        ])
    }
}

impl From<&DshFailure> for grpc::DshFailure {
    fn from(value: &DshFailure) -> Self {
        Self {
            id: Some(value.id.clone()),
            message: Some(value.message.clone()),
        }
    }
}

impl From<grpc::DshFailure> for Value {
    fn from(value: grpc::DshFailure) -> Self {
        object([
            ("type", Some("dshFailure".into())),
            ("id", value.id.map(Value::from)),
            ("message", value.message.map(Value::from)),
        ])
    }
}

impl From<&DshDevPage> for grpc::DshDevPage {
    fn from(value: &DshDevPage) -> Self {
        Self {
            offer_id: Some(value.offer_id.clone()),
        }
    }
}

impl From<grpc::DshDevPage> for Value {
    fn from(value: grpc::DshDevPage) -> Self {
        object([
            ("type", Some("dshDevPage".into())),
            ("offerId", value.offer_id.map(Value::from)),
        ])
    }
}

impl From<&DshTabs> for grpc::DshTabs {
    fn from(value: &DshTabs) -> Self {
        Self {
            id: Some(value.id.clone()),
            tabs: value.tabs.iter().map(From::from).collect(),
        }
    }
}

impl From<grpc::DshTabs> for Value {
    fn from(value: grpc::DshTabs) -> Self {
        object([
            ("type", Some("dshTabs".into())),
            ("id", value.id.map(Value::from)),
            ("tabs", list(value.tabs.into_iter().map(Value::from))),
        ])
    }
}

impl From<&DshTicket> for grpc::DshTicket {
    fn from(value: &DshTicket) -> Self {
        Self {
            id: Some(value.id.clone()),
            ticket: Some(value.ticket.clone()),
        }
    }
}

impl From<grpc::DshTicket> for Value {
    fn from(value: grpc::DshTicket) -> Self {
        object([
            ("type", Some("dshTicket".into())),
            ("id", value.id.map(Value::from)),
            ("ticket", value.ticket.map(Value::from)),
        ])
    }
}

impl From<&DshStartHost> for grpc::DshStartHost {
    fn from(value: &DshStartHost) -> Self {
        Self {
            id: Some(value.id.clone()),
            pair: Some(value.pair),
        }
    }
}

impl From<grpc::DshStartHost> for Value {
    fn from(value: grpc::DshStartHost) -> Self {
        object([
            ("type", Some("dshStartHost".into())),
            ("id", value.id.map(Value::from)),
            ("pair", value.pair.map(Value::from)),
        ])
    }
}

impl From<&FromDshFrame> for grpc::FromDshFrame {
    fn from(value: &FromDshFrame) -> Self {
        Self {
            r#type: match value {
                FromDshFrame::DshReady(inner) => {
                    Some(grpc::from_dsh_frame::Type::DshReady(inner.into()))
                }
                FromDshFrame::DshListTabs(inner) => {
                    Some(grpc::from_dsh_frame::Type::DshListTabs(inner.into()))
                }
                FromDshFrame::DshShareTab(inner) => {
                    Some(grpc::from_dsh_frame::Type::DshShareTab(inner.into()))
                }
                FromDshFrame::DshWithdraw(inner) => {
                    Some(grpc::from_dsh_frame::Type::DshWithdraw(inner.into()))
                }
                FromDshFrame::DshHost(inner) => {
                    Some(grpc::from_dsh_frame::Type::DshHost(inner.into()))
                }
                FromDshFrame::DshFailure(inner) => {
                    Some(grpc::from_dsh_frame::Type::DshFailure(inner.into()))
                }
                FromDshFrame::Unknown => None,
            },
        }
    }
}

impl From<grpc::FromDshFrame> for Value {
    fn from(value: grpc::FromDshFrame) -> Self {
        match value.r#type {
            Some(grpc::from_dsh_frame::Type::DshReady(inner)) => inner.into(),
            Some(grpc::from_dsh_frame::Type::DshListTabs(inner)) => inner.into(),
            Some(grpc::from_dsh_frame::Type::DshShareTab(inner)) => inner.into(),
            Some(grpc::from_dsh_frame::Type::DshWithdraw(inner)) => inner.into(),
            Some(grpc::from_dsh_frame::Type::DshHost(inner)) => inner.into(),
            Some(grpc::from_dsh_frame::Type::DshFailure(inner)) => inner.into(),
            None => object([("type", Some("unknown".into()))]),
        }
    }
}

impl From<&ToDshFrame> for grpc::ToDshFrame {
    fn from(value: &ToDshFrame) -> Self {
        Self {
            r#type: match value {
                ToDshFrame::DshDevPage(inner) => {
                    Some(grpc::to_dsh_frame::Type::DshDevPage(inner.into()))
                }
                ToDshFrame::DshTabs(inner) => {
                    Some(grpc::to_dsh_frame::Type::DshTabs(inner.into()))
                }
                ToDshFrame::DshTicket(inner) => {
                    Some(grpc::to_dsh_frame::Type::DshTicket(inner.into()))
                }
                ToDshFrame::DshStartHost(inner) => {
                    Some(grpc::to_dsh_frame::Type::DshStartHost(inner.into()))
                }
                ToDshFrame::DshFailure(inner) => {
                    Some(grpc::to_dsh_frame::Type::DshFailure(inner.into()))
                }
                ToDshFrame::Unknown => None,
            },
        }
    }
}

impl From<grpc::ToDshFrame> for Value {
    fn from(value: grpc::ToDshFrame) -> Self {
        match value.r#type {
            Some(grpc::to_dsh_frame::Type::DshDevPage(inner)) => inner.into(),
            Some(grpc::to_dsh_frame::Type::DshTabs(inner)) => inner.into(),
            Some(grpc::to_dsh_frame::Type::DshTicket(inner)) => inner.into(),
            Some(grpc::to_dsh_frame::Type::DshStartHost(inner)) => inner.into(),
            Some(grpc::to_dsh_frame::Type::DshFailure(inner)) => inner.into(),
            None => object([("type", Some("unknown".into()))]),
        }
    }
}

impl From<&BridgeError> for grpc::BridgeError {
    fn from(value: &BridgeError) -> Self {
        Self {
            code: Some(ToString::to_string(&value.code)),
            message: Some(value.message.clone()),
            retryable: Some(value.retryable),
            hint: Some(value.hint.clone()),
        }
    }
}

impl From<grpc::BridgeError> for Value {
    fn from(value: grpc::BridgeError) -> Self {
        object([
            ("code", value.code.map(Value::from)),
            ("message", value.message.map(Value::from)),
            ("retryable", value.retryable.map(Value::from)),
            ("hint", value.hint.map(Value::from)),
        ])
    }
}

impl From<&StackFrame> for grpc::StackFrame {
    fn from(value: &StackFrame) -> Self {
        Self {
            url: Some(value.url.clone()),
            line: Some(value.line),
            column: Some(value.column),
            function: value.function.clone(),
        }
    }
}

impl From<grpc::StackFrame> for Value {
    fn from(value: grpc::StackFrame) -> Self {
        object([
            ("url", value.url.map(Value::from)),
            ("line", value.line.map(Value::from)),
            ("column", value.column.map(Value::from)),
            ("function", value.function.map(Value::from)),
        ])
    }
}

impl From<&ConsoleEntry> for grpc::ConsoleEntry {
    fn from(value: &ConsoleEntry) -> Self {
        Self {
            level: Some(ToString::to_string(&value.level)),
            text: Some(value.text.clone()),
            stack: value.stack.iter().map(From::from).collect(),
            count: value.count,
            generation: value.generation,
        }
    }
}

impl From<grpc::ConsoleEntry> for Value {
    fn from(value: grpc::ConsoleEntry) -> Self {
        object([
            ("level", value.level.map(Value::from)),
            ("text", value.text.map(Value::from)),
            ("stack", list(value.stack.into_iter().map(Value::from))),
            ("count", value.count.map(Value::from)),
            ("generation", value.generation.map(Value::from)),
        ])
    }
}

impl From<&FailedRequest> for grpc::FailedRequest {
    fn from(value: &FailedRequest) -> Self {
        Self {
            method: value.method.clone(),
            url: Some(value.url.clone()),
            status: value.status,
            cause: value.cause.clone(),
            count: value.count,
        }
    }
}

impl From<grpc::FailedRequest> for Value {
    fn from(value: grpc::FailedRequest) -> Self {
        object([
            ("method", value.method.map(Value::from)),
            ("url", value.url.map(Value::from)),
            ("status", value.status.map(Value::from)),
            ("cause", value.cause.map(Value::from)),
            ("count", value.count.map(Value::from)),
        ])
    }
}

impl From<&OpenedTab> for grpc::OpenedTab {
    fn from(value: &OpenedTab) -> Self {
        Self {
            url: value.url.clone(),
            page: value.page.clone(),
        }
    }
}

impl From<grpc::OpenedTab> for Value {
    fn from(value: grpc::OpenedTab) -> Self {
        object([
            ("url", value.url.map(Value::from)),
            ("page", value.page.map(Value::from)),
        ])
    }
}

impl From<&Effects> for grpc::Effects {
    fn from(value: &Effects) -> Self {
        Self {
            console: value.console.iter().map(From::from).collect(),
            requests: value.requests.iter().map(From::from).collect(),
            downloads: value.downloads.clone(),
            tabs: value.tabs.iter().map(From::from).collect(),
            pending: value.pending.clone(),
        }
    }
}

impl From<grpc::Effects> for Value {
    fn from(value: grpc::Effects) -> Self {
        object([
            ("console", list(value.console.into_iter().map(Value::from))),
            ("requests", list(value.requests.into_iter().map(Value::from))),
            ("downloads", list(value.downloads.into_iter().map(Value::from))),
            ("tabs", list(value.tabs.into_iter().map(Value::from))),
            ("pending", list(value.pending.into_iter().map(Value::from))),
        ])
    }
}

impl From<&Picture> for grpc::Picture {
    fn from(value: &Picture) -> Self {
        Self {
            media_type: Some(ToString::to_string(&value.media_type)),
            data: Some(decode_bytes(&value.data)),
            width: Some(value.width),
            height: Some(value.height),
            note: value.note.clone(),
        }
    }
}

impl From<grpc::Picture> for Value {
    fn from(value: grpc::Picture) -> Self {
        object([
            ("mediaType", value.media_type.map(Value::from)),
            ("data", value.data.map(encode_bytes)),
            ("width", value.width.map(Value::from)),
            ("height", value.height.map(Value::from)),
            ("note", value.note.map(Value::from)),
        ])
    }
}

impl From<&FromAgent> for grpc::FromAgent {
    fn from(value: &FromAgent) -> Self {
        Self {
            r#type: match value {
                FromAgent::Hello(inner) => {
                    Some(grpc::from_agent::Type::Hello(inner.into()))
                }
                FromAgent::Authenticate(inner) => {
                    Some(grpc::from_agent::Type::Authenticate(inner.into()))
                }
                FromAgent::Ping(inner) => {
                    Some(grpc::from_agent::Type::Ping(inner.into()))
                }
                FromAgent::Request(inner) => {
                    Some(grpc::from_agent::Type::Request(inner.into()))
                }
                FromAgent::Cancel(inner) => {
                    Some(grpc::from_agent::Type::Cancel(inner.into()))
                }
                FromAgent::Unknown => None,
            },
        }
    }
}

impl From<grpc::FromAgent> for Value {
    fn from(value: grpc::FromAgent) -> Self {
        match value.r#type {
            Some(grpc::from_agent::Type::Hello(inner)) => inner.into(),
            Some(grpc::from_agent::Type::Authenticate(inner)) => inner.into(),
            Some(grpc::from_agent::Type::Ping(inner)) => inner.into(),
            Some(grpc::from_agent::Type::Request(inner)) => inner.into(),
            Some(grpc::from_agent::Type::Cancel(inner)) => inner.into(),
            None => object([("type", Some("unknown".into()))]),
        }
    }
}

impl From<&ToAgent> for grpc::ToAgent {
    fn from(value: &ToAgent) -> Self {
        Self {
            r#type: match value {
                ToAgent::Challenge(inner) => {
                    Some(grpc::to_agent::Type::Challenge(inner.into()))
                }
                ToAgent::Welcome(inner) => {
                    Some(grpc::to_agent::Type::Welcome(inner.into()))
                }
                ToAgent::Refusal(inner) => {
                    Some(grpc::to_agent::Type::Refusal(inner.into()))
                }
                ToAgent::Pong(inner) => Some(grpc::to_agent::Type::Pong(inner.into())),
                ToAgent::Response(inner) => {
                    Some(grpc::to_agent::Type::Response(inner.into()))
                }
                ToAgent::Failure(inner) => {
                    Some(grpc::to_agent::Type::Failure(inner.into()))
                }
                ToAgent::Unknown => None,
            },
        }
    }
}

impl From<grpc::ToAgent> for Value {
    fn from(value: grpc::ToAgent) -> Self {
        match value.r#type {
            Some(grpc::to_agent::Type::Challenge(inner)) => inner.into(),
            Some(grpc::to_agent::Type::Welcome(inner)) => inner.into(),
            Some(grpc::to_agent::Type::Refusal(inner)) => inner.into(),
            Some(grpc::to_agent::Type::Pong(inner)) => inner.into(),
            Some(grpc::to_agent::Type::Response(inner)) => inner.into(),
            Some(grpc::to_agent::Type::Failure(inner)) => inner.into(),
            None => object([("type", Some("unknown".into()))]),
        }
    }
}

impl From<&FromProvider> for grpc::FromProvider {
    fn from(value: &FromProvider) -> Self {
        Self {
            r#type: match value {
                FromProvider::Hello(inner) => {
                    Some(grpc::from_provider::Type::Hello(inner.into()))
                }
                FromProvider::Authenticate(inner) => {
                    Some(grpc::from_provider::Type::Authenticate(inner.into()))
                }
                FromProvider::Ping(inner) => {
                    Some(grpc::from_provider::Type::Ping(inner.into()))
                }
                FromProvider::Offer(inner) => {
                    Some(grpc::from_provider::Type::Offer(inner.into()))
                }
                FromProvider::Withdraw(inner) => {
                    Some(grpc::from_provider::Type::Withdraw(inner.into()))
                }
                FromProvider::Share(inner) => {
                    Some(grpc::from_provider::Type::Share(inner.into()))
                }
                FromProvider::Revoke(inner) => {
                    Some(grpc::from_provider::Type::Revoke(inner.into()))
                }
                FromProvider::Answer(inner) => {
                    Some(grpc::from_provider::Type::Answer(inner.into()))
                }
                FromProvider::PageOpened(inner) => {
                    Some(grpc::from_provider::Type::PageOpened(inner.into()))
                }
                FromProvider::Result(inner) => {
                    Some(grpc::from_provider::Type::Result(inner.into()))
                }
                FromProvider::Failure(inner) => {
                    Some(grpc::from_provider::Type::Failure(inner.into()))
                }
                FromProvider::Interrupted(inner) => {
                    Some(grpc::from_provider::Type::Interrupted(inner.into()))
                }
                FromProvider::Unknown => None,
            },
        }
    }
}

impl From<grpc::FromProvider> for Value {
    fn from(value: grpc::FromProvider) -> Self {
        match value.r#type {
            Some(grpc::from_provider::Type::Hello(inner)) => inner.into(),
            Some(grpc::from_provider::Type::Authenticate(inner)) => inner.into(),
            Some(grpc::from_provider::Type::Ping(inner)) => inner.into(),
            Some(grpc::from_provider::Type::Offer(inner)) => inner.into(),
            Some(grpc::from_provider::Type::Withdraw(inner)) => inner.into(),
            Some(grpc::from_provider::Type::Share(inner)) => inner.into(),
            Some(grpc::from_provider::Type::Revoke(inner)) => inner.into(),
            Some(grpc::from_provider::Type::Answer(inner)) => inner.into(),
            Some(grpc::from_provider::Type::PageOpened(inner)) => inner.into(),
            Some(grpc::from_provider::Type::Result(inner)) => inner.into(),
            Some(grpc::from_provider::Type::Failure(inner)) => inner.into(),
            Some(grpc::from_provider::Type::Interrupted(inner)) => inner.into(),
            None => object([("type", Some("unknown".into()))]),
        }
    }
}

impl From<&ToProvider> for grpc::ToProvider {
    fn from(value: &ToProvider) -> Self {
        Self {
            r#type: match value {
                ToProvider::Challenge(inner) => {
                    Some(grpc::to_provider::Type::Challenge(inner.into()))
                }
                ToProvider::Welcome(inner) => {
                    Some(grpc::to_provider::Type::Welcome(inner.into()))
                }
                ToProvider::Refusal(inner) => {
                    Some(grpc::to_provider::Type::Refusal(inner.into()))
                }
                ToProvider::Pong(inner) => {
                    Some(grpc::to_provider::Type::Pong(inner.into()))
                }
                ToProvider::Granted(inner) => {
                    Some(grpc::to_provider::Type::Granted(inner.into()))
                }
                ToProvider::Revoke(inner) => {
                    Some(grpc::to_provider::Type::Revoke(inner.into()))
                }
                ToProvider::Agents(inner) => {
                    Some(grpc::to_provider::Type::Agents(inner.into()))
                }
                ToProvider::Forbid(inner) => {
                    Some(grpc::to_provider::Type::Forbid(inner.into()))
                }
                ToProvider::Ask(inner) => {
                    Some(grpc::to_provider::Type::Ask(inner.into()))
                }
                ToProvider::OpenPage(inner) => {
                    Some(grpc::to_provider::Type::OpenPage(inner.into()))
                }
                ToProvider::ClosePage(inner) => {
                    Some(grpc::to_provider::Type::ClosePage(inner.into()))
                }
                ToProvider::Call(inner) => {
                    Some(grpc::to_provider::Type::Call(inner.into()))
                }
                ToProvider::Cancel(inner) => {
                    Some(grpc::to_provider::Type::Cancel(inner.into()))
                }
                ToProvider::Failure(inner) => {
                    Some(grpc::to_provider::Type::Failure(inner.into()))
                }
                ToProvider::Unknown => None,
            },
        }
    }
}

impl From<grpc::ToProvider> for Value {
    fn from(value: grpc::ToProvider) -> Self {
        match value.r#type {
            Some(grpc::to_provider::Type::Challenge(inner)) => inner.into(),
            Some(grpc::to_provider::Type::Welcome(inner)) => inner.into(),
            Some(grpc::to_provider::Type::Refusal(inner)) => inner.into(),
            Some(grpc::to_provider::Type::Pong(inner)) => inner.into(),
            Some(grpc::to_provider::Type::Granted(inner)) => inner.into(),
            Some(grpc::to_provider::Type::Revoke(inner)) => inner.into(),
            Some(grpc::to_provider::Type::Agents(inner)) => inner.into(),
            Some(grpc::to_provider::Type::Forbid(inner)) => inner.into(),
            Some(grpc::to_provider::Type::Ask(inner)) => inner.into(),
            Some(grpc::to_provider::Type::OpenPage(inner)) => inner.into(),
            Some(grpc::to_provider::Type::ClosePage(inner)) => inner.into(),
            Some(grpc::to_provider::Type::Call(inner)) => inner.into(),
            Some(grpc::to_provider::Type::Cancel(inner)) => inner.into(),
            Some(grpc::to_provider::Type::Failure(inner)) => inner.into(),
            None => object([("type", Some("unknown".into()))]),
        }
    }
}

impl From<&Grant> for grpc::Grant {
    fn from(value: &Grant) -> Self {
        Self {
            id: Some(value.id.clone()),
            page: Some(value.page.clone()),
            agent: value.agent.as_ref().map(From::from),
        }
    }
}

impl From<grpc::Grant> for Value {
    fn from(value: grpc::Grant) -> Self {
        object([
            ("id", value.id.map(Value::from)),
            ("page", value.page.map(Value::from)),
            ("agent", value.agent.map(Value::from)),
        ])
    }
}

impl From<&EndedGrant> for grpc::EndedGrant {
    fn from(value: &EndedGrant) -> Self {
        Self {
            grant: Some(value.grant.clone()),
            reason: Some(ToString::to_string(&value.reason)),
        }
    }
}

impl From<grpc::EndedGrant> for Value {
    fn from(value: grpc::EndedGrant) -> Self {
        object([
            ("grant", value.grant.map(Value::from)),
            ("reason", value.reason.map(Value::from)),
        ])
    }
}

impl From<&Share> for grpc::Share {
    fn from(value: &Share) -> Self {
        Self {
            grant: Some(value.grant.clone()),
            page: Some(From::from(&value.page)),
            agent: value.agent.clone(),
        }
    }
}

impl From<grpc::Share> for Value {
    fn from(value: grpc::Share) -> Self {
        object([
            ("type", Some("share".into())),
            ("grant", value.grant.map(Value::from)),
            ("page", value.page.map(Value::from)),
            ("agent", value.agent.map(Value::from)),
        ])
    }
}

impl From<&Granted> for grpc::Granted {
    fn from(value: &Granted) -> Self {
        Self {
            grant: Some(From::from(&value.grant)),
        }
    }
}

impl From<grpc::Granted> for Value {
    fn from(value: grpc::Granted) -> Self {
        object([
            ("type", Some("granted".into())),
            ("grant", value.grant.map(Value::from)),
        ])
    }
}

impl From<&Revoke> for grpc::Revoke {
    fn from(value: &Revoke) -> Self {
        Self {
            grant: Some(value.grant.clone()),
            reason: Some(ToString::to_string(&value.reason)),
        }
    }
}

impl From<grpc::Revoke> for Value {
    fn from(value: grpc::Revoke) -> Self {
        object([
            ("type", Some("revoke".into())),
            ("grant", value.grant.map(Value::from)),
            ("reason", value.reason.map(Value::from)),
        ])
    }
}

impl From<&Agents> for grpc::Agents {
    fn from(value: &Agents) -> Self {
        Self {
            agents: value.agents.iter().map(From::from).collect(),
        }
    }
}

impl From<grpc::Agents> for Value {
    fn from(value: grpc::Agents) -> Self {
        object([
            ("type", Some("agents".into())),
            ("agents", list(value.agents.into_iter().map(Value::from))),
        ])
    }
}

impl From<&Forbid> for grpc::Forbid {
    fn from(value: &Forbid) -> Self {
        Self { ports: value.ports.clone() }
    }
}

impl From<grpc::Forbid> for Value {
    fn from(value: grpc::Forbid) -> Self {
        object([
            ("type", Some("forbid".into())),
            ("ports", list(value.ports.into_iter().map(Value::from))),
        ])
    }
}

impl From<&Ask> for grpc::Ask {
    fn from(value: &Ask) -> Self {
        Self {
            id: Some(value.id.clone()),
            about: Some(ToString::to_string(&value.about)),
            agent: Some(From::from(&value.agent)),
            grant: value.grant.clone(),
            origin: value.origin.clone(),
            files: value.files.clone(),
        }
    }
}

impl From<grpc::Ask> for Value {
    fn from(value: grpc::Ask) -> Self {
        object([
            ("type", Some("ask".into())),
            ("id", value.id.map(Value::from)),
            ("about", value.about.map(Value::from)),
            ("agent", value.agent.map(Value::from)),
            ("grant", value.grant.map(Value::from)),
            ("origin", value.origin.map(Value::from)),
            ("files", list(value.files.into_iter().map(Value::from))),
        ])
    }
}

impl From<&Answer> for grpc::Answer {
    fn from(value: &Answer) -> Self {
        Self {
            id: Some(value.id.clone()),
            allowed: Some(value.allowed),
            ticket: value.ticket.clone(),
        }
    }
}

impl From<grpc::Answer> for Value {
    fn from(value: grpc::Answer) -> Self {
        object([
            ("type", Some("answer".into())),
            ("id", value.id.map(Value::from)),
            ("allowed", value.allowed.map(Value::from)),
            ("ticket", value.ticket.map(Value::from)),
        ])
    }
}

impl From<&ListedPage> for grpc::ListedPage {
    fn from(value: &ListedPage) -> Self {
        Self {
            id: Some(value.id.clone()),
            title: Some(value.title.clone()),
            url: Some(value.url.clone()),
            access: Some(ToString::to_string(&value.access)),
            provider: Some(value.provider.clone()),
            held: Some(value.held),
            offer_id: value.offer_id.clone(),
        }
    }
}

impl From<grpc::ListedPage> for Value {
    fn from(value: grpc::ListedPage) -> Self {
        object([
            ("id", value.id.map(Value::from)),
            ("title", value.title.map(Value::from)),
            ("url", value.url.map(Value::from)),
            ("access", value.access.map(Value::from)),
            ("provider", value.provider.map(Value::from)),
            ("held", value.held.map(Value::from)),
            ("offerId", value.offer_id.map(Value::from)),
        ])
    }
}

impl From<&ListPagesRequest> for grpc::ListPagesRequest {
    fn from(_: &ListPagesRequest) -> Self {
        Self {}
    }
}

impl From<grpc::ListPagesRequest> for Value {
    fn from(_: grpc::ListPagesRequest) -> Self {
        object([("kind", Some("listPages".into()))])
    }
}

impl From<&PagesResponse> for grpc::PagesResponse {
    fn from(value: &PagesResponse) -> Self {
        Self {
            pages: value.pages.iter().map(From::from).collect(),
        }
    }
}

impl From<grpc::PagesResponse> for Value {
    fn from(value: grpc::PagesResponse) -> Self {
        object([
            ("kind", Some("pages".into())),
            ("pages", list(value.pages.into_iter().map(Value::from))),
        ])
    }
}

impl From<&AttachRequest> for grpc::AttachRequest {
    fn from(value: &AttachRequest) -> Self {
        Self {
            page: value.page.clone(),
            ticket: value.ticket.clone(),
        }
    }
}

impl From<grpc::AttachRequest> for Value {
    fn from(value: grpc::AttachRequest) -> Self {
        object([
            ("kind", Some("attach".into())),
            ("page", value.page.map(Value::from)),
            ("ticket", value.ticket.map(Value::from)),
        ])
    }
}

impl From<&AttachedResponse> for grpc::AttachedResponse {
    fn from(value: &AttachedResponse) -> Self {
        Self {
            page: Some(From::from(&value.page)),
        }
    }
}

impl From<grpc::AttachedResponse> for Value {
    fn from(value: grpc::AttachedResponse) -> Self {
        object([
            ("kind", Some("attached".into())),
            ("page", value.page.map(Value::from)),
        ])
    }
}

impl From<&ReserveRequest> for grpc::ReserveRequest {
    fn from(value: &ReserveRequest) -> Self {
        Self {
            page: Some(value.page.clone()),
        }
    }
}

impl From<grpc::ReserveRequest> for Value {
    fn from(value: grpc::ReserveRequest) -> Self {
        object([("kind", Some("reserve".into())), ("page", value.page.map(Value::from))])
    }
}

impl From<&LendRequest> for grpc::LendRequest {
    fn from(value: &LendRequest) -> Self {
        Self {
            page: Some(value.page.clone()),
        }
    }
}

impl From<grpc::LendRequest> for Value {
    fn from(value: grpc::LendRequest) -> Self {
        object([("kind", Some("lend".into())), ("page", value.page.map(Value::from))])
    }
}

impl From<&TicketResponse> for grpc::TicketResponse {
    fn from(value: &TicketResponse) -> Self {
        Self {
            ticket: Some(value.ticket.clone()),
        }
    }
}

impl From<grpc::TicketResponse> for Value {
    fn from(value: grpc::TicketResponse) -> Self {
        object([
            ("kind", Some("ticket".into())),
            ("ticket", value.ticket.map(Value::from)),
        ])
    }
}

impl From<&ReleaseRequest> for grpc::ReleaseRequest {
    fn from(value: &ReleaseRequest) -> Self {
        Self {
            own: Some(value.own),
            tickets: value.tickets.clone(),
            ancestors: value.ancestors.clone(),
        }
    }
}

impl From<grpc::ReleaseRequest> for Value {
    fn from(value: grpc::ReleaseRequest) -> Self {
        object([
            ("kind", Some("release".into())),
            ("own", value.own.map(Value::from)),
            ("tickets", list(value.tickets.into_iter().map(Value::from))),
            ("ancestors", list(value.ancestors.into_iter().map(Value::from))),
        ])
    }
}

impl From<&CloseRequest> for grpc::CloseRequest {
    fn from(value: &CloseRequest) -> Self {
        Self { page: value.page.clone() }
    }
}

impl From<grpc::CloseRequest> for Value {
    fn from(value: grpc::CloseRequest) -> Self {
        object([("kind", Some("close".into())), ("page", value.page.map(Value::from))])
    }
}

impl From<&CountResponse> for grpc::CountResponse {
    fn from(value: &CountResponse) -> Self {
        Self { count: Some(value.count) }
    }
}

impl From<grpc::CountResponse> for Value {
    fn from(value: grpc::CountResponse) -> Self {
        object([("kind", Some("count".into())), ("count", value.count.map(Value::from))])
    }
}

impl From<&AgentInfo> for grpc::AgentInfo {
    fn from(value: &AgentInfo) -> Self {
        Self {
            id: Some(value.id.clone()),
            kind: Some(ToString::to_string(&value.kind)),
            name: Some(value.name.clone()),
            folder: value.folder.clone(),
        }
    }
}

impl From<grpc::AgentInfo> for Value {
    fn from(value: grpc::AgentInfo) -> Self {
        object([
            ("id", value.id.map(Value::from)),
            ("kind", value.kind.map(Value::from)),
            ("name", value.name.map(Value::from)),
            ("folder", value.folder.map(Value::from)),
        ])
    }
}

impl From<&AgentDetails> for grpc::AgentDetails {
    fn from(value: &AgentDetails) -> Self {
        Self {
            info: Some(From::from(&value.info)),
            client_pid: value.client_pid,
            dsh_port: value.dsh_port,
        }
    }
}

impl From<grpc::AgentDetails> for Value {
    fn from(value: grpc::AgentDetails) -> Self {
        object([
            ("info", value.info.map(Value::from)),
            ("clientPid", value.client_pid.map(Value::from)),
            ("dshPort", value.dsh_port.map(Value::from)),
        ])
    }
}

impl From<&ProviderDetails> for grpc::ProviderDetails {
    fn from(value: &ProviderDetails) -> Self {
        Self {
            instance: Some(value.instance.clone()),
            name: Some(value.name.clone()),
            capabilities: value.capabilities.iter().map(ToString::to_string).collect(),
            pages: value.pages.iter().map(From::from).collect(),
            ended: value.ended.iter().map(From::from).collect(),
            calls: value.calls.clone(),
        }
    }
}

impl From<grpc::ProviderDetails> for Value {
    fn from(value: grpc::ProviderDetails) -> Self {
        object([
            ("instance", value.instance.map(Value::from)),
            ("name", value.name.map(Value::from)),
            ("capabilities", list(value.capabilities.into_iter().map(Value::from))),
            ("pages", list(value.pages.into_iter().map(Value::from))),
            ("ended", list(value.ended.into_iter().map(Value::from))),
            ("calls", list(value.calls.into_iter().map(Value::from))),
        ])
    }
}

impl From<&Hello> for grpc::Hello {
    fn from(value: &Hello) -> Self {
        Self {
            min_version: Some(value.min_version),
            max_version: Some(value.max_version),
            software: Some(value.software.clone()),
            nonce: Some(value.nonce.clone()),
            key_id: value.key_id.clone(),
        }
    }
}

impl From<grpc::Hello> for Value {
    fn from(value: grpc::Hello) -> Self {
        object([
            ("type", Some("hello".into())),
            ("minVersion", value.min_version.map(Value::from)),
            ("maxVersion", value.max_version.map(Value::from)),
            ("software", value.software.map(Value::from)),
            ("nonce", value.nonce.map(Value::from)),
            ("keyId", value.key_id.map(Value::from)),
        ])
    }
}

impl From<&Challenge> for grpc::Challenge {
    fn from(value: &Challenge) -> Self {
        Self {
            version: Some(value.version),
            software: Some(value.software.clone()),
            nonce: Some(value.nonce.clone()),
            proof: value.proof.clone(),
        }
    }
}

impl From<grpc::Challenge> for Value {
    fn from(value: grpc::Challenge) -> Self {
        object([
            ("type", Some("challenge".into())),
            ("version", value.version.map(Value::from)),
            ("software", value.software.map(Value::from)),
            ("nonce", value.nonce.map(Value::from)),
            ("proof", value.proof.map(Value::from)),
        ])
    }
}

impl From<&Authenticate> for grpc::Authenticate {
    fn from(value: &Authenticate) -> Self {
        Self {
            proof: value.proof.clone(),
            agent: value.agent.as_ref().map(From::from),
            provider: value.provider.as_ref().map(From::from),
        }
    }
}

impl From<grpc::Authenticate> for Value {
    fn from(value: grpc::Authenticate) -> Self {
        object([
            ("type", Some("authenticate".into())),
            ("proof", value.proof.map(Value::from)),
            ("agent", value.agent.map(Value::from)),
            ("provider", value.provider.map(Value::from)),
        ])
    }
}

impl From<&Welcome> for grpc::Welcome {
    fn from(value: &Welcome) -> Self {
        Self {
            paired: Some(value.paired),
            grants: value.grants.iter().map(From::from).collect(),
            forbidden_ports: value.forbidden_ports.clone(),
        }
    }
}

impl From<grpc::Welcome> for Value {
    fn from(value: grpc::Welcome) -> Self {
        object([
            ("type", Some("welcome".into())),
            ("paired", value.paired.map(Value::from)),
            ("grants", list(value.grants.into_iter().map(Value::from))),
            ("forbiddenPorts", list(value.forbidden_ports.into_iter().map(Value::from))),
        ])
    }
}

impl From<&Refusal> for grpc::Refusal {
    fn from(value: &Refusal) -> Self {
        Self {
            error: Some(From::from(&value.error)),
        }
    }
}

impl From<grpc::Refusal> for Value {
    fn from(value: grpc::Refusal) -> Self {
        object([
            ("type", Some("refusal".into())),
            ("error", value.error.map(Value::from)),
        ])
    }
}

impl From<&Ping> for grpc::Ping {
    fn from(_: &Ping) -> Self {
        Self {}
    }
}

impl From<grpc::Ping> for Value {
    fn from(_: grpc::Ping) -> Self {
        object([("type", Some("ping".into()))])
    }
}

impl From<&Pong> for grpc::Pong {
    fn from(_: &Pong) -> Self {
        Self {}
    }
}

impl From<grpc::Pong> for Value {
    fn from(_: grpc::Pong) -> Self {
        object([("type", Some("pong".into()))])
    }
}

impl From<&SnapshotOperation> for grpc::SnapshotOperation {
    fn from(value: &SnapshotOperation) -> Self {
        Self {
            scope: Some(ToString::to_string(&value.scope)),
            target: value.target.as_ref().map(From::from),
            find: value.find.clone(),
            whole_text: Some(value.whole_text),
            resume: value.resume.clone(),
            changes: Some(value.changes),
            watch: value.watch.clone(),
        }
    }
}

impl From<grpc::SnapshotOperation> for Value {
    fn from(value: grpc::SnapshotOperation) -> Self {
        object([
            ("kind", Some("snapshot".into())),
            ("scope", value.scope.map(Value::from)),
            ("target", value.target.map(Value::from)),
            ("find", value.find.map(Value::from)),
            ("wholeText", value.whole_text.map(Value::from)),
            ("resume", value.resume.map(Value::from)),
            ("changes", value.changes.map(Value::from)),
            ("watch", list(value.watch.into_iter().map(Value::from))),
        ])
    }
}

impl From<&SnapshotOutcome> for grpc::SnapshotOutcome {
    fn from(value: &SnapshotOutcome) -> Self {
        Self {
            nodes: value.nodes.iter().map(From::from).collect(),
            resume: value.resume.clone(),
            above: value.above.as_ref().map(From::from),
            below: value.below.as_ref().map(From::from),
            matches: value.matches,
            out_of_view: value.out_of_view.clone(),
            unsearched_frames: Some(value.unsearched_frames),
        }
    }
}

impl From<grpc::SnapshotOutcome> for Value {
    fn from(value: grpc::SnapshotOutcome) -> Self {
        object([
            ("kind", Some("snapshot".into())),
            ("nodes", list(value.nodes.into_iter().map(Value::from))),
            ("resume", value.resume.map(Value::from)),
            ("above", value.above.map(Value::from)),
            ("below", value.below.map(Value::from)),
            ("matches", value.matches.map(Value::from)),
            ("outOfView", list(value.out_of_view.into_iter().map(Value::from))),
            ("unsearchedFrames", value.unsearched_frames.map(Value::from)),
        ])
    }
}

impl From<&InspectOperation> for grpc::InspectOperation {
    fn from(value: &InspectOperation) -> Self {
        Self {
            target: Some(From::from(&value.target)),
            properties: value.properties.clone(),
        }
    }
}

impl From<grpc::InspectOperation> for Value {
    fn from(value: grpc::InspectOperation) -> Self {
        object([
            ("kind", Some("inspect".into())),
            ("target", value.target.map(Value::from)),
            ("properties", list(value.properties.into_iter().map(Value::from))),
        ])
    }
}

impl From<&InspectOutcome> for grpc::InspectOutcome {
    fn from(value: &InspectOutcome) -> Self {
        Self {
            element: Some(From::from(&value.element)),
        }
    }
}

impl From<grpc::InspectOutcome> for Value {
    fn from(value: grpc::InspectOutcome) -> Self {
        object([
            ("kind", Some("inspect".into())),
            ("element", value.element.map(Value::from)),
        ])
    }
}

impl From<&ScreenshotOperation> for grpc::ScreenshotOperation {
    fn from(value: &ScreenshotOperation) -> Self {
        Self {
            target: value.target.as_ref().map(From::from),
            full_page: Some(value.full_page),
        }
    }
}

impl From<grpc::ScreenshotOperation> for Value {
    fn from(value: grpc::ScreenshotOperation) -> Self {
        object([
            ("kind", Some("screenshot".into())),
            ("target", value.target.map(Value::from)),
            ("fullPage", value.full_page.map(Value::from)),
        ])
    }
}

impl From<&ScreenshotOutcome> for grpc::ScreenshotOutcome {
    fn from(value: &ScreenshotOutcome) -> Self {
        Self {
            picture: Some(From::from(&value.picture)),
        }
    }
}

impl From<grpc::ScreenshotOutcome> for Value {
    fn from(value: grpc::ScreenshotOutcome) -> Self {
        object([
            ("kind", Some("screenshot".into())),
            ("picture", value.picture.map(Value::from)),
        ])
    }
}

impl From<&UploadFile> for grpc::UploadFile {
    fn from(value: &UploadFile) -> Self {
        Self {
            name: Some(value.name.clone()),
            media_type: Some(value.media_type.clone()),
            data: Some(decode_bytes(&value.data)),
        }
    }
}

impl From<grpc::UploadFile> for Value {
    fn from(value: grpc::UploadFile) -> Self {
        object([
            ("name", value.name.map(Value::from)),
            ("mediaType", value.media_type.map(Value::from)),
            ("data", value.data.map(encode_bytes)),
        ])
    }
}

impl From<&ActOperation> for grpc::ActOperation {
    fn from(value: &ActOperation) -> Self {
        Self {
            action: Some(From::from(&value.action)),
            more: Some(value.more),
            files: value.files.iter().map(From::from).collect(),
            upload_origins: value.upload_origins.clone(),
        }
    }
}

impl From<grpc::ActOperation> for Value {
    fn from(value: grpc::ActOperation) -> Self {
        object([
            ("kind", Some("act".into())),
            ("action", value.action.map(Value::from)),
            ("more", value.more.map(Value::from)),
            ("files", list(value.files.into_iter().map(Value::from))),
            ("uploadOrigins", list(value.upload_origins.into_iter().map(Value::from))),
        ])
    }
}

impl From<&ActOutcome> for grpc::ActOutcome {
    fn from(value: &ActOutcome) -> Self {
        Self {
            element: value.element.as_ref().map(From::from),
            synthetic: Some(value.synthetic),
            note: value.note.clone(),
            effects: value.effects.as_ref().map(From::from),
        }
    }
}

impl From<grpc::ActOutcome> for Value {
    fn from(value: grpc::ActOutcome) -> Self {
        object([
            ("kind", Some("act".into())),
            ("element", value.element.map(Value::from)),
            ("synthetic", value.synthetic.map(Value::from)),
            ("note", value.note.map(Value::from)),
            ("effects", value.effects.map(Value::from)),
        ])
    }
}

impl From<&NavigateOperation> for grpc::NavigateOperation {
    fn from(value: &NavigateOperation) -> Self {
        Self {
            url: value.url.clone(),
            history: value.history.as_ref().map(ToString::to_string),
        }
    }
}

impl From<grpc::NavigateOperation> for Value {
    fn from(value: grpc::NavigateOperation) -> Self {
        object([
            ("kind", Some("navigate".into())),
            ("url", value.url.map(Value::from)),
            ("history", value.history.map(Value::from)),
        ])
    }
}

impl From<&NavigateOutcome> for grpc::NavigateOutcome {
    fn from(value: &NavigateOutcome) -> Self {
        Self {
            effects: value.effects.as_ref().map(From::from),
        }
    }
}

impl From<grpc::NavigateOutcome> for Value {
    fn from(value: grpc::NavigateOutcome) -> Self {
        object([
            ("kind", Some("navigate".into())),
            ("effects", value.effects.map(Value::from)),
        ])
    }
}

impl From<&WaitOperation> for grpc::WaitOperation {
    fn from(value: &WaitOperation) -> Self {
        Self {
            condition: Some(From::from(&value.condition)),
            timeout_ms: Some(value.timeout_ms),
        }
    }
}

impl From<grpc::WaitOperation> for Value {
    fn from(value: grpc::WaitOperation) -> Self {
        object([
            ("kind", Some("wait".into())),
            ("condition", value.condition.map(Value::from)),
            ("timeoutMs", value.timeout_ms.map(Value::from)),
        ])
    }
}

impl From<&WaitOutcome> for grpc::WaitOutcome {
    fn from(value: &WaitOutcome) -> Self {
        Self {
            effects: value.effects.as_ref().map(From::from),
        }
    }
}

impl From<grpc::WaitOutcome> for Value {
    fn from(value: grpc::WaitOutcome) -> Self {
        object([
            ("kind", Some("wait".into())),
            ("effects", value.effects.map(Value::from)),
        ])
    }
}

impl From<&ConsoleOperation> for grpc::ConsoleOperation {
    fn from(_: &ConsoleOperation) -> Self {
        Self {}
    }
}

impl From<grpc::ConsoleOperation> for Value {
    fn from(_: grpc::ConsoleOperation) -> Self {
        object([("kind", Some("console".into()))])
    }
}

impl From<&ConsoleOutcome> for grpc::ConsoleOutcome {
    fn from(value: &ConsoleOutcome) -> Self {
        Self {
            entries: value.entries.iter().map(From::from).collect(),
            dropped: value.dropped,
        }
    }
}

impl From<grpc::ConsoleOutcome> for Value {
    fn from(value: grpc::ConsoleOutcome) -> Self {
        object([
            ("kind", Some("console".into())),
            ("entries", list(value.entries.into_iter().map(Value::from))),
            ("dropped", value.dropped.map(Value::from)),
        ])
    }
}

impl From<&NetworkOperation> for grpc::NetworkOperation {
    fn from(_: &NetworkOperation) -> Self {
        Self {}
    }
}

impl From<grpc::NetworkOperation> for Value {
    fn from(_: grpc::NetworkOperation) -> Self {
        object([("kind", Some("network".into()))])
    }
}

impl From<&NetworkOutcome> for grpc::NetworkOutcome {
    fn from(value: &NetworkOutcome) -> Self {
        Self {
            requests: value.requests.iter().map(From::from).collect(),
            dropped: value.dropped,
        }
    }
}

impl From<grpc::NetworkOutcome> for Value {
    fn from(value: grpc::NetworkOutcome) -> Self {
        object([
            ("kind", Some("network".into())),
            ("requests", list(value.requests.into_iter().map(Value::from))),
            ("dropped", value.dropped.map(Value::from)),
        ])
    }
}

impl From<&SourceOperation> for grpc::SourceOperation {
    fn from(value: &SourceOperation) -> Self {
        Self {
            url: Some(value.url.clone()),
        }
    }
}

impl From<grpc::SourceOperation> for Value {
    fn from(value: grpc::SourceOperation) -> Self {
        object([("kind", Some("source".into())), ("url", value.url.map(Value::from))])
    }
}

impl From<&SourceOutcome> for grpc::SourceOutcome {
    fn from(value: &SourceOutcome) -> Self {
        Self {
            text: Some(value.text.clone()),
        }
    }
}

impl From<grpc::SourceOutcome> for Value {
    fn from(value: grpc::SourceOutcome) -> Self {
        object([("kind", Some("source".into())), ("text", value.text.map(Value::from))])
    }
}

impl From<&Operation> for grpc::Operation {
    fn from(value: &Operation) -> Self {
        Self {
            kind: match value {
                Operation::Snapshot(inner) => {
                    Some(grpc::operation::Kind::Snapshot(inner.into()))
                }
                Operation::Inspect(inner) => {
                    Some(grpc::operation::Kind::Inspect(inner.into()))
                }
                Operation::Screenshot(inner) => {
                    Some(grpc::operation::Kind::Screenshot(inner.into()))
                }
                Operation::Act(inner) => Some(grpc::operation::Kind::Act(inner.into())),
                Operation::Navigate(inner) => {
                    Some(grpc::operation::Kind::Navigate(inner.into()))
                }
                Operation::Wait(inner) => Some(grpc::operation::Kind::Wait(inner.into())),
                Operation::Console(inner) => {
                    Some(grpc::operation::Kind::Console(inner.into()))
                }
                Operation::Network(inner) => {
                    Some(grpc::operation::Kind::Network(inner.into()))
                }
                Operation::Source(inner) => {
                    Some(grpc::operation::Kind::Source(inner.into()))
                }
                Operation::Unknown => None,
            },
        }
    }
}

impl From<grpc::Operation> for Value {
    fn from(value: grpc::Operation) -> Self {
        match value.kind {
            Some(grpc::operation::Kind::Snapshot(inner)) => inner.into(),
            Some(grpc::operation::Kind::Inspect(inner)) => inner.into(),
            Some(grpc::operation::Kind::Screenshot(inner)) => inner.into(),
            Some(grpc::operation::Kind::Act(inner)) => inner.into(),
            Some(grpc::operation::Kind::Navigate(inner)) => inner.into(),
            Some(grpc::operation::Kind::Wait(inner)) => inner.into(),
            Some(grpc::operation::Kind::Console(inner)) => inner.into(),
            Some(grpc::operation::Kind::Network(inner)) => inner.into(),
            Some(grpc::operation::Kind::Source(inner)) => inner.into(),
            None => object([("kind", Some("unknown".into()))]),
        }
    }
}

impl From<&Outcome> for grpc::Outcome {
    fn from(value: &Outcome) -> Self {
        Self {
            kind: match value {
                Outcome::Snapshot(inner) => {
                    Some(grpc::outcome::Kind::Snapshot(inner.into()))
                }
                Outcome::Inspect(inner) => {
                    Some(grpc::outcome::Kind::Inspect(inner.into()))
                }
                Outcome::Screenshot(inner) => {
                    Some(grpc::outcome::Kind::Screenshot(inner.into()))
                }
                Outcome::Act(inner) => Some(grpc::outcome::Kind::Act(inner.into())),
                Outcome::Navigate(inner) => {
                    Some(grpc::outcome::Kind::Navigate(inner.into()))
                }
                Outcome::Wait(inner) => Some(grpc::outcome::Kind::Wait(inner.into())),
                Outcome::Console(inner) => {
                    Some(grpc::outcome::Kind::Console(inner.into()))
                }
                Outcome::Network(inner) => {
                    Some(grpc::outcome::Kind::Network(inner.into()))
                }
                Outcome::Source(inner) => Some(grpc::outcome::Kind::Source(inner.into())),
                Outcome::Unknown => None,
            },
        }
    }
}

impl From<grpc::Outcome> for Value {
    fn from(value: grpc::Outcome) -> Self {
        match value.kind {
            Some(grpc::outcome::Kind::Snapshot(inner)) => inner.into(),
            Some(grpc::outcome::Kind::Inspect(inner)) => inner.into(),
            Some(grpc::outcome::Kind::Screenshot(inner)) => inner.into(),
            Some(grpc::outcome::Kind::Act(inner)) => inner.into(),
            Some(grpc::outcome::Kind::Navigate(inner)) => inner.into(),
            Some(grpc::outcome::Kind::Wait(inner)) => inner.into(),
            Some(grpc::outcome::Kind::Console(inner)) => inner.into(),
            Some(grpc::outcome::Kind::Network(inner)) => inner.into(),
            Some(grpc::outcome::Kind::Source(inner)) => inner.into(),
            None => object([("kind", Some("unknown".into()))]),
        }
    }
}

impl From<&Call> for grpc::Call {
    fn from(value: &Call) -> Self {
        Self {
            id: Some(value.id.clone()),
            grant: Some(value.grant.clone()),
            operation: Some(From::from(&value.operation)),
            timeout_ms: Some(value.timeout_ms),
            next: value.next.iter().map(From::from).collect(),
        }
    }
}

impl From<grpc::Call> for Value {
    fn from(value: grpc::Call) -> Self {
        object([
            ("type", Some("call".into())),
            ("id", value.id.map(Value::from)),
            ("grant", value.grant.map(Value::from)),
            ("operation", value.operation.map(Value::from)),
            ("timeoutMs", value.timeout_ms.map(Value::from)),
            ("next", list(value.next.into_iter().map(Value::from))),
        ])
    }
}

impl From<&CallResult> for grpc::CallResult {
    fn from(value: &CallResult) -> Self {
        Self {
            id: Some(value.id.clone()),
            page: Some(From::from(&value.page)),
            outcome: Some(From::from(&value.outcome)),
            done: value.done.iter().map(From::from).collect(),
        }
    }
}

impl From<grpc::CallResult> for Value {
    fn from(value: grpc::CallResult) -> Self {
        object([
            ("type", Some("result".into())),
            ("id", value.id.map(Value::from)),
            ("page", value.page.map(Value::from)),
            ("outcome", value.outcome.map(Value::from)),
            ("done", list(value.done.into_iter().map(Value::from))),
        ])
    }
}

impl From<&Interrupted> for grpc::Interrupted {
    fn from(value: &Interrupted) -> Self {
        Self {
            id: Some(value.id.clone()),
            done: value.done.iter().map(From::from).collect(),
            error: Some(From::from(&value.error)),
            nodes: value.nodes.iter().map(From::from).collect(),
        }
    }
}

impl From<grpc::Interrupted> for Value {
    fn from(value: grpc::Interrupted) -> Self {
        object([
            ("type", Some("interrupted".into())),
            ("id", value.id.map(Value::from)),
            ("done", list(value.done.into_iter().map(Value::from))),
            ("error", value.error.map(Value::from)),
            ("nodes", list(value.nodes.into_iter().map(Value::from))),
        ])
    }
}

impl From<&Failure> for grpc::Failure {
    fn from(value: &Failure) -> Self {
        Self {
            id: value.id.clone(),
            error: Some(From::from(&value.error)),
            nodes: value.nodes.iter().map(From::from).collect(),
        }
    }
}

impl From<grpc::Failure> for Value {
    fn from(value: grpc::Failure) -> Self {
        object([
            ("type", Some("failure".into())),
            ("id", value.id.map(Value::from)),
            ("error", value.error.map(Value::from)),
            ("nodes", list(value.nodes.into_iter().map(Value::from))),
        ])
    }
}

impl From<&Cancel> for grpc::Cancel {
    fn from(value: &Cancel) -> Self {
        Self { id: Some(value.id.clone()) }
    }
}

impl From<grpc::Cancel> for Value {
    fn from(value: grpc::Cancel) -> Self {
        object([("type", Some("cancel".into())), ("id", value.id.map(Value::from))])
    }
}

impl From<&PageInfo> for grpc::PageInfo {
    fn from(value: &PageInfo) -> Self {
        Self {
            id: Some(value.id.clone()),
            title: Some(value.title.clone()),
            url: Some(value.url.clone()),
            access: Some(ToString::to_string(&value.access)),
        }
    }
}

impl From<grpc::PageInfo> for Value {
    fn from(value: grpc::PageInfo) -> Self {
        object([
            ("id", value.id.map(Value::from)),
            ("title", value.title.map(Value::from)),
            ("url", value.url.map(Value::from)),
            ("access", value.access.map(Value::from)),
        ])
    }
}

impl From<&Offer> for grpc::Offer {
    fn from(value: &Offer) -> Self {
        Self {
            page: Some(From::from(&value.page)),
        }
    }
}

impl From<grpc::Offer> for Value {
    fn from(value: grpc::Offer) -> Self {
        object([("type", Some("offer".into())), ("page", value.page.map(Value::from))])
    }
}

impl From<&Withdraw> for grpc::Withdraw {
    fn from(value: &Withdraw) -> Self {
        Self {
            page: Some(value.page.clone()),
        }
    }
}

impl From<grpc::Withdraw> for Value {
    fn from(value: grpc::Withdraw) -> Self {
        object([
            ("type", Some("withdraw".into())),
            ("page", value.page.map(Value::from)),
        ])
    }
}

impl From<&OpenPage> for grpc::OpenPage {
    fn from(value: &OpenPage) -> Self {
        Self { id: Some(value.id.clone()) }
    }
}

impl From<grpc::OpenPage> for Value {
    fn from(value: grpc::OpenPage) -> Self {
        object([("type", Some("openPage".into())), ("id", value.id.map(Value::from))])
    }
}

impl From<&PageOpened> for grpc::PageOpened {
    fn from(value: &PageOpened) -> Self {
        Self {
            id: Some(value.id.clone()),
            page: Some(From::from(&value.page)),
        }
    }
}

impl From<grpc::PageOpened> for Value {
    fn from(value: grpc::PageOpened) -> Self {
        object([
            ("type", Some("pageOpened".into())),
            ("id", value.id.map(Value::from)),
            ("page", value.page.map(Value::from)),
        ])
    }
}

impl From<&ClosePage> for grpc::ClosePage {
    fn from(value: &ClosePage) -> Self {
        Self {
            page: Some(value.page.clone()),
        }
    }
}

impl From<grpc::ClosePage> for Value {
    fn from(value: grpc::ClosePage) -> Self {
        object([
            ("type", Some("closePage".into())),
            ("page", value.page.map(Value::from)),
        ])
    }
}

impl From<&PageNode> for grpc::PageNode {
    fn from(value: &PageNode) -> Self {
        Self {
            depth: Some(value.depth),
            role: Some(value.role.clone()),
            name: value.name.clone(),
            handle: value.handle.clone(),
            actionable: Some(value.actionable),
            value: value.value.clone(),
            states: value.states.iter().map(ToString::to_string).collect(),
            options: value.options.clone(),
            more_options: value.more_options,
            clipped: value.clipped,
            context: value.context.clone(),
            hint: value.hint.clone(),
        }
    }
}

impl From<grpc::PageNode> for Value {
    fn from(value: grpc::PageNode) -> Self {
        object([
            ("depth", value.depth.map(Value::from)),
            ("role", value.role.map(Value::from)),
            ("name", value.name.map(Value::from)),
            ("handle", value.handle.map(Value::from)),
            ("actionable", value.actionable.map(Value::from)),
            ("value", value.value.map(Value::from)),
            ("states", list(value.states.into_iter().map(Value::from))),
            ("options", list(value.options.into_iter().map(Value::from))),
            ("moreOptions", value.more_options.map(Value::from)),
            ("clipped", value.clipped.map(Value::from)),
            ("context", value.context.map(Value::from)),
            ("hint", value.hint.map(Value::from)),
        ])
    }
}

impl From<&Outline> for grpc::Outline {
    fn from(value: &Outline) -> Self {
        Self {
            screens: Some(value.screens),
            nodes: value.nodes.iter().map(From::from).collect(),
            more: Some(value.more),
        }
    }
}

impl From<grpc::Outline> for Value {
    fn from(value: grpc::Outline) -> Self {
        object([
            ("screens", value.screens.map(Value::from)),
            ("nodes", list(value.nodes.into_iter().map(Value::from))),
            ("more", value.more.map(Value::from)),
        ])
    }
}

impl From<&Pair> for grpc::Pair {
    fn from(value: &Pair) -> Self {
        Self {
            name: Some(value.name.clone()),
            value: Some(value.value.clone()),
        }
    }
}

impl From<grpc::Pair> for Value {
    fn from(value: grpc::Pair) -> Self {
        object([
            ("name", value.name.map(Value::from)),
            ("value", value.value.map(Value::from)),
        ])
    }
}

impl From<&Rect> for grpc::Rect {
    fn from(value: &Rect) -> Self {
        Self {
            x: Some(value.x),
            y: Some(value.y),
            width: Some(value.width),
            height: Some(value.height),
        }
    }
}

impl From<grpc::Rect> for Value {
    fn from(value: grpc::Rect) -> Self {
        object([
            ("x", value.x.map(Value::from)),
            ("y", value.y.map(Value::from)),
            ("width", value.width.map(Value::from)),
            ("height", value.height.map(Value::from)),
        ])
    }
}

impl From<&ElementDetail> for grpc::ElementDetail {
    fn from(value: &ElementDetail) -> Self {
        Self {
            node: Some(From::from(&value.node)),
            tag: Some(value.tag.clone()),
            attributes: value.attributes.iter().map(From::from).collect(),
            text: value.text.clone(),
            text_clipped: value.text_clipped,
            rect: value.rect.as_ref().map(From::from),
            visible: Some(value.visible),
            in_view: Some(value.in_view),
            styles: value.styles.iter().map(From::from).collect(),
            source: value.source.clone(),
            component: value.component.clone(),
        }
    }
}

impl From<grpc::ElementDetail> for Value {
    fn from(value: grpc::ElementDetail) -> Self {
        object([
            ("node", value.node.map(Value::from)),
            ("tag", value.tag.map(Value::from)),
            ("attributes", list(value.attributes.into_iter().map(Value::from))),
            ("text", value.text.map(Value::from)),
            ("textClipped", value.text_clipped.map(Value::from)),
            ("rect", value.rect.map(Value::from)),
            ("visible", value.visible.map(Value::from)),
            ("inView", value.in_view.map(Value::from)),
            ("styles", list(value.styles.into_iter().map(Value::from))),
            ("source", value.source.map(Value::from)),
            ("component", value.component.map(Value::from)),
        ])
    }
}

impl From<&OpenDialog> for grpc::OpenDialog {
    fn from(value: &OpenDialog) -> Self {
        Self {
            kind: Some(ToString::to_string(&value.kind)),
            message: Some(value.message.clone()),
            default_text: value.default_text.clone(),
        }
    }
}

impl From<grpc::OpenDialog> for Value {
    fn from(value: grpc::OpenDialog) -> Self {
        object([
            ("kind", value.kind.map(Value::from)),
            ("message", value.message.map(Value::from)),
            ("defaultText", value.default_text.map(Value::from)),
        ])
    }
}

impl From<&BuildError> for grpc::BuildError {
    fn from(value: &BuildError) -> Self {
        Self {
            message: Some(value.message.clone()),
            file: value.file.clone(),
            line: value.line,
        }
    }
}

impl From<grpc::BuildError> for Value {
    fn from(value: grpc::BuildError) -> Self {
        object([
            ("message", value.message.map(Value::from)),
            ("file", value.file.map(Value::from)),
            ("line", value.line.map(Value::from)),
        ])
    }
}

impl From<&PageState> for grpc::PageState {
    fn from(value: &PageState) -> Self {
        Self {
            document: Some(value.document.clone()),
            title: Some(value.title.clone()),
            url: Some(value.url.clone()),
            loading: Some(value.loading),
            generation: value.generation,
            dialog: value.dialog.as_ref().map(From::from),
            build_error: value.build_error.as_ref().map(From::from),
            picked: value.picked.as_ref().map(From::from),
        }
    }
}

impl From<grpc::PageState> for Value {
    fn from(value: grpc::PageState) -> Self {
        object([
            ("document", value.document.map(Value::from)),
            ("title", value.title.map(Value::from)),
            ("url", value.url.map(Value::from)),
            ("loading", value.loading.map(Value::from)),
            ("generation", value.generation.map(Value::from)),
            ("dialog", value.dialog.map(Value::from)),
            ("buildError", value.build_error.map(Value::from)),
            ("picked", value.picked.map(Value::from)),
        ])
    }
}

impl From<&Pairing> for grpc::Pairing {
    fn from(value: &Pairing) -> Self {
        Self {
            id: Some(value.id.clone()),
            name: Some(value.name.clone()),
            extension: Some(value.extension),
            connected: Some(value.connected),
        }
    }
}

impl From<grpc::Pairing> for Value {
    fn from(value: grpc::Pairing) -> Self {
        object([
            ("id", value.id.map(Value::from)),
            ("name", value.name.map(Value::from)),
            ("extension", value.extension.map(Value::from)),
            ("connected", value.connected.map(Value::from)),
        ])
    }
}

impl From<&PairRequest> for grpc::PairRequest {
    fn from(value: &PairRequest) -> Self {
        Self {
            purpose: Some(ToString::to_string(&value.purpose)),
            name: value.name.clone(),
        }
    }
}

impl From<grpc::PairRequest> for Value {
    fn from(value: grpc::PairRequest) -> Self {
        object([
            ("kind", Some("pair".into())),
            ("purpose", value.purpose.map(Value::from)),
            ("name", value.name.map(Value::from)),
        ])
    }
}

impl From<&SecretResponse> for grpc::SecretResponse {
    fn from(value: &SecretResponse) -> Self {
        Self {
            secret: Some(value.secret.clone()),
            port: Some(value.port),
            expires_in_ms: value.expires_in_ms,
        }
    }
}

impl From<grpc::SecretResponse> for Value {
    fn from(value: grpc::SecretResponse) -> Self {
        object([
            ("kind", Some("secret".into())),
            ("secret", value.secret.map(Value::from)),
            ("port", value.port.map(Value::from)),
            ("expiresInMs", value.expires_in_ms.map(Value::from)),
        ])
    }
}

impl From<&ListPairingsRequest> for grpc::ListPairingsRequest {
    fn from(_: &ListPairingsRequest) -> Self {
        Self {}
    }
}

impl From<grpc::ListPairingsRequest> for Value {
    fn from(_: grpc::ListPairingsRequest) -> Self {
        object([("kind", Some("listPairings".into()))])
    }
}

impl From<&PairingsResponse> for grpc::PairingsResponse {
    fn from(value: &PairingsResponse) -> Self {
        Self {
            pairings: value.pairings.iter().map(From::from).collect(),
        }
    }
}

impl From<grpc::PairingsResponse> for Value {
    fn from(value: grpc::PairingsResponse) -> Self {
        object([
            ("kind", Some("pairings".into())),
            ("pairings", list(value.pairings.into_iter().map(Value::from))),
        ])
    }
}

impl From<&UnpairRequest> for grpc::UnpairRequest {
    fn from(value: &UnpairRequest) -> Self {
        Self {
            pairing: Some(value.pairing.clone()),
        }
    }
}

impl From<grpc::UnpairRequest> for Value {
    fn from(value: grpc::UnpairRequest) -> Self {
        object([
            ("kind", Some("unpair".into())),
            ("pairing", value.pairing.map(Value::from)),
        ])
    }
}

impl From<&StatusRequest> for grpc::StatusRequest {
    fn from(_: &StatusRequest) -> Self {
        Self {}
    }
}

impl From<grpc::StatusRequest> for Value {
    fn from(_: grpc::StatusRequest) -> Self {
        object([("kind", Some("status".into()))])
    }
}

impl From<&ProviderStatus> for grpc::ProviderStatus {
    fn from(value: &ProviderStatus) -> Self {
        Self {
            name: Some(value.name.clone()),
            software: Some(value.software.clone()),
            pages: Some(value.pages),
            scratch: Some(value.scratch),
            extension: Some(value.extension),
        }
    }
}

impl From<grpc::ProviderStatus> for Value {
    fn from(value: grpc::ProviderStatus) -> Self {
        object([
            ("name", value.name.map(Value::from)),
            ("software", value.software.map(Value::from)),
            ("pages", value.pages.map(Value::from)),
            ("scratch", value.scratch.map(Value::from)),
            ("extension", value.extension.map(Value::from)),
        ])
    }
}

impl From<&StatusResponse> for grpc::StatusResponse {
    fn from(value: &StatusResponse) -> Self {
        Self {
            pid: Some(value.pid),
            port: Some(value.port),
            software: Some(value.software.clone()),
            agents: value.agents.iter().map(From::from).collect(),
            providers: value.providers.iter().map(From::from).collect(),
            grants: Some(value.grants),
        }
    }
}

impl From<grpc::StatusResponse> for Value {
    fn from(value: grpc::StatusResponse) -> Self {
        object([
            ("kind", Some("status".into())),
            ("pid", value.pid.map(Value::from)),
            ("port", value.port.map(Value::from)),
            ("software", value.software.map(Value::from)),
            ("agents", list(value.agents.into_iter().map(Value::from))),
            ("providers", list(value.providers.into_iter().map(Value::from))),
            ("grants", value.grants.map(Value::from)),
        ])
    }
}

impl From<&StopRequest> for grpc::StopRequest {
    fn from(_: &StopRequest) -> Self {
        Self {}
    }
}

impl From<grpc::StopRequest> for Value {
    fn from(_: grpc::StopRequest) -> Self {
        object([("kind", Some("stop".into()))])
    }
}

impl From<&RequestBody> for grpc::RequestBody {
    fn from(value: &RequestBody) -> Self {
        Self {
            kind: match value {
                RequestBody::Tool(inner) => {
                    Some(grpc::request_body::Kind::Tool(inner.into()))
                }
                RequestBody::ListPages(inner) => {
                    Some(grpc::request_body::Kind::ListPages(inner.into()))
                }
                RequestBody::Attach(inner) => {
                    Some(grpc::request_body::Kind::Attach(inner.into()))
                }
                RequestBody::Reserve(inner) => {
                    Some(grpc::request_body::Kind::Reserve(inner.into()))
                }
                RequestBody::Lend(inner) => {
                    Some(grpc::request_body::Kind::Lend(inner.into()))
                }
                RequestBody::Release(inner) => {
                    Some(grpc::request_body::Kind::Release(inner.into()))
                }
                RequestBody::Close(inner) => {
                    Some(grpc::request_body::Kind::Close(inner.into()))
                }
                RequestBody::Pair(inner) => {
                    Some(grpc::request_body::Kind::Pair(inner.into()))
                }
                RequestBody::ListPairings(inner) => {
                    Some(grpc::request_body::Kind::ListPairings(inner.into()))
                }
                RequestBody::Unpair(inner) => {
                    Some(grpc::request_body::Kind::Unpair(inner.into()))
                }
                RequestBody::Status(inner) => {
                    Some(grpc::request_body::Kind::Status(inner.into()))
                }
                RequestBody::Stop(inner) => {
                    Some(grpc::request_body::Kind::Stop(inner.into()))
                }
                RequestBody::Unknown => None,
            },
        }
    }
}

impl From<grpc::RequestBody> for Value {
    fn from(value: grpc::RequestBody) -> Self {
        match value.kind {
            Some(grpc::request_body::Kind::Tool(inner)) => inner.into(),
            Some(grpc::request_body::Kind::ListPages(inner)) => inner.into(),
            Some(grpc::request_body::Kind::Attach(inner)) => inner.into(),
            Some(grpc::request_body::Kind::Reserve(inner)) => inner.into(),
            Some(grpc::request_body::Kind::Lend(inner)) => inner.into(),
            Some(grpc::request_body::Kind::Release(inner)) => inner.into(),
            Some(grpc::request_body::Kind::Close(inner)) => inner.into(),
            Some(grpc::request_body::Kind::Pair(inner)) => inner.into(),
            Some(grpc::request_body::Kind::ListPairings(inner)) => inner.into(),
            Some(grpc::request_body::Kind::Unpair(inner)) => inner.into(),
            Some(grpc::request_body::Kind::Status(inner)) => inner.into(),
            Some(grpc::request_body::Kind::Stop(inner)) => inner.into(),
            None => object([("kind", Some("unknown".into()))]),
        }
    }
}

impl From<&ResponseBody> for grpc::ResponseBody {
    fn from(value: &ResponseBody) -> Self {
        Self {
            kind: match value {
                ResponseBody::Tool(inner) => {
                    Some(grpc::response_body::Kind::Tool(inner.into()))
                }
                ResponseBody::Pages(inner) => {
                    Some(grpc::response_body::Kind::Pages(inner.into()))
                }
                ResponseBody::Attached(inner) => {
                    Some(grpc::response_body::Kind::Attached(inner.into()))
                }
                ResponseBody::Ticket(inner) => {
                    Some(grpc::response_body::Kind::Ticket(inner.into()))
                }
                ResponseBody::Count(inner) => {
                    Some(grpc::response_body::Kind::Count(inner.into()))
                }
                ResponseBody::Secret(inner) => {
                    Some(grpc::response_body::Kind::Secret(inner.into()))
                }
                ResponseBody::Pairings(inner) => {
                    Some(grpc::response_body::Kind::Pairings(inner.into()))
                }
                ResponseBody::Status(inner) => {
                    Some(grpc::response_body::Kind::Status(inner.into()))
                }
                ResponseBody::Unknown => None,
            },
        }
    }
}

impl From<grpc::ResponseBody> for Value {
    fn from(value: grpc::ResponseBody) -> Self {
        match value.kind {
            Some(grpc::response_body::Kind::Tool(inner)) => inner.into(),
            Some(grpc::response_body::Kind::Pages(inner)) => inner.into(),
            Some(grpc::response_body::Kind::Attached(inner)) => inner.into(),
            Some(grpc::response_body::Kind::Ticket(inner)) => inner.into(),
            Some(grpc::response_body::Kind::Count(inner)) => inner.into(),
            Some(grpc::response_body::Kind::Secret(inner)) => inner.into(),
            Some(grpc::response_body::Kind::Pairings(inner)) => inner.into(),
            Some(grpc::response_body::Kind::Status(inner)) => inner.into(),
            None => object([("kind", Some("unknown".into()))]),
        }
    }
}

impl From<&AgentRequest> for grpc::AgentRequest {
    fn from(value: &AgentRequest) -> Self {
        Self {
            id: Some(value.id.clone()),
            body: Some(From::from(&value.body)),
        }
    }
}

impl From<grpc::AgentRequest> for Value {
    fn from(value: grpc::AgentRequest) -> Self {
        object([
            ("type", Some("request".into())),
            ("id", value.id.map(Value::from)),
            ("body", value.body.map(Value::from)),
        ])
    }
}

impl From<&AgentResponse> for grpc::AgentResponse {
    fn from(value: &AgentResponse) -> Self {
        Self {
            id: Some(value.id.clone()),
            body: Some(From::from(&value.body)),
        }
    }
}

impl From<grpc::AgentResponse> for Value {
    fn from(value: grpc::AgentResponse) -> Self {
        object([
            ("type", Some("response".into())),
            ("id", value.id.map(Value::from)),
            ("body", value.body.map(Value::from)),
        ])
    }
}

impl From<&ObserveTool> for grpc::ObserveTool {
    fn from(value: &ObserveTool) -> Self {
        Self {
            page: value.page.clone(),
            find: value.find.clone(),
            target: value.target.as_ref().map(From::from),
            full: Some(value.full),
            text: Some(value.text),
            cursor: value.cursor.clone(),
            max_nodes: value.max_nodes,
            max_chars: value.max_chars,
        }
    }
}

impl From<grpc::ObserveTool> for Value {
    fn from(value: grpc::ObserveTool) -> Self {
        object([
            ("tool", Some("browser_observe".into())),
            ("page", value.page.map(Value::from)),
            ("find", value.find.map(Value::from)),
            ("target", value.target.map(Value::from)),
            ("full", value.full.map(Value::from)),
            ("text", value.text.map(Value::from)),
            ("cursor", value.cursor.map(Value::from)),
            ("maxNodes", value.max_nodes.map(Value::from)),
            ("maxChars", value.max_chars.map(Value::from)),
        ])
    }
}

impl From<&InspectTool> for grpc::InspectTool {
    fn from(value: &InspectTool) -> Self {
        Self {
            page: value.page.clone(),
            target: value.target.as_ref().map(From::from),
            targets: value.targets.iter().map(From::from).collect(),
            properties: value.properties.clone(),
        }
    }
}

impl From<grpc::InspectTool> for Value {
    fn from(value: grpc::InspectTool) -> Self {
        object([
            ("tool", Some("browser_inspect".into())),
            ("page", value.page.map(Value::from)),
            ("target", value.target.map(Value::from)),
            ("targets", list(value.targets.into_iter().map(Value::from))),
            ("properties", list(value.properties.into_iter().map(Value::from))),
        ])
    }
}

impl From<&ScreenshotTool> for grpc::ScreenshotTool {
    fn from(value: &ScreenshotTool) -> Self {
        Self {
            page: value.page.clone(),
            target: value.target.as_ref().map(From::from),
            full_page: Some(value.full_page),
        }
    }
}

impl From<grpc::ScreenshotTool> for Value {
    fn from(value: grpc::ScreenshotTool) -> Self {
        object([
            ("tool", Some("browser_screenshot".into())),
            ("page", value.page.map(Value::from)),
            ("target", value.target.map(Value::from)),
            ("fullPage", value.full_page.map(Value::from)),
        ])
    }
}

impl From<&Expectation> for grpc::Expectation {
    fn from(value: &Expectation) -> Self {
        Self {
            kind: Some(ToString::to_string(&value.kind)),
            target: value.target.as_ref().map(From::from),
            equals: value.equals.clone(),
            contains: value.contains.clone(),
            checked: value.checked,
        }
    }
}

impl From<grpc::Expectation> for Value {
    fn from(value: grpc::Expectation) -> Self {
        object([
            ("kind", value.kind.map(Value::from)),
            ("target", value.target.map(Value::from)),
            ("equals", value.equals.map(Value::from)),
            ("contains", value.contains.map(Value::from)),
            ("checked", value.checked.map(Value::from)),
        ])
    }
}

impl From<&ActTool> for grpc::ActTool {
    fn from(value: &ActTool) -> Self {
        Self {
            page: value.page.clone(),
            action: value.action.as_ref().map(From::from),
            actions: value.actions.iter().map(From::from).collect(),
            expect: value.expect.as_ref().map(From::from),
        }
    }
}

impl From<grpc::ActTool> for Value {
    fn from(value: grpc::ActTool) -> Self {
        object([
            ("tool", Some("browser_act".into())),
            ("page", value.page.map(Value::from)),
            ("action", value.action.map(Value::from)),
            ("actions", list(value.actions.into_iter().map(Value::from))),
            ("expect", value.expect.map(Value::from)),
        ])
    }
}

impl From<&NavigateTool> for grpc::NavigateTool {
    fn from(value: &NavigateTool) -> Self {
        Self {
            page: value.page.clone(),
            url: value.url.clone(),
            history: value.history.as_ref().map(ToString::to_string),
            reload: Some(value.reload),
        }
    }
}

impl From<grpc::NavigateTool> for Value {
    fn from(value: grpc::NavigateTool) -> Self {
        object([
            ("tool", Some("browser_navigate".into())),
            ("page", value.page.map(Value::from)),
            ("url", value.url.map(Value::from)),
            ("history", value.history.map(Value::from)),
            ("reload", value.reload.map(Value::from)),
        ])
    }
}

impl From<&WaitTool> for grpc::WaitTool {
    fn from(value: &WaitTool) -> Self {
        Self {
            page: value.page.clone(),
            condition: Some(From::from(&value.condition)),
            timeout_ms: value.timeout_ms,
        }
    }
}

impl From<grpc::WaitTool> for Value {
    fn from(value: grpc::WaitTool) -> Self {
        object([
            ("tool", Some("browser_wait".into())),
            ("page", value.page.map(Value::from)),
            ("condition", value.condition.map(Value::from)),
            ("timeoutMs", value.timeout_ms.map(Value::from)),
        ])
    }
}

impl From<&ConsoleTool> for grpc::ConsoleTool {
    fn from(value: &ConsoleTool) -> Self {
        Self {
            page: value.page.clone(),
            cursor: value.cursor.clone(),
        }
    }
}

impl From<grpc::ConsoleTool> for Value {
    fn from(value: grpc::ConsoleTool) -> Self {
        object([
            ("tool", Some("browser_console".into())),
            ("page", value.page.map(Value::from)),
            ("cursor", value.cursor.map(Value::from)),
        ])
    }
}

impl From<&NetworkTool> for grpc::NetworkTool {
    fn from(value: &NetworkTool) -> Self {
        Self {
            page: value.page.clone(),
            cursor: value.cursor.clone(),
        }
    }
}

impl From<grpc::NetworkTool> for Value {
    fn from(value: grpc::NetworkTool) -> Self {
        object([
            ("tool", Some("browser_network".into())),
            ("page", value.page.map(Value::from)),
            ("cursor", value.cursor.map(Value::from)),
        ])
    }
}

impl From<&ToolCall> for grpc::ToolCall {
    fn from(value: &ToolCall) -> Self {
        Self {
            tool: match value {
                ToolCall::BrowserObserve(inner) => {
                    Some(grpc::tool_call::Tool::BrowserObserve(inner.into()))
                }
                ToolCall::BrowserInspect(inner) => {
                    Some(grpc::tool_call::Tool::BrowserInspect(inner.into()))
                }
                ToolCall::BrowserScreenshot(inner) => {
                    Some(grpc::tool_call::Tool::BrowserScreenshot(inner.into()))
                }
                ToolCall::BrowserAct(inner) => {
                    Some(grpc::tool_call::Tool::BrowserAct(inner.into()))
                }
                ToolCall::BrowserNavigate(inner) => {
                    Some(grpc::tool_call::Tool::BrowserNavigate(inner.into()))
                }
                ToolCall::BrowserWait(inner) => {
                    Some(grpc::tool_call::Tool::BrowserWait(inner.into()))
                }
                ToolCall::BrowserConsole(inner) => {
                    Some(grpc::tool_call::Tool::BrowserConsole(inner.into()))
                }
                ToolCall::BrowserNetwork(inner) => {
                    Some(grpc::tool_call::Tool::BrowserNetwork(inner.into()))
                }
            },
        }
    }
}

impl From<grpc::ToolCall> for Value {
    fn from(value: grpc::ToolCall) -> Self {
        match value.tool {
            Some(grpc::tool_call::Tool::BrowserObserve(inner)) => inner.into(),
            Some(grpc::tool_call::Tool::BrowserInspect(inner)) => inner.into(),
            Some(grpc::tool_call::Tool::BrowserScreenshot(inner)) => inner.into(),
            Some(grpc::tool_call::Tool::BrowserAct(inner)) => inner.into(),
            Some(grpc::tool_call::Tool::BrowserNavigate(inner)) => inner.into(),
            Some(grpc::tool_call::Tool::BrowserWait(inner)) => inner.into(),
            Some(grpc::tool_call::Tool::BrowserConsole(inner)) => inner.into(),
            Some(grpc::tool_call::Tool::BrowserNetwork(inner)) => inner.into(),
            None => object([("tool", Some("unknown".into()))]),
        }
    }
}

impl From<&ToolData> for grpc::ToolData {
    fn from(value: &ToolData) -> Self {
        Self {
            page: value.page.clone(),
            state: value.state.as_ref().map(From::from),
            nodes: value.nodes.iter().map(From::from).collect(),
            elements: value.elements.iter().map(From::from).collect(),
            console: value.console.iter().map(From::from).collect(),
            requests: value.requests.iter().map(From::from).collect(),
            steps_done: value.steps_done,
            cursor: value.cursor.clone(),
        }
    }
}

impl From<grpc::ToolData> for Value {
    fn from(value: grpc::ToolData) -> Self {
        object([
            ("page", value.page.map(Value::from)),
            ("state", value.state.map(Value::from)),
            ("nodes", list(value.nodes.into_iter().map(Value::from))),
            ("elements", list(value.elements.into_iter().map(Value::from))),
            ("console", list(value.console.into_iter().map(Value::from))),
            ("requests", list(value.requests.into_iter().map(Value::from))),
            ("stepsDone", value.steps_done.map(Value::from)),
            ("cursor", value.cursor.map(Value::from)),
        ])
    }
}

impl From<&LaunchOptions> for grpc::LaunchOptions {
    fn from(value: &LaunchOptions) -> Self {
        Self {
            headless: Some(value.headless),
            browser: value.browser.clone(),
            environment: value.environment.iter().map(From::from).collect(),
        }
    }
}

impl From<grpc::LaunchOptions> for Value {
    fn from(value: grpc::LaunchOptions) -> Self {
        object([
            ("headless", value.headless.map(Value::from)),
            ("browser", value.browser.map(Value::from)),
            ("environment", list(value.environment.into_iter().map(Value::from))),
        ])
    }
}

impl From<&ToolRequest> for grpc::ToolRequest {
    fn from(value: &ToolRequest) -> Self {
        Self {
            call: Some(From::from(&value.call)),
            turn: value.turn.clone(),
            launch: value.launch.as_ref().map(From::from),
            with_data: Some(value.with_data),
        }
    }
}

impl From<grpc::ToolRequest> for Value {
    fn from(value: grpc::ToolRequest) -> Self {
        object([
            ("kind", Some("tool".into())),
            ("call", value.call.map(Value::from)),
            ("turn", value.turn.map(Value::from)),
            ("launch", value.launch.map(Value::from)),
            ("withData", value.with_data.map(Value::from)),
        ])
    }
}

impl From<&ToolResponse> for grpc::ToolResponse {
    fn from(value: &ToolResponse) -> Self {
        Self {
            text: Some(value.text.clone()),
            error: value.error.as_ref().map(From::from),
            picture: value.picture.as_ref().map(From::from),
            data: value.data.as_ref().map(From::from),
        }
    }
}

impl From<grpc::ToolResponse> for Value {
    fn from(value: grpc::ToolResponse) -> Self {
        object([
            ("kind", Some("tool".into())),
            ("text", value.text.map(Value::from)),
            ("error", value.error.map(Value::from)),
            ("picture", value.picture.map(Value::from)),
            ("data", value.data.map(Value::from)),
        ])
    }
}
