document.getElementById('label').textContent = 'First label';

if (import.meta.hot) import.meta.hot.accept();
