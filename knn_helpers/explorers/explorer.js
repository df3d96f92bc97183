// What ipywidgets leaves undone in the browser. `this` is an element inside the explorer.
// It chooses among frames that Python made, and works nothing out.
const root = this.closest('.knn-explorer')
if (!root || root.knnReady) return
root.knnReady = true
root.lang = this.lang
const find = selector => root.querySelector(selector)

// The still picture is for viewers that cannot show the widget.
let around = root
while (around && !around.querySelector(this.dataset.still)) around = around.parentElement
around?.querySelector(this.dataset.still).style.setProperty('display', 'none')

// JupyterLab would take M in a menu to mean 'turn this cell into Markdown'.
root.addEventListener('keydown', event => {
  const isCommand = event.ctrlKey || event.metaKey || event.key === 'Escape' // not translated: a key
  const runsCell = event.key === 'Enter' && (event.shiftKey || event.altKey) // not translated: a key
  if (!isCommand && !runsCell) event.stopPropagation()
})

// A click on a track or a picture focuses nothing, so the next key would go to JupyterLab.
root.tabIndex = -1
let pressed
root.addEventListener('pointerdown', event => { pressed = event.target }, true)
root.addEventListener('pointerup', () => {
  const control = pressed?.closest('.knn-control') ?? find('.knn-k')
  if (!control.contains(document.activeElement))
    control.querySelector('[role=slider], select, input').focus({preventScroll: true}) // not translated: CSS
}, true)

// ipywidgets takes a number that is typed beside a slider only on Enter.
root.addEventListener('focusout', ({target}) => {
  if (target.matches('.widget-readout'))
    target.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', keyCode: 13, bubbles: true})) // not translated: a key
})

// Through a text box, which sends only its latest value, so a fast drag leaves no queue.
const tellPython = message => {
  const box = find('.knn-messages input')
  box.value = JSON.stringify({...message, at: Date.now()})
  box.dispatchEvent(new Event('input', {bubbles: true}))
}

let lastSentence, lastAlone
const refresh = () => {
  const k = find('.knn-k .widget-readout')?.textContent
  const sentences = [...root.querySelectorAll('.knn-sentence p')]
  const sentence = sentences.find(p => p.classList.contains('k' + k))
  // Python works out the other frames once this one is painted, or it would hold this one up.
  if (sentences.length === 1 && sentences[0] !== lastAlone) {
    lastAlone = sentences[0]
    requestAnimationFrame(() => setTimeout(tellPython))
  }
  if (sentence) {
    if (root.dataset.k !== k) root.dataset.k = k
    if (lastSentence && lastSentence !== sentence.textContent)
      find('[role=status]').textContent = sentence.textContent
    lastSentence = sentence.textContent
  }
  const noKernel = root.classList.contains('jupyter-widgets-disconnected')
  for (const control of root.querySelectorAll('.knn-control')) {
    control.inert = noKernel && !control.classList.contains('knn-k')
    control.querySelector('[role=slider]:not([aria-label])')
      ?.setAttribute('aria-label', control.querySelector('label').textContent)
  }
}
const watcher = new MutationObserver(refresh)
watcher.observe(root, {childList: true, subtree: true, attributeFilter: ['class']})
refresh()

followPointer(root, ({x, y}, isDown) => tellPython({pointer: [x, y, isDown]}))
