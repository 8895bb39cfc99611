"""Loads the shared library, and wraps the calls that need no state."""

import os
from collections.abc import Callable
from ctypes import (
    CDLL,
    byref,
    c_char_p,
    c_float,
    c_int32,
    c_size_t,
    c_uint32,
    c_void_p,
    sizeof,
)
from functools import cache
from pathlib import Path
from typing import Any

from ._types import VERSION_MAJOR, Config

# The build gives the bundled library this name on every system.
_BUNDLED = Path(__file__).with_name("libmousering.bin")

_STATUS = c_int32

# The result, then the arguments.
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "version": (c_uint32,),
    "status_message": (c_char_p, _STATUS),
    "model_default": (c_void_p,),
    "model_without_taps": (c_void_p,),
    "model_paper": (c_void_p,),
    "model_open": (_STATUS, c_void_p, c_size_t, c_void_p),
    "config_default": (_STATUS, c_void_p, c_size_t),
    "config_paper": (_STATUS, c_void_p, c_size_t),
    "refused_setting": (c_char_p, c_void_p),
    "state_size": (c_size_t,),
    "init": (_STATUS, c_void_p, c_size_t, c_void_p, c_void_p),
    "get_config": (_STATUS, c_void_p, c_void_p, c_size_t),
    "set_config": (_STATUS, c_void_p, c_void_p),
    "reset": (_STATUS, c_void_p),
    "push": (_STATUS, c_void_p, c_void_p, c_size_t, c_size_t),
    "push_raw": (_STATUS, c_void_p, c_void_p, c_size_t, c_size_t),
    "tick": (_STATUS, c_void_p, c_uint32),
    "pull": (_STATUS, c_void_p, c_void_p, c_size_t),
    "reports_into": (_STATUS, c_void_p, c_void_p, c_size_t, c_size_t),
    "reports_written": (c_size_t, c_void_p),
    "set_mode": (_STATUS, c_void_p, c_uint32),
    "get_health": (_STATUS, c_void_p, c_void_p, c_size_t),
    "fault_message": (c_char_p, c_uint32),
    "find_mounting": (_STATUS, c_void_p),
    "hint": (_STATUS, c_void_p, c_uint32, c_float, c_float),
    "save_profile": (_STATUS, c_void_p, c_void_p, c_size_t),
    "load_profile": (_STATUS, c_void_p, c_void_p, c_size_t),
    "trace_columns": (c_size_t,),
    "trace_name": (c_char_p, c_size_t),
    "trace_into": (_STATUS, c_void_p, c_void_p, c_size_t),
    "trace_rows": (c_size_t, c_void_p),
    # From decode.c.
    "decoder_size": (c_size_t,),
    "decode": (c_size_t, c_void_p, c_void_p, c_size_t, c_void_p),
}


class Error(ValueError):
    """A call failed, and left the tracker usable. Compare `status` with a Status."""

    def __init__(self, status: int, setting: str | None = None) -> None:
        super().__init__(status, setting)
        self.status = status
        self.setting = setting  # the field's name, if a setting was refused

    def __str__(self) -> str:
        message = str(function("status_message")(self.status).decode())
        return f"{self.setting}: {message}" if self.setting else message


@cache
def library() -> CDLL:
    """The library that MOUSERING_LIBRARY names, or else the bundled one."""
    path = os.environ.get("MOUSERING_LIBRARY") or _BUNDLED
    try:
        loaded = CDLL(str(path))
    except OSError as error:
        raise OSError(
            f"{error}. Install the package with pip, or set MOUSERING_LIBRARY to a shared build."
        ) from error
    if loaded.mousering_version() // 10000 != VERSION_MAJOR:
        raise OSError(f"{path} is not version {VERSION_MAJOR} of the library")
    return loaded


@cache
def function(name: str) -> Callable[..., Any]:
    """mousering_`name`, with its types."""
    bound = library()[f"mousering_{name}"]
    bound.restype, *arguments = SIGNATURES[name]
    bound.argtypes = arguments
    return bound


def call(name: str, *arguments: object) -> int:
    """Calls a function that returns a status, and raises an error."""
    status: int = function(name)(*arguments)
    if status < 0:
        raise Error(status)
    return status


def call_with_config(name: str, config: Config | None, *arguments: object) -> None:
    """As call(), with `config` as the last argument. An error names the refused setting."""
    settings = None if config is None else byref(config)
    status: int = function(name)(*arguments, settings)
    if status < 0:
        refused = function("refused_setting")(settings)
        raise Error(status, refused and refused.decode())


def version() -> tuple[int, int, int]:
    """The library's major, minor and patch numbers."""
    number = function("version")()
    return number // 10000, number // 100 % 100, number % 100


def _config(name: str, changes: dict[str, float]) -> Config:
    config = Config()
    call(name, byref(config), sizeof(config))
    for field, value in changes.items():
        setattr(config, field, value)
    return config


def default_config(**changes: float) -> Config:
    """The default settings, with any named fields changed."""
    return _config("config_default", changes)


def paper_config(**changes: float) -> Config:
    """The paper's settings, with any named fields changed."""
    return _config("config_paper", changes)


def fault_message(faults: int) -> str:
    """An English sentence for the lowest Fault in `faults`."""
    return str(function("fault_message")(faults).decode())


def trace_names() -> list[str]:
    """The names of a trace's columns. Their order may change in any release."""
    name = function("trace_name")
    return [name(column).decode() for column in range(function("trace_columns")())]
