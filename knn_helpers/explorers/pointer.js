// For notebooks and the website alike. Calls moveTo({x, y}, isDown) as the query is moved inside
// `box`, with shares of the picture. A finger drags only the star, so that the page still scrolls.
function followPointer(box, moveTo) {
  let lastMove, wasTouched
  const report = (event, isDown) => {
    const { left, top, width, height } = box.querySelector('.knn-target').getBoundingClientRect()
    moveTo({ x: (event.clientX - left) / width, y: (event.clientY - top) / height }, isDown)
  }
  box.addEventListener('pointerdown', event => {
    wasTouched = event.pointerType !== 'mouse'
    if (event.button !== 0 || !event.target.closest(wasTouched ? '.knn-grip' : '.knn-target')) return
    box.setPointerCapture(event.pointerId)
    lastMove = event
  })
  box.addEventListener('touchstart', event => lastMove && event.preventDefault(), { passive: false })
  box.addEventListener('pointermove', event => lastMove && report(lastMove = event, true))
  box.addEventListener('lostpointercapture', () => {
    if (lastMove) report(lastMove, false)
    lastMove = null
  })
  // A touch becomes a click only if it did not scroll.
  box.addEventListener('click', event => {
    if (wasTouched && event.target.closest('.knn-target')) report(event, false)
  })
}
