// A page sets its title to PASS only when the interaction really happened. FAIL is final.
window.done = (ok) => {
  if (document.title !== 'FAIL') document.title = ok ? 'PASS' : 'FAIL';
};
window.$ = (id) => document.getElementById(id);
// The same server under its other name, which is another site and so another process.
window.otherSite = `http://${location.hostname === 'localhost' ? '127.0.0.1' : 'localhost'}:${location.port}`;
