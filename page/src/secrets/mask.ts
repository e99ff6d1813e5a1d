import { SECRET_MASK } from '@dsh-bridge/protocol';

const SECRET_WORDS =
  /(?:^| )(?:pass(?:word|wd|phrase|code)?|pwd|secrets?|token|jwt|bearer|authorization|credentials?|cookies?|[ht]?otp|cv[vc]2?|csc|ssn|csrf|xsrf|signature|(?:api|access|private|secret|signing|license|encryption|auth) ?key|session ?(?:id|key)|(?:card|cc) ?(?:number|num|no)|(?:auth|security|verification|recovery|backup|one time|mfa|2fa) ?code|pin(?: code)?)(?: (?:value|hash|confirm(?:ation)?|again|repeat|\d+))?$|(?:password|token|secret|apikey|sessid|sessionid)$/;
/** Ordinary words in prose, but credentials as a parameter of an address. */
const SECRET_PARAMETERS = /^(?:code|key|sig|auth|sid|session|ticket|nonce|hmac|assertion|saml(?:response|request))$/i;

const ISSUED_TOKEN =
  /\b(?:eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*|[sr]k[-_](?=[\w-]{0,60}\d)[\w-]{16,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{10,}|(?:AKIA|ASIA)[A-Z\d]{16}|AIza[\w-]{30,}|npm_[A-Za-z\d]{30,})/g;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g;
const SCHEME_TOKEN = /\b(Bearer|Basic) +([\w.~+/-]{8,}=*)/gi;
const HEADER = /\b((?:set-)?cookie: *(?=[\w.-]{1,64}=)|authorization: *(?=(?:bearer|basic|digest|token) ))[^\n"']+/gi;
const USER_INFO = /(:\/\/)[^\s/?#@"']{1,512}@/g;
const PARAMETER = /([?&#;])([\w.%[\]-]{1,64})=([^\s&#"'<>?]+)/g;
const ASSIGNMENT = /(?<![\w-])([\w-]{2,64})(\\?["']?)( ?[:=] ?)(?=\S)/g;
const ASSIGNED = /\\"[^"\n]*?\\"|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\s,;&"'<>)}]+/y;
const CARD = /(?<![\w.-])[2-6]\d{3}(?:[ -]?\d){9,15}(?![\w-]|\.\d)/g;
const CARD_ISSUER =
  /^(?:4(?:\d{12}|\d{15}|\d{18})|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12}|(?:35|6[0245])\d{14,17})$/;
const SECRET_PATH =
  /(\/(?:reset|verify|confirm|invit|magic|token|activat|unsubscribe|password)[\w-]{0,20}\/)(?=[\w.-]{0,80}\d)[\w.-]{16,}/gi;
/** Most text has none of these, and needs no further look. */
const SUSPECT = /[=:_/]|\d{4}(?:[ -]?\d){9}|eyJ|[sr]k-|glpat|xox|A[KS]IA|AIza|bearer|basic|-----/i;

const SHORTEST_REMEMBERED = 4;
const SHORTEST_INSIDE_A_WORD = 8;
const MOST_REMEMBERED = 200;
const remembered = new Set<string>();
let echoes: RegExp | undefined;

/** Whether a key, parameter or field of this name holds a secret. */
export function isSecretName(name: string): boolean {
  const words = name
    .slice(-100)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ');
  return SECRET_WORDS.test(words.trim());
}

/** Masks this value from now on, wherever the page repeats it. */
export function rememberSecret(value: string): void {
  if (value.trim().length < SHORTEST_REMEMBERED || value.length > 4096 || remembered.has(value)) return;
  remembered.add(value);
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.values().next().value ?? '');
  const forms = [...remembered].flatMap((secret) => [
    secret,
    secret.trim().replace(/\s+/g, ' '),
    encodeURIComponent(secret.toWellFormed()),
    JSON.stringify(secret).slice(1, -1),
  ]);
  const patterns = [...new Set(forms)]
    .toSorted((a, b) => b.length - a.length)
    .map((form) => {
      const literal = form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
      return form.length < SHORTEST_INSIDE_A_WORD ? `(?<![A-Za-z\\d])${literal}(?![A-Za-z\\d])` : literal;
    });
  echoes = new RegExp(patterns.join('|'), 'g');
}

/** Hides credentials, card numbers and remembered secrets, and keeps the text around them. */
export function maskText(text: string): string {
  const plain = echoes ? text.replace(echoes, SECRET_MASK) : text;
  if (plain.length < 6 || !SUSPECT.test(plain)) return plain;
  const masked = plain
    .replace(PRIVATE_KEY, SECRET_MASK)
    .replace(ISSUED_TOKEN, SECRET_MASK)
    .replace(HEADER, `$1${SECRET_MASK}`)
    .replace(SCHEME_TOKEN, (all, scheme: string, token: string) => (isWord(token) ? all : `${scheme} ${SECRET_MASK}`))
    .replace(USER_INFO, `$1${SECRET_MASK}@`)
    .replace(SECRET_PATH, `$1${SECRET_MASK}`)
    .replace(PARAMETER, maskParameter)
    .replace(CARD, (digits) => (isCardNumber(digits.replace(/\D/g, '')) ? SECRET_MASK : digits));
  return maskAssignments(masked);
}

/** Hides the credentials in an address, whether absolute or relative. */
export function maskUrl(url: string): string {
  // Access is judged by the origin, so that stays whole even where it looks like a secret.
  const origin = /^https?:\/\/[^/?#@\s]+(?=[/?#]|$)/.exec(url)?.[0] ?? '';
  return (
    origin +
    maskText(url.slice(origin.length)).replace(/#(?=[\w-]*\d)(?=[\w-]*[A-Z])[A-Za-z\d]{32,}$/, `#${SECRET_MASK}`)
  );
}

/** The first `max` units of a text, as well-formed Unicode. */
export function clip(text: string, max: number): string {
  if (text.length <= max) return text.toWellFormed();
  return text
    .slice(0, max)
    .replace(/[\ud800-\udbff]$/, '')
    .toWellFormed();
}

/** Masked, and cut with a mark if it is longer than `max`. */
export function shortened(text: string, max: number): string {
  const masked = maskText(text);
  return clip(masked, max) + (masked.length > max ? '…' : '');
}

function maskParameter(all: string, separator: string, name: string, value: string): string {
  if (isSecretName(name.replace(/%5[bd]/gi, ' ')) || (SECRET_PARAMETERS.test(name) && value.length > 3)) {
    return `${separator}${name}=${SECRET_MASK}`;
  }
  // A return address carries its own parameters, encoded.
  const inner = value.replace(/%(?:25)*(2[36f]|3[adf]|40)/gi, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  return inner !== value && maskText(inner) !== inner ? `${separator}${name}=${SECRET_MASK}` : all;
}

/** `password=x` and `"token": "x"` hold secrets; `Password: required` is a message. */
function maskAssignments(text: string): string {
  let result = '';
  let copied = 0;
  for (const { 0: head, 1: name = '', 2: quoted, 3: sign = '', index } of text.matchAll(ASSIGNMENT)) {
    // "API key" and "Verification code" are two words.
    const called = /^(?:key|code|number)$/i.test(name) ? text.slice(Math.max(0, index - 16), index) + name : name;
    if (index < copied || !isSecretName(called)) continue;
    const start = index + head.length;
    ASSIGNED.lastIndex = start;
    const value = ASSIGNED.exec(text)?.[0];
    if (!value || /^[:=>{[]/.test(value)) continue;
    const mark = /^\\?["']/.exec(value)?.[0] ?? '';
    if (!mark && !quoted && sign !== '=' && isProse(name, value)) continue;
    result += text.slice(copied, start) + mark + SECRET_MASK + mark;
    copied = start + value.length;
  }
  return result + text.slice(copied);
}

/** A word, a call in a code sample, or a count of tests that pass. */
function isProse(name: string, value: string): boolean {
  return isWord(value) || /^[\w.:]+\(/.test(value) || (name.toLowerCase() === 'pass' && value.length < 6);
}

function isWord(text: string): boolean {
  return /^(?:\p{Lu}?[\p{Ll}\p{Lo}]{1,16}(?:-\p{Ll}+)?|\p{Lu}{1,10}|\d{1,2}|[^\p{L}\d]+)[.!?:]*$/u.test(text);
}

function isCardNumber(digits: string): boolean {
  if (!CARD_ISSUER.test(digits)) return false;
  const luhn = [...digits].toReversed().reduce((sum, digit, place) => {
    const weighted = Number(digit) * (1 + (place % 2));
    return sum + (weighted > 9 ? weighted - 9 : weighted);
  }, 0);
  return luhn % 10 === 0;
}
