// `act`: one action, checked, with the work that it set off waited for.
import type { ActOperation, ActOutcome } from '@dsh-bridge/protocol';
import { EngineError } from '../errors.ts';
import { drag } from './drag.ts';
import { focus, press } from './keyboard.ts';
import { check, click, hover } from './pointer.ts';
import { scroll } from './scroll.ts';
import { select } from './select.ts';
import { Step, type ActContext } from './step.ts';
import { fill, type } from './text.ts';
import { upload } from './upload.ts';

export type { ActContext } from './step.ts';

function perform(step: Step, operation: ActOperation): Promise<void> {
  const { action } = operation;
  switch (action.kind) {
    case 'click':
      return click(step, action);
    case 'type':
      return type(step, action);
    case 'fill':
      return fill(step, action);
    case 'select':
      return select(step, action);
    case 'check':
      return check(step, action);
    case 'hover':
      return hover(step, action);
    case 'focus':
      return focus(step, action);
    case 'press':
      return press(step, action);
    case 'scroll':
      return scroll(step, action);
    case 'drag':
      return drag(step, action);
    case 'upload':
      return upload(step, action, operation);
    default:
      throw new EngineError('unsupported_operation', `A script in the page can not do \`${action.kind}\`.`);
  }
}

export async function act(context: ActContext, operation: ActOperation, signal: AbortSignal): Promise<ActOutcome> {
  const step = new Step(context, signal, operation.more ?? false);
  try {
    await perform(step, operation);
  } finally {
    step.end();
  }
  const element = step.described;
  return {
    kind: 'act',
    ...(element && { element }),
    ...(context.input.synthetic && { synthetic: true }),
    ...(step.note && { note: step.note }),
    ...(step.pending.length > 0 && { effects: { pending: step.pending } }),
  };
}
