"""The executable runs this first. TensorFlow imports its profiler, which we never use and do not carry."""

import sys
import types

_NAME = "tensorflow.python.profiler.internal._pywrap_profiler_plugin"
sys.modules[_NAME] = types.ModuleType(_NAME)
