extension Page {
  /// A recording's state at the chosen step. ``Splice`` says what trees and splices are.
  static let stateScript: String = #"""
    const opened = new Set();  // The trees that the reader has opened.

    // Applies a splice, and leaves its inverse in its place for the way back.
    function flip(splice) {
      const [path, start, count, trees] = splice;
      const parent = path.reduce((tree, index) => tree[index + 1], state);
      const rest = parent.splice(start + 1);
      for (const tree of [...trees, ...rest.slice(count)]) parent.push(tree);
      splice.splice(2, 2, trees.length, rest.slice(0, count));
    }

    function travel(step) {
      const splices = index => entries[index].splices ?? [];
      for (let index = position + 1; index <= step; index++) splices(index).forEach(flip);
      for (let index = position; index > step; index--) splices(index).toReversed().forEach(flip);
      $("state").replaceChildren(...partViews(state, 0, splices(step)));
      $("state").querySelector(".changed")?.scrollIntoView({ block: "nearest" });
    }

    // The views of a batch of a tree's parts, by default near the first change. `splices` are this
    // step's, of those at or below the tree.
    function partViews(tree, depth, splices, start) {
      const [path, first] = splices[0] ?? [[], 0];
      start ??= Math.floor((path[depth] ?? first) / batch) * batch;
      const views = tree.slice(start + 1, start + 1 + batch).map((part, offset) => {
        const index = start + offset;
        const below = splices.filter(([path]) => path[depth] === index);
        const added = splices.find(([path, first, count]) =>
          path.length === depth && index >= first && index < first + count);
        const line = element(part.length > 1 ? "summary" : "div", part[0]);
        line.classList.toggle("changed", added !== undefined);
        if (part.length === 1) return line;
        const details = element("details", "");
        // The first part of what is new opens too, and so on down.
        const inside = added ? [[[...added[0], index], 0, part.length]] : below;
        const fill = () => details.replaceChildren(line, ...partViews(part, depth + 1, inside));
        details.open = below.length > 0 || opened.has(part) || added?.[1] === index;
        if (details.open) fill(); else details.append(line);
        line.onclick = () => details.open ? opened.delete(part) : (opened.add(part), fill());
        return details;
      });
      const more = (count, word, start) => count <= 0 ? "" : element("button", `${count} ${word}`, {
        onclick: ({ target: { parentNode: parent } }) =>
          parent.replaceChildren(parent.firstChild, ...partViews(tree, depth, splices, start)),
      });
      const later = tree.length - 1 - start - batch;
      return [more(start, "earlier", start - batch), ...views, more(later, "later", start + batch)];
    }
    """#
}
