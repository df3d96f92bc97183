// Finding one's way: the contents, and the place where the learner stopped.

const contents = document.querySelector('.contents details')
addEventListener('click', event => {
  if (contents && !event.target.closest('.contents summary')) contents.open = false
})

// The last mark that the reader has reached. Every edition has the same ids.
function placeReached() {
  const marks = all('.text[id], .exercise, main :is(h2, h3)[id]').filter(each => each.offsetParent)
  return marks.filter(each => each.getBoundingClientRect().top < innerHeight / 3).pop()?.id
}

function keepPlace() {
  const id = placeReached()
  if (id) store('place', { page: PAGE, id })
}

for (const link of all('.languages a')) {
  link.addEventListener('click', () => {
    if (contents) contents.open = false // while open, it pushes the text down
    link.hash = scrollY && placeReached() || ''
  })
}

if ('isLesson' in document.body.dataset) {
  let timer
  addEventListener('scroll', () => {
    clearTimeout(timer)
    timer = setTimeout(keepPlace, 500)
  })
}

watch(() => {
  const place = stored('place')
  for (const link of all('.go-on')) {
    link.hidden = link.dataset.page !== place?.page
    link.hash = link.hidden ? '' : place.id
  }
})
