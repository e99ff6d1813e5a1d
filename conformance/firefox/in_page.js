// Runs after engine.js, in a sandbox that the page's own scripts can't reach. Every answer is JSON text.
globalThis.bridge = (() => {
  const engine = globalThis.dshBridgeEngine.createEngine({ window });
  let controller = new AbortController();

  /** Resolves if the document is about to go, with whether input had reached it by then. */
  function leaving(signal) {
    let acted = false;
    for (const type of ['click', 'keydown', 'input']) {
      window.addEventListener(type, () => (acted = true), { capture: true, signal });
    }
    return new Promise((resolve) => {
      window.addEventListener('beforeunload', () => resolve({ leaving: true, acted }), { signal });
    });
  }

  async function run(text) {
    const { signal } = (controller = new AbortController());
    const operation = JSON.parse(text);
    try {
      const left = leaving(signal);
      return await Promise.race([left, engine.run(operation, signal).then((outcome) => ({ outcome }))]);
    } catch (thrown) {
      if (!thrown.error) throw thrown;
      return { error: thrown.error, nodes: thrown.nodes };
    } finally {
      controller.abort();
    }
  }

  return {
    run: async (text) => JSON.stringify({ ...(await run(text)), page: engine.state() }),
    state: () => JSON.stringify(engine.state()),
    abort: () => JSON.stringify(controller.abort() ?? null),
  };
})();
