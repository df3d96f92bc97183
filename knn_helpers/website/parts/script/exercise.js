// An exercise: keep its answer, get a verdict on it, and show that.

function replyBox({ kind, heading, words = [], block }) {
  const box = Object.assign(element('div'), { className: kind })
  if (heading) box.append(element('b', heading), ' ')
  box.append(...words.map((text, index) => element(index % 2 ? 'code' : 'span', text)))
  if (block) box.append(element('pre', block))
  return box
}

function startExercise(section, place) {
  const identity = JSON.parse(section.dataset.exercise), { name, wording } = identity
  const { cell, replies, ending } = JSON.parse(section.querySelector('script').textContent)
  const form = section.querySelector('form'), isCode = section.matches('.code')
  const language = document.documentElement.lang
  const canCheck = !isCode || !WHY_NO_PYTHON
  const source = () => isCode ? form.answer.value + ending : replies[form.answer.value]?.source
  let checking = null, trouble = null, isBegun = false, drawn

  function keepAnswer() {
    store(`answer ${name}`, { text: form.answer.value, source: source(), page: PAGE })
    store('place', { page: PAGE, id: section.id })
  }

  function show() {
    const { answer, verdict, state } = standing(identity)
    const text = answer?.text ?? form.answer.defaultValue ?? ''
    if (form.answer.value !== text) {
      form.reset()
      form.answer.value = text
    }
    const isWaiting = checking === text
    // The verdict may be from another edition. This page has its own words for an answer on offer.
    const reply = verdict && (isCode ? verdict : replies[text])
    form.querySelector('.reply').lang = reply?.language ?? language
    const boxes = JSON.stringify(isWaiting || trouble?.text === text ? [] : reply?.shown ?? [])
    if (boxes !== drawn) { // or a screen reader would read it out again at every change
      form.querySelector('.reply').replaceChildren(...JSON.parse(drawn = boxes).map(replyBox))
    }
    form.toggleAttribute('data-checking', isWaiting)
    if (!canCheck) return showOnly(section, WHY_NO_PYTHON)
    if (isBegun && shareLoaded !== null) {
      form.querySelector('progress').value = shareLoaded
      return showOnly(section, shareLoaded < 1 ? 'loading' : 'starting')
    }
    if (isWaiting) return showOnly(section, 'checking')
    if (trouble?.text === text) return showOnly(section, trouble.kind)
    showOnly(section, state, verdict?.lacks_a_name && 'names')
  }

  async function check() {
    const text = form.answer.value
    if (checking === text) return
    checking = text
    trouble = null
    keepAnswer()
    try {
      const earlier = exercises.slice(0, place).filter(each => each.isCode).map(each => [each.name, each.source()])
      const reply = isCode ? await askPython({ name, code: source(), earlier, language }) : replies[text]
      if (reply.task !== identity.task) trouble = { text, kind: 'rebuilt' }
      // Meanwhile the work may have been cleared, or another text checked in another tab.
      else if (stored(`answer ${name}`)?.text === text) {
        store(`verdict ${name}`, { ...reply, text, wording, language })
      }
    } catch ({ cell }) {
      trouble = { text, kind: !cell ? 'no-start' : cell === name ? 'ended' : 'ended-earlier' }
    }
    if (checking === text) checking = null
    show()
  }

  form.addEventListener('input', () => {
    keepAnswer()
    if (isCode && canCheck && !isBegun) {
      isBegun = true
      startPython()
    }
  })
  form.addEventListener('submit', event => {
    event.preventDefault()
    isBegun = isCode
    if (canCheck) check()
  })
  addEventListener('python', show)
  watch(show)
  form.querySelector('.check').hidden = !canCheck
  if (isCode) {
    startEditor(form)
    // Where code cannot run, the editor is there only for what was typed before.
    form.hidden = !canCheck && !standing(identity).answer
    section.querySelector('.start').classList.toggle('paper', !form.hidden)
  }
  return { identity, name, cell, isCode, source }
}

const exercises = all('[data-exercise]').map(startExercise)
