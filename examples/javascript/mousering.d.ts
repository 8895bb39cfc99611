import type { Config, Health, RawSample, Report, RingConfig, Sample } from "./header.js";

export * from "./header.js";

/** A file's bytes. */
export type Bytes = ArrayBuffer | ArrayBufferView;

export type Preset = "default" | "paper";

/** Settings to change. Those that are left out stay as they are. */
export type ConfigChanges = Partial<Omit<Config, "ring">> & { ring?: Partial<RingConfig>[] };

/** A sample as it is pushed. One with no `time_us` is untimed. */
export type Pushed<S extends Sample | RawSample> = Pick<
    Partial<S>,
    "time_us" | "untimed" | "contact"
> &
    Pick<S, "ring"> & {
        [Reading in keyof S as S[Reading] extends number[] ? Reading : never]: ArrayLike<number>;
    };

export interface Options {
    /** A built-in model's name, or a model file. Default "default". */
    model?: "default" | "without_taps" | "paper" | Bytes;
    /** The settings to start from. Default "default". */
    preset?: Preset;
    config?: ConfigChanges;
}

/** A negative status from the library. The tracker is still usable. */
export class MouseringError extends Error {
    readonly status: number;
    /** The field's name, if a setting was refused. */
    readonly setting?: string;
}

/** Tracks one hand. It needs no clean-up. */
export class Tracker {
    /** Loads the package's WebAssembly, and starts a tracker. */
    static open(options?: Options): Promise<Tracker>;
    /** The same, with a `WebAssembly.Module` that you compiled from mousering.wasm. */
    static open(module: object, options: Options): Promise<Tracker>;
    private constructor();

    /** The library's version: major × 10000 + minor × 100 + patch. */
    readonly version: number;
    /** The names of a trace's columns. */
    readonly columns: readonly string[];

    /** Starts afresh, from a preset with `changes` on top. */
    init(changes?: ConfigChanges, preset?: Preset): void;
    getConfig(): Config;
    setConfig(changes: ConfigChanges): void;
    /** Starts a new stream, releasing buttons and keeping what was learned. */
    reset(): void;

    /** If the library refuses a sample, the others are all used before the error is thrown. */
    push(samples: Pushed<Sample> | readonly Pushed<Sample>[]): void;
    pushRaw(samples: Pushed<RawSample> | readonly Pushed<RawSample>[]): void;
    /** As push(), and returns each frame's reports apart. A frame's last one has `more` at 0. */
    pushFrames(samples: Pushed<Sample> | readonly Pushed<Sample>[]): Report[];
    /** Reports a steady clock, which aligns the rings and notices when they fall silent. */
    tick(now_us: number): void;
    /** Every waiting report, oldest first. */
    pull(): Report[];
    /** Takes a value of `Mode`. */
    setMode(mode: number): void;

    health(): Health;
    /** A sentence for each `Fault` bit. */
    faultMessages(faults: number): string[];

    /** Starts a guided search, which `health().mounting_step` prompts. */
    findMounting(): void;
    /** Says where the wearer meant to go. `kind` is a value of `Hint`. */
    hint(kind: number, x: number, y: number): void;
    saveProfile(): Uint8Array;
    loadProfile(profile: Bytes): void;

    /** Gives `listener` each frame's row, in the order of `columns`. Null stops. */
    trace(listener: ((row: Float32Array) => void) | null): void;
}
