// The state of the connection and of the node, and which controls can be used in it.

import { byId, element, setText, shortened, swatch } from "../dom.js";
import { hueOf } from "../scene/palette.js";

/** @import { Client, Regions } from "../../client/index.js" */

const QUIET_MS = 700; // An absence shorter than this, as at a border, gets no notice.

/** @param {Regions} regions */
const legendOf = ({ urls, own }) =>
    urls.map((url, region) => {
        const remark = region === own ? "this node" : url ? "" : "no node";
        const row = element(
            "li",
            "",
            swatch(hueOf(region)),
            `Region ${region}`,
            element("span", "faint", remark),
        );
        row.title = url;
        return row;
    });

export class StatusPanel {
    #liveAt = performance.now();
    #traffic = { at: 0, bytes: 0 };
    /** @type {Regions | null} */
    #regions = null;

    /**
     * @param {Client} client
     * @param {boolean} playing
     * @param {boolean} seesAll If so, the node's own count is only an older one.
     */
    refresh(client, playing, seesAll) {
        const { state, node, status } = client;
        const shown = state === "live" && status.paused ? "paused" : state;
        byId("state").dataset.state = shown;
        setText(byId("state"), shown);
        setText(byId("title"), shortened(node.title));
        document.title = node.title ? `${shortened(node.title)} · Tactus` : "Tactus";

        setText(byId("tick"), client.tick.toLocaleString("en"));
        const inView = client.entities.size;
        const counts = seesAll || status.entities <= inView ? [inView] : [inView, status.entities];
        setText(byId("entities"), counts.map((count) => count.toLocaleString("en")).join(" of "));
        setText(byId("clients"), status.clients.toLocaleString("en"));
        this.#showTraffic(client);
        this.#showNotice(client);
        this.#showRegions(client.regions);

        setText(byId("join"), playing ? "Leave" : "Join");
        setText(byId("pause"), status.paused ? "Resume" : "Pause");
        const operates = state === "live" && node.operator;
        byId("operator").hidden = client.regions !== null;
        byId("operator").title = node.operator ? "" : "These need the operator's token";
        byId("pause", HTMLButtonElement).disabled = !operates;
        byId("step", HTMLButtonElement).disabled = !operates || !status.paused;
        byId("restart", HTMLButtonElement).disabled = !operates;
        byId("whole-world-option").hidden = !node.operator;
    }

    /** @param {Client} client */
    #showTraffic({ bytesReceived: bytes }) {
        const at = performance.now();
        if (at - this.#traffic.at < 1000) return;
        const rate = Math.max(bytes - this.#traffic.bytes, 0) / (at - this.#traffic.at);
        setText(byId("traffic"), `${rate.toFixed(1)} kB/s`);
        this.#traffic = { at, bytes };
    }

    /** @param {Client} client */
    #showNotice({ state, goodbye }) {
        if (state === "live") this.#liveAt = performance.now();
        const lasts = state === "closed" || performance.now() - this.#liveAt > QUIET_MS;
        byId("notice").hidden = !goodbye || !lasts;
        byId("reconnect").hidden = state !== "closed";
        const headline = state === "closed" ? "Disconnected" : "Reconnecting";
        if (goodbye) setText(byId("notice-text"), `${headline}: ${shortened(goodbye.detail)}`);
    }

    /** @param {Regions | null} regions */
    #showRegions(regions) {
        if (regions === this.#regions) return;
        this.#regions = regions;
        byId("cluster").hidden = !regions;
        byId("regions").replaceChildren(...(regions ? legendOf(regions) : []));
    }
}
