"""Wood grain, drawn from noise at whatever size is needed."""

import numpy as np
import pygame
from pygame import Surface

_STREAKS = ((5, 60, 7.0), (12, 260, 6.0), (40, 700, 3.5))  # noise across and down, and its strength


def add_grain(surface: Surface) -> None:
    rng = np.random.default_rng(4)
    for across, down, strength in _STREAKS:
        shades = (255 - strength * (1 + rng.standard_normal((across, down, 1))).clip(0)).astype(np.uint8)
        noise = pygame.surfarray.make_surface(shades.repeat(3, axis=2))
        surface.blit(
            pygame.transform.smoothscale(noise, surface.get_size()), special_flags=pygame.BLEND_RGB_MULT
        )
