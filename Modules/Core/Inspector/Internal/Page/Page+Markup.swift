extension Page {
  /// The elements that the scripts fill, and their style. The policy lets the page load nothing.
  static let markup: String = #"""
    <html lang="en">
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width">
    <meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
    <title>Trace</title>
    <style>
      :root { color-scheme: light dark; font: 13px/1.55 ui-monospace, Menlo, monospace;
        --rule: #8884; --faint: light-dark(#64748b, #94a3b8); --blue: light-dark(#1d4ed8, #93c5fd); }
      * { box-sizing: border-box; }
      [hidden] { display: none !important; }
      body { margin: 0; height: 100vh; display: grid;
        grid-template: auto auto auto minmax(0, 1fr) / 1fr 1fr; }
      header, #notes, #chart { grid-column: 1 / 3; }
      header, #chart, nav, section { border: solid var(--rule); border-width: 0 1px 1px 0; }
      header { display: flex; flex-wrap: wrap; gap: .6em; align-items: center; padding: .7em 1em; }
      h1, h2 { font: 600 1.1em system-ui, sans-serif; margin: 0 .5em 0 0; }
      h2 { margin: .9em 0 .2em; font-size: 1em; color: var(--faint); }
      input, button { font: inherit; }
      #filter { width: 34ch; padding: .2em .4em; }
      #slider { flex: 1; }
      #notes > * { padding: .2em 1em; background: #facc1530; }

      /* A fate has a colour. */
      .action { --color: var(--blue); }
      .effect { --color: light-dark(#15803d, #4ade80); }
      .running, .waiting, .joined { --color: light-dark(#0e7490, #22d3ee); }
      .replaced, .dropped, .ignored, .missed { --color: light-dark(#b45309, #fbbf24); }
      .cancelled, .failed, .never, .problem { --color: light-dark(#dc2626, #f87171); }

      #chart { max-height: 45vh; overflow: hidden auto; user-select: none; font-size: 12px; }
      .group { display: grid; grid-template-columns: 20ch 1fr; border-top: 1px solid var(--rule); }
      .group > b { padding: 4px 0 4px 1em; font: 600 1em/1.6 system-ui, sans-serif; }
      .group > b, .bar, .row { white-space: pre; overflow: hidden; text-overflow: ellipsis; }
      .track { position: relative; overflow: hidden; cursor: grab; }
      .track > * { position: absolute; }
      #axis { position: sticky; top: 0; z-index: 2; background: Canvas; border: 0; }
      .tick { height: 100%; padding: 3px 4px; color: var(--faint); white-space: pre;
        border-left: 1px solid var(--rule); }
      .cursor { height: 100%; border-left: 1px dashed var(--faint); }
      .bar { height: 20px; line-height: 18px; text-indent: 5px; border-radius: 3px; cursor: pointer;
        --fill: color-mix(in srgb, var(--color) 22%, Canvas); border: 1px solid var(--color);
        background: linear-gradient(90deg, transparent var(--wait), var(--fill) 0),
          repeating-linear-gradient(135deg, Canvas 0 4px, var(--fill) 4px 7px); }
      .bar.cancelled { border-right-width: 4px; }
      .bar.action, .bar.problem { background: none; border-width: 0 0 0 3px; border-radius: 0;
        color: var(--color); }
      .bar.related { outline: 1px dashed CanvasText; outline-offset: 1px; }
      .bar[aria-current] { outline: 2px solid CanvasText; z-index: 1; }

      nav { overflow-y: auto; }
      main { display: flex; flex-direction: column; min-width: 0; }
      section { padding: 0 1em 1em; overflow: auto; overflow-wrap: anywhere; flex: 1; }
      .row, summary { cursor: pointer; }
      nav .row { padding: .1em 1em; }
      section .row { white-space: normal; }
      .row time { color: var(--faint); }
      .row b { color: var(--color); }
      .row:hover { background: #8882; }
      .row[aria-current] { background: #2563eb30; }
      #changes > * { padding-left: 2ch; text-indent: -2ch; }
      details > :not(summary) { margin-left: 2ch; }
      #state div { padding-left: 2ch; }
      .changed { background: #facc1540; }
    </style>
    <header>
      <h1 id="title">Trace</h1>
      <input id="filter" type="search" placeholder="Filter by any text, or a fate" aria-label="Filter">
      <input id="slider" type="range" min="0" aria-label="Position">
      <output id="position"></output>
      <button id="in" aria-label="Zoom in">+</button>
      <button id="out" aria-label="Zoom out">−</button>
      <button id="all">Show all</button>
    </header>
    <div id="notes"></div>
    <div id="chart"></div>
    <nav id="list"></nav>
    <main>
      <section id="details"></section>
      <section id="statePane" hidden><h2>State</h2><div id="state"></div></section>
    </main>
    """#
}
