// Another DSH plugin, which rejects a step or takes the markers out of it when the prompt says so.
export function apply(ctx) {
  ctx.on('agent/pre-step', async ({ messages }, next) => {
    const prompt = JSON.stringify(messages);
    if (prompt.includes('REJECT THIS')) return { kind: 'reject' };
    const decision = await next();
    if (!prompt.includes('STRIP THIS')) return decision;
    return { ...decision, messages: JSON.parse(JSON.stringify(decision.messages).replace(/\[page:\w+\]/g, '')) };
  });
}
