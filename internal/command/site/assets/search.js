// Searches and filters the front page. The choices live in the address, so that a view can be linked to.
'use strict';

const form = document.getElementById('_filters');
const count = document.getElementById('_count');
const list = document.querySelector('.records');
const controls = [...form.elements];

const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{Nd}\p{M}]+/gu) ?? [];
const withoutZeros = (word) => word.replace(/^0+\B/, '');

const rows = [...list.children].map((element) => {
  const link = element.querySelector('a');
  return {
    element,
    status: element.dataset.status.split(','),
    tag: element.dataset.tag.split('\t'),
    log: [element.dataset.log],
    title: ' ' + wordsOf(link.textContent).map(withoutZeros).join(' '),
    words: wordsOfPage[link.getAttribute('href')],
  };
});

// A word matches the start of another. In a script that has no spaces, it matches anywhere.
const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const has = (words, word) => words.includes(unspaced.test(word) ? word : ' ' + word);

function show() {
  const terms = wordsOf(form.elements.q.value);
  const filters = controls.filter((control) => control.name !== 'q' && control.value);
  const passes = (row) =>
    filters.every((filter) => row[filter.name].includes(filter.value)) && terms.every((term) => has(row.words, term));
  const inTitle = (row) => terms.filter((term) => has(row.title, withoutZeros(term))).length;

  const found = rows.filter(passes).sort((a, b) => inTitle(b) - inTitle(a));
  list.replaceChildren(...found.map((row) => row.element));
  document.body.classList.toggle('narrowed', terms.length + filters.length > 0);
  const all = `${rows.length} ${rows.length === 1 ? 'record' : 'records'}`;
  count.textContent = found.length === rows.length ? all : `${found.length} of ${all}`;
}

function readAddress() {
  if (location.hash.startsWith('#_')) {
    return; // a place on the page
  }
  const choices = new URLSearchParams(location.hash.slice(1));
  for (const control of controls) {
    control.value = choices.get(control.name) ?? '';
  }
  show();
}

form.addEventListener('input', () => {
  const choices = controls.filter((control) => control.value).map((control) => [control.name, control.value]);
  history.replaceState(null, '', '#' + new URLSearchParams(choices));
  show();
});
form.addEventListener('submit', (event) => {
  event.preventDefault();
  list.querySelector('a')?.focus();
});
addEventListener('keydown', (event) => {
  if (event.key === '/' && !controls.includes(event.target)) {
    event.preventDefault();
    form.elements.q.focus();
  }
});
addEventListener('hashchange', readAddress);

for (const anchor of document.querySelectorAll('#_records > i')) {
  anchor.remove(); // they filter the list where no script runs
}
form.hidden = false;
readAddress();
