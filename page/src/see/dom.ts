// The DOM's own getters and methods, taken once. A form's fields shadow its properties by name
// (`<input name="children">`), and a page may replace a prototype's; neither reaches these.

function native<Call>(prototype: object, name: string): Call {
  const descriptor = Object.getOwnPropertyDescriptor(prototype, name);
  return Function.prototype.call.bind(descriptor?.get ?? descriptor?.value) as Call;
}

const node = Node.prototype;
const element = Element.prototype;

export const typeOf = native<(node: Node) => number>(node, 'nodeType');
export const parentOf = native<(node: Node) => Node | null>(node, 'parentNode');
export const parentElementOf = native<(node: Node) => Element | null>(node, 'parentElement');
export const firstChildOf = native<(node: Node) => Node | null>(node, 'firstChild');
export const nextOf = native<(node: Node) => Node | null>(node, 'nextSibling');
export const previousOf = native<(node: Node) => Node | null>(node, 'previousSibling');
export const textOf = native<(node: Node) => string>(node, 'textContent');
export const isConnected = native<(node: Node) => boolean>(node, 'isConnected');
export const rootOf = native<(node: Node) => Document | ShadowRoot>(node, 'getRootNode');
export const contains = native<(node: Node, other: Node | null) => boolean>(node, 'contains');
export const comparePosition = native<(node: Node, other: Node) => number>(node, 'compareDocumentPosition');
const ownerOf = native<(node: Node) => Document | null>(node, 'ownerDocument');

export const tagOf = native<(element: Element) => string>(element, 'localName');
export const attr = native<(element: Element, name: string) => string | null>(element, 'getAttribute');
export const hasAttr = native<(element: Element, name: string) => boolean>(element, 'hasAttribute');
export const hasAttrs = native<(element: Element) => boolean>(element, 'hasAttributes');
export const attrNames = native<(element: Element) => string[]>(element, 'getAttributeNames');
export const matches = native<(element: Element, selector: string) => boolean>(element, 'matches');
export const closest = native<(element: Element, selector: string) => Element | null>(element, 'closest');
export const rectOf = native<(element: Element) => DOMRect>(element, 'getBoundingClientRect');
export const rectsOf = native<(element: Element) => DOMRectList>(element, 'getClientRects');
export const childrenOf = native<(element: Element) => HTMLCollection>(element, 'children');
export const firstElementOf = native<(element: Element) => Element | null>(element, 'firstElementChild');
export const childCountOf = native<(element: Element) => number>(element, 'childElementCount');
export const nextElementOf = native<(element: Element) => Element | null>(element, 'nextElementSibling');
export const previousElementOf = native<(element: Element) => Element | null>(element, 'previousElementSibling');
export const openShadowOf = native<(element: Element) => ShadowRoot | null>(element, 'shadowRoot');
export const queryFirst = native<(element: Element, selector: string) => Element | null>(element, 'querySelector');
export const checkVisibility = native<(element: Element, options?: CheckVisibilityOptions) => boolean>(
  element,
  'checkVisibility',
);

export const htmlOf = native<(document: Document) => HTMLElement | null>(Document.prototype, 'documentElement');
export const bodyOf = native<(document: Document) => HTMLElement | null>(Document.prototype, 'body');
export const titleOf = native<(document: Document) => string>(Document.prototype, 'title');
export const focusOf = native<(document: Document) => Element | null>(Document.prototype, 'activeElement');
export const viewOf = native<(document: Document) => Window | null>(Document.prototype, 'defaultView');

/** Any other property of a document, which its forms and images shadow by name. */
export function fromDocument<Name extends keyof Document>(document: Document, name: Name): Document[Name] {
  const value: Document[Name] = Reflect.get(Document.prototype, name, document);
  return typeof value === 'function' ? value.bind(document) : value;
}

type Query = (root: Node, selector: string) => NodeListOf<Element>;
const queryElement = native<Query>(element, 'querySelectorAll');
const queryDocument = native<Query>(Document.prototype, 'querySelectorAll');
const queryFragment = native<Query>(DocumentFragment.prototype, 'querySelectorAll');
const idInDocument = native<(root: Node, id: string) => Element | null>(Document.prototype, 'getElementById');
const computedStyle = getComputedStyle.bind(globalThis);

export function isElement(candidate: Node): candidate is Element {
  return typeOf(candidate) === 1;
}

export function isText(candidate: Node): candidate is Text {
  return typeOf(candidate) === 3;
}

export function isDocument(candidate: Node): candidate is Document {
  return typeOf(candidate) === 9;
}

export function isShadowRoot(candidate: Node): candidate is ShadowRoot {
  return typeOf(candidate) === 11 && 'host' in candidate;
}

export function documentOf(member: Node): Document {
  return ownerOf(member) ?? (member as Document);
}

/** The window that shows a node; ours, if its frame is gone. */
export function windowOf(member: Node): Window {
  return viewOf(documentOf(member)) ?? window;
}

/** The same window, for its constructors. */
export function realmOf(member: Node): Window & typeof globalThis {
  return windowOf(member) as Window & typeof globalThis;
}

export function styleOf(styled: Element, pseudo?: string): CSSStyleDeclaration {
  return computedStyle(styled, pseudo);
}

export function queryAll(root: Node, selector: string): NodeListOf<Element> {
  return (isElement(root) ? queryElement : isDocument(root) ? queryDocument : queryFragment)(root, selector);
}

/** The elements that an attribute names by id, in its own tree. */
export function referencedBy(referrer: Element, attribute: string): Element[] {
  const ids = attr(referrer, attribute);
  if (!ids || !isConnected(referrer)) return [];
  const root = rootOf(referrer);
  return ids.split(/\s+/).flatMap((id) => (isDocument(root) ? idInDocument(root, id) : root.getElementById(id)) ?? []);
}
