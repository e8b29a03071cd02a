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

/** Every cell must be in view without scrolling anything but the page, and that only downwards. */
function tableFaults(table) {
  const box = table.closest("figure").getBoundingClientRect();
  const isCutOff = (cell) => {
    const { right, bottom, width } = cell.getBoundingClientRect();
    if (width === 0) return cell.textContent !== "" && cell.checkVisibility() === false;
    return right > box.right + 1 || bottom > box.bottom + 1 || cell.scrollWidth > cell.clientWidth + 1;
  };
  const cut = [...table.querySelectorAll("td")].find(isCutOff);
  return cut ? [`cut off: ${cut.textContent} in ${table.closest("figure").className}`] : [];
}

/** A laptop's first screen has the answer, its figure and its table, and the contents stay in view. */
function firstScreenFaults(frame) {
  const page = frame.contentDocument;
  const faults = page.querySelector("details[open]") ? ["details start open"] : [];
  const isSound = !page.querySelector(".alarms, #baseline");
  const end = page.querySelector("#answer table").getBoundingClientRect().bottom;
  if (isSound && frame.width > 1000 && end > frame.clientHeight) faults.push(`the answer ends at ${end}`);
  page.querySelector("#method").scrollIntoView();
  const { top, height } = page.querySelector("nav").getBoundingClientRect();
  return top < -1 || height === 0 ? [...faults, "the contents scroll away"] : faults;
}

/** @param {HTMLIFrameElement} frame @returns {string[]} */
function pageFaults(frame) {
  const page = frame.contentDocument;
  const faults = firstScreenFaults(frame);
  page.querySelectorAll("details").forEach((details) => (details.open = true));
  const figures = [...page.querySelectorAll("figure > svg")];
  faults.push(...figures.flatMap(labelFaults), ...[...page.querySelectorAll("table")].flatMap(tableFaults));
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
