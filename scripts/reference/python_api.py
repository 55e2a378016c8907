"""The Python reference, from the source's signatures and docstrings."""

import ast
import inspect
import itertools
import pkgutil
import re
import textwrap
from collections.abc import Iterator

import reidkit

from .markdown import format_table

SECTIONS = {
    "The package": [f"reidkit:{name}" for name in reidkit.__all__],
    "Returned objects": [
        "reidkit.inference.embedder:Embedder",
        "reidkit.inference.search:Match",
        "reidkit.gallery.schema:AddResult",
        "reidkit.gallery.identification:Decision",
        "reidkit.retrieval.calibration:CalibrationSummary",
        "reidkit.retrieval.calibration:OperatingPoint",
        "reidkit.retrieval.metrics:Scores",
    ],
    "Trackers": ["reidkit.integrations.boxmot:BoxMOTReID"],
    "Plugin methods": [
        "reidkit.architecture:Options",
        "reidkit.methods.base:Network",
        "reidkit.methods.base:Method",
        "reidkit.methods.base:Task",
        "reidkit.methods.base:Batch",
        "reidkit.methods.base:StepInfo",
        "reidkit.methods.base:TrainingImages",
        "reidkit.nn.attention:run_block",
        "reidkit.nn.losses:Neck",
        "reidkit.nn.losses:triplet_loss",
    ],
}
# Other packages of reidkit call these, but users should not.
INTERNAL_MEMBERS = {
    "Gallery": {
        "change_count",
        "count_changed",
        "load_probes",
        "pinned_to",
        "revision",
        "save_calibration",
    },
    "Embedder": {"__init__", "engine"},
    "AddResult": {"__init__"},
}
MAX_SIGNATURE_LENGTH = 96


def _parse_definition(value: object) -> ast.stmt:
    return ast.parse(textwrap.dedent(inspect.getsource(value))).body[0]  # type: ignore[arg-type]


def _format_docstring(node: ast.FunctionDef | ast.ClassDef) -> Iterator[str]:
    """Yield a Google-style docstring as Markdown blocks."""
    text, *sections = re.split(r"^(\w+):\n(?= )", ast.get_docstring(node) or "", flags=re.M)
    yield text.strip()
    for title, body in itertools.batched(sections, 2, strict=True):
        body = textwrap.dedent(body).strip()
        if title in ("Args", "Attributes", "Raises"):
            entries = (" ".join(entry.split()) for entry in re.split(r"\n(?=\S)", body))
            body = "\n".join(re.sub(r"^([^:]+):", r"- `\1`:", entry) for entry in entries)
            yield f"**{title}**\n\n{body}"
        else:
            yield f"**{title}** {body}"


def _format_signature(name: str, node: ast.FunctionDef) -> str:
    if {ast.unparse(d) for d in node.decorator_list} & {"property", "cached_property"}:
        return f"{name}: {ast.unparse(node.returns) if node.returns else ''}"
    text = re.sub(r"^(self|cls)\b(, )?", "", ast.unparse(node.args))
    returns = f" -> {ast.unparse(node.returns)}" if node.returns and node.name != "__init__" else ""
    # Split at the commas outside brackets, and space defaults as PEP 8 does.
    parameters = [p.replace("=", " = ", 1) for p in re.split(r", (?![^\[(]*[\])])", text)]
    signature = f"{name}({', '.join(parameters)}){returns}"
    if len(signature) > MAX_SIGNATURE_LENGTH:
        signature = f"{name}(\n{''.join(f'    {p},\n' for p in parameters)}){returns}"
    return signature


def _render_function(name: str, node: ast.FunctionDef) -> Iterator[str]:
    yield f"```text\n{_format_signature(name, node)}\n```"
    yield from _format_docstring(node)


def _iter_attributes(node: ast.ClassDef) -> Iterator[tuple[str, str, str]]:
    """Yield the name, type and docstring of each annotated attribute that has a docstring."""
    for statement, following in itertools.pairwise(node.body):
        match statement, following:
            case ast.AnnAssign(ast.Name(name), annotation), ast.Expr(ast.Constant(str(docstring))):
                yield f"`{name}`", f"`{ast.unparse(annotation)}`", docstring


def _is_public(class_name: str, member_name: str) -> bool:
    is_private = member_name.startswith("_") and member_name != "__init__"
    return not is_private and member_name not in INTERNAL_MEMBERS.get(class_name, ())


def _render_class(node: ast.ClassDef) -> Iterator[str]:
    methods = {child.name: child for child in node.body if isinstance(child, ast.FunctionDef)}
    if "__init__" in methods and _is_public(node.name, "__init__"):
        yield from _render_function(node.name, methods["__init__"])
    yield from _format_docstring(node)
    yield format_table(["Attribute", "Type", "Description"], _iter_attributes(node))
    for name, method in methods.items():
        if name != "__init__" and _is_public(node.name, name):
            yield f"#### {node.name}.{name}"
            yield from _render_function(name, method)


def render_python_page() -> Iterator[str]:
    """Yield the page's Markdown blocks."""
    yield "# Python API"
    yield "`reidkit.__version__` is the installed version. `StrPath` is a string or a path."
    for title, paths in SECTIONS.items():
        yield f"## {title}"
        for path in paths:
            yield f"### {path.replace(':', '.')}"
            match _parse_definition(pkgutil.resolve_name(path)):
                case ast.ClassDef() as class_node:
                    yield from _render_class(class_node)
                case ast.FunctionDef() as function_node:
                    yield from _render_function(function_node.name, function_node)
