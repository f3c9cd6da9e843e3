/** Looking back: the score sheet and the last trick. */

import { get } from "../api.js";
import { cardFace } from "../card.js";
import { answered, showDialog } from "../dialog.js";
import { el } from "../dom.js";
import { figure } from "../figures.js";
import { t } from "../words.js";
import { gainOf } from "./result.js";
import { namesAt } from "./snapshot.js";

/** @typedef {import("./snapshot.js").Snapshot} Snapshot */
/** @typedef {import("./snapshot.js").History} History */

/**
 * @param {Snapshot} snapshot
 * @returns {Promise<History | null>}
 */
export const historyOf = ({ table, game }) => answered(get(`tables/${table}/deals?game=${game}`));

/**
 * @param {import("./snapshot.js").PastDeal} deal
 * @param {number} seat
 * @param {bigint} stake
 */
function cell(deal, seat, stake) {
  const dealt = deal.dealer === seat;
  const change = gainOf(deal, seat) - (dealt ? stake : 0n);
  const announced =
    deal.won[seat] !== "0" && { berlin: t("Berlin!"), mistigri: t("Mistigri!") }[deal.outcome];
  const marks = [dealt && "◆", "★".repeat(deal.tricks[seat]), announced].filter(Boolean).join(" ");
  return el(
    "td",
    {},
    change === 0n && deal.declarations[seat] === "pass" ? "–" : figure(change, { sign: true }),
    el("small", {}, marks),
  );
}

/** @param {Snapshot} snapshot */
export async function showScoreSheet(snapshot) {
  const history = await historyOf(snapshot);
  if (!history) return;
  const { deals, shares } = history;
  const names = namesAt(snapshot);
  const stake = BigInt(snapshot.settings.rules.stake);
  /**
   * @param {string} label
   * @param {string[]} amounts
   */
  const sums = (label, amounts) =>
    el(
      "tr",
      {},
      el("th", { scope: "row", colspan: 2 }, label),
      amounts.map((one) => el("td", {}, figure(one, { sign: true }))),
    );
  const sheet = () =>
    el(
      "table.sheet",
      {},
      el(
        "thead",
        {},
        el(
          "tr",
          {},
          [t("Deal"), t("Pot"), ...names].map((name) =>
            el("th", { scope: "col" }, el("bdi", {}, name)),
          ),
        ),
      ),
      el(
        "tbody",
        {},
        deals.map((deal, at) =>
          el(
            "tr",
            {},
            el("th", { scope: "row" }, String(at + 1)),
            el("td", {}, figure(deal.pot)),
            names.map((_, seat) => cell(deal, seat, stake)),
          ),
        ),
        shares?.some((share) => share !== "0") && sums(t("Last pot"), shares),
      ),
      el(
        "tfoot",
        {},
        sums(t("Total"), shares ? history.balances : deals[deals.length - 1].balances),
      ),
    );
  const scroller = { tabindex: 0, role: "group", "aria-label": t("Score sheet") };
  const content = deals.length
    ? () => [
        el("div.scrolls", scroller, sheet()),
        el("p.note", {}, t("◆ dealt and paid the stake · ★ a trick · – passed")),
      ]
    : () => [el("p", {}, t("No deal is finished yet."))];
  showDialog(t("Score sheet"), content);
}

/** @param {Snapshot} snapshot */
export async function showLastTrick(snapshot) {
  const names = namesAt(snapshot);
  const ofThisDeal = snapshot.play?.tricks.slice(-1)[0];
  const earlier = async () =>
    (await historyOf(snapshot))?.deals.flatMap((deal) => deal.plays).pop();
  const trick = ofThisDeal ?? (await earlier());
  showDialog(t("Last trick"), () => {
    if (!trick) return [el("p", {}, t("No trick has been played yet."))];
    const cards = trick.plays.map(({ seat, card }) =>
      el(
        "li",
        { "aria-current": seat === trick.winner },
        cardFace(card),
        el("bdi.name", {}, names[seat]),
      ),
    );
    return [
      !ofThisDeal && el("p.note", {}, t("From an earlier deal.")),
      el("ol.last-trick", {}, cards),
      el("p", {}, t("{name} takes the trick.", { name: names[trick.winner] })),
    ];
  });
}
