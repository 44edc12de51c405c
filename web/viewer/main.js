// Starts the viewer, and connects the page's controls to it.

import { byId, setText } from "./dom.js";
import { Viewer } from "./viewer.js";

const CLICK_SLACK = 4; // Pixels. A pointer that moves further is dragging the camera.

const canvas = byId("stage", HTMLCanvasElement);

/**
 * @param {string} id
 * @param {() => void} act
 */
function onClick(id, act) {
    byId(id).addEventListener("click", ({ detail: byMouse }) => {
        if (byMouse) canvas.focus(); // Or the space bar would press the button again instead of jumping.
        act();
    });
}

/**
 * @param {string} id
 * @param {(checked: boolean) => void} act
 */
function onToggle(id, act) {
    const box = byId(id, HTMLInputElement);
    onClick(id, () => act(box.checked));
}

/** @param {Viewer} viewer */
function connectToolbar(viewer) {
    byId("join").onclick = () => {
        viewer.connect(!viewer.playing);
        canvas.focus();
    };
    onClick("reconnect", () => viewer.connect(false));
    for (const mode of /** @type {const} */ (["orbit", "follow", "play"])) {
        onClick(`camera-${mode}`, () => viewer.setCamera(mode));
    }
    onClick("camera-frame", () => viewer.frameWorld());

    /** @param {import("../client/index.js").Action} action */
    const operate = (action) => viewer.client.state === "live" && viewer.client.operate(action);
    onClick("pause", () => operate(viewer.client.status.paused ? "resume" : "pause"));
    onClick("step", () => operate("step"));
    onClick("restart", () => confirm("Restart the match for everyone?") && operate("restart"));

    onToggle("whole-world", (checked) => (viewer.wholeWorld = checked));
    byId("shadows", HTMLInputElement).checked = viewer.stage.hasGpu;
    onToggle("shadows", (checked) => viewer.stage.showShadows(checked));
    onToggle("tint", (checked) => viewer.stage.figures.tint(checked));
    onClick("events-filter", () => viewer.refresh());
}

/** @param {Viewer} viewer */
function connectPicking(viewer) {
    let pressed = { x: 0, y: 0 };
    canvas.addEventListener("pointerdown", ({ x, y }) => (pressed = { x, y }));
    canvas.addEventListener("click", ({ x, y }) => {
        const dragged = Math.hypot(x - pressed.x, y - pressed.y) > CLICK_SLACK;
        if (!dragged && viewer.rig.mode !== "play") viewer.selectAt(x, y);
    });
    canvas.addEventListener("keydown", ({ code }) => {
        if (code === "Escape") viewer.select(null);
    });
}

/** @param {Viewer} viewer */
function connectTokens(viewer) {
    const dialog = byId("tokens", HTMLDialogElement);
    const token = byId("join-token", HTMLInputElement);
    const operatorToken = byId("operator-token", HTMLInputElement);
    onClick("open-tokens", () => {
        token.value = viewer.credentials.token;
        operatorToken.value = viewer.credentials.operatorToken;
        dialog.showModal();
    });
    byId("cancel-tokens").onclick = () => dialog.close();
    dialog.onsubmit = (event) => {
        event.preventDefault();
        if (!viewer.credentials.setTokens(token.value, operatorToken.value)) return;
        dialog.close();
        viewer.connect(viewer.playing);
    };
    addEventListener(
        "hashchange",
        () => viewer.credentials.takeFromAddress() && viewer.connect(viewer.playing),
    );
}

try {
    const viewer = new Viewer(canvas);
    connectToolbar(viewer);
    connectPicking(viewer);
    connectTokens(viewer);
    Object.assign(globalThis, { viewer }); // For the browser's console.
} catch (error) {
    setText(byId("notice-text"), `The viewer cannot start. ${error}`);
    byId("notice").hidden = false;
}
