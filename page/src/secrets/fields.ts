import { attr, parentElementOf, queryAll, styleOf, tagOf } from '../see/dom.ts';
import { labelsOf } from '../see/labels.ts';
import { allRoots } from '../see/tree.ts';
import { isSecretName, rememberSecret } from './mask.ts';

const SECRET_AUTOCOMPLETE = /(?:^|\s)(?:current-password|new-password|one-time-code|cc-number|cc-csc)(?:\s|$)/i;
const SECRET_LABEL = /密码|密碼|验证码|驗證碼|パスワード|비밀번호|passwort|contraseña|mot de passe|пароль/i;
const TEXT_TYPES = new Set(['text', 'tel', 'number', 'password']);

/** A password stays one when the page reveals it. */
const knownSecret = new WeakSet<Element>();
/** What each plain field held when it was last judged, so that a long form is not judged anew on every call. */
const judgedPlain = new WeakMap<Element, string>();

/** Whether a field holds a password, a one-time code, a card number or a token. */
export function isSecretField(element: Element): boolean {
  const tag = tagOf(element);
  if (tag !== 'input' && tag !== 'textarea') return false;
  if (knownSecret.has(element)) return true;
  const secret = looksSecret(element as HTMLInputElement, tag);
  if (secret) knownSecret.add(element);
  return secret;
}

/** Every secret field in a document, its shadow roots and its same-origin frames. */
export function secretFields(document: Document): Element[] {
  return allRoots(document).flatMap((root) => [...queryAll(root, 'input,textarea')].filter(isSecretField));
}

/** Notes what the secret fields among these hold now, so that any echo of it is masked. */
export function rememberFieldSecrets(fields: Iterable<Element>): void {
  for (const field of fields) {
    const { type, value } = field as HTMLInputElement;
    if (type !== 'password' && (!value || judgedPlain.get(field) === value)) continue;
    if (isSecretField(field)) rememberSecret(value);
    else judgedPlain.set(field, value);
  }
}

function looksSecret(field: HTMLInputElement, tag: string): boolean {
  if (field.type === 'password' || SECRET_AUTOCOMPLETE.test(attr(field, 'autocomplete') ?? '')) return true;
  if (field.type === 'hidden') return isSecretName(field.name);
  if (tag === 'input' && !TEXT_TYPES.has(field.type)) return false;
  if (field.maxLength === 1 && isDigitOfCode(field)) return true;
  const labels = [attr(field, 'aria-label'), field.placeholder, ...labelsOf(field).map((label) => label.textContent)];
  if (
    [field.name, field.id].some((name) => isSecretName(name) && !/signature/i.test(name)) ||
    labels.some((label) => label && isSecretLabel(label))
  )
    return true;
  return /disc|circle|square/.test(styleOf(field).getPropertyValue('-webkit-text-security'));
}

/** A one-time code is often typed into a row of boxes, a digit in each. */
function isDigitOfCode(field: Element): boolean {
  for (
    let group = parentElementOf(field), climbed = 0;
    group && climbed < 3;
    group = parentElementOf(group), climbed++
  ) {
    const { length } = queryAll(group, 'input[maxlength="1"]');
    if (length >= 4) return length <= 8;
  }
  return false;
}

function isSecretLabel(label: string): boolean {
  const words = label.replace(/\(.*?\)|\b(?:show|hide)\b/gi, '').trim();
  // An email's signature and a postal PIN code are no secrets.
  if (words.length > 60 || /signature|pin code|search|filter/i.test(words)) return false;
  return isSecretName(words) || SECRET_LABEL.test(words);
}
