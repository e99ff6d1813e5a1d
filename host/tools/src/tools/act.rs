//! `browser_act`: a batch of actions, which stops at the first failure and says which steps ran.

use bridge_core::Fault;
use bridge_protocol::{ActOperation, ActOutcome, ActTool, Action, BridgeError, Operation, Outcome, Target};

use super::observe::Report;
use crate::PageLink;
use crate::render::{lines, text};
use crate::visit::{Visit, wrong_outcome};

/// A page that takes longer over one action is stuck.
const ACTION_LIMIT_MS: u32 = 15_000;
const TYPING_MS_PER_BYTE: u32 = 20;

impl<L: PageLink> Visit<'_, L> {
    pub(super) async fn act(&mut self, tool: ActTool) -> Result<(), Fault> {
        let actions: Vec<Action> = tool.action.into_iter().chain(tool.actions).collect();
        let total = actions.len();
        let steps = actions.iter().enumerate().map(|(index, action)| self.prepare(action.clone(), index + 1 < total));
        let mut steps = steps.collect::<Result<Vec<_>, _>>()?;

        let mut outcomes = Vec::new();
        let mut verdict = Ok(());
        while outcomes.len() < total && verdict.is_ok() {
            let at = outcomes.len();
            let done = match self.perform(&mut steps[at..], &actions[at], tool.expect.is_none()).await {
                Ok(done) => done,
                Err(mut fault) => {
                    let done = std::mem::take(&mut fault.done).into_vec();
                    verdict = Err(fault);
                    done
                }
            };
            for outcome in done {
                match outcome {
                    Outcome::Act(outcome) => outcomes.push(outcome),
                    _ => verdict = Err(wrong_outcome()),
                }
            }
        }
        let summary = self.summary_line(&actions, &outcomes);
        self.lines.extend(summary);
        if let Some(data) = &mut self.data {
            data.steps_done = Some(outcomes.len() as u32);
        }
        let Some((last, action)) = outcomes.last().zip(actions.get(outcomes.len().wrapping_sub(1))) else {
            return verdict;
        };

        let acted_on = last.element.as_ref().and_then(|element| element.handle.clone());
        if let (Ok(()), Some(expectation)) = (&verdict, tool.expect) {
            let last_target = acted_on.clone().map(|handle| Target { ref_: Some(handle), ..Target::default() });
            verdict = self.expect(expectation, last_target, action).await;
        }
        let notes = outcomes.iter().filter_map(|outcome| outcome.note.as_deref());
        self.lines.extend(notes.map(|note| text::clip(&text::one_line(note), 400)));
        self.report_effects(outcomes.into_iter().filter_map(|outcome| outcome.effects).collect()).await;
        self.follow_up(Report::Changes { acted_on: acted_on.as_deref() }).await;
        verdict
    }

    /// All that can refuse a step without the page, so that a batch with such a step does nothing.
    fn prepare(&self, mut action: Action, more: bool) -> Result<ActOperation, BridgeError> {
        let mut files = Vec::new();
        match &mut action {
            Action::Upload(upload) => {
                files = self.link.read_files(&upload.files)?;
                upload.files = files.iter().map(|file| file.name.clone()).collect();
            }
            Action::Select(select) => select.values.extend(select.value.take()),
            _ => {}
        }
        self.require(action.policy().capability)?;
        Ok(ActOperation { action, more, files, upload_origins: Vec::new() })
    }

    /// Runs the first step, and offers the provider the later ones and the view after them.
    async fn perform(
        &mut self,
        steps: &mut [ActOperation],
        as_given: &Action,
        then_looks: bool,
    ) -> Result<Vec<Outcome>, Fault> {
        let [first, later @ ..] = steps else { return Ok(Vec::new()) };
        let files = std::mem::take(&mut first.files);
        let mut step = self.with_handles(ActOperation { files, ..first.clone() })?;
        let mut limit_ms = ACTION_LIMIT_MS;
        match as_given {
            Action::Upload(upload) => step.upload_origins = self.link.upload_origins(self.url(), &upload.files).await?,
            Action::Type(typing) => limit_ms += TYPING_MS_PER_BYTE * typing.text.len() as u32,
            _ => {}
        }
        // These two need a consent or a time limit of their own.
        let plain = later.iter().take_while(|step| !matches!(step.action, Action::Upload(_) | Action::Type(_)));
        let mut next: Vec<Operation> =
            plain.map_while(|step| Some(self.with_handles(step.clone()).ok()?.into())).collect();
        if then_looks && next.len() == later.len() {
            next.push(self.view_for(true).into());
        }
        self.run_ahead(step.into(), next, limit_ms).await
    }

    fn with_handles(&self, mut step: ActOperation) -> Result<ActOperation, BridgeError> {
        step.action.targets_mut().into_iter().try_for_each(|target| self.memory.refs.resolve(target))?;
        Ok(step)
    }

    fn summary_line(&mut self, actions: &[Action], outcomes: &[ActOutcome]) -> Option<String> {
        let (done, total) = (outcomes.len(), actions.len());
        let synthetic = if outcomes.iter().any(|outcome| outcome.synthetic) { " (synthetic events)" } else { "" };
        if done < total {
            let ran = match done {
                0 => "none ran before it".to_owned(),
                1 => "step 1 ran".to_owned(),
                _ => format!("steps 1-{done} ran"),
            };
            return (total > 1)
                .then(|| format!("step {} of {total} ({}) failed; {ran}{synthetic}", done + 1, actions[done].tag()));
        }
        let [outcome] = outcomes else { return Some(format!("done: {total} steps{synthetic}")) };
        let element = outcome.element.as_ref().map(|element| {
            let name = element.name.as_ref().map(|name| text::clip(name, 80));
            let brief = lines::bare_node(&element.role, name, element.handle.clone());
            format!(" {}", lines::with_ref(brief, &mut self.memory.refs))
        });
        Some(format!("done: {}{}{synthetic}", actions[0].tag(), element.unwrap_or_default()))
    }
}
