// Only a change to a cell, or to its outputs, makes a notebook unsaved.
//
// JupyterLab also calls it unsaved whenever a widget appears, even one that was made in another
// tab. An untouched tab would then autosave, and offer to overwrite the other tab's answers.
(() => {
  function watch({ model }) {
    const cells = () => JSON.stringify(model.sharedModel.cells.map((cell) => cell.toJSON()));
    let saved = cells();
    const check = () => {
      if (!model.isDisposed && cells() === saved) model.dirty = false;
    };
    model.stateChanged.connect((_, { name, newValue }) => {
      if (name !== "dirty") return;
      // After the change, if there is one, but before any timer: the next may be the autosave.
      if (newValue) queueMicrotask(check);
      else saved = cells();
    });
    check(); // A quick kernel may have noted its version in the notebook already.
  }

  const plugin = {
    id: "knn-unsaved:plugin",
    autoStart: true,
    activate: (app) =>
      void app.docRegistry.addWidgetExtension("Notebook", {
        createNew: (_, context) => {
          // A second view of an open notebook may come when there are changes to save.
          if (!context.isReady) context.ready.then(() => watch(context));
        },
      }),
  };

  // What JupyterLab asks of a prebuilt extension. Written out, it needs no build step.
  (window._JUPYTERLAB ??= {})["knn-unsaved"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
