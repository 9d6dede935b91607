import sys
from pathlib import Path

from grader.classroom.gradescope.run import main

sys.exit(main(Path(sys.argv[1]).resolve()))
