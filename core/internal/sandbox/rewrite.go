package sandbox

import (
	"fmt"
	"math/big"
	"strconv"

	"go.starlark.net/syntax"
)

// The guards that a rewritten script calls. Like operators, these are not identifiers, so no script can shadow them.
const (
	keyGuard    = "$key"    // for a value that is about to be hashed
	copyGuard   = "$copy"   // for a value that was just made, or is about to be spread
	methodGuard = "$method" // for an attribute that may be a built-in method
)

// A rewriter routes everything that can cost more than a step through a guard: a * b becomes *(a, b).
// Each call keeps the position of the code that it replaces, so errors point at the script as written.
type rewriter struct {
	depth, functions, temporaries int
	err                           error
}

func (r *rewriter) refuse(at syntax.Position, format string, args ...any) {
	if r.err == nil {
		r.err = syntax.Error{Pos: at, Msg: fmt.Sprintf(format, args...)}
	}
}

func guarded(guard string, at syntax.Position, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: guard}, Lparen: at, Args: args, Rparen: at}
}

func (r *rewriter) block(statements []syntax.Stmt) (rewritten []syntax.Stmt) {
	r.depth++
	defer func() { r.depth-- }()
	for _, statement := range statements {
		switch s := statement.(type) {
		case *syntax.AssignStmt:
			rewritten = append(rewritten, r.assignment(s)...)
		case *syntax.DefStmt:
			r.function(s.Def, s.Params)
			s.Body = r.block(s.Body)
		case *syntax.ExprStmt:
			r.visit(&s.X)
		case *syntax.ForStmt:
			r.target(s.Vars)
			r.visit(&s.X)
			s.Body = r.block(s.Body)
		case *syntax.WhileStmt:
			r.visit(&s.Cond)
			s.Body = r.block(s.Body)
		case *syntax.IfStmt:
			r.visit(&s.Cond)
			if r.err == nil {
				s.True, s.False = r.block(s.True), r.block(s.False)
			}
		case *syntax.ReturnStmt:
			r.visit(&s.Result)
		case *syntax.LoadStmt:
			r.refuse(s.Load, "a script cannot load another")
		}
		rewritten = append(rewritten, statement)
	}
	return rewritten
}

// assignment turns a[i] += b into t = a; u = i; t[u] = +=(t[u], b), which evaluates a and i once.
// It returns the statements that must come before s.
func (r *rewriter) assignment(s *syntax.AssignStmt) (before []syntax.Stmt) {
	r.target(s.LHS)
	r.visit(&s.RHS)
	if s.Op == syntax.EQ || r.err != nil {
		return nil
	}
	saveInTemporary := func(e *syntax.Expr) syntax.Expr {
		r.temporaries++
		name := func() syntax.Expr { return &syntax.Ident{NamePos: s.OpPos, Name: "$" + strconv.Itoa(r.temporaries)} }
		before = append(before, &syntax.AssignStmt{OpPos: s.OpPos, Op: syntax.EQ, LHS: name(), RHS: *e})
		*e = name()
		return name()
	}
	var old syntax.Expr
	switch target := unparen(s.LHS).(type) {
	case *syntax.Ident:
		old = &syntax.Ident{NamePos: target.NamePos, Name: target.Name}
	case *syntax.IndexExpr:
		old = &syntax.IndexExpr{X: saveInTemporary(&target.X), Lbrack: target.Lbrack, Y: saveInTemporary(&target.Y), Rbrack: target.Rbrack}
	case *syntax.DotExpr:
		old = &syntax.DotExpr{X: saveInTemporary(&target.X), Dot: target.Dot, NamePos: target.NamePos, Name: target.Name}
	default:
		return nil // the resolver rejects it
	}
	s.Op, s.RHS = syntax.EQ, guarded(s.Op.String(), s.OpPos, old, s.RHS)
	return before
}

func unparen(e syntax.Expr) syntax.Expr {
	if paren, ok := e.(*syntax.ParenExpr); ok {
		return unparen(paren.X)
	}
	return e
}

// target rewrites what is evaluated inside the left side of an assignment.
func (r *rewriter) target(e syntax.Expr) {
	var parts []syntax.Expr
	switch t := unparen(e).(type) {
	case *syntax.TupleExpr:
		parts = t.List
	case *syntax.ListExpr:
		parts = t.List
	default:
		r.visit(&t) // the guard that this may put around t is dropped
	}
	for _, part := range parts {
		r.target(part)
	}
}

func (r *rewriter) function(at syntax.Position, parameters []syntax.Expr) {
	r.functions++
	if r.functions > maxFunctions {
		r.refuse(at, "a script has at most %d functions", maxFunctions)
	}
	for _, p := range parameters {
		if withDefault, ok := p.(*syntax.BinaryExpr); ok {
			r.visit(&withDefault.Y)
		}
	}
}

func (r *rewriter) visit(slots ...*syntax.Expr) {
	r.depth++
	for _, slot := range slots {
		switch {
		case *slot == nil || r.err != nil:
		case r.depth > maxDepth:
			r.refuse(syntax.Start(*slot), "this nests deeper than %d levels", maxDepth)
		default:
			*slot = r.expression(*slot)
		}
	}
	r.depth--
}

func (r *rewriter) list(items []syntax.Expr) {
	for i := range items {
		r.visit(&items[i])
	}
}

func (r *rewriter) expression(expr syntax.Expr) syntax.Expr {
	switch e := expr.(type) {
	case *syntax.Literal:
		if n, ok := e.Value.(*big.Int); ok && n.BitLen() > maxIntBits {
			r.refuse(e.TokenPos, "%v", errLargeInt)
		}
	case *syntax.BinaryExpr:
		r.visit(&e.X, &e.Y)
		if !isCheap(e) {
			return guarded(e.Op.String(), e.OpPos, e.X, e.Y)
		}
	case *syntax.UnaryExpr:
		r.visit(&e.X)
		if e.Op == syntax.STAR || e.Op == syntax.STARSTAR {
			e.X = guarded(copyGuard, e.OpPos, e.X)
		}
	case *syntax.CallExpr:
		r.visit(&e.Fn)
		r.list(e.Args)
	case *syntax.DotExpr:
		r.visit(&e.X)
		if isExpensiveMethod(e.Name.Name) {
			return guarded(methodGuard, e.Dot, e)
		}
	case *syntax.IndexExpr:
		r.visit(&e.X)
		r.key(&e.Y, e.Lbrack)
	case *syntax.SliceExpr:
		r.visit(&e.X, &e.Lo, &e.Hi, &e.Step)
		return guarded(copyGuard, e.Lbrack, e)
	case *syntax.DictExpr:
		r.list(e.List)
		return guarded(copyGuard, e.Lbrace, e)
	case *syntax.DictEntry:
		r.key(&e.Key, e.Colon)
		r.visit(&e.Value)
	case *syntax.Comprehension:
		r.comprehension(e)
		if e.Curly {
			return guarded(copyGuard, e.Lbrack, e)
		}
	case *syntax.LambdaExpr:
		r.function(e.Lambda, e.Params)
		r.visit(&e.Body)
	case *syntax.CondExpr:
		r.visit(&e.Cond, &e.True, &e.False)
	case *syntax.ParenExpr:
		r.visit(&e.X)
	case *syntax.ListExpr:
		r.list(e.List)
	case *syntax.TupleExpr:
		r.list(e.List)
	}
	return expr
}

func (r *rewriter) key(slot *syntax.Expr, at syntax.Position) {
	r.visit(slot)
	if !isShortLiteral(*slot) {
		*slot = guarded(keyGuard, at, *slot)
	}
}

func (r *rewriter) comprehension(e *syntax.Comprehension) {
	r.depth += len(e.Clauses) // the compiler nests them
	r.visit(&e.Body)
	for _, clause := range e.Clauses {
		switch c := clause.(type) {
		case *syntax.ForClause:
			r.target(c.Vars)
			r.visit(&c.X)
		case *syntax.IfClause:
			r.visit(&c.Cond)
		}
	}
	r.depth -= len(e.Clauses)
}

// isCheap reports whether e costs one step whatever its variables contain, as i + 1 and s == "a" do.
func isCheap(e *syntax.BinaryExpr) bool {
	switch e.Op {
	case syntax.AND, syntax.OR, syntax.EQ: // EQ is a keyword argument
		return true
	case syntax.STAR, syntax.PERCENT, syntax.LTLT, syntax.IN, syntax.NOT_IN:
		return false
	case syntax.PLUS:
		return isNumber(e.X) || isNumber(e.Y)
	default:
		return isShortLiteral(e.X) || isShortLiteral(e.Y)
	}
}

func isShortLiteral(e syntax.Expr) bool {
	literal, ok := e.(*syntax.Literal)
	return ok && len(literal.Raw) <= 4*bytesPerStep
}

func isNumber(e syntax.Expr) bool {
	literal, ok := e.(*syntax.Literal)
	return ok && (literal.Token == syntax.INT || literal.Token == syntax.FLOAT)
}
