package sandbox

import (
	"errors"
	"math/bits"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// guardedFunctions wraps Starlark's built-in functions to charge for their work. A function added by
// a later Starlark is charged for all its arguments until meter.function lists it.
func guardedFunctions() starlark.StringDict {
	all := starlark.StringDict{}
	for name, value := range starlark.Universe {
		f, ok := value.(*starlark.Builtin)
		if !ok || slices.Contains([]string{"abs", "bool", "chr", "len", "type"}, name) {
			continue
		}
		all[name] = builtin(name, func(thread *starlark.Thread, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			m := meter{thread: thread}
			m.function(name, args, named)
			if m.err != nil {
				return nil, m.err
			}
			if name == "sorted" || name == "min" || name == "max" {
				args, named = guardKey(name, args, named)
			}
			result, err := rejectLargeInt(f.CallInternal(thread, args, named))
			switch {
			case err != nil:
				return nil, err
			case name == "getattr":
				return guardMethod(result), nil
			case name == "range" && (starlark.Len(result) < 0 || starlark.Len(result) > maxRangeItems):
				return nil, errors.New("a range has at most " + humanize.Count(maxRangeItems, "item"))
			}
			return result, nil
		})
	}
	return all
}

func (m *meter) function(name string, args starlark.Tuple, named []starlark.Tuple) {
	switch name {
	case "range":
	case "dir", "getattr", "hasattr":
		m.charge(tableSteps)
		m.deep(args[min(1, len(args)):min(2, len(args))])
	case "all", "any", "list", "reversed", "tuple":
		for _, arg := range args {
			m.shallow(arg)
		}
	case "enumerate", "zip":
		for _, arg := range args {
			m.times(m.shallow(arg), entrySteps)
		}
	case "dict", "set":
		m.charge(tableSteps)
		m.arguments(args, named, entrySteps)
	case "sorted":
		m.arguments(args, named, sortRounds(args, named))
	case "print", "fail":
		m.deep(args)
		m.arguments(nil, named, len(args)) // the separator
	case "int":
		// Reading digits takes quadratic time.
		if digits, _ := asText(firstArgument(args, named)); len(digits) > maxIntBits {
			m.err = errLargeInt
		}
	default:
		m.arguments(args, named, 1)
	}
}

func (m *meter) arguments(args starlark.Tuple, named []starlark.Tuple, times int) {
	for _, arg := range args {
		m.repeated(arg, times)
	}
	for _, pair := range named {
		m.repeated(pair, times)
	}
}

// firstArgument returns the first argument of a call, even if it was given by name, or None.
func firstArgument(args starlark.Tuple, named []starlark.Tuple) starlark.Value {
	if len(args) > 0 {
		return args[0]
	}
	for _, pair := range named {
		if pair[0] == starlark.String("x") || pair[0] == starlark.String("iterable") {
			return pair[1]
		}
	}
	return starlark.None
}

// sortRounds estimates how many times sorting compares each item.
func sortRounds(args starlark.Tuple, named []starlark.Tuple) int {
	const unknownLength = 20
	if items := starlark.Len(firstArgument(args, named)); items >= 0 {
		return bits.Len(uint(items))
	}
	return unknownLength
}

// guardKey wraps the key function of sorted, min or max to charge for comparing its results.
func guardKey(name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Tuple, []starlark.Tuple) {
	rounds := 1
	wrap := func(key starlark.Value) starlark.Value {
		if _, ok := key.(starlark.Callable); !ok {
			return key
		}
		return builtin("key", func(thread *starlark.Thread, item starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			value, err := starlark.Call(thread, key, item, nil)
			m := meter{thread: thread, err: err}
			m.repeated(value, rounds)
			return value, m.err
		})
	}
	if name == "sorted" {
		rounds = sortRounds(args, named)
		if len(args) > 1 {
			args = slices.Concat(args[:1], starlark.Tuple{wrap(args[1])}, args[2:])
		}
	}
	named = slices.Clone(named)
	for i, pair := range named {
		if pair[0] == starlark.String("key") {
			named[i] = starlark.Tuple{pair[0], wrap(pair[1])}
		}
	}
	return args, named
}

// isExpensiveMethod reports whether a built-in type has a method of that name that can cost more than a step.
func isExpensiveMethod(name string) bool {
	types := []starlark.HasAttrs{starlark.String(""), starlark.Bytes(""), new(starlark.List), new(starlark.Dict), new(starlark.Set)}
	return name != "append" && slices.ContainsFunc(types, func(t starlark.HasAttrs) bool {
		method, _ := t.Attr(name)
		return method != nil
	})
}

// guardMethod wraps v if it is a method of a built-in type.
func guardMethod(v starlark.Value) starlark.Value {
	method, ok := v.(*starlark.Builtin)
	if !ok || method.Receiver() == nil {
		return v
	}
	return starlark.NewBuiltin(method.Name(), callMethod).BindReceiver(method.Receiver())
}

func callMethod(thread *starlark.Thread, guard *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	m, name := meter{thread: thread}, guard.Name()
	switch receiver := guard.Receiver().(type) {
	case starlark.String:
		m.stringMethod(name, string(receiver), args, named)
	case *starlark.List:
		m.listMethod(name, receiver, args)
	default:
		m.tableMethod(name, receiver, args, named)
	}
	if m.err != nil {
		return nil, m.err
	}
	method, err := guard.Receiver().(starlark.HasAttrs).Attr(name)
	if err != nil {
		return nil, err
	}
	return method.(*starlark.Builtin).CallInternal(thread, args, named)
}

func (m *meter) stringMethod(name, s string, args starlark.Tuple, named []starlark.Tuple) {
	m.charge(len(s) / bytesPerStep)
	m.arguments(args, named, 1)
	argument, _ := asText(firstArgument(args, nil))
	switch name {
	case "join":
		m.charge(m.shallow(firstArgument(args, nil)) * len(s) / bytesPerStep)
	case "replace":
		if len(args) > 1 {
			replacement, _ := asText(args[1])
			m.charge(strings.Count(s, argument) * len(replacement) / bytesPerStep)
		}
	case "format":
		m.arguments(args, named, strings.Count(s, "{"))
	case "split", "rsplit", "splitlines":
		m.charge(len(s))
	case "strip", "lstrip", "rstrip":
		m.charge(len(s) * len(argument) / bytesPerStep)
	}
}

func (m *meter) listMethod(name string, list *starlark.List, args starlark.Tuple) {
	switch name {
	case "append":
	case "extend":
		m.shallow(firstArgument(args, nil))
	case "insert", "pop":
		if len(args) > 0 {
			m.charge(list.Len() / bytesPerStep) // the rest moves in one block
		}
	case "clear":
		m.shallow(list)
	default:
		m.deep(list)
	}
}

func (m *meter) tableMethod(name string, table starlark.Value, args starlark.Tuple, named []starlark.Tuple) {
	switch name {
	case "add", "discard", "get", "pop", "popitem", "remove", "setdefault":
		m.deep(firstArgument(args, nil))
	case "clear", "elems", "items", "keys", "values":
		m.shallow(table)
	case "update":
		m.arguments(args, named, entrySteps)
	default:
		m.charge(tableSteps)
		m.repeated(table, entrySteps)
		m.arguments(args, named, entrySteps)
	}
}
