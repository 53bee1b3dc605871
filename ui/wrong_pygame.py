"""The package pygame, which kaggle-environments asks for, overwrites the files of pygame-ce."""

import contextlib
import sys

ADVICE = (
    "The window needs pygame-ce, and the package pygame has overwritten it. To mend that, run:",
    "python -m pip uninstall -y pygame",
    "python -m pip install --force-reinstall pygame-ce",
    "Kaggle's ConnectX works with either, and so do our commands.",
)


def is_installed() -> bool:
    try:
        import pygame
    except ImportError:
        return True
    return not getattr(pygame, "IS_CE", False)


def say_so() -> int:
    """On standard error and, with what both packages can do, in a window."""
    print("foxfour:", "\n  ".join(ADVICE), file=sys.stderr, flush=True)
    with contextlib.suppress(Exception):
        import pygame

        pygame.init()
        screen, font = pygame.display.set_mode((800, 200)), pygame.font.Font(None, 24)
        pygame.display.set_caption("Fox & Four")
        seen = pygame.display.get_driver() not in ("dummy", "offscreen")
        while seen and pygame.event.wait().type not in (pygame.QUIT, pygame.KEYDOWN):
            screen.fill("black")
            for number, line in enumerate(ADVICE):
                screen.blit(font.render(line, True, "white"), (24, 32 + 40 * number))
            pygame.display.flip()
    return 1
