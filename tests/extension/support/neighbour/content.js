// Puts a frame into the page on request, as a password manager does beside a field.
addEventListener('show-neighbour', () => {
  const frame = Object.assign(document.createElement('iframe'), { id: 'neighbour' });
  frame.src = chrome.runtime.getURL('frame.html');
  document.body.append(frame);
});
