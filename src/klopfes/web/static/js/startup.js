/**
 * Says so when a page cannot run: the browser is too old, or a script does not load or parse.
 * It is written in ES5, and is no module, so that any browser can run it.
 */

(function () {
  var PATIENCE_MS = 20000;
  var root = document.documentElement;
  var started = false;

  /** @param {"running" | "too-old" | "not-loaded"} state */
  function show(state) {
    root.setAttribute("data-scripts", state);
    ["too-old", "not-loaded"].forEach(function (id) {
      var message = document.getElementById(id);
      if (message) message.hidden = id !== state;
    });
  }

  /** The last features to arrive, in Safari 15 and in the Chrome and Firefox of 2021. */
  function isRecent() {
    return (
      "noModule" in document.createElement("script") &&
      "replaceChildren" in root &&
      typeof BigInt === "function" &&
      typeof Intl === "object" &&
      "ListFormat" in Intl &&
      CSS.supports("aspect-ratio", "1")
    );
  }

  /** @type {"running" | "too-old" | "not-loaded"} */
  var state = isRecent() ? "running" : "too-old";

  /** @param {"too-old" | "not-loaded"} cause */
  function fail(cause) {
    if (state === "running") state = cause;
    show(state);
  }

  addEventListener(
    "error",
    function (event) {
      if (event.target instanceof HTMLScriptElement) {
        if (event.target.src.indexOf("/static/js/") >= 0) fail("not-loaded");
        return;
      }
      // Chat apps and extensions add scripts of their own, whose faults do not stop the game.
      var ours = (event.filename || "").indexOf("/static/js/") >= 0;
      if (ours && (!started || document.querySelector("h1.waiting"))) fail("not-loaded");
    },
    true
  );

  /** @type {HTMLElement | null} Play now shows before its script is there, so a tap is kept for it. */
  var tapped = null;
  addEventListener("click", function (event) {
    if (!started && state === "running" && event.target instanceof Element) {
      tapped = event.target.closest("[data-action=play-now]");
    }
  });

  // Modules have run by DOMContentLoaded. One that is only slow takes the message away again.
  var slow = setTimeout(function () {
    show(state === "running" ? "not-loaded" : state);
  }, PATIENCE_MS);
  document.addEventListener("readystatechange", function () {
    show(state);
  });
  document.addEventListener("DOMContentLoaded", function () {
    started = true;
    clearTimeout(slow);
    show(state);
    if (tapped) tapped.click();
  });
  show(state);
})();
