// Python drew every scene. This only chooses which of them to show.

function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), letter => letter.charCodeAt(0))
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream('gzip'))).text()
}

function startExplorer(explorer) {
  const find = selector => explorer.querySelector(selector)
  const { scenes, backdrops } = JSON.parse(find('script').textContent)
  const form = find('form'), box = find('.scene')
  const others = [...form.querySelectorAll('[name]:not([name=k])')]
  const added = []
  let wanted

  const addBackdrop = async number => {
    const textContent = await unpack(backdrops[number])
    document.head.append(Object.assign(document.createElement('style'), { textContent }))
  }

  async function show(isAnnounced) {
    for (const slider of form.querySelectorAll('[type=range]')) {
      const text = JSON.parse(slider.dataset.texts)[slider.value]
      slider.setAttribute('aria-valuetext', text)
      slider.parentElement.querySelector('b').textContent = text
      if (slider.name === 'k') explorer.dataset.k = slider.valueAsNumber + 1
    }
    const key = others.map(each => each.type === 'checkbox' ? +each.checked : each.value).join()
    if (key !== wanted) {
      const { html, needs } = scenes[wanted = key]
      box.setAttribute('aria-busy', true)
      const [scene] = await Promise.all([unpack(html), ...needs.map(n => added[n] ??= addBackdrop(n))])
      if (key !== wanted) return // a later choice has overtaken this one
      box.innerHTML = scene
      box.removeAttribute('aria-busy')
    }
    const sentence = find(`.knn-sentence .k${explorer.dataset.k}`)
    if (isAnnounced && sentence) find('[role=status]').textContent = sentence.textContent
  }

  form.addEventListener('input', () => show(true))
  form.addEventListener('submit', event => event.preventDefault())
  form.addEventListener('click', event => {
    if (!event.target.matches('button')) return
    event.target.parentElement.querySelector('input').valueAsNumber += +event.target.value
    show(true)
  })

  // A finger moves a slider as it lands. The browser cancels it if it then scrolls the page.
  for (const slider of form.querySelectorAll('[type=range]')) {
    let before
    slider.addEventListener('pointerdown', () => before = slider.value)
    slider.addEventListener('pointercancel', () => {
      slider.value = before
      show(true)
    })
  }

  // The star goes to the nearest place that has a scene.
  const movers = form.querySelectorAll('[data-axis]')
  if (movers.length) followPointer(box, pointer => {
    for (const slider of movers) {
      const distances = JSON.parse(slider.dataset.at).map(at => Math.abs(at - pointer[slider.dataset.axis]))
      slider.value = distances.indexOf(Math.min(...distances))
    }
    show(true)
  })

  find('.no-script').remove()
  form.hidden = false
  show(false)
}

if (window.DecompressionStream) document.querySelectorAll('.explorer').forEach(startExplorer)
