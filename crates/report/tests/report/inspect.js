// Looks at each report in its frame, and leaves one line in #faults for each thing that is wrong.

/** @param {DOMRect} a @param {DOMRect} b @returns {boolean} */
function overlap(a, b) {
  // A text's box includes the room for accents and descenders, which lines may share.
  const slack = Math.min(a.height, b.height) / 4;
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return across > 0.5 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
}

/** @param {SVGSVGElement} svg @returns {string[]} */
function labelFaults(svg) {
  const edge = svg.getBoundingClientRect();
  const texts = [...svg.querySelectorAll("text")];
  const boxes = texts.map((text) => text.getBoundingClientRect());
  const faults = [];
  boxes.forEach((box, place) => {
    const { left, right, top, bottom } = box;
    if (left < edge.left || right > edge.right || top < edge.top || bottom > edge.bottom) {
      faults.push(`clipped: ${texts[place].textContent}`);
    }
    const other = boxes.findIndex((it, earlier) => earlier < place && overlap(it, box));
    if (other >= 0) faults.push(`overlap: ${texts[other].textContent}, ${texts[place].textContent}`);
  });
  return faults.map((fault) => `${fault} in ${svg.ariaLabel}`);
}

/** @param {HTMLIFrameElement} frame @returns {string[]} */
function pageFaults(frame) {
  const page = frame.contentDocument;
  page.querySelectorAll("details").forEach((details) => (details.open = true));
  const figures = [...page.querySelectorAll("figure > svg")];
  const faults = figures.flatMap(labelFaults);
  if (figures.length === 0) faults.push("no figure");
  if (page.documentElement.scrollWidth > frame.clientWidth) faults.push("too wide");
  // The page's policy blocks every request and reports it on the console; these would make one.
  const requests = page.querySelectorAll("[src], [srcset], [href]:not([href^='#'], [href='data:,'])");
  faults.push(...[...requests].map((element) => `request: ${element.tagName}`));
  const fetched = frame.contentWindow.performance.getEntriesByType("resource");
  faults.push(...fetched.map((entry) => `request: ${entry.name}`));
  return faults.map((fault) => `${frame.title} at ${frame.width}: ${fault}`);
}

addEventListener("load", () => {
  const faults = [...document.querySelectorAll("iframe")].flatMap(pageFaults);
  document.getElementById("faults").textContent = `BEGIN\n${faults.join("\n")}\nEND`;
});
