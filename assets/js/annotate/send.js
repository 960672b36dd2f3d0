import { button, h, openTab } from "../dom.js";
import { t } from "../i18n.js";
import { withLibrary } from "../library.js";
import { Status } from "../status.js";
import { count } from "../words.js";
import { leaveButton } from "./handover.js";
import { enqueue, framed, store } from "./store.js";

export const added = (fresh, total) =>
  fresh < total
    ? t("{items} added to the queue; {n} already in it.", { items: count(fresh, "item"), n: total - fresh })
    : t("{items} added to the queue.", { items: count(fresh, "item") });

/** `entries()` gives the {id, request, finding} of each item. */
export function sendButton(entries, label = t("Send to Annotate")) {
  const [status, leaving] = [new Status(), new Status()];
  const send = async () => {
    const all = entries().map((entry) => ({ ...entry, request: withLibrary(entry.request, entry.finding) }));
    const fresh = await enqueue(all);
    const message = h("span", {}, `${added(fresh, all.length)} `);
    if (framed) return [message, leaveButton(leaving)];
    if (store.failure) throw new Error(t("This browser could not save the queue. See the Annotate tab."));
    return [message, button(t("Open Annotate"), () => openTab("annotate"))];
  };
  return [button(label, () => status.run(t("Adding…"), send)), status.element, leaving.element];
}
