// @ts-check
// The node diagram: panning, zooming, and the trail of subgraphs that have been opened.
import { byId, followPointer, make } from "./dom.js";

export class DiagramView {
    /** @param {() => void} onOpen Called when another graph is to be shown. */
    constructor(onOpen) {
        this.onOpen = onOpen;
        /** @type {HTMLElement} */
        this.frame = byId("diagram");
        /** @type {string[]} */
        this.trail = [];
        /** @type {{x: number, y: number, scale: number}?} Null while the whole is fitted. */
        this.view = null;
        followPointer(this.frame, (across, down) => this.move(across, down, 1), (event) => {
            const box = /** @type {Element} */ (event.target).closest("[data-subgraph]");
            if (box) {
                this.open([...this.trail, box.getAttribute("data-subgraph") ?? ""]);
            }
        });
        this.frame.addEventListener("wheel", (event) => {
            event.preventDefault();
            const factor = Math.exp(-event.deltaY / 500);
            const { left, top } = this.frame.getBoundingClientRect();
            this.move((event.clientX - left) * (1 - factor), (event.clientY - top) * (1 - factor),
                factor);
        });
        byId("fit").addEventListener("click", () => {
            this.view = null;
            this.place();
        });
        new ResizeObserver(() => this.place()).observe(this.frame);
    }

    /** @param {string[]} trail */
    open(trail) {
        this.trail = trail;
        this.view = null;
        this.onOpen();
    }

    fitted() {
        const svg = this.frame.querySelector("svg");
        const [width, height] = ["width", "height"].map((name) => Number(svg?.getAttribute(name)));
        const { clientWidth, clientHeight } = this.frame;
        const scale = Math.min(clientWidth / width, clientHeight / height, 1.25);
        return { x: (width - clientWidth / scale) / 2, y: (height - clientHeight / scale) / 2, scale };
    }

    /**
     * @param {number} across
     * @param {number} down
     * @param {number} factor
     */
    move(across, down, factor) {
        const view = this.view ?? this.fitted();
        const scale = view.scale * factor;
        this.view = { x: view.x - across / scale, y: view.y - down / scale, scale };
        this.place();
    }

    place() {
        const { x, y, scale } = this.view ?? this.fitted();
        const box = [x, y, this.frame.clientWidth / scale, this.frame.clientHeight / scale];
        if (box.every(Number.isFinite)) {
            this.frame.querySelector("svg")?.setAttribute("viewBox", box.join(" "));
        }
    }

    /**
     * @param {string} graphName
     * @param {string} text The SVG, or what went wrong.
     * @param {boolean} isSvg
     */
    show(graphName, text, isSvg) {
        this.frame.replaceChildren(isSvg
            ? new DOMParser().parseFromString(text, "image/svg+xml").documentElement
            : make("pre", { className: "scrolls" }, text));
        byId("trail").replaceChildren(...[graphName, ...this.trail].map((name, depth) =>
            make("button", { type: "button", onclick: () => this.open(this.trail.slice(0, depth)) },
                name)));
        this.place();
    }
}
