// The field types and records of docs/protocol.md, read from and written to bytes.

/** @import { Vec3 } from "./types.js" */

export const NIL_ID = "00000000-0000-0000-0000-000000000000";

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

/** Reads fields in order, and throws a RangeError past the end. */
export class Reader {
    #bytes;
    #view;
    #at = 0;
    #end;

    /** @param {Uint8Array} bytes */
    constructor(bytes) {
        this.#bytes = bytes;
        this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
        this.#end = bytes.length;
    }

    get left() {
        return this.#end - this.#at;
    }

    /**
     * Passes over some bytes, and tells where they start.
     * @param {number} size
     */
    #take(size) {
        if (size > this.left) throw new RangeError("a record ends before its fields do");
        this.#at += size;
        return this.#at - size;
    }

    u8() {
        return this.#bytes[this.#take(1)];
    }

    u16() {
        return this.#view.getUint16(this.#take(2), true);
    }

    i16() {
        return this.#view.getInt16(this.#take(2), true);
    }

    u32() {
        return this.#view.getUint32(this.#take(4), true);
    }

    f32() {
        return this.#view.getFloat32(this.#take(4), true);
    }

    f64() {
        return this.#view.getFloat64(this.#take(8), true);
    }

    /** @returns {Vec3} */
    vec3() {
        return [this.f32(), this.f32(), this.f32()];
    }

    // These two use arithmetic, because bit operators keep only 32 bits.
    var() {
        let value = 0;
        for (let weight = 1; weight <= 2 ** 49; weight *= 128) {
            const byte = this.u8();
            value += (byte & 127) * weight;
            if (byte < 128) return value;
        }
        throw new RangeError("a number is too long");
    }

    svar() {
        const value = this.var();
        return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
    }

    /**
     * A copy, so that keeping it does not keep the frame.
     * @param {number} size By default, it comes first.
     */
    bytes(size = this.var()) {
        const start = this.#take(size);
        return this.#bytes.slice(start, start + size);
    }

    text() {
        const size = this.var();
        const start = this.#take(size);
        return size > 0 ? decoder.decode(this.#bytes.subarray(start, start + size)) : "";
    }

    id() {
        const start = this.#take(16);
        const parts = [];
        for (let i = 0; i < 16; i++) {
            if (i === 4 || i === 6 || i === 8 || i === 10) parts.push("-");
            parts.push(HEX[this.#bytes[start + i]]);
        }
        return parts.join("");
    }

    /** @param {number} count */
    floats(count) {
        const start = this.#take(4 * count);
        return new Float32Array(count).map((_, i) => this.#view.getFloat32(start + 4 * i, true));
    }

    /** @param {number} count */
    integers(count) {
        const start = this.#take(4 * count);
        return new Uint32Array(count).map((_, i) => this.#view.getUint32(start + 4 * i, true));
    }

    /**
     * Reads the next record: until `read` returns, the end is the record's. What it leaves is skipped.
     * @param {(type: number) => void} read
     */
    record(read) {
        const type = this.u8();
        const size = this.var();
        const outerEnd = this.#end;
        this.#at = this.#take(size);
        this.#end = this.#at + size;
        read(type);
        this.#at = this.#end;
        this.#end = outerEnd;
    }
}

/** Gathers the fields of one record. */
export class Writer {
    /** @type {number[]} */
    #bytes = [];

    /** @param {number} value */
    u8(value) {
        this.#bytes.push(value & 255);
        return this;
    }

    /** @param {number} value */
    u16(value) {
        return this.u8(value).u8(value >>> 8);
    }

    /** @param {number} value */
    u32(value) {
        return this.u16(value).u16(value >>> 16);
    }

    /** @param {number} value */
    f64(value) {
        const bytes = new Uint8Array(8);
        new DataView(bytes.buffer).setFloat64(0, value, true);
        return this.#append(bytes);
    }

    /** @param {number} value */
    var(value) {
        for (; value >= 128; value = Math.floor(value / 128)) this.u8(128 + (value % 128));
        return this.u8(value);
    }

    /** @param {Uint8Array | string} content */
    bytes(content) {
        const bytes = toBytes(content);
        return this.var(bytes.length).#append(bytes);
    }

    /** @param {string} id */
    id(id) {
        for (const pair of id.match(/[0-9a-f]{2}/gi) ?? []) this.u8(parseInt(pair, 16));
        return this;
    }

    /** @param {number} type */
    toRecord(type) {
        return Uint8Array.from(new Writer().u8(type).var(this.#bytes.length).#append(this.#bytes).#bytes);
    }

    /** @param {Iterable<number>} bytes */
    #append(bytes) {
        for (const byte of bytes) this.#bytes.push(byte);
        return this;
    }
}

/**
 * A copy of some bytes, or text as UTF-8.
 * @param {Uint8Array | string} content
 */
export function toBytes(content) {
    if (typeof content === "string") return encoder.encode(content);
    if (content instanceof Uint8Array) return new Uint8Array(content);
    throw new TypeError("expected a Uint8Array or a string");
}

/**
 * The object that a message or an entity's data holds as JSON, or else null.
 * @param {Uint8Array} bytes
 * @returns {Record<string, unknown> | null}
 */
export function parseJson(bytes) {
    const first = bytes.find((byte) => byte > 32);
    if (first !== "{".charCodeAt(0)) return null;
    try {
        return JSON.parse(decoder.decode(bytes));
    } catch {
        return null;
    }
}
