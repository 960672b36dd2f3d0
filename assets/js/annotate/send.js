import { button, h, openTab } from "../dom.js";
import { Status } from "../status.js";
import { count } from "../words.js";
import { enqueue, store } from "./store.js";

export const added = (fresh, total) =>
  `${count(fresh, "item")} added to the queue${fresh < total ? `; ${(total - fresh).toLocaleString("en")} already in it` : ""}.`;

/** `entries()` gives the {id, request, finding} of each item. */
export function sendButton(entries, label = "Send to Annotate") {
  const status = new Status();
  const send = async () => {
    const all = entries();
    const fresh = await enqueue(all);
    if (store.failure) throw new Error("This browser could not save the queue. See the Annotate tab.");
    return [h("span", {}, `${added(fresh, all.length)} `), button("Open Annotate", () => openTab("annotate"))];
  };
  return [button(label, () => status.run("Adding…", send)), status.element];
}
