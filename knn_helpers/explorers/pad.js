
// The drawing pad. This follows explorer.js, and uses its names. The ink is drawn here, so that it
// keeps up with the hand. Python hears of all the strokes whenever one ends.
let strokes = [], pen
const showInk = () => find('.knn-pad path')
  .setAttribute('d', strokes.map(points => `M${points[0]}L${points.join(' ')}`).join(''))
const addPoint = ({ clientX, clientY }) => {
  const toPad = find('.knn-pad svg').getScreenCTM().inverse()
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPad)
  const { width, height } = find('.knn-pad svg').viewBox.baseVal
  // What lies outside the pad cannot be seen, so it must not count.
  const within = (place, end) => Math.round(Math.min(Math.max(place, 0), end))
  strokes.at(-1).push([within(x, width), within(y, height)])
  showInk()
}
root.addEventListener('pointerdown', event => {
  const pad = event.target.closest('.knn-pad svg')
  if (!pad || event.button !== 0 || pen !== undefined) return
  pad.setPointerCapture(pen = event.pointerId)
  strokes.push([])
  addPoint(event)
})
root.addEventListener('pointermove', event => event.pointerId === pen && addPoint(event))
root.addEventListener('lostpointercapture', event => {
  if (event.pointerId !== pen) return
  pen = undefined
  tellPython({ strokes })
})
root.addEventListener('click', event => {
  if (!event.target.closest('.knn-pad button')) return
  strokes = []
  showInk()
  tellPython({ strokes })
})
