// A text area that indents, numbers its lines, and can be left by keyboard.

const INDENT = '    '

// Unlike setting the value, this can be undone.
function replaceRange(area, start, end, text) {
  area.focus()
  area.setSelectionRange(start, end)
  if (text || start < end) document.execCommand(text ? 'insertText' : 'delete', false, text)
}

function lineBefore(area) {
  return area.value.slice(0, area.selectionStart).split('\n').pop()
}

function shiftLines(area, isRight) {
  const { value, selectionStart, selectionEnd } = area
  const start = selectionStart - lineBefore(area).length
  const end = `${value}\n`.indexOf('\n', Math.max(selectionStart, selectionEnd - 1))
  const shifted = value.slice(start, end).replace(isRight ? /^/gm : /^( {1,4}|\t)/gm, isRight ? INDENT : '')
  replaceRange(area, start, end, shifted)
  const last = Math.max(start, selectionEnd + area.value.length - value.length)
  area.setSelectionRange(selectionStart === selectionEnd ? last : start, last)
}

function startEditor(form) {
  const area = form.answer
  let isEditing = false // until then Tab moves on, so that nobody is caught while passing through

  area.addEventListener('pointerup', () => isEditing = true)
  area.addEventListener('input', () => isEditing = true)
  area.addEventListener('blur', () => isEditing = false)
  area.addEventListener('keydown', event => {
    if (event.isComposing) return
    if (event.key === 'Escape') isEditing = false // not translated: a key
    else if (event.key.startsWith('Arrow')) isEditing = true // not translated: a key
    else if (event.key === 'Tab' && isEditing) { // not translated: a key
      event.preventDefault()
      shiftLines(area, !event.shiftKey)
    } else if (event.key === 'Enter' && (event.shiftKey || event.ctrlKey || event.metaKey)) { // not translated: a key
      event.preventDefault()
      form.querySelector('.check').click()
    }
  })

  // A phone's keyboard does not say which key was pressed, only what it is about to do.
  area.addEventListener('beforeinput', event => {
    const { selectionStart: start, selectionEnd: end } = area, line = lineBefore(area)
    const instead = (from, text) => {
      event.preventDefault()
      replaceRange(area, from, end, text)
    }
    if (event.inputType === 'insertLineBreak') {
      instead(start, `\n${line.match(/^\s*/)[0]}${/^[^#]*:\s*(#.*)?$/.test(line) ? INDENT : ''}`)
    } else if (event.inputType === 'deleteContentBackward' && start === end && /^( {4})+$/.test(line)) {
      instead(start - INDENT.length, '')
    } else if (event.inputType === 'insertText' && /^[‘’“”]$/.test(event.data)) {
      instead(start, '‘’'.includes(event.data) ? "'" : '"')
    }
  })

  for (const button of form.querySelectorAll('[data-shift]')) {
    button.addEventListener('mousedown', event => event.preventDefault()) // keeps the keyboard up
    button.addEventListener('click', () => shiftLines(area, button.dataset.shift === 'right'))
  }
  const again = form.querySelector('.again')
  again.addEventListener('click', () => {
    if (confirm(again.dataset.confirm)) replaceRange(area, 0, area.value.length, area.defaultValue)
  })

  watch(() => {
    const numbers = area.value.split('\n').map((_, index) => index + 1)
    form.querySelector('.line-numbers').textContent = numbers.join('\n')
    area.rows = numbers.length + 1
  })
}
