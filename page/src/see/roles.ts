// Roles by WAI-ARIA and HTML-AAM.
import {
  attr,
  attrNames,
  closest,
  hasAttr,
  matches,
  nextElementOf,
  parentElementOf,
  previousElementOf,
  referencedBy,
  tagOf,
  textOf,
} from './dom.ts';
import { closestFlat, flatParent } from './tree.ts';

export function words(list: string): Set<string> {
  return new Set(list.split(/\s+/));
}

const ARIA_ROLES = words(`alert alertdialog application article banner blockquote button caption cell checkbox code
  columnheader combobox comment complementary contentinfo definition deletion dialog document emphasis feed figure form
  generic grid gridcell group heading image insertion link list listbox listitem log main mark marquee math menu menubar
  menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph progressbar radio radiogroup region
  row rowgroup rowheader scrollbar search searchbox sectionfooter sectionheader separator slider spinbutton status strong
  subscript suggestion superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid
  treeitem graphics-document graphics-object graphics-symbol`);
const SYNONYMS = new Map([
  ['img', 'image'],
  ['presentation', 'none'],
  ['directory', 'list'],
]);

/** Roles of things that are operated. */
export const CONTROL_ROLES = words(`button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option
  radio searchbox slider spinbutton switch tab textbox treeitem`);
export const CELL_ROLES = words('cell gridcell columnheader rowheader');

function table(entries: string): Map<string, string> {
  return new Map(entries.split(/\s+/).map((entry) => [entry.split(':')[0] ?? '', entry.split(':').at(-1) ?? '']));
}

const TAG_ROLES =
  table(`address:group article blockquote button caption code datalist:listbox dd:definition del:deletion
  details:group dfn:term dialog dir:list dl:list dt:term em:emphasis fieldset:group figcaption:caption figure frame:iframe
  h1:heading h2:heading h3:heading h4:heading h5:heading h6:heading hgroup:group hr:separator iframe ins:insertion main mark
  math menu:list meter nav:navigation ol:list optgroup:group option output:status p:paragraph progress:progressbar
  s:deletion search strong sub:subscript sup:superscript table textarea:textbox time ul:list`);
const INPUT_ROLES = table(`button checkbox color:button file:button hidden:none image:button number:spinbutton radio
  range:slider reset:button search:searchbox submit:button`);
const GLOBAL_ARIA =
  /^aria-(?:atomic|busy|controls|current|describedby|description|details|flowto|keyshortcuts|label|labelledby|live|owns|relevant|roledescription)$/;
const SECTIONS = words('article aside main nav section');
const SECTION_ROLES = words('article complementary main navigation region');

/** The standard spelling of a role. */
export function canonicalRole(role: string): string {
  const lower = role.trim().toLowerCase();
  return SYNONYMS.get(lower) ?? lower;
}

const CONTEXTUAL_TAGS = table(`link:a,area image:img,svg button:summary,input region:section complementary:aside form
  banner:header sectionheader:header contentinfo:footer sectionfooter:footer listitem:li rowgroup:thead,tbody,tfoot row:tr
  cell:td gridcell:td rowheader:th columnheader:th textbox:input,[contenteditable],body combobox:input,select listbox:select
  checkbox:input radio:input switch:input slider:input spinbutton:input searchbox:input generic:[aria-label],[title]`);

/** A selector for every element that may have the role. */
export function tagsWithRole(role: string): string {
  const tags = [...TAG_ROLES].filter(([, tagRole]) => tagRole === role).map(([tag]) => tag);
  return [...tags, CONTEXTUAL_TAGS.get(role) ?? [], '[role]'].flat().join(',');
}

export function roleOf(element: Element, tag = tagOf(element)): string {
  return explicitRole(element) ?? implicitRole(element, tag);
}

function explicitRole(element: Element): string | undefined {
  const tokens = attr(element, 'role');
  if (!tokens) return undefined;
  for (const token of tokens.split(/[ \t\n\f\r]+/)) {
    const role = SYNONYMS.get(token.toLowerCase()) ?? token.toLowerCase();
    if (!ARIA_ROLES.has(role) || ((role === 'region' || role === 'form') && !hasAuthorName(element))) continue;
    return role === 'none' && mustBeExposed(element) ? undefined : role;
  }
  return undefined;
}

function mustBeExposed(element: Element): boolean {
  const isFocusable = matches(element, '[tabindex],a[href],:is(button,input,select,textarea):enabled');
  return isFocusable || attrNames(element).some((name) => GLOBAL_ARIA.test(name) && attr(element, name)?.trim());
}

function hasAriaName(element: Element): boolean {
  const hasText = (label: Element): boolean => Boolean(textOf(label).trim() || attr(label, 'aria-label')?.trim());
  return Boolean(attr(element, 'aria-label')?.trim()) || referencedBy(element, 'aria-labelledby').some(hasText);
}

function hasAuthorName(element: Element): boolean {
  return hasAriaName(element) || Boolean(attr(element, 'title')?.trim());
}

export function isEditingHost(element: Element): boolean {
  if (!hasAttr(element, 'contenteditable') && tagOf(element) !== 'body') return false;
  return (
    (element as HTMLElement).isContentEditable === true && !(parentElementOf(element) as HTMLElement)?.isContentEditable
  );
}

function implicitRole(element: Element, tag: string): string {
  switch (tag) {
    case 'a':
    case 'area':
      return hasAttr(element, 'href') || hasAttr(element, 'xlink:href') ? 'link' : 'generic';
    case 'input':
      return inputRole(element as HTMLInputElement);
    case 'select':
      return (element as HTMLSelectElement).multiple || (element as HTMLSelectElement).size > 1
        ? 'listbox'
        : 'combobox';
    case 'img':
      return attr(element, 'alt') === '' && !hasAriaName(element) && !hasAttr(element, 'tabindex') ? 'none' : 'image';
    case 'svg':
      return 'image';
    case 'summary':
      return matches(element, 'details > summary:first-of-type') ? 'button' : 'generic';
    case 'form':
      return 'form';
    case 'section':
      return hasAuthorName(element) ? 'region' : 'generic';
    case 'aside':
      return (sectionAround(element) ?? 'main') === 'main' || hasAuthorName(element) ? 'complementary' : 'generic';
    case 'header':
      return sectionAround(element) ? 'sectionheader' : 'banner';
    case 'footer':
      return sectionAround(element) ? 'sectionfooter' : 'contentinfo';
    case 'li':
      return isPresentational(parentElementOf(element)) ? 'none' : 'listitem';
    case 'thead':
    case 'tbody':
    case 'tfoot':
    case 'tr':
    case 'td':
    case 'th':
      return tablePartRole(element, tag);
    default:
      return isEditingHost(element) ? 'textbox' : (TAG_ROLES.get(tag) ?? 'generic');
  }
}

function inputRole(input: HTMLInputElement): string {
  const role = INPUT_ROLES.get(input.type) ?? 'textbox';
  if (role === 'checkbox' && hasAttr(input, 'switch')) return 'switch';
  return (role === 'textbox' || role === 'searchbox') && input.list ? 'combobox' : role;
}

function isPresentational(element: Element | null): boolean {
  return element !== null && explicitRole(element) === 'none';
}

/** The tag or role of the section that scopes a header, footer or aside. */
function sectionAround(element: Element): string | undefined {
  const parent = flatParent(element);
  const section =
    parent && closestFlat(parent, (at) => SECTIONS.has(tagOf(at)) || SECTION_ROLES.has(attr(at, 'role') ?? ''));
  return section ? (attr(section, 'role') ?? tagOf(section)) : undefined;
}

function tablePartRole(element: Element, tag: string): string {
  const owner = closest(element, 'table');
  const tableRole = owner && explicitRole(owner);
  if (tableRole === 'none') return 'none';
  if (tag === 'tr') return 'row';
  if (tag === 'td') return tableRole === 'grid' || tableRole === 'treegrid' ? 'gridcell' : 'cell';
  if (tag !== 'th') return 'rowgroup';
  const scope = attr(element, 'scope')?.toLowerCase();
  if (scope) return scope.startsWith('row') ? 'rowheader' : 'columnheader';
  const isData = (cell: Element | null): boolean => cell !== null && tagOf(cell) === 'td' && textOf(cell).trim() !== '';
  const headsRow = !closest(element, 'thead') && (isData(nextElementOf(element)) || isData(previousElementOf(element)));
  return headsRow ? 'rowheader' : 'columnheader';
}
