"""Writes the C source of odeon._c with cffi's API mode, which the compiler then checks.

The declarations come from the public headers: all their types, and the functions that the
package's sources name. A name that the headers lack fails the build.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import cffi
from pycparser import c_ast, c_generator, c_parser

STANDARD_HEADERS = ["float.h", "math.h", "stdbool.h", "stddef.h", "stdint.h"]
STANDARD_TYPES = ["bool", "size_t", "int64_t", "uint8_t", "uint32_t", "uint64_t"]

CALLBACKS = """
extern "Python" {
    void on_warning(const char *, void *);
    void on_message(const od_message *, void *);
    void on_control(od_robot *, double, void *);
    bool on_pair(od_body *, od_body *, void *);
    od_status on_case(od_scene *, const char *, void *);
    od_status on_case_end(od_scene *, const char *, void *);
}
"""


def parse_headers(compiler: list[str], folders: list[str]) -> list[Any]:
    """The standard headers are replaced by empty ones, since cffi knows their types."""
    with tempfile.TemporaryDirectory() as empty:
        for name in STANDARD_HEADERS:
            Path(empty, name).touch()
        text = subprocess.run(
            [*compiler, "-E", "-nostdinc", "-D__attribute__(x)=", "-xc", "-"]
            + [f"-I{folder}" for folder in [empty, *folders]],
            input='#include "support.h"\n#include <odeon/view.h>\n',
            stdout=subprocess.PIPE, text=True, check=True,
        ).stdout
    prelude = "".join(f"typedef int {name};" for name in STANDARD_TYPES)
    nodes = c_parser.CParser().parse(f"{prelude}\n{text}").ext[len(STANDARD_TYPES):]
    return [node.decl if isinstance(node, c_ast.FuncDef) else node for node in nodes]


def is_function(node: Any) -> bool:
    return isinstance(node, c_ast.Decl) and isinstance(node.type, c_ast.FuncDecl)


def declare(nodes: list[Any], used: set[str]) -> str:
    declarations: dict[str, None] = {}  # a set that keeps its order
    for node in nodes:
        if is_function(node):
            node.storage = node.funcspec = []
        if not is_function(node) or node.name in used or node.name.endswith("_def_init"):
            declarations[c_generator.CGenerator().visit(node) + ";\n"] = None
    return "".join(declarations)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", required=True)
    parser.add_argument("--depfile", required=True, type=Path)
    parser.add_argument("--compiler", action="append", required=True, help="one of its words")
    parser.add_argument("--include", action="append", required=True)
    parser.add_argument("--without-view", action="store_true")
    parser.add_argument("sources", nargs="+", type=Path)
    options = parser.parse_args()

    used = {name for source in options.sources
            for name in re.findall(r"lib\.(od\w+)", source.read_text(encoding="utf-8"))}
    nodes = parse_headers(options.compiler, options.include)
    if unknown := used - {node.name for node in nodes}:
        sys.exit(f"the headers do not declare {', '.join(sorted(unknown))}")

    headers = sorted({node.coord.file for node in nodes if Path(node.coord.file).is_file()})
    escaped = [name.replace(" ", "\\ ") for name in [options.output + ":", *headers]]
    options.depfile.write_text(" ".join(escaped) + "\n", encoding="utf-8")

    source = '#include "support.h"\n'
    if options.without_view:
        nodes = [node for node in nodes if Path(node.coord.file).name != "view.h"]
    else:
        source += "#include <odeon/view.h>\n"
    ffi = cffi.FFI()
    ffi.cdef(declare(nodes, used) + CALLBACKS)
    ffi.set_source("odeon._c", source)
    Path(options.output).unlink(missing_ok=True)  # cffi would leave an equal one as old as it is
    ffi.emit_c_code(options.output)


if __name__ == "__main__":
    main()
