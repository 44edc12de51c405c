// The scenes' JSON Schema says what the reader does. Each part of the schema is found in a scene that uses every key,
// and changed there; the real binary must then agree with the validator.

import Ajv from "ajv";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { built } from "./support/node.js";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const FIXTURES = `${ROOT}tests/cli/fixtures/`;

const readJson = (path) => JSON.parse(readFileSync(path, "utf8").replace(/^\s*\/\/.*$/gm, ""));
const filesIn = (folder, pattern) =>
    readdirSync(folder)
        .filter((name) => pattern.test(name))
        .map((name) => folder + name);

const schema = readJson(`${ROOT}docs/scene.schema.json`);
const ajv = new Ajv({ strictTypes: false });
const isValid = ajv.compile(schema);

/** What the reader complains of, and what it prints but for the times. */
function run(scene, ...flags) {
    const { status, stdout, stderr } = spawnSync(built("tactus"), ["run", "-", "--threads", "1", ...flags], {
        input: JSON.stringify(scene),
        cwd: FIXTURES,
        encoding: "utf8",
    });
    assert.ok(status === 0 || status === 2, stderr);
    return { refusal: status === 2 ? stderr : null, results: stdout.split('"tick_ms"')[0] };
}

const refusalOf = (scene) => run(scene, "--ticks", "0").refusal;

const resolve = (part) => (part.$ref ? resolve(schema.definitions[part.$ref.split("/").at(-1)]) : part);
const selectorOf = (variant) => Object.keys(variant.properties).find((key) => variant.properties[key].const);

/** The part of the schema that describes a value, among alternatives. */
function partFor(given, value) {
    const part = resolve(given);
    if (part.properties) return part;
    if (part.oneOf) {
        const key = selectorOf(part.oneOf[0]);
        return part.oneOf.find((variant) => variant.properties[key].const === value[key]);
    }
    const choices = part.anyOf ?? part.allOf;
    if (!choices) return part;
    return partFor(
        choices.find((choice) => choice.type !== "boolean" || typeof value === "boolean"),
        value,
    );
}

/** A value of a scene, with its part of the schema. `with` gives the scene with another value there, or none. */
class Place {
    constructor(scene, path, given) {
        this.scene = scene;
        this.path = path;
        this.given = given;
        this.value = path.reduce((value, step) => value[step], scene);
        this.part = partFor(given, this.value);
    }

    with(value) {
        const holder = { scene: structuredClone(this.scene) };
        const path = ["scene", ...this.path];
        path.slice(0, -1).reduce((inner, step) => inner[step], holder)[path.at(-1)] = value;
        return JSON.parse(JSON.stringify(holder.scene));
    }

    *andBelow() {
        yield this;
        const { properties, items } = this.part;
        if (!properties && !items) return;
        for (const [key, value] of Object.entries(this.value)) {
            if (value === null) continue;
            yield* new Place(this.scene, [...this.path, key], items ?? properties[key]).andBelow();
        }
    }

    toString() {
        return this.path.join(".");
    }
}

const PLACES = filesIn(FIXTURES, /^every-key-.*\.json$/).flatMap((path) => [
    ...new Place(readJson(path), [], schema).andBelow(),
]);

/** The first place for each part of the schema that `pick` gives. */
function placesBy(pick) {
    const first = new Map();
    for (const place of PLACES) if (pick(place) && !first.has(pick(place))) first.set(pick(place), place);
    return [...first.values()];
}

const OBJECTS = placesBy(({ part }) => part.properties && part);

function expectRefused(scene, what) {
    assert.ok(!isValid(scene), `the schema takes ${what}`);
    const refusal = refusalOf(scene);
    assert.ok(refusal, `the reader takes ${what}`);
    return refusal;
}

/** The reader lists all that it knows when a word is like none of them. */
function expectKnownWords(scene, words, what) {
    const known = expectRefused(scene, `an unknown word in ${what}`).match(/\(known here: (.*)\)/)[1];
    assert.deepEqual(known.split(", ").sort(), words.filter((word) => word !== null).sort(), `in ${what}`);
}

test("every scene of the examples and the tests is valid", () => {
    const paths = [`${ROOT}examples/scenes/`, FIXTURES].flatMap((folder) => filesIn(folder, /\.json$/));
    assert.ok(paths.length > 2);
    for (const path of paths)
        assert.ok(isValid(readJson(path)), `${path}: ${ajv.errorsText(isValid.errors)}`);
});

test("every scene in the manual is valid", () => {
    const pages = filesIn(`${ROOT}docs/`, /\.md$/).map((path) => readFileSync(path, "utf8"));
    const scenes = [...pages.join("").matchAll(/^```json\n(.*?)^```$/gms)].map((block) => block[1]);
    assert.ok(scenes.length > 0);
    for (const text of scenes)
        assert.ok(isValid(JSON.parse(text)), `${text}${ajv.errorsText(isValid.errors)}`);
});

test("the fixtures use every key of the schema, and each has a description", () => {
    const used = new Set(PLACES.map(({ given }) => given));
    const objects = [schema, ...Object.values(schema.definitions)].flatMap((part) => part.oneOf ?? part);
    for (const [key, given] of objects.flatMap((part) => Object.entries(part.properties ?? {}))) {
        assert.ok(used.has(given), `no every-key fixture has ${key}: ${JSON.stringify(given)}`);
        assert.ok(given.description ?? resolve(given).description, `${key} has no description`);
    }
});

test("each object has the same keys in both", () => {
    for (const place of OBJECTS)
        expectKnownWords(place.with({ ...place.value, "?": 0 }), Object.keys(place.part.properties), place);
});

test("each keyword has the same choices in both", () => {
    for (const place of placesBy(({ part }) => part.enum))
        expectKnownWords(place.with("?"), place.part.enum, place);
    for (const place of placesBy(({ given }) => resolve(given).oneOf)) {
        const key = selectorOf(place.part);
        const words = resolve(place.given).oneOf.map((variant) => variant.properties[key].const);
        expectKnownWords(place.with({ ...place.value, [key]: "?" }), words, place);
    }
});

test("both require the same keys, and take null for the others", () => {
    for (const place of OBJECTS) {
        for (const key of Object.keys(place.part.properties)) {
            for (const value of [undefined, null]) {
                const scene = place.with({ ...place.value, [key]: value });
                const refusal = refusalOf(scene) ?? "";
                const what = `${place}.${key} as ${value}: ${refusal}`;
                if (!isValid(scene)) assert.ok(refusal, `only the schema refuses ${what}`);
                else assert.doesNotMatch(refusal, /is missing|not null/, `only the reader refuses ${what}`);
            }
        }
    }
});

test("both refuse a value of another type, and a list of another length", () => {
    for (const place of placesBy(({ part }) => part.type && part)) {
        const { value, part } = place;
        expectRefused(place.with(typeof value === "string" ? 1 : "1"), `another type in ${place}`);
        if (part.minItems) expectRefused(place.with(value.slice(0, part.minItems - 1)), `a short ${place}`);
        if (part.maxItems === value.length && Array.isArray(value))
            expectRefused(place.with([...value, value[0]]), `a long ${place}`);
        if (part.type.includes("integer")) expectRefused(place.with(value + 0.5), `a fraction in ${place}`);
    }
});

test("each number has the same range in both", () => {
    for (const place of placesBy(({ part, value }) => typeof value === "number" && part)) {
        const { minimum, maximum, exclusiveMinimum, exclusiveMaximum } = place.part;
        for (const end of [exclusiveMinimum, exclusiveMaximum])
            if (end !== undefined) expectRefused(place.with(end), `${end} in ${place}`);
        if (minimum === undefined && maximum === undefined) continue;

        const refusal = expectRefused(place.with(minimum - Math.abs(minimum) - 1), `too little in ${place}`);
        const stated = refusal.match(/must be from (\S+) to (\S+),/)?.slice(1);
        for (const [side, end] of [minimum, maximum].entries()) {
            if (end === undefined) continue;
            if (stated) assert.ok(Math.abs(stated[side] - end) <= 1e-4 * Math.abs(end), `${end}: ${refusal}`);
            else assert.equal(refusalOf(place.with(end)), null);
        }
    }
});

test("giving a default is the same as leaving it out", () => {
    const defaultOf = ({ given }) => given.default ?? resolve(given).default;
    for (const place of placesBy((each) => defaultOf(each) !== undefined && each.given)) {
        const [given, absent] = [defaultOf(place), undefined].map((value) =>
            run(place.with(value), "--json", "--states"),
        );
        assert.equal(given.results, absent.results, `${place}`);
    }
});

test("both refuse keys that do not go together", () => {
    const mesh = { type: "mesh", file: "tile-1.obj" };
    const capsule = { type: "capsule", half_height: 1, radius: 1 };
    const joint = { op: "add_joint", name: "j", a: "a", b: "b", anchor: [0, 0, 0] };
    const query = { name: "q", origin: [0, 0, 0], direction: [1, 0, 0], max_distance: 1 };
    const entities = [
        { scenery: true },
        { shell: { type: "stella" } },
        { character: true },
        { character: true, shape: capsule, body: "dynamic" },
        { character: true, shape: capsule, sensor: true },
        { body: "static", drive: [1, null, null] },
        { rotation: [0, 0, 0, 0] },
        { id: "" },
        { id: "x".repeat(1025) },
        { shape: mesh },
        { body: "static", shape: { ...mesh, triangles: [[0, 1, 2]] } },
        { body: "static", shape: { type: "compound", children: [{ shape: mesh }] } },
        { body: "kinematic", shape: { type: "heightfield", cell: [1, 1], heights: Array(2).fill([0, 0]) } },
    ];
    const actions = [
        ...["set_filter", "set_material", "set_damping"].map((op) => ({ op, id: "a" })),
        { ...joint, type: "distance" },
        { ...joint, type: "hinge", anchor_b: [1, 0, 0] },
        { ...joint, type: "hinge", swing_limit: 1 },
        { ...joint, type: "fixed", limits: [0, 1] },
        { ...query, op: "raycast", direction: [0, 0, 0] },
        { ...query, op: "shapecast", shape: mesh },
    ];
    for (const entity of entities)
        expectRefused({ entities: [{ id: "a", ...entity }] }, JSON.stringify(entity));
    for (const action of actions) {
        const scene = { entities: [{ id: "a" }, { id: "b" }], actions: [{ tick: 1, ...action }] };
        expectRefused(scene, JSON.stringify(action));
    }
});
