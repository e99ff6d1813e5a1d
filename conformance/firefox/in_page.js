// Runs after engine.js, among the page's own scripts. Every answer is JSON text.
globalThis.dshBridgeFirefox = (() => {
  const running = new Map();
  let acted = false;
  const engine = globalThis.dshBridgeEngine.createEngine({ onInput: () => (acted = true) });

  async function perform(operation, signal) {
    const outcome = await engine.run(operation, signal);
    // Firefox follows a link or submits a form in a later task.
    if (acted) await new Promise((resolve) => setTimeout(resolve));
    return { outcome };
  }

  async function run({ id, operation, forbiddenPorts }) {
    // The page may have moved there by itself. The provider sees the address and refuses the call.
    if (forbiddenPorts.includes(Number(location.port))) return {};
    const controller = new AbortController();
    const { signal } = controller;
    running.set(id, controller);
    acted = false;
    const leaving = new Promise((resolve) => {
      addEventListener('beforeunload', () => resolve({ leaving: true, acted }), { signal });
    });
    try {
      return await Promise.race([leaving, perform(operation, signal)]);
    } catch (thrown) {
      if (!thrown.error) throw thrown;
      return { error: thrown.error, nodes: thrown.nodes };
    } finally {
      running.delete(id);
      controller.abort();
    }
  }

  return {
    run: async (call) => JSON.stringify({ ...(await run(call)), page: engine.state() }),
    state: () => JSON.stringify(engine.state()),
    abort: (id) => JSON.stringify(running.get(id)?.abort() ?? null),
  };
})();
