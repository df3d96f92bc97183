// Join a tab's cells with those of a file that was changed elsewhere. Cells are notebook JSON.
import { message } from "./messages.js";

export const byId = (cells) => new Map(cells.map((cell) => [cell.id, cell]));

/**
 * What changed on one side only is taken from that side. Where both changed, the file's cell
 * stays in its place, and any text that was typed in the tab goes into a note under it.
 *
 * `base` is what the file held when the tab last read or wrote it. `typed` has the ids of the
 * cells that were typed in here, saved or not: another program may have written over a save.
 * A cell that gets the file's text is taken out of `typed`.
 */
export function merge({ base, tab, file, typed, deepEqual }) {
  const [inBase, inTab, inFile] = [base, tab, file].map(byId);
  const cells = [];
  let keptBoth = false;

  for (const theirs of file) {
    const [before, ours] = [inBase.get(theirs.id), inTab.get(theirs.id)];
    const textIsAsBefore = before?.source === theirs.source;
    if (!ours) {
      if (!textIsAsBefore) cells.push(theirs); // Otherwise it was deleted here.
    } else if (textIsAsBefore) {
      const changedThere = !deepEqual(gist(before), gist(theirs));
      cells.push(changedThere && ours.source === before.source ? theirs : ours);
    } else {
      cells.push(theirs);
      if (typed.delete(ours.id) && differInText(ours, theirs)) {
        cells.push(noteWith(ours.source));
        keptBoth = true;
      }
    }
  }

  let place = 0;
  for (const ours of tab) {
    if (inFile.has(ours.id)) place = cells.findIndex(({ id }) => id === ours.id) + 1;
    else if (typed.has(ours.id) || !inBase.has(ours.id)) cells.splice(place++, 0, ours);
  }
  return { cells, keptBoth };
}

/** What counts in a cell. The server and JupyterLab note other things in it by themselves. */
export function gist({ id, cell_type, source, metadata, outputs = [], execution_count = null }) {
  return { id, cell_type, source, tags: metadata.tags ?? [], outputs, execution_count };
}

/** In a notebook of an older format, cells have no ids, and are known by their text. */
export function withIds(file, base) {
  const unmatched = new Set(base);
  return file.map((cell) => {
    if (cell.id) return cell;
    const same = [...unmatched].find(({ source }) => source === cell.source);
    unmatched.delete(same);
    return { ...cell, id: same?.id ?? Math.random().toString(36).slice(2) };
  });
}

/** A stray Enter is not worth a note, so white space does not count. */
export function differInText(one, other) {
  return one.source.replace(/\s/g, "") !== other.source.replace(/\s/g, "");
}

/** Markdown, so that Run All does not run it and the class report does not mark it. */
function noteWith(text) {
  const source = `${message("otherVersion")}\n\n${text.replace(/^/gm, "    ")}`;
  return { cell_type: "markdown", metadata: {}, source };
}
