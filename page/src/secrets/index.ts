// Nothing here touches the DOM, so a worker or Node can import it too.
export { clip, isSecretName, maskText, maskUrl, rememberSecret } from './mask.ts';
export { showValue } from './values.ts';
