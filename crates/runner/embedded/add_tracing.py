"""Rewrites sources so that they tell tracer.py of their branches and comparisons.

Run as `python -c THIS SOURCE...`. The entry point is not among them if it is a grader.
"""

import ast
import sys

MAIN = "__main__.py"
TRACER = "_jury_tracer"
TRACED_OPERATORS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
BRANCHING = (ast.If, ast.For, ast.While, ast.FunctionDef, ast.ExceptHandler)


class Tracing(ast.NodeTransformer):
    """Gives each branch and each comparison a number, its site."""

    sites = 0

    def new_site(self) -> int:
        self.sites += 1
        return self.sites

    def counter(self) -> ast.stmt:
        return ast.parse(f"{TRACER}.counts[{self.new_site()}] += 1").body[0]

    def call(self, name: str, *arguments: ast.expr) -> ast.expr:
        tracer = ast.Name(TRACER, ast.Load())
        function = ast.Attribute(tracer, name, ast.Load())
        return ast.Call(function, [ast.Constant(self.new_site()), *arguments], [])

    def counted(self, value: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.And(), [self.call("count"), value])

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node, BRANCHING):
            node.body.insert(0, self.counter())
        if isinstance(node, ast.If):
            node.orelse.insert(0, self.counter())
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, self.call("count"))
        if isinstance(node, ast.IfExp):
            node.body, node.orelse = self.counted(node.body), self.counted(node.orelse)
        if isinstance(node, ast.BoolOp):
            node.values[1:] = map(self.counted, node.values[1:])
        if isinstance(node, ast.Compare) and can_be_split(node):
            links = zip(node.ops, [node.left, *node.comparators], node.comparators)
            calls = [self.call(type(op).__name__, left, right) for op, left, right in links]
            return ast.BoolOp(ast.And(), calls) if len(calls) > 1 else calls[0]
        return node


def can_be_split(chain: ast.Compare) -> bool:
    """Whether `a < b < c` may become two calls, which work out `b` twice."""
    middles = chain.comparators[:-1]
    are_plain = all(isinstance(middle, (ast.Name, ast.Constant)) for middle in middles)
    return are_plain and all(isinstance(op, TRACED_OPERATORS) for op in chain.ops)


def is_future(statement: ast.stmt) -> bool:
    """Such an import must stay at the top."""
    return isinstance(statement, ast.ImportFrom) and statement.module == "__future__"


def with_tracer(module: ast.Module, path: str) -> ast.Module:
    """Has a module import the tracer, and the entry point write the trace at its end."""
    body = [statement for statement in module.body if not is_future(statement)]
    if path == MAIN:
        guard = ast.parse(f"try: pass\nfinally: {TRACER}.write()").body[0]
        assert isinstance(guard, ast.Try)
        guard.body += body
        body = [guard]
    traced = ast.parse(f"import {TRACER}")
    traced.body = [*filter(is_future, module.body), *traced.body, *body]
    return traced


def main() -> None:
    to_trace = sys.argv[1:]
    tracing = Tracing()
    for path in sorted({MAIN, *to_trace}):
        with open(path, "rb") as source:
            module = ast.parse(source.read())
        if path in to_trace:
            tracing.visit(module)
        with open(path, "w", encoding="utf-8") as rewritten:
            rewritten.write(ast.unparse(with_tracer(module, path)))


main()
