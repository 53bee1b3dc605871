"""Fox & Four. Without arguments it opens the window; otherwise it runs a subcommand."""

import os
import sys
import threading


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # as in a windowed executable
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115, PTH123
        elif sys.platform == "win32":  # where a pipe would otherwise get a code page
            getattr(sys, name).reconfigure(encoding="utf-8", errors="replace")
    # A model's products are too small to split over cores, and several threads run them side by side.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["VECLIB_MAXIMUM_THREADS"] = "1"
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if getattr(sys, "frozen", False):
        _prepare_the_executable()
    _exit(_command() if len(sys.argv) > 1 else _window())


def _prepare_the_executable() -> None:
    from game.folders import PROGRAM, cache_folder

    # Else matplotlib, which Keras imports, lists the fonts at every start.
    os.environ["MPLCONFIGDIR"] = str(cache_folder() / "matplotlib")
    if sys.platform == "win32":  # TensorFlow looks for Microsoft's runtime, which we carry, on the PATH
        os.environ["PATH"] = f"{os.environ.get('PATH', '')};{PROGRAM}"


def _command() -> int:
    if sys.argv[1] == "file-dialog":  # see `ui.system_dialog`
        from ui import system_dialog

        return system_dialog.serve(sys.argv[2])
    if sys.argv[1] == "agent-host":  # see `ai.agents.process`
        from ai.agents import host

        host.serve(sys.argv[2])
    from ui.cli import app

    app.hush_native_libraries()
    return app.run()


def _window() -> int:
    from ui import wrong_pygame

    if wrong_pygame.is_installed():
        return wrong_pygame.say_so()
    from ui import window

    return window.run()


def _exit(status: int) -> None:
    """A thread that is still loading or compiling can crash Python as that shuts down. Nothing needs it."""
    if any(thread.daemon for thread in threading.enumerate()):
        threading.Thread(target=_leave_early, args=(status,)).start()
    sys.exit(status)


def _leave_early(status: int) -> None:
    """Python ends its thread pools before it lets anyone join the main thread."""
    threading.main_thread().join()
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    os._exit(status)


if __name__ == "__main__":
    main()
