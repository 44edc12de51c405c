// What the game tells its player: a line that stays, and remarks that pass.

import { byId, element, setText, shortened } from "../dom.js";

const MAX_REMARKS = 5;
const REMARK_MS = 6000;
const MAX_HUD_TEXT = 1000;

export class Hud {
    #line = byId("hud");
    #remarks = byId("remarks");

    /** @param {Record<string, unknown>} message */
    show({ hud, say }) {
        if (typeof hud === "string") setText(this.#line, shortened(hud, MAX_HUD_TEXT));
        if (typeof say !== "string") return;
        const remark = element("li", "", shortened(say));
        this.#remarks.append(remark);
        if (this.#remarks.childElementCount > MAX_REMARKS) this.#remarks.firstElementChild?.remove();
        setTimeout(() => remark.remove(), REMARK_MS);
    }

    clear() {
        this.#line.replaceChildren();
        this.#remarks.replaceChildren();
    }
}
