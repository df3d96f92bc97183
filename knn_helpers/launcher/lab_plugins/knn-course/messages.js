// Every sentence that the plugin shows. JupyterLab cuts a notification off at 140 characters.
const { knnMessages } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const translations = new Map(knnMessages);
const tr = (english) => translations.get(english) ?? english;

const MESSAGES = {
  caughtUp: tr(
    "{file} was changed in another tab or program. This tab now has those changes too.",
  ),
  keptBoth: tr(
    "{file} was changed in another tab or program. Where a cell has two versions, this tab's is in a note under it.",
  ),
  otherVersion: tr(
    "**The cell above had two versions,** because it was changed in two tabs or programs. Here is the other one. Copy what you need, and then delete this note.",
  ),
  noServer: tr(
    "{file} is not saved: the course does not answer. Keep this tab open, and start the course again if it has stopped.",
  ),
  notSaved: tr("{file} is not saved. To keep your work, try File > Save Notebook As. {reason}"),
  runStopped: tr(
    "The run stopped at this cell. The cells after it did not run, so any results under them are from before.",
  ),
  lessonCell: tr(
    "Nothing was changed: the lesson needs its own cells to keep their type, and not be joined or split.",
  ),
  doItAnyway: tr("Do it anyway"),
};

export function message(name, fields = {}) {
  return MESSAGES[name].replace(/\{(\w+)\}/g, (_, field) => fields[field]);
}
