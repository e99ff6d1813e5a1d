/**
 * One selector for all that a document's style sheets may take out of the flow. Undefined if that can't be told,
 * as when a sheet comes from another origin.
 */
export function positioningSelectors(document: Document): string | undefined {
  const selectors = new Set<string>();
  const read = (rules: CSSRuleList, outer: string): void => {
    for (const rule of rules) {
      const { selectorText, style, cssRules, styleSheet } = rule as CSSStyleRule & CSSImportRule;
      const own = selectorText?.replaceAll('&', outer ? `:is(${outer})` : '*') ?? outer;
      if (own && /fixed|absolute|sticky|var|inherit/.test(style?.position ?? '')) selectors.add(own);
      const inner = styleSheet?.cssRules ?? cssRules;
      if (inner?.length) read(inner, own);
    }
  };
  try {
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) read(sheet.cssRules, '');
  } catch {
    return undefined;
  }
  // `:is` forgives the pseudo-elements among them, which select no element.
  return selectors.size > 0 ? `:is(${[...selectors].join(',')})` : '';
}
