// Finding and making elements. Strings only ever become text nodes, so names and data cannot be markup.

/** @import { Entity } from "../client/index.js" */

const MAX_TEXT = 200; // Characters of a game's text in one place.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 */
export function byId(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no fitting #${id}`);
    return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
}

/**
 * Leaves the node alone if it already says so, which keeps the user's selection.
 * @param {HTMLElement} node
 * @param {string} text
 */
export function setText(node, text) {
    if (node.textContent !== text) node.textContent = text;
}

/** @param {string} text */
export const shortened = (text, limit = MAX_TEXT) =>
    text.length > limit ? `${text.slice(0, limit)}…` : text;

/** @param {Entity} entity */
export const nameOf = ({ name, id }) => shortened(name) || `…${id.slice(-6)}`;

/**
 * A name that selects its entity.
 * @param {Entity} entity
 * @param {(entity: Entity) => void} select
 */
export function entityButton(entity, select) {
    const button = element("button", "name", nameOf(entity));
    button.onclick = () => select(entity);
    return button;
}

/** @param {string} colour */
export function swatch(colour) {
    const dot = element("i", "swatch");
    dot.style.background = colour;
    return dot;
}
