package sandbox

import (
	"math"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// guards are the metered operators and functions. They shadow Starlark's own in every script.
var guards = func() starlark.StringDict {
	all := guardedFunctions()
	for op := syntax.PLUS; op <= syntax.GTGT; op++ {
		all[op.String()] = operator(op, false)
	}
	for op := syntax.PLUS_EQ; op <= syntax.GTGT_EQ; op++ {
		all[op.String()] = operator(op-syntax.PLUS_EQ+syntax.PLUS, true)
	}
	for _, op := range []syntax.Token{syntax.IN, syntax.NOT_IN} {
		all[op.String()] = operator(op, false)
	}
	for _, op := range []syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE} {
		all[op.String()] = comparison(op)
	}
	all[keyGuard] = builtin(keyGuard, func(thread *starlark.Thread, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		return args[0], ChargeFor(thread, args[0])
	})
	all[copyGuard] = builtin(copyGuard, func(thread *starlark.Thread, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		m := meter{thread: thread}
		m.shallow(args[0])
		return args[0], m.err
	})
	all[methodGuard] = builtin(methodGuard, func(_ *starlark.Thread, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		return guardMethod(args[0]), nil
	})
	return all
}()

func builtin(name string, f func(*starlark.Thread, starlark.Tuple, []starlark.Tuple) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		return f(thread, args, named)
	})
}

func isScalar(v starlark.Value) bool {
	switch v.(type) {
	case starlark.Int, starlark.Float, starlark.Bool, starlark.NoneType:
		return true
	}
	return false
}

func comparison(op syntax.Token) *starlark.Builtin {
	return builtin(op.String(), func(thread *starlark.Thread, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		if !isScalar(args[0]) && !isScalar(args[1]) {
			if err := ChargeFor(thread, args); err != nil {
				return nil, err
			}
		}
		result, err := starlark.Compare(op, args[0], args[1])
		return starlark.Bool(result), err
	})
}

func operator(op syntax.Token, inPlace bool) *starlark.Builtin {
	return builtin(op.String(), func(thread *starlark.Thread, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		x, y := args[0], args[1]
		if !isScalar(x) || !isScalar(y) {
			if method := mutator(op, x, y); inPlace && method != nil {
				_, err := starlark.Call(thread, guardMethod(method), args[1:], nil)
				return x, err
			}
			m := meter{thread: thread}
			m.binary(op, x, y)
			if m.err != nil {
				return nil, m.err
			}
		}
		return rejectLargeInt(starlark.Binary(op, x, y))
	})
}

// mutator returns the method of x that does the work of += on a list or |= on a dict, or nil.
func mutator(op syntax.Token, x, y starlark.Value) (method starlark.Value) {
	switch x := x.(type) {
	case *starlark.List:
		if _, ok := y.(starlark.Iterable); ok && op == syntax.PLUS {
			method, _ = x.Attr("extend")
		}
	case *starlark.Dict:
		if _, ok := y.(*starlark.Dict); ok && op == syntax.PIPE {
			method, _ = x.Attr("update")
		}
	}
	return method
}

func (m *meter) binary(op syntax.Token, x, y starlark.Value) {
	switch op {
	case syntax.PLUS:
		m.shallow(x)
		m.shallow(y)
	case syntax.STAR:
		m.repetition(x, y)
		m.repetition(y, x)
	case syntax.PERCENT:
		format, _ := asText(x)
		m.shallow(x)
		m.repeated(y, strings.Count(format, "%(")) // each of those may name the same entry
	case syntax.IN, syntax.NOT_IN:
		m.deep(x)
		switch y.(type) {
		case *starlark.List, starlark.Tuple, starlark.String, starlark.Bytes:
			m.deep(y)
		}
	default:
		m.charge(tableSteps)
		m.repeated(starlark.Tuple{x, y}, entrySteps)
	}
}

func (m *meter) repetition(sequence, times starlark.Value) {
	n, ok := times.(starlark.Int)
	if !ok || n.Sign() <= 0 {
		return
	}
	count, err := starlark.AsInt32(n)
	if err != nil {
		count = math.MaxInt32
	}
	if s, ok := asText(sequence); ok {
		m.charge(len(s) * count / bytesPerStep)
	} else {
		m.times(starlark.Len(sequence), count)
	}
}
