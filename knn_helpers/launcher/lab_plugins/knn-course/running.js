// Run All goes on past a learner's own cell, and a cell that never ran keeps its outputs.
//
// JupyterLab clears a cell's outputs as soon as it is queued. An error or an interrupt above it,
// a restart, or closing the tab would then leave it without its verdict.
import { isLessonCell } from "./lesson_cells.js";
import { message } from "./messages.js";

const MAY_FAIL = "raises-exception"; // Jupyter's own tag

// For the model of each cell that is queued or running: what it showed before.
const earlierResults = new WeakMap();

/** The cell's JSON, with its earlier outputs for as long as it waits for new ones. */
export function cellToSave(model) {
  const cell = model.sharedModel.toJSON();
  const earlier = earlierResults.get(model);
  if (!earlier || cell.outputs.length) return cell;
  const metadata = { ...cell.metadata, trusted: earlier.trusted };
  return { ...cell, metadata, outputs: earlier.outputs };
}

export function watchRuns({ NotebookActions, Notification }) {
  let failedCell, notice;

  function showWhereItStopped(notebook) {
    if (!notebook.widgets.includes(failedCell)) return;
    notebook.activeCellIndex = notebook.widgets.indexOf(failedCell);
    notebook.scrollToItem(notebook.activeCellIndex, "center");
    notice = Notification.warning(message("runStopped"), { autoClose: 15000 });
    failedCell = null;
  }

  NotebookActions.executionScheduled.connect(async (_, { notebook, cell }) => {
    if (notice) Notification.dismiss(notice);
    notice = failedCell = null;
    if (!isLessonCell(cell.model) && [...notebook.model.cells].some(isLessonCell)) {
      letItFail(cell.model);
    }
    const status = await keepOutputsUntilRun(cell);
    if (status === "error") failedCell = cell;
    if (status === "aborted") showWhereItStopped(notebook);
  });
}

function letItFail(model) {
  const tags = model.getMetadata("tags") ?? [];
  if (!tags.includes(MAY_FAIL)) model.setMetadata("tags", [...tags, MAY_FAIL]);
}

/** Resolves to the kernel's status for this run, or to nothing if it gave none. */
async function keepOutputsUntilRun(cell) {
  const { model } = cell;
  if (!model.sharedModel.getSource().trim()) return; // JupyterLab sends the kernel nothing.
  const { outputs, metadata } = cellToSave(model);
  const earlier = { outputs, trusted: Boolean(metadata.trusted) };
  earlierResults.set(model, earlier);

  await null; // JupyterLab sends the request just after its signal.
  const reply = await cell.outputArea.future?.done.catch(() => null);
  if (cell.isDisposed || earlierResults.get(model) !== earlier) return; // gone, or queued again
  earlierResults.delete(model);

  const status = reply?.content.status;
  if (status !== "ok" && status !== "error" && !model.outputs.length) {
    model.trusted = earlier.trusted;
    model.outputs.fromJSON(earlier.outputs);
  }
  return status;
}
