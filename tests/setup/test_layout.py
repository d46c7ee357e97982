"""The code is arranged as docs/architecture.md says."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MATHEMATICS = {"bowl", "descent", "least_squares", "model", "samples", "scaling"}
LAYERS = ["figures", "checks", "plots", "explore", "exercises"]
HOMEWORK_LAYERS = [
    {"cells", "limits", "storage"},
    {"editions", "sandbox"},
    {"submissions"},
    {"running"},
    {"marks"},
    {"reports", "upgrade"},
    {"rebuild"},
    {"assign", "grade", "gradescope"},
    {"marking"},
    {"commands"},
]
COMMAND_LAYERS = [
    {"kernel_startup", "private", "start"},
    {"homework", "links"},
    {"quiz", "site"},
    {"main"},
]

FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.glob("linreg_*/**/*.py")
}


def imports(module):
    """Yield our own modules that one imports anywhere, even inside a function."""
    package = ".".join(FILES[module].parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(FILES[module].read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in FILES)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                if source == "linreg_lib" and module != source:
                    yield source
                elif source in FILES:
                    yield f"{source}.{alias.name}" if f"{source}.{alias.name}" in FILES else source


def layer(module):
    package, folder, *_ = [*module.split("."), ""]
    if package == "linreg_cli":
        return len(LAYERS)
    return LAYERS.index(folder) if folder in LAYERS else -1


def test_the_top_level_is_only_the_mathematics():
    assert {path.stem for path in ROOT.glob("linreg_lib/*.py")} == {"__init__", *MATHEMATICS}


def test_imports_run_one_way():
    inside = [module for module in FILES if module != "linreg_lib"]
    assert [(a, b) for a in inside for b in imports(a) if layer(b) > layer(a)] == []


@pytest.mark.parametrize(
    ("package", "layers"),
    [("linreg_cli.", COMMAND_LAYERS), ("linreg_cli.homework.", HOMEWORK_LAYERS)],
)
def test_each_part_of_the_command_imports_only_the_parts_below_it(package, layers):
    height = {part: place for place, parts in enumerate(layers) for part in parts}
    part_of = {m: m.removeprefix(package).split(".")[0] for m in FILES if m.startswith(package)}
    assert set(part_of.values()) <= set(height), "give the new part a layer"
    crossings = {
        (part_of[module], part_of[other])
        for module in part_of
        for other in imports(module)
        if other in part_of and part_of[other] != part_of[module]
    }
    assert {(a, b) for a, b in crossings if height[b] >= height[a]} == set()


def test_the_library_never_imports_its_own_root():
    inside = [module for module in FILES if module.startswith("linreg_lib.")]
    assert [module for module in inside if "linreg_lib" in imports(module)] == []


def test_there_is_no_circle():
    graph = {module: set(imports(module)) for module in FILES}
    assert set(TopologicalSorter(graph).static_order()) == set(FILES)
