// For Node.js, in a folder with Pyodide, numpy.zip and course.zip.
// Compiles the modules that a check imports:
// a browser would spend most of its first wait on that. Only Pyodide's own Python can do it.
import { readFileSync, writeFileSync } from 'node:fs'
import { loadPyodide } from './pyodide.mjs'

const pyodide = await loadPyodide()
for (const name of ['numpy.zip', 'course.zip']) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(name)), 'zip')
}
pyodide.runPython(`
import knn_helpers.exercises.page_runs, numpy.random, random, uuid
import importlib.util, marshal, os, sys, zipfile

with zipfile.ZipFile("/compiled.zip", "w") as archive:
    for file, module in {getattr(m, "__file__", None): m for m in sys.modules.values()}.items():
        if not hasattr(loader := module.__loader__, "get_data") or not str(file).endswith(".py"):
            continue
        code = marshal.dumps(compile(loader.get_data(file), file, "exec"))
        unchecked = importlib.util.MAGIC_NUMBER + (1).to_bytes(12, "little")  # PEP 552
        if ".zip/" in file:
            name = file.partition(".zip/")[2] + "c"
        else:
            name = os.path.relpath(importlib.util.cache_from_source(file))
        archive.writestr(name, unchecked + code)
`)
writeFileSync('compiled.zip', pyodide.FS.readFile('/compiled.zip'))
