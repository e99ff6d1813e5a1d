import { type FormEvent, type ReactNode, useCallback, useState, useSyncExternalStore } from 'react';
import { SETTINGS, type Setting, type SettingValue } from '../declarations.ts';
import styles from './form.css';

type Change = { op: 'set'; path: [string]; value: SettingValue } | { op: 'unset'; path: [string] };

export interface SettingsStore {
  /** DSH leaves secrets out of `value`. */
  getSnapshot(): { status: string; value?: Record<string, SettingValue>; writable: boolean };
  subscribe(listener: () => void): () => void;
  mutate(changes: Change[]): Promise<boolean>;
}

interface ControlProperties {
  id: string;
  setting: Setting;
  value: SettingValue;
  onEdit(value: SettingValue): void;
}

function Control({ id, setting, value, onEdit }: ControlProperties): ReactNode {
  const described = { id, 'aria-describedby': `${id}-help` };
  if (setting.type === 'boolean') {
    return (
      <input
        {...described}
        type="checkbox"
        checked={value === true}
        onChange={({ target }) => onEdit(target.checked)}
      />
    );
  }
  const edited = {
    ...described,
    value: String(value),
    onChange: ({ target }: { target: { value: string } }) => onEdit(target.value),
  };
  if (setting.enum) {
    return (
      <select {...edited}>
        {setting.enum.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  if (setting.writeOnly)
    return <input {...edited} type="password" autoComplete="new-password" placeholder="Never shown" />;
  const type = setting.type === 'integer' ? 'number' : 'text';
  return (
    <input
      {...edited}
      type={type}
      min={setting.minimum}
      max={setting.maximum}
      placeholder={String(setting.default)}
      spellCheck={false}
    />
  );
}

/** An emptied field goes back to its default. An emptied secret is left alone: it has a button for that. */
function changesOf(drafts: Record<string, SettingValue>): Change[] {
  return SETTINGS.flatMap(([name, setting]): Change[] => {
    const draft = drafts[name];
    if (draft === undefined) return [];
    if (String(draft).trim() === '') return setting.writeOnly ? [] : [{ op: 'unset', path: [name] }];
    return [{ op: 'set', path: [name], value: setting.type === 'integer' ? Number(draft) : draft }];
  });
}

export function SettingsForm({ store }: { store: SettingsStore }): ReactNode {
  const subscribe = useCallback((listener: () => void) => store.subscribe(listener), [store]);
  const { status, value: saved, writable } = useSyncExternalStore(subscribe, () => store.getSnapshot());
  const [drafts, setDrafts] = useState<Record<string, SettingValue>>({});
  const [notice, setNotice] = useState('');
  if (status !== 'ready') return <p>{status === 'loading' ? 'Loading…' : 'Turn the plugin on to see its settings.'}</p>;

  const commit = async (changes: Change[], done: string): Promise<boolean> => {
    const accepted = await store.mutate(changes).catch(() => false);
    setNotice(accepted ? done : 'DSH did not save that. Check the values and try again.');
    return accepted;
  };
  const changes = changesOf(drafts);
  const save = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    if (await commit(changes, 'Saved. It applies to the next call.')) setDrafts({});
  };
  const edit = (name: string, value: SettingValue): void => {
    setDrafts({ ...drafts, [name]: value });
    setNotice('');
  };

  return (
    <form className="dsh-kimi" aria-label="Kimi settings" onSubmit={save}>
      <style>{styles}</style>
      <fieldset disabled={!writable}>
        {SETTINGS.map(([name, setting]) => (
          <div className="dsh-kimi-row" key={name}>
            <div>
              <label htmlFor={`kimi-${name}`}>{name}</label>
              <p id={`kimi-${name}-help`}>{setting.description}</p>
            </div>
            <Control
              id={`kimi-${name}`}
              setting={setting}
              value={drafts[name] ?? saved?.[name] ?? ''}
              onEdit={(value) => edit(name, value)}
            />
          </div>
        ))}
        <footer>
          <button type="submit" disabled={changes.length === 0}>
            Save
          </button>
          <button type="button" onClick={() => commit([{ op: 'unset', path: ['apiKey'] }], 'No apiKey is saved now.')}>
            Remove apiKey
          </button>
          <p role="status">{writable ? notice : 'These settings are read-only here.'}</p>
        </footer>
      </fieldset>
    </form>
  );
}
