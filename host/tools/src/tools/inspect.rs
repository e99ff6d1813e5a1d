//! `browser_inspect` and `browser_screenshot`.

use bridge_core::Fault;
use bridge_protocol::{
    ElementDetail, InspectOperation, InspectTool, Outcome, PageNode, RESULT_TOKENS, ScreenshotOperation,
    ScreenshotTool, Target,
};

use crate::PageLink;
use crate::pager::Budget;
use crate::render::{element, lines, text};
use crate::visit::{Visit, wrong_outcome};

impl<L: PageLink> Visit<'_, L> {
    /// Of several targets, those that fail are said in place. The call fails only if all do.
    pub(super) async fn inspect(&mut self, tool: InspectTool) -> Result<(), Fault> {
        let (mut described, mut faults) = (Vec::new(), Vec::new());
        let targets: Vec<Target> = tool.target.into_iter().chain(tool.targets).collect();
        let count = targets.len();
        for (index, mut target) in targets.into_iter().enumerate() {
            let found = match self.memory.refs.resolve(&mut target) {
                Ok(()) => self.read_element(target, tool.properties.clone()).await,
                Err(error) => Err(error.into()),
            };
            match found {
                Ok(mut detail) => {
                    element::mask(&mut detail);
                    described.extend(element::describe(&detail, &mut self.memory.refs));
                    if let Some(data) = &mut self.data {
                        let node = lines::as_data(&PageNode { actionable: true, ..detail.node }, &mut self.memory.refs);
                        data.elements.push(ElementDetail { node, ..detail });
                    }
                }
                Err(fault) => {
                    described.push(format!(
                        "target {} failed, {}",
                        index + 1,
                        text::error_line(&text::clean_error(fault.error.clone()))
                    ));
                    described.extend(
                        fault
                            .nodes
                            .iter()
                            .map(|node| format!("  {}", lines::with_ref(node.clone(), &mut self.memory.refs))),
                    );
                    faults.push(fault);
                }
            }
        }
        if faults.len() == count {
            return Err(faults.swap_remove(0));
        }
        self.page_out(described.into_iter().collect(), Budget::of_tokens(RESULT_TOKENS), Vec::new()).await
    }

    pub(super) async fn read_element(
        &mut self,
        target: Target,
        properties: Vec<String>,
    ) -> Result<ElementDetail, Fault> {
        match self.run(InspectOperation { target, properties }).await? {
            Outcome::Inspect(inspected) => Ok(inspected.element),
            _ => Err(wrong_outcome()),
        }
    }

    pub(super) async fn screenshot(&mut self, mut tool: ScreenshotTool) -> Result<(), Fault> {
        tool.target.iter_mut().try_for_each(|target| self.memory.refs.resolve(target))?;
        let Outcome::Screenshot(taken) =
            self.run(ScreenshotOperation { target: tool.target, full_page: tool.full_page }).await?
        else {
            return Err(wrong_outcome());
        };
        let picture = taken.picture;
        self.lines.push(format!("{} screenshot {}x{}", self.lease.alias, picture.width, picture.height));
        self.lines.extend(picture.note.as_deref().map(text::one_line));
        self.picture = Some(picture);
        Ok(())
    }
}
