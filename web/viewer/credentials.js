// Tokens, and the player to resume after a reload. They stay in this tab, and leave it only inside HELLO.

import { MAX_TOKEN_SIZE } from "../client/protocol.js";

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
     * @returns {boolean} Whether it took any.
     */
    takeFromAddress() {
        // A plus is common in tokens, and means a space only in a query.
        const given = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
        if (!given.has("token") && !given.has("operator")) return false;
        history.replaceState(null, "", location.pathname + location.search);
        return this.setTokens(given.get("token") ?? this.token, given.get("operator") ?? this.operatorToken);
    }

    /**
     * @param {string} token
     * @param {string} operatorToken
     * @returns {boolean} False, after telling the user, if one is too long.
     */
    setTokens(token, operatorToken) {
        if ([token, operatorToken].some((text) => new Blob([text]).size > MAX_TOKEN_SIZE)) {
            alert(`A token may have at most ${MAX_TOKEN_SIZE} bytes.`);
            return false;
        }
        Object.assign(this, { token, operatorToken });
        this.#store();
        return true;
    }

    /** @param {Player | null} player */
    setPlayer(player) {
        this.player = player;
        this.#store();
    }

    #store() {
        try {
            sessionStorage.setItem(KEY, JSON.stringify(this));
        } catch {
            // As above.
        }
    }
}
