// The settings and tools are those of the Rust crate, read from its own files.
import settings from '../../kimi/settings.json' with { type: 'json' };
import tools from '../../kimi/tools.json' with { type: 'json' };

export const PACKAGE = '@dsh-bridge/dsh-kimi';
/** The plugin's row in DSH's profile, which also names its settings. */
export const ROW = 'kimi-formula';
export const PROVIDER = 'kimi-official';

export type SettingValue = string | number | boolean;

export interface Setting {
  type: string;
  description: string;
  default?: SettingValue;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  /** A secret. */
  writeOnly?: boolean;
}

export interface Tool {
  name: string;
  description: string;
  parameters: object;
  writes?: boolean;
}

export const SETTINGS: [string, Setting][] = Object.entries(settings.properties);
export const TOOLS: Tool[] = tools;
