// Attributes as an agent may know them, whether it reads one or tests it with a selector.
import { SECRET_MASK } from '@dsh-bridge/protocol';
import { attr, attrNames, queryAll } from '../see/dom.ts';
import { isSecretField } from './fields.ts';
import { isSecretName, maskText, maskUrl } from './mask.ts';

const URL_ATTRIBUTES = /^(?:href|src|action|formaction|poster|cite|data)$/;
/** As the browser writes it back: `[name^="text" i]`. */
const PARTIAL_TEST = /\[((?:\\.|[^\\"[\]=])+?)([~|^$*]="(?:\\.|[^\\"])*"(?: [is])?)\]/g;

export function shownAttribute(element: Element, name: string): string {
  const value = attr(element, name) ?? '';
  if (value && holdsSecret(element, name)) return SECRET_MASK;
  return maskText(URL_ATTRIBUTES.test(name) ? maskUrl(value) : value);
}

function holdsSecret(element: Element, attribute: string): boolean {
  if (isSecretName(attribute) || attribute === 'nonce' || attribute === 'srcdoc') return true;
  if (!/value$|^content$/.test(attribute)) return false;
  const type = attr(element, 'type')?.toLowerCase();
  // A custom field or a `meta` says by its type or name what it holds.
  return (
    isSecretField(element) || type === 'hidden' || type === 'password' || isSecretName(attr(element, 'name') ?? '')
  );
}

/** The selector, changed so that no test for a part of an attribute can pass on a part that is masked. */
export function blindToSecrets(selector: string, roots: Node[]): string {
  if (!/[~|^$*](?:\/\*[^]*?\*\/)*=/.test(selector)) return selector;
  const sample = document.createElement('i');
  return spelledOut(selector).replace(PARTIAL_TEST, (whole, name: string, test: string) => {
    const hidden = new Set<string>();
    for (const element of roots.flatMap((root) => [...queryAll(root, whole)])) {
      for (const own of attrNames(element).filter((candidate) => isCalled(candidate, name))) {
        const [value, shown] = [attr(element, own) ?? '', shownAttribute(element, own)];
        if (shown === value) continue;
        // The mask's own letters would let a test for them pass on the secret.
        sample.setAttribute('shown', shown.replaceAll(SECRET_MASK, '\uffff'));
        if (!sample.matches(`[shown${test}]`)) hidden.add(`[${name}="${CSS.escape(value)}"]`);
      }
    }
    return hidden.size > 0 ? `${whole}:not(${[...hidden].join()})` : whole;
  });
}

/** With no comment, odd escape or unclosed bracket left. An invalid selector comes back empty, and so stays invalid. */
function spelledOut(selector: string): string {
  const sheet = new CSSStyleSheet();
  const rule = sheet.cssRules[sheet.insertRule('invalid {}')] as CSSStyleRule;
  rule.selectorText = selector;
  return rule.selectorText === 'invalid' ? '' : rule.selectorText;
}

function isCalled(attribute: string, written: string): boolean {
  const name = written
    .replace(/^\*?\|/, '')
    .replace(/\\([\da-f]+) |\\/g, (_, hex?: string) => (hex ? String.fromCodePoint(parseInt(hex, 16)) : ''));
  return `:${attribute}`.toLowerCase().endsWith(`:${name.toLowerCase()}`);
}
