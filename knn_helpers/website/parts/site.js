// Python made every scene and every reply. This only chooses which of them to show.

for (const form of document.querySelectorAll('.exercise form')) {
  const reply = form.querySelector('.reply')
  form.querySelector('button').hidden = false
  form.addEventListener('input', () => reply.replaceChildren())
  form.addEventListener('submit', event => {
    event.preventDefault()
    const made = [...form.querySelectorAll('template')]
    reply.innerHTML = made.find(each => each.dataset.answer === form.answer.value).innerHTML
  })
}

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

  async function show(event) {
    for (const slider of form.querySelectorAll('[type=range]')) {
      const text = JSON.parse(slider.dataset.texts)[slider.value]
      slider.setAttribute('aria-valuetext', text)
      slider.parentElement.querySelector('b').textContent = text
      if (slider.name === 'k') explorer.dataset.k = text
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
    if (event && sentence) find('[role=status]').textContent = sentence.textContent
  }

  form.addEventListener('input', show)
  form.addEventListener('submit', event => event.preventDefault())
  form.addEventListener('click', event => {
    if (!event.target.matches('button')) return
    event.target.parentElement.querySelector('input').valueAsNumber += +event.target.value
    show(event)
  })

  // The star goes to the nearest place that has a scene.
  const movers = form.querySelectorAll('[data-axis]')
  let isDragging = false
  const follow = event => {
    if (!isDragging) return
    const { left, top, width, height } = find('.knn-target').getBoundingClientRect()
    const pointer = { x: (event.clientX - left) / width, y: (event.clientY - top) / height }
    for (const slider of movers) {
      const gaps = JSON.parse(slider.dataset.at).map(at => Math.abs(at - pointer[slider.dataset.axis]))
      slider.value = gaps.indexOf(Math.min(...gaps))
    }
    show(event)
  }
  // Nothing moves on a touch alone, which may be the start of a scroll.
  box.addEventListener('pointerdown', event => {
    isDragging = movers.length > 0 && event.button === 0 && !!event.target.closest('.knn-target')
    if (isDragging) box.setPointerCapture(event.pointerId)
  })
  box.addEventListener('pointermove', follow)
  box.addEventListener('pointerup', follow)
  box.addEventListener('lostpointercapture', () => isDragging = false)

  find('.no-script').remove()
  form.hidden = false
  show()
}

if (window.DecompressionStream) document.querySelectorAll('.explorer').forEach(startExplorer)
