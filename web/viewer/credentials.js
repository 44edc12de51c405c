// Tokens, and the player to resume after a reload. They stay in this tab, and leave it only inside HELLO.

/** @import { Player } from "../client/index.js" */

const KEY = "tactus";

export class Credentials {
    token = "";
    operatorToken = "";
    /** @type {Player | null} */
    player = null;

    constructor() {
        try {
            Object.assign(this, JSON.parse(sessionStorage.getItem(KEY) ?? "{}"));
        } catch {
            // Storage is forbidden here: they last as long as the page.
        }
    }

    /**
     * Takes `#token=…&operator=…` out of the address bar. A browser sends no fragment to a server.
     * @returns {boolean} Whether there was either.
     */
    takeFromAddress() {
        // A plus is common in tokens, and means a space only in a query.
        const given = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
        if (!given.has("token") && !given.has("operator")) return false;
        this.update({
            token: given.get("token") ?? this.token,
            operatorToken: given.get("operator") ?? this.operatorToken,
        });
        history.replaceState(null, "", location.pathname + location.search);
        return true;
    }

    /** @param {{ token?: string, operatorToken?: string, player?: Player | null }} changes */
    update(changes) {
        Object.assign(this, changes);
        try {
            sessionStorage.setItem(KEY, JSON.stringify(this));
        } catch {
            // As above.
        }
    }
}
