// A DSH plugin that rejects every prompt with REJECT-ME in it.
export function apply(ctx) {
  ctx.on('agent/pre-step', ({ messages }, next) =>
    JSON.stringify(messages).includes('REJECT-ME') ? { kind: 'reject' } : next(),
  );
}
