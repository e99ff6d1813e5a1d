// The 0.2.1rc2 wheel holds dsh-host-directory-picker only in a nested folder, where its workspace controller does not
// look. Preloaded through NODE_OPTIONS, this points that one import at the copy inside the executable.
delete process.env.NODE_OPTIONS;
const NAME = '@deepseek-ai/dsh-host-directory-picker';
const url = `file:///snapshot/node/node_modules/@deepseek-ai/dsh/node_modules/${NAME}-browse/node_modules/${NAME}/lib/index.js`;
require('node:module').registerHooks({
  resolve: (specifier, context, next) =>
    specifier === NAME ? { url, format: 'module', shortCircuit: true } : next(specifier, context),
});
