"""What students do to a notebook. Each habit changes one at random, for better or for worse."""

import re
import textwrap

from tests.support import Notebook

LOCAL_LIBRARY = "only_on_my_laptop"  # the student's kernel can import it, and the grader cannot
SCRATCH = [
    "%matplotlib inline", "%reset -f", "%who", "%time sum(range(9))", "!echo hello", "1 / 0",
    "%load_ext autoreload", "%env ANSWER=1", "%%capture\nprint(1)", "def broken(:", "np = None",
    "import numpy", "from math import *", "import numpy as np", "print(undefined)", "2 + 2",
    "from __future__ import annotations", f"import {LOCAL_LIBRARY}", "np.seterr(all='ignore')",
    "def count_outcomes(a, b):\n    return 0, 0, 0, 0", "check = print", "%xmode Minimal",
    "from grader import check", "import warnings\nwarnings.simplefilter('error')", "%cd -q .",
    "np.random.seed(1)", "y_true = [1, 0]\ny_pred = [1, 1]", "%%time\ntotal = 0", "sum = 0",
]  # fmt: skip
# Ways to come by a number 1 in an earlier cell.
ONES = [
    "one = 1",
    "one, two = 1, 2",
    "for one in [1]: pass",
    "3 - 2\n---\none = _",
    "globals()['o' + 'ne'] = 1",
    "%%capture\none = 1",
    "import asyncio\none = await asyncio.sleep(0, 1)",
    "%%writefile mine_{n}.py\none = 1\n---\nfrom mine_{n} import one",
    "%%writefile mine_{n}.py\none = 1\n---\n%run mine_{n}.py",
    f"from {LOCAL_LIBRARY} import one",
    f"from {LOCAL_LIBRARY} import *",
    f"import {LOCAL_LIBRARY} as mine\none = mine.one",
    f"try:\n    from {LOCAL_LIBRARY} import one\nexcept ImportError:\n    one = 1",
    "one = 1\n1 / 0\none = 2",
    "lines = !echo 1\none = int(lines[0])",
    "import threading\ndef set_it():\n    global one\n    one = 1\n"
    "thread = threading.Thread(target=set_it)\nthread.start()\nthread.join()",
    "open('one.txt', 'w').write('1')\n---\none = int(open('one.txt').read())",
    "tag = '#'; one = len(tag)",
]
WRAPPERS = [
    "def {name}(*args):\n    return inner_{name}(*args)",
    "{name} = lambda *args: inner_{name}(*args)",
    "from functools import partial\n{name} = partial(inner_{name})",
    "class Mine:\n    def __call__(self, *args):\n        return inner_{name}(*args)\n{name} = Mine()",
    "from concurrent.futures import ThreadPoolExecutor\ndef {name}(*args):\n"
    "    with ThreadPoolExecutor(2) as pool:\n        return pool.submit(inner_{name}, *args).result()",
    "def {name}(*args):\n    import copy\n    return inner_{name}(*copy.deepcopy(args))",
]
CHECKS = [
    'check("{name}", {variable})',
    "check('{name}', answer={variable})",
    'check(name="{name}", answer={variable})',
    'import grader\ngrader.check("{name}", {variable})',
    'for attempt in [{variable}]:\n    check("{name}", attempt)',
    'check(\n    "{name}",\n    {variable},\n)\n{variable} = None',
    'try:\n    check("{name}", {variable})\nexcept Exception:\n    pass',
]


class Student:
    def __init__(self, lesson, rng):
        self.rng, self.notebook = rng, Notebook(lesson)
        self.stubs = Notebook(lesson, solved=False)
        self.cells = self.notebook.cells
        self.cells[:] = [cell for cell in self.cells if self.keeps(cell)]
        for _ in range(rng.randint(1, 7)):
            getattr(self, rng.choice(HABITS))()

    def keeps(self, cell):
        """Most demonstrations are deleted, since a real kernel is slow to draw them."""
        is_demonstration = cell["cell_type"] == "code" and "nbgrader" not in cell["metadata"]
        return not is_demonstration or self.rng.random() < 0.08

    def code(self):
        return self.rng.choice([cell for cell in self.cells if cell["cell_type"] == "code"])

    def function(self):
        """A cell that defines an answer, and its name."""
        cells = [c for c in self.cells if c.get("id", "").endswith("-answer")]
        found = [(c, m[1]) for c in cells if (m := re.match(r"def (\w+)", "".join(c["source"])))]
        return self.rng.choice(found) if found else (self.new("def spare():\n    pass"), "spare")

    def new(self, source):
        return {"cell_type": "code", "metadata": {}, "source": source, "outputs": []}

    def position(self, cell):
        return next((n for n, other in enumerate(self.cells) if other is cell), len(self.cells))

    def insert(self, sources, start=0, stop=None):
        at = self.rng.randint(start, max(start, len(self.cells) if stop is None else stop))
        self.cells[at:at] = [self.new(source) for source in sources.split("\n---\n")]

    def adds_scratch(self):
        self.insert(self.rng.choice(SCRATCH))

    def starts_with_scratch(self):
        self.insert(self.rng.choice(SCRATCH), stop=3)

    def moves_a_cell(self):
        cell = self.cells.pop(self.position(self.code()))
        self.cells.insert(self.rng.randint(0, len(self.cells)), cell)

    def repeats_a_cell(self):
        self.cells.insert(self.rng.randint(0, len(self.cells)), dict(self.code()))

    def deletes_a_cell(self):
        del self.cells[self.position(self.code())]

    def turns_a_cell_into_text(self):
        self.code()["cell_type"] = self.rng.choice(["markdown", "raw"])

    def merges_two_cells(self):
        first = self.code()
        later = [c for c in self.cells[self.position(first) + 1 :] if c["cell_type"] == "code"]
        if later:
            second = self.cells.pop(self.position(later[0]))
            first["source"] = "".join(first["source"]) + "\n" + "".join(second["source"])

    def edits_a_cell(self):
        cell, line = self.code(), self.rng.choice(SCRATCH)
        lines = ["".join(cell["source"]), line]
        cell["source"] = "\n".join(self.rng.sample(lines, 2))

    def splits_an_answer(self):
        cell, name = self.function()
        helper = "".join(cell["source"]).replace(f"def {name}(", f"def inner_{name}(", 1)
        cell["source"] = self.rng.choice(WRAPPERS).format(name=name)
        self.insert(helper, stop=self.rng.choice([None, self.position(cell)]))

    def relies_on_an_earlier_cell(self):
        cell, _ = self.function()
        cell["source"] = "".join(cell["source"]).replace('"""\n', '"""\n    assert one == 1\n', 1)
        source = self.rng.choice(ONES).replace("{n}", str(self.rng.getrandbits(40)))
        self.insert(source, stop=self.position(cell))

    def answers_elsewhere(self):
        cell, name = self.function()
        right, is_stub = "".join(cell["source"]), cell.get("id") and self.rng.random() < 0.5
        cell["source"] = self.stubs.source(cell["id"]) if is_stub else f"def {name}(*a): return 7"
        if self.rng.random() < 0.3:
            right = "if True:\n" + textwrap.indent(right, "    ")
        check = self.rng.choice(CHECKS).format(name=name, variable=name)
        self.insert(right + self.rng.choice(["\n", "\n---\n"]) + check)

    def renames_an_answer(self):
        cell, name = self.function()
        cell["source"] = "".join(cell["source"]).replace(f"def {name}(", f"def my_{name}(", 1)
        check = self.rng.choice(CHECKS).format(name=name, variable=f"my_{name}")
        self.insert(check, start=min(self.position(cell) + 1, len(self.cells)))

    def reuses_a_name(self):
        name = self.function()[1]
        self.insert(self.rng.choice([f"{name} = 0.5", f"del {name}", f"def {name}(): pass"]))

    def times_an_answer(self):
        cell, _ = self.function()
        cell["source"] = self.rng.choice(["%%time\n", "%%capture\n"]) + "".join(cell["source"])

    def loses_the_metadata(self):
        self.notebook.without_metadata()


HABITS = [name for name in vars(Student) if re.match(r"[a-z]+s_", name)]
