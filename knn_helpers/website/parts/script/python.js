// Python, in a worker inside a frame that has no origin and may load nothing: see sandbox.html.
// The page fetches the files, and hands them in. What comes back is only ever shown as text.

const PYTHON_FILES = JSON.parse(document.body.dataset.python) // and their sizes
const WHY_NO_PYTHON = !Object.keys(PYTHON_FILES).length ? 'built-without'
  : location.protocol === 'file:' ? 'from-disk'
  : !window.WebAssembly ? 'old-browser' : null
const LONGEST_SILENCE_MS = 12_000 // the worker stops a loop sooner, unless the code ignores that
const LONGEST_START_MS = 120_000

let python // a promise of the function that asks it
let lastTurn = Promise.resolve()
let shareLoaded = null // from 0 to 1, while Python is starting

function setShareLoaded(share) {
  shareLoaded = share
  dispatchEvent(new Event('python'))
}

async function fetchPython() {
  const total = Object.values(PYTHON_FILES).reduce((sum, size) => sum + size)
  let loaded = 0
  return Object.fromEntries(await Promise.all(Object.keys(PYTHON_FILES).map(async name => {
    const response = await fetch(name, { cache: 'no-cache' }) // the site may have been rebuilt
    if (!response.ok) throw new Error(`${name}: ${response.status}`)
    const reader = response.body.getReader(), chunks = []
    for (let part; !(part = await reader.read()).done;) {
      chunks.push(part.value)
      loaded += part.value.length
      if (shareLoaded !== null) setShareLoaded(loaded / total)
    }
    return [name.split('/').pop(), await new Blob(chunks).arrayBuffer()]
  })))
}

async function openSandbox(files) {
  const frame = document.querySelector('#sandbox').content.firstElementChild.cloneNode()
  const { port1: port, port2: theirs } = new MessageChannel()
  await new Promise(loaded => document.body.append(Object.assign(frame, { onload: loaded })))
  frame.contentWindow.postMessage(files, '*', [theirs, ...Object.values(files)])

  // The next reply. If none comes, the worker is ended, and the error names the cell it was in.
  const reply = patience => new Promise((resolve, reject) => {
    let timer, cell
    const giveUp = reason => {
      port.close()
      frame.remove()
      python = null
      reject(Object.assign(new Error(reason), { cell }))
    }
    port.onmessage = ({ data }) => {
      clearTimeout(timer)
      if ('failure' in data) return giveUp(data.failure)
      if ('reply' in data) return resolve(data.reply)
      cell = data.starting
      timer = setTimeout(giveUp, patience)
    }
    timer = setTimeout(giveUp, patience)
  })
  await reply(LONGEST_START_MS)
  return async request => {
    port.postMessage(JSON.stringify(request))
    return JSON.parse(await reply(LONGEST_SILENCE_MS))
  }
}

function startPython() {
  if (!python) {
    setShareLoaded(0)
    python = fetchPython().then(openSandbox)
    python.catch(() => python = null).then(() => setShareLoaded(null))
  }
  return python
}

// One at a time, so that no answer's clock runs while it waits for another.
function askPython(request) {
  const turn = lastTurn.then(startPython).then(ask => ask(request))
  lastTurn = turn.catch(console.warn)
  return turn
}
