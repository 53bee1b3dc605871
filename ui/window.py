"""Opens the window and runs its loop."""

import os
import signal
import sys
import time

os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")

import pygame

from ui import log
from ui.app import App
from ui.kit.canvas import picture

_SIZE = (1120, 760)
_LEAST_SIZE = (800, 600)
_SHARE_OF_DESKTOP = 0.7
_FRAMES_PER_SECOND = 60
_IDLE_MILLISECONDS = 100
LOCK_TURN_SECONDS = 0.001  # Python's usual 5 ms lets a training thread hold up a frame


def run() -> int:
    log.to_file()
    sys.setswitchinterval(LOCK_TURN_SECONDS)
    try:
        window = _open()
    except pygame.error as error:
        print(
            f"foxfour: cannot open a window: {error}. The commands work without one: foxfour --help",
            file=sys.stderr,
        )
        return 1
    app, clock = App(window.get_surface()), pygame.time.Clock()
    if hasattr(signal, "SIGHUP"):  # its terminal has closed. SDL makes SIGTERM a QUIT by itself
        signal.signal(signal.SIGHUP, lambda *_: pygame.event.post(pygame.Event(pygame.QUIT)))
    events: list[pygame.Event] = []
    fullscreen = False
    while not app.finished:
        try:
            app.tick(window.get_surface(), in_pixels(events, window), time.perf_counter())
            window.flip()
            app.start_loading()
            if fullscreen != app.wants_fullscreen:
                fullscreen = not fullscreen
                window.set_fullscreen(desktop=True) if fullscreen else window.set_windowed()
            clock.tick(_FRAMES_PER_SECOND)
            events = _next_events(app)
        except KeyboardInterrupt:
            events = [pygame.Event(pygame.QUIT)]
    window.destroy()
    app.close()
    return 0


def _open() -> pygame.Window:
    pygame.display.init()
    pygame.font.init()
    if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
        raise pygame.error("there is no display")
    if pygame.display.get_driver() == "x11":  # going through OpenGL costs 8 ms a frame where there is no GPU
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    desktop = pygame.display.get_desktop_sizes()[0]
    zoom = max(1.0, _SHARE_OF_DESKTOP * desktop[1] / _SIZE[1])
    size = [min(round(zoom * wanted), round(0.9 * room)) for wanted, room in zip(_SIZE, desktop, strict=True)]
    window = pygame.Window("Fox & Four", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = _LEAST_SIZE
    window.set_icon(picture("art/icon", 128))
    pygame.key.set_repeat(400, 40)
    return window


def in_pixels(events: list[pygame.Event], window: pygame.Window) -> list[pygame.Event]:
    """On a Retina display, SDL measures the window and the pointer in points, and the surface in pixels."""
    density = window.get_surface().get_width() / window.size[0]
    for event in events:
        if hasattr(event, "pos"):
            event.pos = (round(event.pos[0] * density), round(event.pos[1] * density))
    return events


def _next_events(app: App) -> list[pygame.Event]:
    """Sleeps for as long as nothing needs drawing."""
    events = pygame.event.get()
    while not (events or app.ui.moving or app.finished):
        pygame.time.wait(_IDLE_MILLISECONDS // 10)
        events = pygame.event.get()
        if app.busy and time.perf_counter() - app.ui.time > _IDLE_MILLISECONDS / 1000:
            break
    return events


def draw_unseen() -> tuple[int, int]:
    """Draws the first screen without a window, to check the art and the fonts."""
    pygame.font.init()
    surface = pygame.Surface(_SIZE)
    App(surface).tick(surface, [], 0, forgiving=False)
    return surface.get_size()
