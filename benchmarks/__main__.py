"""Times everything that a user calls: `python -m benchmarks [PART]...`."""

import importlib

import click

PARTS = (
    "interfaces", "reference", "explorers", "practice", "grading", "marking", "quiz", "site",
    "term",
)  # fmt: skip


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(parts: tuple[str, ...]) -> None:
    """Print Markdown tables for PARTS (default: all)."""
    for part in parts or PARTS:
        print(f"## {part}\n")
        for table in importlib.import_module(f"benchmarks.{part}").report():
            print(table, end="\n\n", flush=True)


if __name__ == "__main__":
    main()
