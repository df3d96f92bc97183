// Starts Python from the files that the page hands in, and passes answers to the checker.

const PATIENCE_MS = 5000 // for each cell
const MOST_MEMORY = 512 * 2 ** 20 // a phone closes a page that takes much more

const grow = WebAssembly.Memory.prototype.grow
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * 2 ** 16 > MOST_MEMORY) throw new RangeError()
  return grow.call(this, pages)
}

// Where WebAssembly fails, Pyodide only warns, and then waits for ever.
console.warn = warning => warning instanceof Error && postMessage({ failure: `${warning}` })

async function load(files) {
  const text = name => new TextDecoder().decode(files[name])
  const { loadPyodide } = await import(`data:text/javascript,${encodeURIComponent(text('pyodide.mjs'))}`)
  // This one is run as a function. A megabyte of address makes it slow, and WebKit refuses a blob.
  const body = text('pyodide.asm.mjs').replaceAll('import.meta.url', '"file:///"').replace('export default ', 'return ') // not translated: code
  // Pyodide insists on fetching two of its files, and the real fetch is refused here.
  const realFetch = fetch, headers = { 'Content-Type': 'application/wasm' }
  self.fetch = async address => new Response(files[`${address}`.split('/').pop()], { headers })
  const pyodide = await loadPyodide({
    indexURL: 'file:///',
    lockFileContents: text('pyodide-lock.json'),
    createPyodideModule: new Function(`'use strict';${body}`)(), // not translated: code
  })
  self.fetch = realFetch
  for (const name of ['numpy.zip', 'course.zip']) pyodide.unpackArchive(files[name], 'zip')
  return pyodide
}

async function serve(files) {
  const pyodide = await load(files)
  const judge = pyodide.pyimport('knn_helpers.exercises.page_runs').judge_json
  let deadline = Infinity

  // Python looks here now and then, and takes a 2 as the notebook's stop button.
  // Memory shared with the page would do the same, but needs headers that static hosts lack.
  pyodide.setInterruptBuffer({
    get 0() {
      if (Date.now() < deadline) return 0
      deadline = Date.now() + PATIENCE_MS
      return 2
    },
    set 0(_) {},
  })
  const starting = name => {
    deadline = Date.now() + PATIENCE_MS
    postMessage({ starting: name })
  }
  onmessage = ({ data }) => {
    try {
      deadline = Infinity
      postMessage({ reply: judge(data, starting) })
    } catch (error) {
      postMessage({ failure: `${error}` })
    }
  }
  postMessage({ reply: null })
}

onmessage = ({ data }) => {
  onmessage = null
  serve(data).catch(error => postMessage({ failure: `${error}` }))
}
