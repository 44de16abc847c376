"""The command line and the app, and the workbench that they share."""

import os

# Our work is spread over threads already, and numpy's own would spin beside them. It reads this as it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
