// The pane beside a list of sentences or batch rows: the one that is selected, in the evidence view.
import { sendButton } from "./annotate/send.js";
import { bringIntoView, button, h, put } from "./dom.js";
import { EvidenceView } from "./evidence/view.js";
import { t } from "./i18n.js";
import { openInVerify } from "./verify.js";

export class Detail {
  element = h("div.fc-stack.fc-detail");
  view = null;

  say(...content) {
    this.view?.close();
    this.view = null;
    put(this.element, content);
  }

  /** On a narrow screen the pane is below its list, and beside a long one it can be above the window. */
  reveal() {
    const isBelow = this.element.offsetTop > this.element.previousElementSibling.offsetTop;
    if (isBelow || this.element.getBoundingClientRect().top < 0) bringIntoView(this.element);
  }

  /** `onChange` gets the finding after the user changes the sentences read. `item` amends what goes to Annotate. */
  show({ id = null, request, finding }, { label, actions, notes, explained = false, onChange, item = {} }) {
    const view = new EvidenceView(request, finding, { explained, onChange });
    this.say(
      h("p.fc-muted", {}, label),
      view.claim,
      notes,
      h(
        "div.fc-row",
        {},
        actions,
        button(t("Reword in Verify"), () => openInVerify(request)),
        sendButton(() => [{ id, request, finding: finding.changes?.original ?? finding, ...item }]),
      ),
      view.element,
    );
    this.view = view;
  }
}
