// The mousering library for JavaScript. Constants and fields are named as in mousering.h, which
// documents them. It runs in browsers and Node.js.
import {
    Memory,
    RAW_SAMPLE,
    SAMPLE,
    array,
    clock,
    float,
    int32,
    int8,
    struct,
    uint32,
    uint8,
} from "./layout.js";

export { SAMPLE };

const { freeze } = Object;

export const BLOCKING_FAULTS = 0xff003e;
export const FRAME_RATE_HZ = 200;
export const PROFILE_BYTES = 256;
export const RINGS = 2;
export const TRACE_BURST_ROWS = 64;

export const Status = freeze({
    OK: 0,
    EMPTY: 1,
    ERROR_NULL: -1,
    ERROR_SIZE: -2,
    ERROR_ALIGNMENT: -3,
    ERROR_STATE: -4,
    ERROR_ARGUMENT: -5,
    ERROR_RATE: -6,
    ERROR_MOUNTING: -7,
    ERROR_MIRRORED: -8,
    ERROR_SAMPLE: -9,
    ERROR_FORMAT: -10,
    ERROR_VERSION: -11,
    ERROR_DAMAGED: -12,
    ERROR_HINT: -13,
    ERROR_OUTDATED: -14,
});
export const Ring = freeze({ PROXIMAL: 0, INTERMEDIATE: 1 });
export const Hand = freeze({ RIGHT: 0, LEFT: 1 });
export const Axis = freeze({ X: 1, Y: 2, Z: 3 });
export const Gesture = freeze({ TAP: 1, DRAG: 2, RIGHT_CLICK: 4, SCROLL: 8 });
export const Contact = freeze({ DETECT: 0, UP: 1, DOWN: 2 });
export const Button = freeze({ LEFT: 1, RIGHT: 2 });
export const Event = freeze({
    NONE: 0,
    TOUCH_DOWN: 1,
    TOUCH_UP: 2,
    BUTTON_DOWN: 3,
    BUTTON_UP: 4,
    COMMAND: 5,
    COMMAND_END: 6,
});
export const Mode = freeze({ POINTER: 0, COMMAND: 1, OFF: 2 });
export const Fault = freeze({
    SILENT: 0x0001,
    RATE_LOW: 0x0002,
    NO_GRAVITY: 0x0004,
    ACCEL_UNIT: 0x0008,
    GYRO_DEAD: 0x0010,
    GYRO_UNIT: 0x0020,
    CLIPPING: 0x0040,
    LOSS: 0x0080,
    BACKWARDS: 0x0100,
    SWAPPED: 0x0200,
    TWO_FINGERS: 0x0400,
    FROZEN: 0x10000,
});
export const Mounting = freeze({ IDLE: 0, LAY_FLAT: 1, LIFT_FINGER: 2, FOUND: 3 });
export const Hint = freeze({ STROKE: 0, DIRECTION: 1, TARGET: 2 });

const RING_CONFIG = struct({
    rate_hz: float,
    accel_range_g: float,
    gyro_range_dps: float,
    mounting: array(int8, 3),
    reserved: uint8,
    reserved_words: array(uint32, 4),
});
const CONFIG = struct({
    size: uint32,
    ring: array(RING_CONFIG, RINGS),
    hand: uint32,
    counts_per_mm: float,
    acceleration: float,
    diagonal_boost: float,
    smoothing_min_cutoff_hz: float,
    smoothing_beta_per_mm: float,
    report_limit_counts: uint32,
    gestures: uint32,
    tap_ms: uint32,
    tap_mm: float,
    drag_window_ms: uint32,
    scroll_mm_per_detent: float,
    command_directions: uint32,
    drag_lock_ms: uint32,
    self_learning: uint32,
});

const REPORT = struct({
    x_mm: float,
    y_mm: float,
    x_counts: int32,
    y_counts: int32,
    wheel: int32,
    pan: int32,
    adjust_mm: float,
    event: uint8,
    buttons: uint8,
    touch: uint8,
    command: uint8,
    wheel_120ths: int32,
    pan_120ths: int32,
    time_us: uint32,
    age_us: uint32,
    confidence: float,
    more: uint8,
    reserved: array(uint8, 3),
});
const RING_HEALTH = struct({
    faults: uint32,
    samples: uint32,
    lost: uint32,
    rejected: uint32,
    clipped: uint32,
    restarts: uint32,
    rate_hz: float,
    gyro_bias_radps: array(float, 3),
    attitude: array(float, 4),
    reserved_words: array(uint32, 6),
});
const HEALTH = struct({ ring: array(RING_HEALTH, RINGS), idle_ms: uint32, mounting_step: uint32 });

const BURST_REPORTS = 4 * TRACE_BURST_ROWS; // a frame has its motion and up to three events
const SCRATCH_BYTES = 1024; // any struct, and enough of a profile to tell that it is too long
const BATCH_SAMPLES = SCRATCH_BYTES / SAMPLE.size;

let compiled;

// Bundlers recognise this form of URL, and copy the file along.
async function ownModule() {
    const url = new URL("mousering.wasm", import.meta.url);
    compiled ??= await (url.protocol === "file:"
        ? WebAssembly.compile(globalThis.process.getBuiltinModule("fs").readFileSync(url))
        : WebAssembly.compileStreaming(fetch(url)));
    return compiled;
}

function bytesOf(data) {
    if (data instanceof ArrayBuffer) {
        return new Uint8Array(data);
    }
    if (ArrayBuffer.isView(data)) {
        return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    }
    throw new TypeError("expected a file's bytes, as an ArrayBuffer or a view of one");
}

/** A negative status from the library. */
export class MouseringError extends Error {
    name = "MouseringError";

    constructor(status, message, setting) {
        super(setting ? `${setting}: ${message}` : message);
        this.status = status;
        this.setting = setting;
    }
}

/** One hand. It has an instance to itself, so it needs no clean-up. */
export class Tracker {
    #c;
    #model;
    #scratch;
    #rows;
    #reports;
    #listener = null;

    /** open([module], [options]), where `module` stands in for the package's own WebAssembly. */
    static async open(...args) {
        const module = args[0] instanceof WebAssembly.Module ? args.shift() : await ownModule();
        const { model = "default", preset, config } = args[0] ?? {};
        const { exports } = await WebAssembly.instantiate(module);
        const tracker = new Tracker(exports, model);
        tracker.init(config, preset);
        return tracker;
    }

    /** Use open(). */
    constructor(exports, model) {
        this.#c = exports;
        /** With `memory` and `state`, for C that is linked beside the library. */
        this.exports = exports;
        this.memory = new Memory(exports);
        this.state = this.memory.allocate(exports.mousering_state_size());
        this.version = exports.mousering_version();
        /** The names of a trace's columns. */
        this.columns = Array.from({ length: exports.mousering_trace_columns() }, (_, column) =>
            this.memory.text(exports.mousering_trace_name(column)),
        );
        this.#scratch = this.memory.allocate(SCRATCH_BYTES);
        this.#rows = this.memory.allocate(TRACE_BURST_ROWS * this.columns.length * float.size);
        this.#reports = this.memory.allocate(BURST_REPORTS * REPORT.size);
        this.#model =
            typeof model === "string" ? this.#builtIn(model) : this.#openModel(bytesOf(model));
    }

    /** Starts afresh, from the "default" or "paper" settings with `changes` on top. */
    init(changes = {}, preset = "default") {
        const { mousering_config_default, mousering_config_paper } = this.#c;
        if (preset !== "default" && preset !== "paper") {
            throw new TypeError(`there is no preset called ${preset}`);
        }
        const fill = preset === "paper" ? mousering_config_paper : mousering_config_default;
        this.#check(fill(this.#scratch, CONFIG.size));
        CONFIG.write(this.memory.view, this.#scratch, changes, "the config");
        const size = this.#c.mousering_state_size();
        this.#checkConfig(this.#c.mousering_init(this.state, size, this.#model, this.#scratch));
        this.trace(this.#listener);
    }

    getConfig() {
        return this.#get(this.#c.mousering_get_config, CONFIG);
    }

    /** Changes the settings that `changes` names, and leaves the rest. */
    setConfig(changes) {
        this.getConfig();
        CONFIG.write(this.memory.view, this.#scratch, changes, "the config");
        this.#checkConfig(this.#c.mousering_set_config(this.state, this.#scratch));
    }

    reset() {
        this.#check(this.#c.mousering_reset(this.state));
    }

    /** Takes a sample or an array of them. One with no `time_us` is untimed. */
    push(samples) {
        this.#push(this.#c.mousering_push, SAMPLE, samples);
    }

    pushRaw(samples) {
        this.#push(this.#c.mousering_push_raw, RAW_SAMPLE, samples);
    }

    tick(now_us) {
        this.#check(this.#c.mousering_tick(this.state, clock.check(now_us, "now_us")));
        this.#handOverRows();
    }

    /** @returns {object[]} Every waiting report, oldest first. */
    pull() {
        const reports = [];
        const next = () => this.#c.mousering_pull(this.state, this.#scratch, REPORT.size);
        while (this.#check(next()) === Status.OK) {
            reports.push(REPORT.read(this.memory.view, this.#scratch));
        }
        return reports;
    }

    /** As push(), and returns each frame's reports apart. A frame's last one has `more` at 0. */
    pushFrames(samples) {
        const reports = [];
        try {
            this.#push(this.#pushCollecting.bind(this, reports), SAMPLE, samples, 1);
        } finally {
            this.#c.mousering_reports_into(this.state, 0, 0, 0);
        }
        return reports;
    }

    setMode(mode) {
        this.#check(this.#c.mousering_set_mode(this.state, uint32.check(mode, "mode")));
    }

    health() {
        return this.#get(this.#c.mousering_get_health, HEALTH);
    }

    /** @returns {string[]} A sentence for each bit of `faults`. */
    faultMessages(faults) {
        const messages = [];
        for (let rest = faults | 0; rest; rest &= rest - 1) {
            messages.push(this.memory.text(this.#c.mousering_fault_message(rest)));
        }
        return messages;
    }

    findMounting() {
        this.#check(this.#c.mousering_find_mounting(this.state));
    }

    hint(kind, x, y) {
        const values = [uint32.check(kind, "kind"), float.check(x, "x"), float.check(y, "y")];
        this.#check(this.#c.mousering_hint(this.state, ...values));
    }

    /** @returns {Uint8Array} */
    saveProfile() {
        this.#check(this.#c.mousering_save_profile(this.state, this.#scratch, PROFILE_BYTES));
        return this.memory.bytes(this.#scratch, PROFILE_BYTES).slice();
    }

    loadProfile(profile) {
        const bytes = bytesOf(profile).subarray(0, SCRATCH_BYTES);
        this.memory.bytes(this.#scratch).set(bytes);
        this.#check(this.#c.mousering_load_profile(this.state, this.#scratch, bytes.length));
    }

    /** Gives `listener` each frame's row, a Float32Array in the order of `columns`. Null stops. */
    trace(listener) {
        const floats = TRACE_BURST_ROWS * this.columns.length;
        this.#listener = listener;
        this.#check(this.#c.mousering_trace_into(this.state, listener ? this.#rows : 0, floats));
    }

    #builtIn(name) {
        const { mousering_model_default, mousering_model_without_taps, mousering_model_paper } =
            this.#c;
        switch (name) {
            case "default":
                return mousering_model_default();
            case "without_taps":
                return mousering_model_without_taps();
            case "paper":
                return mousering_model_paper();
            default:
                throw new TypeError(`there is no model called ${name}`);
        }
    }

    #openModel(bytes) {
        const at = this.memory.allocate(bytes.length);
        this.memory.bytes(at).set(bytes);
        this.#check(this.#c.mousering_model_open(at, bytes.length, this.#scratch));
        return uint32.read(this.memory.view, this.#scratch);
    }

    #get(call, type) {
        this.#check(call(this.state, this.#scratch, type.size));
        return type.read(this.memory.view, this.#scratch);
    }

    // As in C, the good samples are all used before a skipped one is reported.
    // Buffers for a trace or for reports only have room for what one sample gives.
    #push(call, type, given, batchSize = this.#listener ? 1 : BATCH_SAMPLES) {
        const samples = Array.isArray(given) ? given : [given];
        let worst = Status.OK;
        for (let start = 0; start < samples.length; start += batchSize) {
            let count = 0;
            try {
                for (; count < batchSize && start + count < samples.length; count++) {
                    const at = this.#scratch + count * type.size;
                    type.write(this.memory.view, at, samples[start + count], "the sample");
                }
            } finally {
                // After a TypeError, the samples before the mistake still count.
                worst = Math.min(worst, call(this.state, this.#scratch, count, type.size));
            }
            this.#handOverRows();
        }
        this.#check(worst);
    }

    #pushCollecting(reports, ...pushed) {
        this.#c.mousering_reports_into(this.state, this.#reports, BURST_REPORTS, REPORT.size);
        const status = this.#c.mousering_push(...pushed);
        const count = this.#c.mousering_reports_written(this.state);
        for (let i = 0; i < count; i++) {
            reports.push(REPORT.read(this.memory.view, this.#reports + i * REPORT.size));
        }
        return status;
    }

    #handOverRows() {
        const width = this.columns.length;
        const floats = this.#listener ? this.#c.mousering_trace_rows(this.state) * width : 0;
        if (floats > 0) {
            const rows = new Float32Array(this.memory.view.buffer, this.#rows, floats).slice();
            this.trace(this.#listener);
            for (let at = 0; at < floats; at += width) {
                this.#listener?.(rows.subarray(at, at + width));
            }
        }
    }

    #checkConfig(status) {
        const name = this.#c.mousering_refused_setting(this.#scratch);
        this.#check(status, name ? this.memory.text(name) : undefined);
    }

    #check(status, setting) {
        if (status < Status.OK) {
            const message = this.memory.text(this.#c.mousering_status_message(status));
            throw new MouseringError(status, message, setting);
        }
        return status;
    }
}
