// @ts-check
// A control for each kind of property. Each edits the property's numbers and reports them.
import { make } from "./dom.js";

/**
 * @typedef {{name: string, label: string?, doc: string?, type: string, isColor: boolean,
 *            range: number[]?, value: number[]}} Property
 * @typedef {{position: number, color: number[]}} Key
 */

/** @param {number} linear */
function toSrgb(linear) {
    const clamped = Math.min(Math.max(linear, 0), 1);
    return clamped <= 0.0031308 ? clamped * 12.92 : 1.055 * clamped ** (1 / 2.4) - 0.055;
}

/** @param {number} encoded */
function toLinear(encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;
}

/** @param {number[]} color */
function toHex(color) {
    const bytes = color.slice(0, 3).map((channel) => Math.round(toSrgb(channel) * 255));
    return "#" + bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {"number" | "range"} type
 * @param {number} value
 * @param {Partial<HTMLInputElement>} fields
 * @param {(value: number) => void} onInput
 */
function numberInput(type, value, fields, onInput) {
    const input = make("input", { type, step: "any", ...fields });
    input.value = String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
    input.addEventListener("input", () => {
        if (Number.isFinite(input.valueAsNumber) && !input.validity.stepMismatch) {
            onInput(input.valueAsNumber);
        }
    });
    return input;
}

/**
 * A picker shows only 0 to 1, so a brighter colour is shown as a picked one times an intensity.
 * @param {number[]} color
 * @param {() => void} onChange
 */
function colorFields(color, onChange) {
    let intensity = Math.max(1, ...color.slice(0, 3));
    const picker = make("input", { type: "color", value: toHex(color.map((c) => c / intensity)) });
    const update = () => {
        for (let i = 0; i < 3; i++) {
            const byte = parseInt(picker.value.slice(1 + 2 * i, 3 + 2 * i), 16);
            color[i] = toLinear(byte / 255) * intensity;
        }
        onChange();
    };
    picker.addEventListener("input", update);
    return [
        picker,
        numberInput("number", intensity, { title: "Intensity" }, (value) => {
            intensity = value;
            update();
        }),
        numberInput("number", color[3], { title: "Alpha" }, (value) => {
            color[3] = value;
            onChange();
        }),
    ];
}

/**
 * @param {Property} property
 * @param {number[]} numbers
 * @param {number} index
 * @param {() => void} onChange
 */
function componentFields(property, numbers, index, onChange) {
    if (property.type.startsWith("bool")) {
        const box = make("input", { type: "checkbox", checked: numbers[index] !== 0 });
        box.addEventListener("input", () => {
            numbers[index] = Number(box.checked);
            onChange();
        });
        return [box];
    }
    const step = property.type.startsWith("float") ? "any" : "1";
    /** @type {HTMLInputElement[]} */
    const inputs = [];
    /** @param {number} value */
    const set = (value) => {
        numbers[index] = value;
        for (const input of inputs.filter((other) => other.valueAsNumber !== value)) {
            input.valueAsNumber = Number(value.toPrecision(6));
        }
        onChange();
    };
    if (property.range && numbers.length === 1) {
        const [min, max] = property.range.map(String);
        inputs.push(numberInput("range", numbers[index], { min, max, step }, set));
    }
    inputs.push(numberInput("number", numbers[index], { step }, set));
    return inputs;
}

/**
 * A gradient's numbers are all its positions and then all its colours, the last key repeated to
 * fill the room that it has.
 * @param {number[]} numbers
 * @param {() => void} onChange
 */
function gradientFields(numbers, onChange) {
    const room = numbers.length / 5;
    /** @type {Key[]} */
    const keys = numbers.slice(0, room)
        .map((position, i) => ({ position, color: numbers.slice(room + 4 * i, room + 4 * i + 4) }))
        .filter((key, i, all) => i === 0 || JSON.stringify(key) !== JSON.stringify(all[i - 1]));
    const ramp = make("div", { className: "ramp", title: "Click to add a key" });
    const rows = make("div", { className: "fields" });
    const sorted = () => [...keys].sort((first, second) => first.position - second.position);
    const paint = () => {
        const stops = sorted().map((key) => `${toHex(key.color)} ${key.position * 100}%`);
        // A browser that cannot blend in linear light keeps the first.
        for (const space of ["", "in srgb-linear"]) {
            ramp.style.background = `linear-gradient(90deg ${space}, ${[stops[0], ...stops].join()})`;
        }
    };
    const update = () => {
        const ordered = sorted();
        const padded = Array.from({ length: room }, (_, i) => ordered[i] ?? ordered.at(-1));
        numbers.splice(0, numbers.length, ...padded.map((key) => key.position),
            ...padded.flatMap((key) => key.color));
        paint();
        onChange();
    };
    /** @param {Key} key */
    const keyRow = (key) => make("div", { className: "fields" },
        numberInput("range", key.position, { min: "0", max: "1", title: "Position" }, (value) => {
            key.position = value;
            update();
        }),
        ...colorFields(key.color, update),
        make("button", {
            type: "button",
            title: "Remove this key",
            disabled: keys.length === 1,
            onclick: () => rebuild(() => keys.splice(keys.indexOf(key), 1)),
        }, "×"));
    /** @param {() => unknown} edit */
    const rebuild = (edit) => {
        edit();
        rows.replaceChildren(...sorted().map(keyRow));
        update();
    };
    ramp.addEventListener("click", (event) => {
        const position = event.offsetX / ramp.clientWidth;
        const before = sorted().filter((key) => key.position <= position).at(-1) ?? sorted()[0];
        if (keys.length < room) {
            rebuild(() => keys.push({ position, color: [...before.color] }));
        }
    });
    rows.append(...keys.map(keyRow));
    paint();
    return [ramp, rows];
}

/**
 * @param {Property} property
 * @param {Map<string, number[]>} changed The values that differ from the file's, by name.
 * @param {() => void} onChange
 * @returns {HTMLElement}
 */
export function propertyRow(property, changed, onChange) {
    const numbers = [...(changed.get(property.name) ?? property.value)];
    const report = () => {
        changed.set(property.name, numbers);
        row.classList.add("changed");
        onChange();
    };
    const reset = () => {
        changed.delete(property.name);
        row.replaceWith(propertyRow(property, changed, onChange));
        onChange();
    };
    const fields = property.type === "gradient" ? gradientFields(numbers, report)
        : property.isColor ? colorFields(numbers, report)
            : numbers.flatMap((_, i) => componentFields(property, numbers, i, report));
    const label = property.label ?? property.name;
    const row = make("div", { className: "property" },
        make("span", { title: property.doc ?? label }, label),
        make("div", { className: "fields" }, ...fields),
        make("button", { type: "button", title: "Back to the file's value", onclick: reset }, "↺"));
    row.classList.toggle("changed", changed.has(property.name));
    row.dataset.property = property.name;
    return row;
}
