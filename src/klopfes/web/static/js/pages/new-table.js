/** The host's form. */

import { post, site } from "../api.js";
import { nameField, withName } from "../controls.js";
import { answered } from "../dialog.js";
import { byId, el, patch } from "../dom.js";
import { keepTokens, recall, remember } from "../remembered.js";
import { DEFAULT_SETTINGS, settingsFields } from "../settings.js";
import { t } from "../words.js";

const form = byId("new-table");
const settings = { ...DEFAULT_SETTINGS };

function draw() {
  patch(
    form,
    nameField(t("Your name"), recall("name", "")),
    settingsFields(settings, (change) => {
      Object.assign(settings, change);
      draw();
    }),
    el("button.button.primary.large.sticky", {}, t("Open the table")),
  );
}

form.onsubmit = withName(async (name) => {
  const seated = await answered(post("tables", { ...settings, name }));
  if (!seated) return;
  remember("name", name);
  keepTokens(seated.table, [seated.token]);
  location.assign(site(`t/${seated.table}`));
});
draw();
