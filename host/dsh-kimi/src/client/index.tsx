// Draws the settings on the plugin's page in DSH Web.
import type { ReactNode } from 'react';
import { PACKAGE, ROW } from '../declarations.ts';
import { SettingsForm, type SettingsStore } from './form.tsx';

interface Context {
  configForms: { get(row: string): SettingsStore };
  slots: {
    inject(slot: string, register: () => unknown): void;
    register(entry: { name: string; key: string }, component: () => ReactNode): unknown;
  };
}

const SLOT = 'plugins.bundle.config';

export const inject = ['slots', 'configForms'];

export function apply(context: Context): void {
  const store = context.configForms.get(ROW);
  context.slots.inject(SLOT, () =>
    context.slots.register({ name: SLOT, key: PACKAGE }, () => <SettingsForm store={store} />),
  );
}
