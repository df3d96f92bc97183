// What JupyterLab asks of a prebuilt extension. Written out, it needs no build step.
//
// No file here may go in a folder named "static": browsers are told to keep those for a year.
(() => {
  let sharedPackages;

  async function fromJupyterLab(name) {
    const [version] = Object.values(sharedPackages[name]);
    return (await version.get())();
  }

  // All is loaded before JupyterLab starts, so that no notebook opens without the plugin.
  async function load() {
    const [{ NotebookActions }, { Notification }, { JSONExt }, saving, running, lessonCells] =
      await Promise.all([
        fromJupyterLab("@jupyterlab/notebook"),
        fromJupyterLab("@jupyterlab/apputils"),
        fromJupyterLab("@lumino/coreutils"),
        import("./saving.js"),
        import("./running.js"),
        import("./lesson_cells.js"),
      ]);

    function activate(app) {
      const { contents } = app.serviceManager;
      const lab = { contents, NotebookActions, Notification, deepEqual: JSONExt.deepEqual };
      lessonCells.protectLessonCells(lab);
      running.watchRuns(lab);
      app.docRegistry.addWidgetExtension("Notebook", { // not translated: a factory's name
        createNew: (panel) => saving.takeOverSaving(lab, panel),
      });
    }

    const plugin = { id: "knn-course:plugin", autoStart: true, activate };
    return () => ({ __esModule: true, default: plugin });
  }

  (window._JUPYTERLAB ??= {})["knn-course"] = {
    init: (packages) => void (sharedPackages = packages),
    get: load,
  };
})();
