// The learner's work, in this browser. docs/website.md has the format.
// Each thing has a key of its own, so that a tab writes only what was changed in it.

const SITE = `knn-course ${new URL(document.body.dataset.root, location).pathname} ` // not translated: a stored key
const PREFIX = `${SITE}v1 `
const PAGE = document.body.dataset.page
const unsaved = new Map() // what the browser would not take
const watchers = []

function stored(key) {
  if (unsaved.has(key)) return unsaved.get(key)
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key))
  } catch {
    return null
  }
}

function store(key, value) {
  unsaved.set(key, value)
  for (const [key, value] of unsaved) {
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(value))
      unsaved.delete(key)
    } catch { /* It is turned off, or full. The page says so, and tries again next time. */ }
  }
  tellWatchers()
}

function keysFrom(start) {
  try {
    return Object.keys(localStorage).filter(key => key.startsWith(start))
  } catch {
    return []
  }
}

function canStore() {
  try {
    localStorage.setItem(`${SITE}trial`, '1')
    localStorage.removeItem(`${SITE}trial`)
    return true
  } catch {
    return false
  }
}

function clearStore() {
  unsaved.clear()
  keysFrom(SITE).forEach(key => localStorage.removeItem(key))
  tellWatchers()
}

// Calls it now, and whenever this tab or another changes the work.
function watch(watcher) {
  watchers.push(watcher)
  watcher()
}

function tellWatchers() {
  watchers.forEach(watcher => watcher())
}

addEventListener('storage', tellWatchers)
addEventListener('pageshow', tellWatchers) // Back can wake a page that has heard nothing
addEventListener('focus', tellWatchers)
