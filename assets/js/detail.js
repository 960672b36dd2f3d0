// The pane beside a list of scanned sentences or batch rows: the one that is selected, in the evidence view.
import { sendButton } from "./annotate/send.js";
import { bringIntoView, button, h, put } from "./dom.js";
import { EvidenceView } from "./evidence/view.js";
import { openInVerify } from "./verify.js";

export class Detail {
  element = h("div.fc-stack.fc-detail");
  view = null;

  say(...content) {
    this.view?.close();
    this.view = null;
    put(this.element, content);
  }

  /** On a narrow screen the pane is below its list, out of sight. */
  reveal() {
    if (this.element.offsetTop > this.element.previousElementSibling.offsetTop) bringIntoView(this.element);
  }

  show({ id, request, finding }, { label, actions = [], notes = [], explained = false }) {
    const view = new EvidenceView(request, finding, { explained });
    this.say(
      h("p.fc-muted", {}, label),
      h("blockquote.fc-claim", { lang: finding.language }, finding.claim),
      h(
        "div.fc-row",
        {},
        button("Reword in Verify", () => openInVerify(request)),
        actions,
        sendButton(() => [{ id, request, finding }]),
      ),
      notes,
      view.element,
    );
    this.view = view;
  }
}
