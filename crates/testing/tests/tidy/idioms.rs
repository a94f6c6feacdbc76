//! Idioms that save a line and cost a second reading.

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, ExprMethodCall, Pat};

/// Each line that has one, with what to write instead.
pub fn compressed(source: &str) -> Vec<(usize, &'static str)> {
    let mut finder = Finder { found: Vec::new() };
    finder.visit_file(&crate::parse(source));
    finder.found
}

struct Finder {
    found: Vec<(usize, &'static str)>,
}

impl Finder {
    fn report(&mut self, code: &impl Spanned, advice: &'static str) {
        self.found.push((code.span().start().line, advice));
    }
}

impl Visit<'_> for Finder {
    fn visit_local(&mut self, local: &syn::Local) {
        // `let (Some(a), Some(b)) = (x, y) else` is one test, and not two bindings.
        if let Some(init) = &local.init
            && init.diverge.is_none()
            && matches!(local.pat, Pat::Tuple(_) | Pat::Slice(_))
            && matches!(*init.expr, Expr::Tuple(_) | Expr::Array(_))
        {
            self.report(local, "write one `let` for each binding");
        }
        visit::visit_local(self, local);
    }

    fn visit_expr_assign(&mut self, assign: &syn::ExprAssign) {
        if matches!(*assign.left, Expr::Tuple(_)) && matches!(*assign.right, Expr::Tuple(_)) {
            self.report(assign, "write one assignment for each place");
        }
        visit::visit_expr_assign(self, assign);
    }

    fn visit_type_tuple(&mut self, tuple: &syn::TypeTuple) {
        if tuple.elems.len() > 2 {
            self.report(tuple, "give these parts names, in a struct");
        }
        visit::visit_type_tuple(self, tuple);
    }

    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        if is_filter_that_ignores_its_item(call) || is_extend_by_condition(call) {
            self.report(&call.method, "write the condition as an `if`");
        }
        visit::visit_expr_method_call(self, call);
    }
}

fn is_filter_that_ignores_its_item(call: &ExprMethodCall) -> bool {
    let Some(Expr::Closure(closure)) = call.args.first() else { return false };
    call.method == "filter" && matches!(closure.inputs.first(), Some(Pat::Wild(_)))
}

fn is_extend_by_condition(call: &ExprMethodCall) -> bool {
    let Some(Expr::MethodCall(inner)) = call.args.first() else { return false };
    call.method == "extend" && (inner.method == "then" || inner.method == "then_some")
}

#[test]
fn each_idiom_is_found_and_its_plain_form_is_not() {
    let count = |body: &str| compressed(&format!("fn f() {{ {body} }}")).len();
    for (idiom, plain) in [
        ("let (a, b) = (1, 2);", "let (a, b) = pair();"),
        ("(a, b) = (1, 2);", "a = 1; b = 2;"),
        ("let a: (u8, u8, u8);", "let a: (u8, u8);"),
        ("a.filter(|_| b);", "a.filter(|c| b == c);"),
        ("a.extend(b.then_some(c));", "a.extend(b.iter());"),
    ] {
        assert_eq!([count(idiom), count(plain)], [1, 0], "{idiom}");
    }
}
