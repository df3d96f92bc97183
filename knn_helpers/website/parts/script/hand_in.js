// "Download my work": the learner's copy of the lesson, with what Python made put into its cells.

function startHandIn(form) {
  const { notebook, file, nameTag, nameLine } = JSON.parse(form.querySelector('script').textContent)

  function filledIn(learner) {
    const copy = JSON.parse(JSON.stringify(notebook))
    const nameCell = copy.cells.find(cell => cell.metadata.tags?.includes(nameTag))
    if (nameCell) nameCell.source = nameLine + learner
    else copy.cells.unshift({ id: nameTag, cell_type: 'raw', metadata: { tags: [nameTag] }, source: nameLine + learner })
    for (const exercise of exercises) {
      const { answer, verdict } = standing(exercise.identity)
      const cell = copy.cells.find(cell => cell.id === exercise.cell)
      if (answer) Object.assign(cell, { source: answer.source ?? cell.source, outputs: verdict?.outputs ?? [] })
    }
    return copy
  }

  form.addEventListener('input', () => store('name', form.learner.value))
  form.addEventListener('submit', event => {
    event.preventDefault()
    const learner = form.learner.value.trim()
    const content = new Blob([JSON.stringify(filledIn(learner), null, 1)], { type: 'application/x-ipynb+json' })
    const download = `${file}-${learner.replace(/[^\p{L}\p{M}\p{N}]+/gu, '_').slice(0, 40)}.ipynb`
    Object.assign(element('a'), { href: URL.createObjectURL(content), download }).click()
  })
  watch(() => {
    const learner = stored('name') ?? ''
    if (form.learner.value !== learner) form.learner.value = learner
  })
}

// A rebuilt site may have dropped an exercise. What was typed for it can still be copied.
function showLeftOver(box) {
  const answers = keysFrom(`${PREFIX}answer `)
    .filter(key => !exercises.some(({ name }) => key === `${PREFIX}answer ${name}`))
    .map(key => stored(key.slice(PREFIX.length)))
    .filter(answer => answer?.page === PAGE && answer.source)
  box.hidden = !answers.length
  box.querySelector('pre').textContent = answers.map(answer => answer.source).join('\n\n\n')
}

all('.hand-in').forEach(startHandIn)
all('.left-over').forEach(box => watch(() => showLeftOver(box)))
