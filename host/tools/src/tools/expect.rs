//! `expect`: a check after the actions, given a short time to come true.

use std::time::{Duration, Instant};

use bridge_core::Fault;
use bridge_protocol::{
    Action, BridgeError, Condition, ElementDetail, ErrorCode, ExpectKind, Expectation, NodeState, ReadyCondition,
    ReadyState, SnapshotOperation, SnapshotScope, TARGET_WAIT_MS, Target,
};

use super::observe::listing;
use crate::PageLink;
use crate::render::mask;
use crate::render::text::{address, clip, quote};
use crate::visit::Visit;

const RETRY_AFTER: Duration = Duration::from_millis(25);

/// What was found instead, if the expectation does not hold.
type Finding = Result<(), String>;

fn squeeze(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn matches(expectation: &Expectation, actual: &str) -> bool {
    let normal = |text: &str| if expectation.kind == ExpectKind::Text { squeeze(text) } else { text.to_owned() };
    match (&expectation.equals, &expectation.contains) {
        (Some(whole), _) => normal(actual) == normal(whole),
        (_, part) => normal(actual).contains(&normal(part.as_deref().unwrap_or_default())),
    }
}

fn compare(expectation: &Expectation, actual: &str) -> Finding {
    let found = || format!("the {} is {}", expectation.kind, quote(&clip(&mask::text(actual), 300)));
    if matches(expectation, actual) { Ok(()) } else { Err(found()) }
}

impl<L: PageLink> Visit<'_, L> {
    pub(super) async fn expect(
        &mut self,
        mut expectation: Expectation,
        last_target: Option<Target>,
        last: &Action,
    ) -> Result<(), Fault> {
        let own_target = expectation.target.is_some();
        expectation.target.iter_mut().try_for_each(|target| self.memory.refs.resolve(target))?;
        let whole_page = || Target { selector: Some("body".into()), ..Target::default() };
        let target = expectation.target.take().or(last_target).unwrap_or_else(whole_page);
        let filled = match last {
            Action::Fill(fill) if !own_target => Some(fill.value.as_str()),
            _ => None,
        };

        let deadline = Instant::now() + Duration::from_millis(TARGET_WAIT_MS.into());
        let found = loop {
            let found = match self.judge(&expectation, &target, filled).await {
                Ok(Ok(())) => return Ok(()),
                Ok(Err(found)) => found,
                Err(fault) if fault.error.code == ErrorCode::ElementNotFound => "nothing matches its target".to_owned(),
                Err(fault) if fault.error.code == ErrorCode::StaleElement => break "its target is gone".to_owned(),
                Err(fault) => return Err(fault),
            };
            if Instant::now() >= deadline {
                break found;
            }
            tokio::time::sleep(RETRY_AFTER).await;
        };
        let error = BridgeError::new(ErrorCode::PostconditionFailed, format!("The actions ran, but {found}."));
        let borrowed_target = !own_target && matches!(expectation.kind, ExpectKind::Text | ExpectKind::Visible);
        let hint = "`expect` looked at the last action's target; give it a `target` of its own to look elsewhere.";
        Err(if borrowed_target { error.with_hint(hint) } else { error }.into())
    }

    async fn judge(
        &mut self,
        expectation: &Expectation,
        target: &Target,
        filled: Option<&str>,
    ) -> Result<Finding, Fault> {
        if expectation.kind == ExpectKind::Url {
            if !matches(expectation, self.url()) {
                // Any answer brings the page's present address.
                let ready = ReadyCondition { state: Some(ReadyState::Interactive) };
                self.wait_for(Condition::from(ready), TARGET_WAIT_MS).await?;
            }
            return Ok(compare(expectation, self.url()).map_err(|_| format!("the address is {}", address(self.url()))));
        }
        let element = self.read_element(target.clone(), Vec::new()).await?;
        let has = |state| element.node.states.contains(&state);
        Ok(match expectation.kind {
            // A secret can't be read back, or probed; but `fill` has checked what it put there.
            ExpectKind::Value if has(NodeState::Secret) => match filled {
                Some(value) if matches(expectation, value) => Ok(()),
                _ => Err("the field is secret, so its value can't be checked".to_owned()),
            },
            ExpectKind::Value => compare(expectation, element.node.value.as_deref().unwrap_or_default()),
            ExpectKind::Checked => match (has(NodeState::Checked), expectation.checked.unwrap_or(true)) {
                (true, false) => Err("it is checked".to_owned()),
                (false, true) => Err("it is not checked".to_owned()),
                _ if has(NodeState::Mixed) => Err("it is partly checked".to_owned()),
                _ => Ok(()),
            },
            ExpectKind::Visible if element.visible => Ok(()),
            ExpectKind::Visible => Err("it is hidden".to_owned()),
            ExpectKind::Text | ExpectKind::Url => self.judge_text(expectation, target, element).await?,
        })
    }

    async fn judge_text(
        &mut self,
        expectation: &Expectation,
        target: &Target,
        element: ElementDetail,
    ) -> Result<Finding, Fault> {
        let shown = element.text.as_deref().filter(|text| !text.is_empty());
        let finding = compare(expectation, shown.or(element.node.value.as_deref()).unwrap_or_default());
        let (Some(_), Some(part), Err(_)) = (element.text_clipped, &expectation.contains, &finding) else {
            return Ok(finding);
        };
        let search = SnapshotOperation {
            target: Some(target.clone()),
            find: Some(part.clone()),
            whole_text: true,
            ..listing(SnapshotScope::Page)
        };
        let found = self.snapshot(search).await?.nodes;
        Ok(if found.iter().filter_map(|node| node.name.as_ref()).any(|name| matches(expectation, name)) {
            Ok(())
        } else {
            finding
        })
    }
}
