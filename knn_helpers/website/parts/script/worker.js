// Starts Python from the files that the page hands in, and passes answers to the checker.

const PATIENCE_MS = 5000 // for each cell
const MOST_MEMORY = 512 * 2 ** 20 // a phone closes a page that takes much more

const grow = WebAssembly.Memory.prototype.grow
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * 2 ** 16 > MOST_MEMORY) throw new RangeError()
  return grow.call(this, pages)
}

async function load(files) {
  const text = name => new TextDecoder().decode(files[name])
  const script = name => import(`data:text/javascript,${encodeURIComponent(text(name))}`)
  // Pyodide insists on fetching two of its files, and the real fetch is refused here.
  const realFetch = fetch, headers = { 'Content-Type': 'application/wasm' }
  self.fetch = async address => new Response(files[`${address}`.split('/').pop()], { headers })
  const pyodide = await (await script('pyodide.mjs')).loadPyodide({
    indexURL: 'file:///',
    lockFileContents: text('pyodide-lock.json'),
    createPyodideModule: (await script('pyodide.asm.mjs')).default,
  })
  self.fetch = realFetch
  for (const name of ['numpy.zip', 'course.zip']) pyodide.unpackArchive(files[name], 'zip')
  return pyodide
}

async function serve(files, port) {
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
    port.postMessage({ starting: name })
  }
  port.onmessage = ({ data }) => {
    try {
      deadline = Infinity
      port.postMessage({ reply: judge(data, starting) })
    } catch (error) {
      port.postMessage({ failure: `${error}` })
    }
  }
  port.postMessage({ reply: null })
}

onmessage = ({ data, ports: [port] }) => {
  onmessage = null
  serve(data, port).catch(error => port.postMessage({ failure: `${error}` }))
}
