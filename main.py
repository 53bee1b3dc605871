"""Fox & Four. Without arguments it opens the window; otherwise it runs a subcommand."""

import os
import sys


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # as in a windowed executable
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115, PTH123
    if getattr(sys, "frozen", False):  # else matplotlib, which Keras imports, lists the fonts at every start
        from game.folders import cache_folder

        os.environ["MPLCONFIGDIR"] = str(cache_folder() / "matplotlib")
    if len(sys.argv) > 1:
        from ui.cli import app

        sys.exit(app.run())
    from ui import window

    sys.exit(window.run())


if __name__ == "__main__":
    main()
