"""Rewrites ./__main__.py so that it tells tracer.py of its branches and comparisons."""

import ast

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

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node, BRANCHING):
            node.body.insert(0, self.counter())
        if isinstance(node, ast.If):
            node.orelse.insert(0, self.counter())
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, self.call("count"))
        if isinstance(node, ast.Compare) and len(node.ops) == 1:
            operator = type(node.ops[0])
            if operator in TRACED_OPERATORS:
                return self.call(operator.__name__, node.left, *node.comparators)
        return node


def is_future(statement: ast.stmt) -> bool:
    """Such an import must stay at the top."""
    return isinstance(statement, ast.ImportFrom) and statement.module == "__future__"


def main() -> None:
    with open("__main__.py", "rb") as source:
        program = ast.parse(source.read())
    Tracing().visit(program)
    traced = ast.parse(f"import {TRACER}\ntry: pass\nfinally: {TRACER}.write()")
    guard = traced.body[-1]
    assert isinstance(guard, ast.Try)
    guard.body += [statement for statement in program.body if not is_future(statement)]
    traced.body[:0] = filter(is_future, program.body)
    with open("__main__.py", "w", encoding="utf-8") as rewritten:
        rewritten.write(ast.unparse(traced))


main()
