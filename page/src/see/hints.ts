// What helps with an element that its role and name do not explain.
import { attr, queryFirst, textOf } from './dom.ts';

const VALUE_FORMATS = new Map([
  ['date', 'YYYY-MM-DD'],
  ['time', 'HH:MM'],
  ['datetime-local', 'YYYY-MM-DDTHH:MM'],
  ['month', 'YYYY-MM'],
  ['week', 'YYYY-Www'],
  ['file', 'file input'],
  ['color', '#rrggbb'],
]);
const ICON_CLASS = /(?:^|[\s-])(?:fa|bi|mdi|ti|pi|ri|ph|lucide|[a-z]*icon)-([a-z][a-z-]+)/g;
const ICON_STYLES = /^(?:solid|regular|light|[a-z]{2}|only|button|wrapper|inline|container)$/;
/** Pages name a bare control by what it does: `close`, `prev-month`. */
const ACTION_CLASS =
  /(?:^|[\s_-])((?:close|prev|previous|next|remove|delete|clear|toggle|expand|collapse|sort)(?:-[a-z]+)?)(?=$|[\s_-])/;

/** What an empty field takes. No role tells of a date or a file, and an agent can't fill one without knowing. */
export function formatOf(field: HTMLInputElement, name: string): string | undefined {
  const placeholder = attr(field, 'placeholder')?.trim();
  return VALUE_FORMATS.get(field.type) ?? (placeholder && !name.includes(placeholder) ? placeholder : undefined);
}

/** What the page's markup calls the icon in an element. */
export function iconOf(element: Element): string | undefined {
  const icon = queryFirst(element, 'svg,i,img,[class*=icon]');
  const called = (icon && iconName(icon, true)) ?? iconName(element, false);
  return called && `${called} icon`;
}

/** The best that can be said of a control with no name. */
export function hintOf(element: Element): string | undefined {
  return (
    iconOf(element) ??
    attr(element, 'data-testid') ??
    attr(element, 'name') ??
    attr(element, 'href')?.match(/^(?!#$|javascript:).+/)?.[0] ??
    ACTION_CLASS.exec(attr(element, 'class') ?? '')?.[1] ??
    attr(element, 'id')?.match(/^[a-z][a-z_-]{2,30}$/i)?.[0]
  );
}

function iconName(element: Element, isIcon: boolean): string | undefined {
  const classes = Array.from((attr(element, 'class') ?? '').matchAll(ICON_CLASS), ([, name]) => name ?? '');
  const named = attr(element, 'data-icon') ?? classes.find((name) => !ICON_STYLES.test(name));
  if (named || !isIcon) return named;
  const use = queryFirst(element, 'use');
  return (
    attr(element, 'data-testid')?.replace(/Icon$/, '') ??
    (use && (attr(use, 'href') ?? attr(use, 'xlink:href')))?.split('#')[1] ??
    attr(element, 'src')?.match(/([\w-]{2,30})\.(?:svg|png|gif)$/)?.[1] ??
    textOf(element).match(/^\s*([a-z_]{2,30})\s*$/)?.[1]
  );
}
