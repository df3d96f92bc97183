// Every sentence that the plugin shows. JupyterLab cuts a notification off at 140 characters.
const MESSAGES = {
  caughtUp: "{file} was changed in another tab or program. This tab now has those changes too.",
  keptBoth:
    "{file} was changed in another tab or program. Where a cell has two versions, this tab's is in a note under it.",
  otherVersion:
    "**The cell above had two versions,** because it was changed in two tabs or programs. Here is the other one. Copy what you need, and then delete this note.",
  noServer:
    "{file} is not saved: the course does not answer. Keep this tab open, and start the course again if it has stopped.",
  notSaved: "{file} is not saved. To keep your work, try File > Save Notebook As. {reason}",
  runStopped:
    "The run stopped at this cell. The cells after it did not run, so any results under them are from before.",
  lessonCell:
    "Nothing was changed: the lesson needs its own cells to keep their type, and not be joined or split.",
  doItAnyway: "Do it anyway",
};

export function message(name, fields = {}) {
  return MESSAGES[name].replace(/\{(\w+)\}/g, (_, field) => fields[field]);
}
