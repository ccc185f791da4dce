// @ts-check
// A camera that circles the point that it looks at.

const radiansPerPixel = 0.008;
const steepest = Math.PI / 2 - 0.01;

export class Orbit {
    /** @param {{position: number[], target: number[]}} camera */
    constructor({ position, target }) {
        const [x, y, z] = position.map((value, i) => value - target[i]);
        this.target = target;
        this.distance = Math.hypot(x, y, z);
        this.yaw = Math.atan2(x, z);
        this.pitch = Math.atan2(y, Math.hypot(x, z));
        this.hasMoved = false;
    }

    /**
     * @param {number} across
     * @param {number} down
     */
    turn(across, down) {
        this.yaw += across * radiansPerPixel;
        this.pitch = Math.min(Math.max(this.pitch + down * radiansPerPixel, -steepest), steepest);
        this.hasMoved = true;
    }

    /** @param {number} factor */
    zoom(factor) {
        this.distance *= factor;
        this.hasMoved = true;
    }

    position() {
        const level = Math.cos(this.pitch);
        const way = [level * Math.sin(this.yaw), Math.sin(this.pitch), level * Math.cos(this.yaw)];
        return way.map((value, i) => this.target[i] + value * this.distance);
    }
}
