"""A few soft sounds, each made of fading tones. Without an audio device there is silence."""

import functools

import numpy as np
import pygame

_RATE = 22_050
_LOUDNESS = 0.22

# Each tone: when it starts, its pitch, and how long it takes to fade.
_TONES = {
    "move": ((0, 310, 0.016), (0, 740, 0.008), (0, 1630, 0.003)),
    "win": ((0, 523, 0.12), (0.11, 659, 0.12), (0.22, 784, 0.22)),
    "end": ((0, 440, 0.12), (0.16, 349, 0.22)),
}


def play(name: str) -> None:
    if sound := load().get(name):
        sound.play()


@functools.cache
def load() -> dict[str, "pygame.mixer.Sound"]:
    try:
        pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return {}
    return {name: pygame.mixer.Sound(buffer=samples(name).tobytes()) for name in _TONES}


def samples(name: str) -> np.ndarray:
    seconds = np.arange(_RATE * max(start + 6 * fade for start, _, fade in _TONES[name])) / _RATE
    ages = [((seconds - start).clip(0), pitch, fade) for start, pitch, fade in _TONES[name]]
    wave = np.sum(
        [np.sin(2 * np.pi * pitch * age) * np.exp(-age / fade) for age, pitch, fade in ages], axis=0
    )
    return (2**15 * _LOUDNESS * wave).astype(np.int16)
