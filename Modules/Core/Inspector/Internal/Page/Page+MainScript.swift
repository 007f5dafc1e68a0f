extension Page {
  /// The list, the details of the chosen entry, the filter and the keys.
  static let mainScript: String = #"""
    "use strict";
    const $ = id => document.getElementById(id);
    const { entries, notes, start, end, state, selected } = JSON.parse($("data").textContent);
    const batch = 200;  // How many rows are made at a time, so that a long run stays quick.
    const named = new Map(entries.map(entry => [entry.name, entry]));
    let position = 0;
    let matching = entries;

    // The only way by which data reaches the page: as text.
    function element(tag, text, properties, ...children) {
      const made = Object.assign(document.createElement(tag), { textContent: text }, properties);
      made.append(...children);
      return made;
    }

    const sentence = ({ title, story }) => title + (story ?? "");
    const looks = ({ kind, fate }) => `${kind} ${fate ?? ""}`;
    const isChosen = ({ index }) => index === position ? "true" : null;

    function row(entry, text = sentence(entry)) {
      const time = state ? "" : `${entry.time.toFixed(3)} s  `;
      return element("div", "", {
        className: `row ${looks(entry)}`, ariaCurrent: isChosen(entry), onclick: () => go(entry.index),
      }, element("time", time), element("b", entry.name), " ", text);
    }

    function relatives(entry) {
      const find = name => named.has(name) ? [named.get(name)] : [];
      return {
        "Cause": find(entry.cause),
        "Cancelled on": find(entry.endedBy),
        "It cancelled": entries.filter(other => other.endedBy === entry.name),
        "What followed": entries.filter(other => other.cause === entry.name),
      };
    }

    function showDetails(entry) {
      const part = (heading, id, views) =>
        views.length ? [element("h2", heading), element("div", "", { id }, ...views)] : [];
      const rows = list => [...list.slice(0, batch).map(other => row(other)),
        ...list.length > batch ? [`… and ${list.length - batch} more`] : []];
      const changes = entry.changes?.length === 0 ? ["None"] : entry.changes ?? [];
      const heading = entry.kind[0].toUpperCase() + entry.kind.slice(1);
      $("details").replaceChildren(
        ...part(heading + (entry.fate ? `, ${entry.fate}` : ""), "chosen",
          [element("div", `${entry.name} ${sentence(entry)}`)]),
        ...part("Changes", "changes", changes.map(change => element("div", change))),
        ...Object.entries(relatives(entry)).flatMap(([heading, list]) => part(heading, "", rows(list))));
    }

    function showList() {
      const first = Math.max(matching.findLastIndex(({ index }) => index <= position) - batch, 0);
      const last = first + 2 * batch;
      const more = (text, { index }) =>
        element("div", text, { className: "row", onclick: () => go(index) });
      $("list").replaceChildren(
        first > 0 ? more(`… ${first} earlier`, matching[first - 1]) : "",
        ...matching.slice(first, last).map(entry => row(entry)),
        last < matching.length ? more(`… ${matching.length - last} later`, matching[last]) : "",
        matching.length ? "" : element("div", "Nothing matches.", { className: "row" }));
      $("list").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    }

    function go(index) {
      if (state) travel(index);
      position = index;
      $("slider").value = position;
      $("position").value =
        state ? `Step ${position} of ${entries.length - 1}` : `${position + 1} of ${entries.length}`;
      showDetails(entries[position]);
      showList();
      reveal(entries[position]);
    }

    function filter() {
      const text = $("filter").value.toLowerCase();
      matching = entries.filter(entry =>
        [`${entry.name} ${sentence(entry)}`, entry.fate ?? "", ...entry.changes ?? []]
          .some(line => line.toLowerCase().includes(text)));
      showList();
      showChart();
    }

    function press(event) {
      const next = () => matching.find(({ index }) => index > position);
      const previous = () => matching.findLast(({ index }) => index < position);
      // In the filter, the other keys move the caret.
      const move = { ArrowDown: next, ArrowUp: previous, ...event.target !== $("filter") && {
        ArrowRight: next, ArrowLeft: previous, Home: () => matching[0], End: () => matching.at(-1),
      } }[event.key];
      if (!move || event.altKey || event.metaKey) return;
      event.preventDefault();
      go(move()?.index ?? position);
    }

    function begin() {
      if (state) document.title = $("title").textContent = "Recording";
      if (!entries.length) notes.push("Nothing has happened yet.");
      $("notes").append(...notes.map(note => element("div", note)));
      if (!entries.length) return;
      entries.forEach((entry, index) => entry.index = index);
      $("statePane").hidden = !state;
      $("slider").max = entries.length - 1;
      $("slider").oninput = () => go($("slider").valueAsNumber);
      $("filter").oninput = filter;
      onkeydown = press;
      beginChart();
      go(selected ?? 0);
    }
    """#
}
