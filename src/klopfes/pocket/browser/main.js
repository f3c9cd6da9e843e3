/**
 * The service worker. There is one for all tabs, so there is one Python and one writer.
 * The browser may stop it whenever no page speaks to it, which to the pages is a server's restart.
 */

import { Downloads } from "./downloads.js";
import { Fault } from "./fault.js";
import { Server } from "./server.js";
import { Site } from "./site.js";

/**
 * @typedef {object} Release
 * @property {string} version
 * @property {Record<string, import("./downloads.js").Download>} downloads
 * @property {import("./site.js").SiteMap} site
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = worker.registration.scope;
const REPORT_EVERY_MS = 100;
/** The last downloads wait for a pause in the pages' requests, so the first deal comes first. */
const PAUSE_MS = 4000;
const MOST_PAUSES = 5;

/**
 * @param {Release} release
 * @param {import("./runtime.js").Runtime} runtime
 */
export function serve(release, runtime) {
  const downloads = new Downloads(root, release.downloads, reportSoon);
  const site = new Site(root, release.site, downloads);
  /** @type {Promise<Server> | null} */
  let starting = null;
  /** @type {Server | null} */
  let server = null;
  /** @type {import("./fault.js").Kind | null} */
  let fault = null;
  let startedShare = 0;
  let reporting = 0;
  let requests = 0;

  function reportSoon() {
    reporting ||= setTimeout(report, REPORT_EVERY_MS);
  }

  /** Sends every page the `Status` of js/pocket/worker-link.js. */
  async function report() {
    clearTimeout(reporting);
    reporting = 0;
    const open = await pages();
    server?.keepSocketsOf(open.map(({ id }) => id));
    if (worker.registration.installing && !starting) return; // an update, fetched in silence
    const status = {
      version: release.version,
      run: server?.id ?? null,
      startedShare,
      first: downloads.progress(downloads.first),
      all: downloads.progress(downloads.all),
      fault,
    };
    for (const page of open) page.postMessage(status);
  }

  /** @param {unknown} error null once all is well again */
  function noteFault(error) {
    if (error && !(error instanceof Fault)) console.error(error);
    const kind = error instanceof Fault ? error.kind : error ? "broken" : null;
    if (kind !== fault) reportSoon();
    fault = kind;
  }

  function outdated() {
    starting = server = null;
    reportSoon();
  }

  /** @param {number} share */
  function progressed(share) {
    startedShare = share;
    return report();
  }

  async function start() {
    try {
      await downloads.keep(downloads.first);
      noteFault(null);
      await progressed(0);
      const events = { progressed, saved: noteFault, outdated };
      server = await new Server().start(runtime, downloads, events);
      return server;
    } catch (error) {
      noteFault(error);
      // What is broken stays so until this worker stops, since each try would start a Python.
      if (fault !== "broken" && fault !== "too-old") starting = null;
      throw error;
    } finally {
      await report();
    }
  }

  function started() {
    starting ??= start();
    return starting;
  }

  /** @param {string} language */
  async function wake(language) {
    await downloads.survey().catch(noteFault);
    await report();
    await site.remember(language);
    await started();
    if (downloads.progress(downloads.all).kept) return;
    for (let seen = -1, pauses = 0; seen !== requests && pauses < MOST_PAUSES; pauses++) {
      seen = requests;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    // The game can be played without these, so a lost connection is no fault.
    await downloads.keep(downloads.all).catch((error) => error.kind === "full" && noteFault(error));
  }

  /** @param {Request} request */
  async function answer(request) {
    requests += 1;
    const target = request.url.slice(root.length).split("#")[0];
    if (target.startsWith("api/")) return (await started()).answer(request, `/${target}`);
    // Until the site is here, a first visit goes on as it began.
    const online = () => fetch(request);
    return site.answer(request, target.split("?")[0]).catch(online);
  }

  worker.addEventListener("install", (event) => {
    // An update waits until it is whole. A first visit has a page that shows the progress.
    if (worker.registration.active) event.waitUntil(downloads.keep(downloads.all));
  });

  worker.addEventListener("activate", (event) => {
    event.waitUntil(Promise.allSettled([worker.clients.claim(), downloads.dropOtherReleases()]));
  });

  worker.addEventListener("fetch", (event) => {
    if (event.request.url.startsWith(root)) event.respondWith(answer(event.request));
  });

  worker.addEventListener("message", (event) => {
    const { data, ports, source } = event;
    const client = /** @type {Client} */ (source).id;
    /** @type {Record<string, () => Promise<unknown>>} */
    const commands = {
      wake: () => wake(data.language),
      claim: () => worker.clients.claim(),
      connect: async () => (await started()).connect(data.target, ports[0], client),
      "take-over": () => takeOver(client, data.stuck),
    };
    event.waitUntil(commands[data.command]().catch(() => {})); // a fault is in the status
  });
}

async function pages() {
  const all = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return all.filter(({ url }) => url.startsWith(root));
}

/** @type {Set<string>} The pages that have loaded, and leave the running release alone. */
const resting = new Set();

/**
 * Replaces the running release once every tab is at the home page, where no game is on. It waits for
 * them to rest: Chrome stops the old worker only once, and a request just then would restart it.
 * @param {string} client the page that asks
 * @param {boolean} stuck whether the running release cannot start, so that no game is on at all
 */
async function takeOver(client, stuck) {
  resting.add(client);
  const ready = (await pages()).every(
    ({ id, url, visibilityState }) =>
      url.split(/[?#]/)[0] === root && (resting.has(id) || visibilityState === "hidden"),
  );
  if (ready || stuck) await worker.skipWaiting();
}
