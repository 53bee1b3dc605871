"""Runs another benchmark inside the executable, on its Python, libraries and kernels.

uv run python -m benchmarks.inside dist/foxfour/foxfour soak events

The executable runs no script but an agent, so the benchmark is handed to it as one.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

AGENT = """
import runpy, sys
sys.path.append({project!r})
sys.argv = {arguments!r}
try:
    runpy.run_module("benchmarks." + sys.argv[0], run_name="__main__")
except SystemExit as ending:
    assert not ending.code
sys.stdout.flush()
def agent():
    return 0
"""

if __name__ == "__main__":
    executable, *arguments = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        agent = Path(folder, "benchmark.py")
        agent.write_text(AGENT.format(project=str(Path(__file__).parents[1]), arguments=arguments), "utf-8")
        with subprocess.Popen(
            [executable, "agent-host", agent], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as host:
            request = {"new_game": True, "observation": {}, "configuration": {}}
            print(json.dumps(request), file=host.stdin, flush=True)
            reply = json.loads(next(line for line in host.stdout if line.strip()))
    sys.exit(reply.get("traceback"))
