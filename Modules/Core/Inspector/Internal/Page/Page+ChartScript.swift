extension Page {
  /// The time axis. It draws only what is in view, and one mark where many would share a place.
  static let chartScript: String = #"""
    const laneHeight = 25, mostLanes = 6, mostGroups = 60;
    let whole, view;  // Stretches of time, as [from, to].

    const endOf = entry => entry.kind === "effect" ? entry.ended ?? whole[1] : entry.time;
    const track = () => $("axis").lastChild.getBoundingClientRect();

    function group(name, lanes, views) {
      const track = element("div", "", { className: "track" }, ...views);
      track.style.height = `${lanes * laneHeight + 3}px`;
      return element("div", "", { className: "group" }, element("b", name, { title: name }), track);
    }

    function placed(view, left, style) {
      Object.assign(view.style, { left: `${left}px` }, style);
      return view;
    }

    function ticks(x, width) {
      const least = Math.max((view[1] - view[0]) * 90 / width, state ? 1 : 1e-6);
      const power = 10 ** Math.floor(Math.log10(least));
      const step = [1, 2, 5, 10].map(factor => factor * power).find(step => step >= least);
      const digits = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
      const views = [];
      for (let count = Math.max(Math.ceil(view[0] / step), 0); count * step < view[1]; count++) {
        const text = state ? `#${count * step}` : `${(count * step).toFixed(digits)} s`;
        views.push(placed(element("div", text, { className: "tick" }), x(count * step)));
      }
      return views;
    }

    // Puts each entry in the first lane that has room for it. With none, it shows only if it stands out.
    function lanesOf(members, x, width, related) {
      const lanes = [], bars = [], covered = new Set();
      for (const entry of members) {
        const left = Math.max(x(entry.time), 0), right = Math.min(x(endOf(entry)), width);
        const isMark = entry.kind !== "effect";
        const label = isMark ? `${entry.name} ${entry.title}` : `${entry.title}: ${entry.fate}`;
        const size = isMark ? Math.min(label.length * 7.3 + 14, 220) : Math.max(right - left, 7);
        let lane = lanes.findIndex(last => last.left + last.size + 3 <= left);
        if (lane < 0 && lanes.length < (isMark ? 3 : mostLanes)) lane = lanes.length;
        if (lane < 0) {
          // The last lane takes the rest. A mark there loses its label to the next.
          lane = lanes.length - 1;
          const place = `${Math.round(left / 4)} ${entry.fate}`;
          if (covered.has(place) && !isChosen(entry)) continue;
          covered.add(place);
          if (isMark) lanes[lane].size = Math.max(left - lanes[lane].left - 1, 3);
        }
        bars.push(lanes[lane] = { entry, label, lane, left, size });
      }
      return [Math.max(lanes.length, 1), bars.map(({ entry, label, lane, left, size }) => {
        const bar = element("div", size > 24 ? label : "", {
          className: `bar ${looks(entry)} ${related.has(entry) ? "related" : ""}`,
          title: `${entry.name} ${sentence(entry)}`, ariaCurrent: isChosen(entry),
          onclick: () => go(entry.index),
        });
        const wait = entry.begun === undefined ? size : Math.max(x(entry.begun) - left, 0);
        bar.style.setProperty("--wait", `${wait}px`);
        return placed(bar, left, { top: `${lane * laneHeight + 4}px`, width: `${size}px` });
      })];
    }

    function showChart() {
      const width = Math.max(track().width, 100), chosen = entries[position];
      const x = time => (time - view[0]) / (view[1] - view[0]) * width;
      const related = new Set(Object.values(relatives(chosen)).flat());
      const groupOf = entry => entry.kind === "effect" ? entry.child ?? "The root" : "Actions";
      const groups = new Map([["Actions", []]]);
      for (const entry of matching) {
        if (entry.time > view[1] || endOf(entry) < view[0]) continue;
        if (!groups.has(groupOf(entry))) groups.set(groupOf(entry), []);
        groups.get(groupOf(entry)).push(entry);
      }
      const shown = [...groups].filter(([name], index) => index < mostGroups || name === groupOf(chosen));
      const views = shown.map(([name, members]) => {
        const [count, bars] = lanesOf(members, x, width, related);
        const cursor = placed(element("div", "", { className: "cursor" }), x(chosen.time));
        return group(name, count, [cursor, ...bars]);
      });
      const rest = `${groups.size - shown.length} more children. Filter or zoom in to see them.`;
      if (groups.size > shown.length) views.push(group("…", 1, [element("div", rest)]));
      $("axis").lastChild.replaceChildren(...ticks(x, width));
      $("chart").replaceChildren($("axis"), ...views);
    }

    function show(from, span) {
      span = Math.min(Math.max(span, state ? 4 : 1e-5), whole[1] - whole[0]);
      from = Math.min(Math.max(from, whole[0]), whole[1] - span);
      view = [from, from + span];
      showChart();
    }

    function zoom(factor, around) {
      const span = view[1] - view[0];
      if (factor < 1 && span * factor < (state ? 4 : 1e-5)) return;
      show(around - (around - view[0]) * factor, span * factor);
    }

    function reveal(entry) {
      const span = view[1] - view[0], isInView = entry.time <= view[1] && endOf(entry) >= view[0];
      show(isInView ? view[0] : entry.time - span / 2, span);
      $("chart").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "start" });
      for (const track of $("chart").querySelectorAll(".track")) track.scrollLeft = 0;
    }

    function beginChart() {
      // It ends with the last event, and not with a long quiet before the trace was read.
      const last = entries.reduce((last, { time, begun, ended }) =>
        Math.max(last, ended ?? begun ?? time), start);
      const span = last - start || end - start || 1;
      view = whole = [start - span * .01, start + span * 1.18];
      $("chart").append(Object.assign(group("", 1, []), { id: "axis" }));
      const middle = () => Math.min(Math.max(entries[position].time, view[0]), view[1]);
      const timePerPixel = () => (view[1] - view[0]) / track().width;
      $("in").onclick = () => zoom(1 / 3, middle());
      $("out").onclick = () => zoom(3, middle());
      $("all").onclick = () => show(whole[0], Infinity);
      $("chart").onwheel = event => {
        if (!event.ctrlKey) return;
        event.preventDefault();
        zoom(1.005 ** event.deltaY, view[0] + (event.clientX - track().left) * timePerPixel());
      };
      // A drag starts after a few pixels, so that an unsteady click is still a click.
      $("chart").onpointerdown = ({ clientX: first }) => {
        const [from, to] = view;
        let isDrag = false;
        onpointermove = ({ clientX, buttons }) => {
          if (!buttons) return onpointermove = null;
          isDrag ||= Math.abs(clientX - first) > 4;
          if (isDrag) show(from - (clientX - first) * timePerPixel(), to - from);
        };
      };
      onresize = showChart;
    }
    """#
}
