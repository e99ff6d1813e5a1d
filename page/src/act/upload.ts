// Upload.
import type { ActOperation, UploadAction, UploadFile } from '@dsh-bridge/protocol';
import { EngineError, quote } from '../errors.ts';
import { matches, windowOf } from '../see/dom.ts';
import { nextFrame } from '../wait/clock.ts';
import { announceChange, controlIn } from './fields.ts';
import { clickOn } from './pointer.ts';
import { checkEnabled } from './ready.ts';
import type { Step } from './step.ts';

const LOOPBACK = /^https?:\/\/(([^/:]+\.)?localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/;

function isAccepted({ name, mediaType }: UploadFile, accept: string): boolean {
  const kinds = accept
    .toLowerCase()
    .split(',')
    .map((kind) => kind.trim())
    .filter(Boolean);
  const fits = (kind: string): boolean => {
    if (kind.startsWith('.')) return name.toLowerCase().endsWith(kind);
    return (
      kind === '*/*' ||
      kind === '*' ||
      (kind.endsWith('/*') ? mediaType.startsWith(kind.slice(0, -1)) : kind === mediaType)
    );
  };
  return kinds.length === 0 || kinds.some(fits);
}

async function inputFor(step: Step, action: UploadAction): Promise<HTMLInputElement> {
  const found = await step.whenReady(() => step.locate(action.target));
  const own = controlIn(found, (node) => matches(node, 'input[type=file i]'));
  if (own) {
    await step.whenReady(() => checkEnabled(step, own));
    return own as HTMLInputElement;
  }
  const opened = await step.input.catchFileChooser(async () => {
    await clickOn(step, () => step.locate(action.target));
    await step.settle();
  });
  if (opened) return opened;
  throw step.refusal(
    'input_not_applied',
    found,
    'was clicked, but opened no file chooser',
    'Target the file input by selector.',
  );
}

export async function upload(step: Step, action: UploadAction, operation: ActOperation): Promise<void> {
  const files = operation.files ?? [];
  const input = await inputFor(step, action);
  const origin = windowOf(input)?.origin ?? 'null';
  if (!LOOPBACK.test(origin) && !operation.uploadOrigins?.includes(origin)) {
    throw new EngineError('permission_denied', `The file input belongs to ${quote(origin)}, which may not get files.`);
  }
  if (files.length > 1 && !input.multiple) throw step.refusal('invalid_value', input, 'takes one file');
  const refused = files.find((file) => !isAccepted(file, input.accept));
  if (refused) throw step.refusal('invalid_value', input, `accepts ${quote(input.accept)}, not ${quote(refused.name)}`);

  const transfer = new DataTransfer();
  for (const { name, mediaType, data } of files) {
    const text = atob(data);
    const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    transfer.items.add(new File([bytes], name, { type: mediaType }));
  }
  const button = step.described;
  step.begin(input);
  step.described = button ?? step.described;
  input.files = transfer.files;
  announceChange(input);
  await nextFrame();
  await step.settle();
}
