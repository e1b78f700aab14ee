// Sorting, filtering and copying, for every page.
(() => {
  "use strict";
  const FILTER_FROM = 6;
  const VERDICT = /^(AC|WA|RE|TLE|MLE|OLE|CE|JE)$/i;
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

  // A verdict matches only itself, and any other word matches a part of one.
  function matcher(word) {
    if (!VERDICT.test(word)) return (text) => text.toLowerCase().includes(word.toLowerCase());
    const whole = new RegExp(`(^|[\\s/(])${word.toUpperCase()}($|[\\s/,:)])`);
    return (text) => whole.test(text);
  }

  function addFilter(items, before) {
    if (items.length < FILTER_FROM) return;
    const input = document.createElement("input");
    Object.assign(input, { type: "search", className: "filter", placeholder: "Filter" });
    input.ariaLabel = "Filter";
    input.addEventListener("input", () => {
      const tests = input.value.split(/\s+/).map(matcher);
      for (const item of items) {
        const text = textOf(item.querySelector(":scope > summary") ?? item);
        item.hidden = !tests.every((test) => test(text));
      }
    });
    before.before(input);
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
