// Where each exercise stands, and what a page shows of that. Python gave every mark.

// A verdict holds only for the text that it judged, and for the exercise as it was then.
function standing({ name, task, wording }) {
  const answer = stored(`answer ${name}`), verdict = stored(`verdict ${name}`)
  if (!answer) return { state: 'not tried' } // not translated: a stored mark
  if (verdict?.text !== answer.text) return { answer, state: 'not run' } // not translated: a stored mark
  const isReworded = verdict.language === document.documentElement.lang && verdict.wording !== wording
  if (verdict.task !== task || isReworded) return { answer, state: 'changed' }
  return { answer, verdict, state: verdict.mark }
}

// The templates hold every sentence. This shows those that apply.
function showOnly(box, ...names) {
  for (const each of box.querySelectorAll('[data-when]')) each.hidden = !names.includes(each.dataset.when)
}

function element(tag, textContent) {
  return Object.assign(document.createElement(tag), { textContent })
}

const all = selector => [...document.querySelectorAll(selector)]

watch(() => {
  for (const count of all('[data-count]')) {
    const done = JSON.parse(count.dataset.count).filter(each => standing(each).state === 'right').length
    count.querySelector('b').textContent = count.querySelector('progress').value = done
  }
  for (const row of all('[data-state-of]')) showOnly(row, standing(JSON.parse(row.dataset.stateOf)).state)
})
all('.with-script').forEach(each => each.classList.remove('with-script'))

for (const warning of all('.not-saved')) {
  const isRefused = !canStore()
  watch(() => warning.hidden = !isRefused && !unsaved.size)
}
addEventListener('beforeunload', event => {
  if ([...unsaved.keys()].some(key => key.startsWith('answer '))) event.preventDefault()
})

for (const button of all('.clear')) {
  button.addEventListener('click', () => confirm(button.dataset.confirm) && clearStore())
}
