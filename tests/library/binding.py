"""libfxbake through ctypes, as a script would call it. The tests and the benchmark share this."""
import ctypes
import json
from ctypes import POINTER, c_char_p, c_float, c_int, c_size_t, c_ssize_t, c_uint, c_void_p
from typing import Any

import numpy as np

HANDLE = c_void_p
TEXTS = POINTER(c_char_p)
# The arguments between the context and the result.
MAKERS: dict[str, list[Any]] = {
    "preset_load": [c_char_p, TEXTS],
    "preset_parse": [c_char_p, c_char_p, TEXTS],
    "input_load": [c_char_p],
    "input_from_bytes": [c_char_p, c_size_t],
    "input_from_pixels": [c_void_p, c_int, c_int, c_int, c_int, c_ssize_t],
    "job_new": [HANDLE, HANDLE],
    "job_bake": [HANDLE, c_char_p],
    "renderer_new": [HANDLE, c_int, c_int, c_float, c_uint],
    "renderer_draw": [HANDLE, c_float],
    "renderer_draw_frame": [HANDLE, c_int, c_int],
}
RESULTS = {"context_new": HANDLE, "image_pixels": c_void_p, "renderer_duration": c_float,
           **dict.fromkeys(["version", "context_error", "preset_texture", "job_warning", "image_record"], c_char_p)}


class Failure(Exception):
    """Its arguments are the status and the message."""


class Library:
    def __init__(self, path: str) -> None:
        self.functions = ctypes.CDLL(path)
        for name, arguments in MAKERS.items():
            getattr(self.functions, "fxbake_" + name).argtypes = [HANDLE, *arguments, POINTER(HANDLE)]
        for name, result in RESULTS.items():
            getattr(self.functions, "fxbake_" + name).restype = result
        self.context = HANDLE(self.call("context_new"))

    def call(self, name: str, *arguments: Any) -> Any:
        return getattr(self.functions, "fxbake_" + name)(*arguments)

    def make(self, name: str, *arguments: Any) -> HANDLE:
        """Calls a function that makes a handle. Text and lists of text are encoded."""
        encoded = [(c_char_p * (len(a) + 1))(*map(str.encode, a)) if isinstance(a, list)
                   else a.encode() if isinstance(a, str) else a for a in arguments]
        handle = HANDLE()
        status = self.call(name, self.context, *encoded, ctypes.byref(handle))
        if status:
            raise Failure(status, self.call("context_error", self.context).decode())
        return handle

    def pixels(self, array: Any) -> HANDLE:
        channels = array.shape[2] if array.ndim == 3 else 1
        return self.make("input_from_pixels", array.ctypes.data, array.shape[1], array.shape[0], channels,
                         array.itemsize, array.strides[0])

    def take(self, image: HANDLE) -> tuple[Any, Any]:
        """An image's samples and record. It frees the image."""
        shape = [self.call("image_" + side, image) for side in ("height", "width", "channels")]
        size = self.call("image_sample", image)
        data = ctypes.string_at(self.call("image_pixels", image), int(np.prod(shape)) * size)
        record = json.loads(self.call("image_record", image))
        self.call("image_free", image)
        samples = np.frombuffer(data, {1: "u1", 2: "u2", 4: "f4"}[size])
        return samples.reshape(shape if shape[2] > 1 else shape[:2]), record
