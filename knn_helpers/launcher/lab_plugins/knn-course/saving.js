// Notebooks are saved here, one save at a time, and never over a version that this tab has not
// seen: the tab first takes in what changed in the file. So there is nothing to ask the learner.
//
// JupyterLab's own saving offers to overwrite, slows down after one slow save, mistakes its own
// save for another's, and before 4.6.7 calls what was typed during a save saved.
import { byId, differInText, gist, merge, withIds } from "./merging.js";
import { message } from "./messages.js";
import { cellToSave } from "./running.js";

const AUTOSAVE_MS = 5000;
const TRIES = 3;
const FIRST_FORMAT_WITH_IDS = 5;
const [NOT_FOUND, CONFLICT] = [404, 409];

export function takeOverSaving(lab, panel) {
  const { context } = panel;
  // A second view of an open notebook shares its context.
  if (!context.isReady) context.ready.then(() => new Saver(lab, context, panel.content).start());
}

const versionOf = ({ last_modified, size }) => ({ last_modified, size });

class Saver {
  queue = Promise.resolve();

  constructor(lab, context, view) {
    Object.assign(this, { lab, context, view, model: context.model });
    this.startFromFile();
  }

  start() {
    const { context, model } = this;
    const revert = context.revert.bind(context);
    context.revert = () => this.inTurn(() => revert().then(() => this.startFromFile()));
    context.save = () => {
      // Asked when no cell has changed, it still saves: a slider may have moved.
      const always = !model.dirty;
      return this.inTurn(() => this.save(always));
    };

    // JupyterLab calls a notebook unsaved whenever a widget appears, even one from another tab.
    model.stateChanged.connect((_, { name, newValue }) => {
      // After the change, if there is one, but before any timer: the next may be an autosave.
      if (name === "dirty" && newValue) queueMicrotask(() => this.updateDirty());
    });
    this.updateDirty();

    // Leaving a tab saves it and coming back updates it, so that two tabs seldom differ at all.
    const listening = new AbortController();
    const { signal } = listening;
    const catchUp = () => this.inTurn(() => this.catchUp()).catch(console.warn);
    window.addEventListener("focus", catchUp, { signal });
    window.addEventListener("blur", () => this.autosave(), { signal });
    context.disposed.connect(() => listening.abort());
    this.keepSaving();
  }

  async keepSaving() {
    while (!this.context.isDisposed) {
      await new Promise((wake) => setTimeout(wake, AUTOSAVE_MS));
      await this.autosave();
    }
  }

  async autosave() {
    if (this.context.canSave) await this.inTurn(() => this.save(false)).catch(console.warn);
  }

  inTurn(task) {
    const result = this.queue.then(() => (this.context.isDisposed ? undefined : task()));
    this.queue = result.catch(() => {});
    return result;
  }

  startFromFile() {
    this.base = this.cells(); // what the file held when this tab last read or wrote it
    this.version = null; // of that file, once the server has been asked
    this.typed = new Set();
    this.updateDirty();
  }

  cells() {
    return [...this.model.cells].map(cellToSave);
  }

  updateDirty() {
    if (this.model.isDisposed) return;
    this.model.dirty = !this.lab.deepEqual(this.cells().map(gist), this.base.map(gist));
  }

  noteTyping(cells) {
    const inBase = byId(this.base);
    for (const cell of cells) {
      if (differInText(cell, inBase.get(cell.id) ?? { source: "" })) this.typed.add(cell.id);
    }
  }

  async save(always) {
    if (!always && !this.model.dirty) return;
    const { saveState } = this.context;
    for (let tries = 1; ; tries++) {
      try {
        await this.catchUp();
        saveState.emit("started"); // The widgets put their state into the notebook on this.
        await this.write();
        break;
      } catch (error) {
        if (error.response?.status === CONFLICT && tries < TRIES) continue;
        saveState.emit("failed");
        this.warnNotSaved(error);
        throw error;
      }
    }
    saveState.emit("completed");
    if (this.warning) this.lab.Notification.dismiss(this.warning);
    this.warning = null;
  }

  async write() {
    const cells = this.cells();
    const content = { ...this.model.toJSON(), cells };
    content.nbformat_minor = Math.max(content.nbformat_minor, FIRST_FORMAT_WITH_IDS);
    // The launcher's server refuses if the file is no longer the version that this replaces.
    const request = { type: "notebook", format: "json", content, knn_replaces: this.version };
    this.noteTyping(cells);
    this.version = versionOf(await this.lab.contents.save(this.context.path, request));
    this.base = cells;
    this.updateDirty();
  }

  async catchUp() {
    const { contents, deepEqual } = this.lab;
    const { path } = this.context;
    try {
      if (deepEqual(versionOf(await contents.get(path, { content: false })), this.version)) return;
    } catch (error) {
      if (error.response?.status === NOT_FOUND) return; // The next save makes it again.
      throw error;
    }
    const file = await contents.get(path, { type: "notebook", content: true });
    if (this.context.isDisposed) return;
    this.takeIn(file.content);
    this.version = versionOf(file);
  }

  takeIn(notebook) {
    const { deepEqual, Notification } = this.lab;
    const [tab, file] = [this.cells(), withIds(notebook.cells, this.base)];
    this.noteTyping(tab);
    const { cells, keptBoth } = merge({ base: this.base, tab, file, typed: this.typed, deepEqual });
    if (cells.length !== tab.length || cells.some((cell, index) => cell !== tab[index])) {
      this.show(cells, tab);
      Notification.info(this.about(keptBoth ? "keptBoth" : "caughtUp"), { autoClose: 15000 });
    }
    for (const entry of Object.entries(notebook.metadata)) this.model.setMetadata(...entry);
    this.base = file;
    this.updateDirty();
  }

  /** Replaces only the cells that differ, so that the others keep their cursor and their run. */
  show(cells, tab) {
    const { sharedModel } = this.model;
    const { activeCell, mode } = this.view;
    const activeId = activeCell?.model.id;
    const shown = [...tab];
    const remove = (index) => {
      const [{ id }] = shown.splice(index, 1);
      if (id === activeId) this.view.mode = "command"; // or its neighbour would open for editing
      sharedModel.deleteCell(index);
    };
    cells.forEach((cell, index) => {
      if (shown.includes(cell)) {
        while (shown[index] !== cell) remove(index);
      } else {
        const old = shown.findLastIndex(({ id }) => id === cell.id);
        if (old >= index) remove(old);
        shown.splice(index, 0, cell);
        sharedModel.insertCell(index, cell);
      }
    });
    while (shown.length > cells.length) remove(cells.length);
    sharedModel.clearUndoHistory(); // Undoing this would bring the old cells back as new work.

    if (activeCell?.isDisposed) {
      this.view.activeCellIndex = Math.max(0, cells.findIndex(({ id }) => id === activeId));
      this.view.mode = mode;
      if (this.view.isVisible) this.view.activate();
    }
  }

  warnNotSaved(error) {
    const name = error.response ? "notSaved" : "noServer";
    const text = this.about(name, { reason: error.message });
    this.warning ??= this.lab.Notification.error(text, { autoClose: false });
  }

  about(name, fields) {
    return message(name, { file: this.context.contentsModel.name, ...fields });
  }
}
