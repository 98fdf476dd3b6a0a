"""A digest of source code that is the same under every version of Python."""

import ast
import hashlib

Imports = list[ast.Import | ast.ImportFrom]


def syntax_digest(tree: ast.AST, imports: Imports | None = None) -> str:
    """Comments, docstrings and formatting do not count. `imports` gains the tree's."""
    words: list[str] = []
    _spell(tree, words, [] if imports is None else imports)
    return hashlib.sha256(ascii(words).encode()).hexdigest()[:16]


def _spell(node: ast.AST, words: list[str], imports: Imports) -> None:
    """Fields that are empty or 0 are left out, since each version of Python adds some."""
    words.append(type(node).__name__)
    if isinstance(node, ast.Constant):
        words.append(ascii(node.value))
        return
    if isinstance(node, ast.Import | ast.ImportFrom):
        imports.append(node)
    for field in sorted(node._fields):
        value = getattr(node, field, None)
        if not value:
            continue
        words.append(field)
        for item in value if isinstance(value, list) else [value]:
            if not isinstance(item, ast.AST):
                words.append(ascii(item))
            elif not _is_idle(item, node):
                _spell(item, words, imports)
    words.append(")")


def _is_idle(node: ast.AST, parent: ast.AST) -> bool:
    """A docstring, or one of the empty pieces that some versions put into an f-string."""
    if isinstance(parent, ast.JoinedStr):
        return isinstance(node, ast.Constant) and node.value == ""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
