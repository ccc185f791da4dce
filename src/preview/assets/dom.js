// @ts-check
// Small helpers for the page. Text is only ever set as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} fields
 * @param {...(Node | string)} children
 */
export function make(tag, fields, ...children) {
    const element = Object.assign(document.createElement(tag), fields);
    element.append(...children);
    return element;
}

/**
 * @param {string} id
 * @returns {any}
 */
export function byId(id) {
    return document.getElementById(id);
}

/**
 * Tells a drag from a click.
 * @param {HTMLElement} element
 * @param {(across: number, down: number) => void} onDrag
 * @param {(event: PointerEvent) => void} onClick
 */
export function followPointer(element, onDrag, onClick) {
    const clickSlack = 4;
    element.addEventListener("pointerdown", (start) => {
        const finished = new AbortController();
        let last = start;
        window.addEventListener("pointermove", (event) => {
            const moved = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
            if (last !== start || moved > clickSlack) {
                onDrag(event.clientX - last.clientX, event.clientY - last.clientY);
                last = event;
            }
        }, { signal: finished.signal });
        window.addEventListener("pointerup", () => {
            finished.abort();
            if (last === start) {
                onClick(start);
            }
        }, { signal: finished.signal });
    });
}

/**
 * Runs `work` one call at a time. However many arrive meanwhile, it then runs once more.
 * @param {() => Promise<void>} work
 */
export function latestOnly(work) {
    let isRunning = false;
    let isWanted = false;
    return async () => {
        isWanted = true;
        if (isRunning) {
            return;
        }
        isRunning = true;
        try {
            while (isWanted) {
                isWanted = false;
                await work();
            }
        } finally {
            isRunning = false;
        }
    };
}
