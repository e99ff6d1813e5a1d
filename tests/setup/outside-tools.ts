// Other projects' programs, for the checks that CI leaves out.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ROOT } from '../support/bridge.ts';

const FOLDER = process.env.OUTSIDE_TOOLS ?? join(ROOT, 'target/outside-tools');
const PACKAGES = {
  node: 'node@24',
  claude: '@anthropic-ai/claude-code',
  codex: '@openai/codex',
  gemini: '@google/gemini-cli',
  conformance: '@modelcontextprotocol/conformance@0.1.16',
};

/** Installs the programs if they are missing, and gives an environment that runs them on Node 24, quietly. */
export function environmentWith(...programs: (keyof typeof PACKAGES)[]): NodeJS.ProcessEnv {
  const bin = join(FOLDER, 'node_modules/.bin');
  const missing = ['node' as const, ...programs].filter((program) => !existsSync(join(bin, program)));
  if (missing.length > 0) {
    const packages = missing.map((program) => PACKAGES[program]);
    execFileSync('npm', ['install', '--no-audit', '--no-fund', '--prefix', FOLDER, ...packages], { stdio: 'inherit' });
  }
  return {
    PATH: [bin, process.env.PATH].join(delimiter),
    DO_NOT_TRACK: '1',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    GEMINI_TELEMETRY_ENABLED: 'false',
  };
}
