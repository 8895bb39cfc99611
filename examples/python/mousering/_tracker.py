"""One hand's state, and the calls on it."""

from ctypes import byref, c_uint64, c_void_p, create_string_buffer, sizeof
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._library import Error, call, call_with_config, function
from ._samples import RAW_SAMPLE, SAMPLE, Samples
from ._types import PROFILE_BYTES, TRACE_BURST_ROWS, Config, Health, Hint, Mode, Report, Status

_MODELS = ("default", "without_taps", "paper")
_PUSH = {SAMPLE: "push", RAW_SAMPLE: "push_raw"}
_TRACE_BATCH = 512
_BURST_REPORTS = 4 * TRACE_BURST_ROWS  # A frame has its motion and up to three events.
_COPIED_BATCH = 256  # Copying so few samples is quicker than asking NumPy for their address.


class Tracker:
    """Tracks one hand. Separate trackers run in parallel; keep each one to one thread at a time.

    `model` is "default", "without_taps", "paper", or the bytes of a model file.
    """

    def __init__(self, model: str | bytes = "default", config: Config | None = None) -> None:
        handle = c_void_p()
        if not isinstance(model, str):
            # The library reads the weights in place, so this aligned copy lives as long as we do.
            self._model = np.frombuffer(model, np.uint8).copy()
            call("model_open", self._model.ctypes.data, self._model.size, byref(handle))
        elif model in _MODELS:
            handle.value = function(f"model_{model}")()
        else:
            raise ValueError(f"model must be one of {_MODELS} or a file's bytes, not {model!r}")
        self._state = (c_uint64 * (function("state_size")() // sizeof(c_uint64)))()
        call_with_config("init", config, self._state, sizeof(self._state), handle)

    def __reduce__(self) -> str:
        raise TypeError("a Tracker cannot be copied or pickled; pass on its config and profile")

    def get_config(self) -> Config:
        """A copy of the settings in use."""
        config = Config()
        call("get_config", self._state, byref(config), sizeof(config))
        return config

    def set_config(self, config: Config) -> None:
        """Changes the settings while running."""
        call_with_config("set_config", config, self._state)

    def reset(self) -> None:
        """Starts a new stream, releasing buttons and keeping what was learned."""
        call("reset", self._state)

    def push(self, samples: Samples) -> None:
        """Takes a SAMPLE or RAW_SAMPLE array. If bad samples raise, the good ones were all used."""
        name = _PUSH.get(samples.dtype)
        if name is None or samples.ndim > 1:
            raise TypeError("samples must be a one-dimensional SAMPLE or RAW_SAMPLE array")
        if samples.size <= _COPIED_BATCH:
            call(name, self._state, samples.tobytes(), samples.size, samples.itemsize)
        else:
            batch = np.require(samples, requirements=("C", "A"))
            call(name, self._state, batch.ctypes.data, batch.size, batch.itemsize)

    def trace(self, samples: Samples) -> NDArray[np.float32]:
        """As push(), and returns a row for each frame, with the columns of trace_names()."""
        room = min(len(samples), _TRACE_BATCH) * TRACE_BURST_ROWS
        rows = np.empty((room, function("trace_columns")()), np.float32)
        target = rows.ctypes.data, rows.size
        try:
            return self._collect(samples, rows, "trace_into", target, "trace_rows")
        finally:
            call("trace_into", self._state, None, 0)

    def push_frames(self, samples: Samples) -> NDArray[np.void]:
        """As push(), and returns each frame's reports apart, as an array with Report's fields.

        A frame has at least one report, and its last has `more` at 0.
        """
        room = min(len(samples), _TRACE_BATCH) * _BURST_REPORTS
        reports = np.empty(room, np.dtype(Report))
        target = reports.ctypes.data, room, reports.itemsize
        try:
            return self._collect(samples, reports, "reports_into", target, "reports_written")
        finally:
            call("reports_into", self._state, None, 0, 0)

    def _collect(
        self,
        samples: Samples,
        buffer: NDArray[Any],
        start: str,
        target: tuple[int, ...],
        count: str,
    ) -> NDArray[Any]:
        """Pushes in batches, and joins what the library writes into `buffer` for each."""
        parts = [buffer[:0]]
        failure = None
        for first in range(0, len(samples), _TRACE_BATCH):
            call(start, self._state, *target)
            try:
                self.push(samples[first : first + _TRACE_BATCH])
            except Error as error:
                failure = error
            parts.append(buffer[: function(count)(self._state)].copy())
        if failure:
            raise failure
        return np.concatenate(parts)

    def tick(self, now_us: int) -> None:
        """Reports a steady clock, which aligns the rings and notices when they fall silent."""
        call("tick", self._state, now_us)

    def pull(self) -> list[Report]:
        """Takes every waiting report, oldest first."""
        reports = []
        while call("pull", self._state, byref(report := Report()), sizeof(Report)) == Status.OK:
            reports.append(report)
        return reports

    def set_mode(self, mode: Mode) -> None:
        """Chooses what the finger does."""
        call("set_mode", self._state, mode)

    def health(self) -> Health:
        """What is wrong with the input, if anything."""
        health = Health()
        call("get_health", self._state, byref(health), sizeof(health))
        return health

    def find_mounting(self) -> None:
        """Starts a guided search, which health().mounting_step prompts."""
        call("find_mounting", self._state)

    def hint(self, kind: Hint, x: float, y: float) -> None:
        """Tells the tracker where the wearer meant to go."""
        call("hint", self._state, kind, x, y)

    def save_profile(self) -> bytes:
        """The hand, mountings, gyro biases and personal correction."""
        profile = create_string_buffer(PROFILE_BYTES)
        call("save_profile", self._state, profile, PROFILE_BYTES)
        return profile.raw

    def load_profile(self, profile: bytes) -> None:
        """Restores what save_profile() gave."""
        call("load_profile", self._state, profile, len(profile))
