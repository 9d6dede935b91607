"""The two ways in which a lesson's first cell reaches installer.py: in the wheel, or on a site."""

from pathlib import Path
from urllib.parse import quote

IN_WHEEL = "grader/install/__main__.py"
ON_SITE = "get-course.py"  # among the site's files; its name outlasts any one wheel's

_INSTALLER = Path(__file__).with_name("installer.py")


def looks_for_a_wheel(source: str) -> bool:
    return 'runpy.run_path(f"{wheel}/grader/install")' in source


def from_site(site: str) -> str:
    return (
        "import importlib.util, urllib.request\n\n"
        'if not importlib.util.find_spec("grader"):  # get the course from your class\'s site\n'
        f'    exec(urllib.request.urlopen("{site}/files/{ON_SITE}").read(), {{}})'
    )


def wheel_script() -> bytes:
    return _ending_with("from_file(Path(__file__).parents[2])")


def site_script(site: str, wheel: str) -> bytes:
    return _ending_with(f'from_site("{site}/{quote(wheel)}")')


def _ending_with(call: str) -> bytes:
    return f"{_INSTALLER.read_text(encoding='utf-8')}\n\n{call}\n".encode()
