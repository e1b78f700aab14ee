// Makes a link show what it leads to: opened, unfiltered and in view, however often it is followed.
(() => {
  "use strict";

  function explainMissing(id) {
    const failure = /^failure-([0-9a-f]+)$/.exec(id)?.[1];
    if (!failure) return null;
    const note = Object.assign(document.createElement("p"), { id, className: "callout" });
    const link = Object.assign(document.createElement("a"), { href: `failures/${failure}/` });
    link.append(`failures/${failure}`);
    note.append("This page does not hold that failure. Its files are in ", link, ".");
    document.querySelector("main").prepend(note);
    return note;
  }

  function reveal(hash) {
    const id = hash.slice(1);
    const target = document.getElementById(id) ?? explainMissing(id);
    if (!target) return;
    for (const filter of target.hidden ? document.querySelectorAll(".filter") : []) {
      filter.value = "";
      filter.dispatchEvent(new Event("input"));
    }
    const fold = target.matches("tr") ? target.querySelector("details") : target.closest("details");
    if (fold) {
      fold.open = true;
      fold.dispatchEvent(new Event("toggle")); // At once, so that its full height can be scrolled to.
    }
    target.scrollIntoView({ block: target.matches("tr") ? "center" : "start" });
  }

  // `latest` lies one folder higher than the run it stands for, and a mailed page has no neighbours.
  const [above, folder] = location.pathname.split("/").slice(-3);
  for (const link of document.querySelectorAll('a[href^="../../"]')) {
    if (above === "runs" && folder !== "latest") break;
    if (folder === "latest") link.setAttribute("href", link.getAttribute("href").slice(3));
    else if (link.closest("nav")) link.remove();
    else link.removeAttribute("href");
  }

  addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#"]');
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) reveal(link.hash);
  });
  addEventListener("hashchange", () => reveal(location.hash));
  addEventListener("DOMContentLoaded", () => reveal(location.hash));
})();
