// A stray key must not change the type of a lesson's own cell, or join or split it.
import { message } from "./messages.js";

export const isLessonCell = (model) => model.getMetadata("deletable") === false;

const selected = (notebook) => notebook.widgets.filter((cell) => notebook.isSelectedOrActive(cell));

// The cells that each action would change. Keys, menus and the toolbar all call these actions.
const CHANGED_BY = {
  changeCellType: (notebook, type) => selected(notebook).filter(({ model }) => model.type !== type),
  setMarkdownHeader: selected,
  splitCell: (notebook) => [notebook.activeCell],
  mergeCells(notebook, withCellAbove) {
    const cells = selected(notebook);
    const neighbour = notebook.widgets[notebook.activeCellIndex + (withCellAbove ? -1 : 1)];
    return cells.length === 1 && neighbour ? [...cells, neighbour] : cells;
  },
};

export function protectLessonCells({ NotebookActions, Notification }) {
  let notice;
  for (const [name, changedBy] of Object.entries(CHANGED_BY)) {
    const action = NotebookActions[name];
    NotebookActions[name] = (notebook, ...options) => {
      const act = () => action(notebook, ...options);
      if (!changedBy(notebook, ...options).some(({ model }) => isLessonCell(model))) return act();

      // A cell whose type was changed in another editor needs a way back.
      const { activeCell } = notebook;
      const callback = () => notebook.activeCell === activeCell && act();
      if (notice) Notification.dismiss(notice);
      notice = Notification.info(message("lessonCell"), {
        autoClose: 8000,
        actions: [{ label: message("doItAnyway"), callback }],
      });
    };
  }
}
