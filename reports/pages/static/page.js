// Sorting, filtering, copying and the wrapping of lines, for every page.
(() => {
  "use strict";
  const FILTER_FROM = 6;
  const VERDICT = /^(AC|WA|RE|TLE|MLE|OLE|CE|JE)$/i;
  const LONG_WORD = /\S{14}/;
  const collator = new Intl.Collator(undefined, { numeric: true });

  function sortKey(cell) {
    const text = cell.dataset.sort ?? cell.textContent.trim();
    return text === "" || Number.isNaN(Number(text)) ? text : Number(text);
  }

  function sortBy(table, heading) {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const body = table.tBodies[0];
    const keyed = [...body.rows].map((row) => [sortKey(row.cells[heading.cellIndex]), row]);
    keyed.sort(([a], [b]) => {
      if (a === "" || b === "") return (a === "") - (b === ""); // Blanks go last either way.
      const numbers = typeof a === "number" && typeof b === "number";
      return sign * (numbers ? a - b : collator.compare(a, b));
    });
    body.append(...keyed.map(([, row]) => row));
  }

  // Neighbouring cells must not run into one word.
  function textOf(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    return [...node.childNodes].map(textOf).join("") + (node.matches?.("wbr") ? "" : " ");
  }

  function textNodes(node) {
    return node.nodeType === Node.TEXT_NODE ? [node] : [...node.childNodes].flatMap(textNodes);
  }

  // A verdict stands by itself, and not within a name, a message or a remark such as "expected WA".
  function verdictsOf(item) {
    const own = textNodes(item).filter((node) => !node.parentElement.closest(".name, .what, .prose"));
    return own.map((node) => node.data.trim().replace(/^[✓✗!] /, "").replace(/^✓$/, "AC"));
  }

  function matches(item, word) {
    if (VERDICT.test(word)) return verdictsOf(item).includes(word.toUpperCase());
    return textOf(item).toLowerCase().includes(word.toLowerCase());
  }

  function addFilter(items, before) {
    if (items.length < FILTER_FROM) return;
    const input = document.createElement("input");
    Object.assign(input, { type: "search", className: "filter", placeholder: "Filter" });
    input.ariaLabel = "Filter";
    const nothing = Object.assign(document.createElement("p"), { className: "callout", role: "status", hidden: true });
    input.addEventListener("input", () => {
      const words = input.value.split(/\s+/);
      for (const item of items) {
        const shown = item.querySelector(":scope > summary") ?? item;
        item.hidden = !words.every((word) => matches(shown, word));
      }
      nothing.hidden = items.some((item) => !item.hidden);
      nothing.textContent = `Nothing here matches “${input.value.trim()}”.`;
    });
    before.before(input, nothing);
  }

  // A long name wraps between its parts.
  function addBreaks(root) {
    for (const node of textNodes(root)) {
      if (!LONG_WORD.test(node.data) || node.parentElement.closest("script, style, svg, .lines")) continue;
      const [first, ...rest] = node.data.split(/(?<=[/_,@])(?=\S)|(?<=\S)(?=\[)/);
      if (rest.length) node.replaceWith(first, ...rest.flatMap((part) => [document.createElement("wbr"), part]));
    }
  }

  // A command wraps at its spaces, and not after the dashes of a flag.
  function keepWordsWhole(code) {
    const whole = (word) => Object.assign(document.createElement("span"), { textContent: word });
    code.replaceChildren(...code.textContent.split(/( +)/).map((text) => (text.trim() ? whole(text) : text)));
  }

  // Where rows are stacked, the headings are hidden and each cell carries its own.
  function addLabels(table) {
    const headings = table.tHead?.rows[0].cells ?? [];
    for (const cell of table.querySelectorAll("td:not(:first-child)")) {
      const label = headings[cell.cellIndex]?.textContent.trim();
      if (label && cell.textContent.trim()) cell.dataset.label = label;
    }
  }

  async function copy(button) {
    const code = button.previousElementSibling;
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected"; // Plain HTTP has no clipboard.
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  }

  document.querySelectorAll(".command code").forEach(keepWordsWhole);
  addBreaks(document.querySelector("main"));
  document.querySelectorAll("table:has(.prose, details)").forEach(addLabels);
  for (const table of document.querySelectorAll("table.sortable")) {
    for (const heading of table.tHead.rows[0].cells) {
      heading.tabIndex = 0;
      heading.addEventListener("click", () => sortBy(table, heading));
      heading.addEventListener("keydown", (event) => event.key === "Enter" && heading.click());
    }
    addFilter([...table.tBodies[0].rows], table.parentElement);
  }
  for (const list of document.querySelectorAll("[data-filter]")) {
    const items = [...list.querySelectorAll(list.dataset.filter)];
    addFilter(items, items[0]);
  }
  for (const { parentElement: pane } of document.querySelectorAll(".strip")) {
    pane.scrollLeft = pane.scrollWidth; // The latest runs matter most.
  }
  for (const button of document.querySelectorAll(".copy")) {
    button.addEventListener("click", () => copy(button));
  }
})();
