// Finding one's way: the contents, and the place where the learner stopped.

const contents = document.querySelector('.contents details')
addEventListener('click', event => {
  if (contents && !event.target.closest('.contents summary')) contents.open = false
})

// Cells have the same ids in every language, which headings do not.
function keepPlace() {
  const marks = all('.text[id], .exercise, #my-work').filter(each => each.offsetParent)
  const passed = marks.filter(each => each.getBoundingClientRect().top < innerHeight / 3)
  if (passed.length) store('place', { page: PAGE, id: passed.pop().id })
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
