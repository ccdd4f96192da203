// Keeps the page current and sends an operator's actions. Reading and searching work without it.
'use strict';

const EVERY_MS = 3000;
const TIMEOUT_MS = 8000;
const TYPING_MS = 150;
const FIRE_MS = 500;

const byId = id => document.getElementById(id);

// ---- Updating in place. Nodes that stay are kept, and with them focus, selection, scroll and open details.

const keyOf = node => node.id || node.dataset?.key || '';

// A finger aims at nothing once it is lifted, though :hover stays on what it tapped.
let touched = false;
for (const type of ['pointerdown', 'pointermove']) addEventListener(type, event => (touched = event.pointerType === 'touch'));
const aimedAt = () => (touched ? null : document.querySelector('main button:hover'));

function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.isEqualNode(fresh)) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    const setByReader = name === 'open' || name === 'aria-busy' || (name === 'value' && old.type === 'search');
    if (setByReader || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}

function patchChildren(parent, fresh) {
  const spare = new Set(parent.childNodes);
  const wanted = [...fresh.childNodes].map(child => {
    for (const old of spare) {
      if (old.nodeName === child.nodeName && keyOf(old) === keyOf(child)) {
        spare.delete(old);
        patch(old, child);
        return old;
      }
    }
    return child;
  });
  for (const old of spare) {
    // A row that is being aimed at stays until the pointer leaves it.
    if (old.nodeName === 'TR' && old.contains(aimedAt())) wanted.push(old);
    else old.remove();
  }
  // A node that is moved loses focus, so the others move around the one that has it.
  const fixed = wanted.find(node => node.contains(document.activeElement));
  let next = null;
  for (const node of wanted.reverse()) {
    if (node !== fixed && (node.parentNode !== parent || node.nextSibling !== next)) parent.insertBefore(node, next);
    next = node;
  }
}

// Whatever an update adds or removes above it, the button under the pointer stays there, so that a click hits it.
function keepingAim(change) {
  const button = aimedAt();
  const before = button?.getBoundingClientRect().top;
  const main = byId('content');
  change();
  main.style.marginTop = '';
  if (!button?.isConnected) return;
  const drift = () => button.getBoundingClientRect().top - before;
  scrollBy(0, drift());
  // A page that cannot scroll that far is shifted.
  main.style.marginTop = `${-drift()}px`;
}

// ---- Asking the daemon

let answeredAt = Date.now();
let title = document.title;
let timer;
let newest = 0;

// fetch refuses an address that holds a user and a password, as the page's own may.
const address = relative => new URL(relative, location.origin + location.pathname);

async function update() {
  clearTimeout(timer);
  const turn = ++newest;
  try {
    const reply = await fetch(address(location.search), {
      headers: {Accept: 'text/html'},
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const fresh = new DOMParser().parseFromString(await reply.text(), 'text/html');
    if (turn !== newest) return;
    if (reply.status === 401) alarm('Landed no longer accepts your token. Reload to sign in.');
    else if (reply.status >= 500 || !fresh.getElementById('live')) alarm(excuse(reply, fresh));
    else show(fresh);
  } catch {
    if (turn !== newest) return;
    alarm('Landed is not answering.');
  }
  if (!document.hidden) timer = setTimeout(update, EVERY_MS);
}

function excuse(reply, page) {
  return page.getElementById('refusal')?.textContent ?? `Landed is not answering (HTTP ${reply.status}).`;
}

function show(fresh) {
  const focused = document.activeElement;
  const section = focused.closest('section');
  keepingAim(() => patch(byId('live'), fresh.getElementById('live')));
  // When the focused row is gone, the keyboard goes on from its section and not from the top.
  if (!focused.isConnected) section?.focus({preventScroll: true});
  patch(byId('as-of'), fresh.getElementById('as-of'));
  answeredAt = Date.now();
  document.title = title = fresh.title;
  document.body.classList.remove('cut-off');
  byId('alarm').hidden = true;
  byId('alarm-cause').textContent = '';
}

function alarm(cause) {
  const seconds = Math.round((Date.now() - answeredAt) / 1000);
  const age = seconds < 120 ? `${seconds} seconds` : `${Math.round(seconds / 60)} minutes`;
  byId('alarm').hidden = false;
  // A screen reader says the cause again whenever it is set.
  if (byId('alarm-cause').textContent !== cause) byId('alarm-cause').textContent = cause;
  byId('alarm-age').textContent = `What you see is ${age} old and may be wrong. Still trying.`;
  document.body.classList.add('cut-off');
  document.title = `No answer · ${title}`;
}

document.addEventListener('visibilitychange', () => document.hidden || update());
timer = setTimeout(update, EVERY_MS);

// ---- Searching, and other changes of address that need no new page

document.addEventListener('input', ({target}) => {
  if (!target.form?.hasAttribute('data-as-you-type')) return;
  const query = new URLSearchParams([...new FormData(target.form)].filter(([, value]) => value));
  // One search is one step in the history, after the page on which it began.
  history[history.state?.typed ? 'replaceState' : 'pushState']({typed: true}, '', query.size ? `?${query}` : './');
  clearTimeout(timer);
  newest++;
  timer = setTimeout(update, TYPING_MS);
});

document.addEventListener('click', event => {
  const link = event.target.closest('a[data-in-place]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  history.pushState(null, '', link.search);
  update();
});

addEventListener('popstate', () => {
  byId('search').value = new URLSearchParams(location.search).get('q') ?? '';
  update();
});

document.addEventListener('keydown', event => {
  if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target.matches('input')) return;
  event.preventDefault();
  byId('search').focus();
  byId('search').select();
});

// ---- Acting

function confirmed(question, consequence, verb, needsReason) {
  const dialog = byId('confirm');
  byId('confirm-question').textContent = question;
  byId('confirm-consequence').textContent = consequence;
  byId('confirm-yes').textContent = verb;
  Object.assign(byId('confirm-reason'), {value: '', hidden: !needsReason, required: needsReason});
  dialog.returnValue = '';
  dialog.showModal();
  if (needsReason) byId('confirm-reason').focus();
  return new Promise(resolve =>
    dialog.addEventListener('close', () => resolve(dialog.returnValue === 'yes'), {once: true}));
}

// The question may open under the pointer, and the second click of a double click must not answer it.
document.addEventListener('click', event => event.detail > 1 && event.target.id === 'confirm-yes' && event.preventDefault());

// Enter would otherwise press the form's first button, which goes back.
document.addEventListener('keydown', event => {
  if (event.key !== 'Enter' || event.target.id !== 'confirm-reason') return;
  event.preventDefault();
  byId('confirm-yes').click();
});

let toastTimer;

// While an answer is awaited, the text stays until the next replaces it.
function toast(text, {failed = false, waiting = false} = {}) {
  const box = byId('toast');
  if (box.textContent !== text) box.textContent = text;
  box.classList.toggle('failed', failed);
  clearTimeout(toastTimer);
  if (!waiting) toastTimer = setTimeout(() => (box.textContent = ''), failed ? 20000 : 6000);
}

const count = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`;
const ofRun = ({state, message}) => (state === 'cancelled' ? 'The run is cancelled.' : `The run is ${state}. ${message ?? ''}`);

// What an action did, by the end of its path. Only the answer can say: things may have moved on since the page was drawn.
const OUTCOMES = {
  pause: ({name, changed}) => (changed ? `${name} is paused.` : `${name} was paused already.`),
  resume: ({name, changed, intervals}) =>
    changed ? `${name} is resumed${intervals ? `, which releases ${count(intervals, 'interval')}` : ''}.` : `${name} was not paused.`,
  redeliver: ({to, queued}) => `Queued ${count(queued, 'event')} for ${to} again.`,
  rerun: ({id}) => `Made ${id}.`,
  backfill: ({first}) => `The backfill of ${first} is queued.`,
  dismiss: () => 'It is dismissed.',
  retry: ofRun,
  cancel: ofRun,
};

// The leader answers a request to fire later, and may refuse it. Checks can take minutes, so no other action waits for this.
async function followFire(path) {
  try {
    const reply = await fetch(address(path), {signal: AbortSignal.timeout(TIMEOUT_MS)});
    const {progress, message} = await reply.json();
    if (!reply.ok) throw new Error(`HTTP ${reply.status}`);
    const waiting = progress === 'pending' || progress === 'checking';
    toast(message, {waiting, failed: !waiting && progress !== 'fired'});
    if (waiting) setTimeout(followFire, FIRE_MS, path);
    else update();
  } catch {
    toast('Landed did not say whether it fired. Look at the events before you repeat it.', {failed: true});
  }
}

async function send({post, body}) {
  toast('Waiting for Landed to answer…', {waiting: true});
  try {
    const reply = await fetch(address(post), {
      method: 'POST',
      headers: {'Content-Type': 'application/json'},
      body: body || '{}',
      signal: AbortSignal.timeout(4 * TIMEOUT_MS),
    });
    const answer = await reply.json().catch(() => ({}));
    if (!reply.ok) return toast(answer.detail ?? `That failed with HTTP ${reply.status}.`, {failed: true});
    if (answer.progress) followFire(`${post}/${answer.id}`);
    else toast(OUTCOMES[post.split('/').pop()](answer));
  } catch {
    toast('Landed did not answer, so this may or may not have been done. Check the timeline before you repeat it.', {failed: true});
  }
}

let acting = false;

document.addEventListener('click', async event => {
  const button = event.target.closest('button[data-post]');
  if (!button || acting) return;
  // Copied now, since an update may change the button while the question is open.
  const action = {...button.dataset};
  acting = true;
  try {
    const body = JSON.parse(action.body || '{}');
    const needsReason = body.reason === '';
    if (!(await confirmed(action.question, action.consequence, button.textContent, needsReason))) return;
    if (needsReason) action.body = JSON.stringify({...body, reason: byId('confirm-reason').value});
    button.setAttribute('aria-busy', 'true');
    await send(action);
    button.removeAttribute('aria-busy');
    await update();
  } finally {
    acting = false;
  }
});
