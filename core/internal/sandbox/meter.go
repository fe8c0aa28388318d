package sandbox

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"
)

const (
	bytesPerStep = 16
	// tableSteps and entrySteps are the cost of a hash table (a dict or a set) and of each entry,
	// which take far more memory than a list does.
	tableSteps, entrySteps = 32, 4
)

var (
	errOutOfSteps = errors.New("too many steps")
	errLargeInt   = fmt.Errorf("a whole number has at most %d bits", maxIntBits)
	errDeep       = fmt.Errorf("a value nests deeper than %d levels, or contains itself", maxDepth)
)

// Charge deducts steps from a script's budget, for work that a built-in function of the host is about to do.
func Charge(thread *starlark.Thread, steps int) error {
	m := meter{thread: thread}
	m.charge(steps)
	return m.err
}

// ChargeFor charges for traversing all of a value. If it succeeds, the host may safely traverse the value.
func ChargeFor(thread *starlark.Thread, value starlark.Value) error {
	m := meter{thread: thread}
	m.deep(value)
	return m.err
}

// A meter charges a thread for work before it is done. After its first error it does nothing.
type meter struct {
	thread *starlark.Thread
	// closures makes deep descend into functions, as freezing does.
	closures bool
	depth    int
	err      error
}

func (m *meter) charge(steps int) { m.times(steps, 1) }

func (m *meter) times(steps, count int) {
	if m.err != nil || steps <= 0 || count <= 0 {
		return
	}
	if left := ceiling - min(m.thread.Steps, ceiling); uint64(steps) > left/uint64(count) {
		m.thread.Steps, m.err = ceiling, errOutOfSteps
		return
	}
	m.thread.Steps += uint64(steps) * uint64(count)
}

// repeated charges count times for all of v.
func (m *meter) repeated(v starlark.Value, count int) {
	before := m.thread.Steps
	m.deep(v)
	m.times(int(m.thread.Steps-before), count-1)
}

// asText returns the bytes of a string or of a bytes value.
func asText(v starlark.Value) (string, bool) {
	switch v := v.(type) {
	case starlark.String:
		return string(v), true
	case starlark.Bytes:
		return string(v), true
	}
	return "", false
}

// shallow charges for a copy of v that shares its items, and returns their number.
func (m *meter) shallow(v starlark.Value) (items int) {
	if s, ok := asText(v); ok {
		m.charge(len(s) / bytesPerStep)
		return 0
	}
	items = starlark.Len(v)
	switch v := v.(type) {
	case *starlark.Dict, *starlark.Set:
		m.charge(tableSteps + entrySteps*items)
	case starlark.Iterable:
		if items < 0 { // as for a string's code points
			items = m.count(v)
		}
		m.charge(items)
	}
	return max(0, items)
}

func (m *meter) count(v starlark.Iterable) (items int) {
	iterator := v.Iterate()
	defer iterator.Done()
	for item := starlark.Value(nil); m.err == nil && iterator.Next(&item); items++ {
		m.charge(1)
	}
	return items
}

// deep charges for everything in v. A shared part is charged each time it appears, since printing,
// hashing and comparing visit it each time.
func (m *meter) deep(v starlark.Value) {
	m.charge(1)
	if m.err != nil {
		return
	}
	m.depth++
	if m.depth > maxDepth {
		m.err = errDeep
	}
	switch v := v.(type) {
	case starlark.Int:
		m.charge(largeBits(v) / 32)
	case starlark.Tuple, *starlark.List:
		items := v.(starlark.Indexable)
		for i := 0; i < items.Len() && m.err == nil; i++ {
			m.deep(items.Index(i))
		}
	case *starlark.Dict:
		for _, entry := range v.Items() {
			m.deep(entry)
		}
	case *starlark.Set:
		for item := range v.Elements() {
			m.deep(item)
		}
	case starlark.Callable:
		m.charge(len(v.Name()) / bytesPerStep)
		if m.closures {
			m.closure(v)
		}
	default:
		m.shallow(v)
	}
	m.depth--
}

func (m *meter) closure(v starlark.Callable) {
	switch f := v.(type) {
	case *starlark.Builtin:
		m.deep(f.Receiver())
	case *starlark.Function:
		for i := range f.NumParams() {
			m.deep(f.ParamDefault(i))
		}
		for i := range f.NumFreeVars() {
			_, value := f.FreeVar(i)
			m.deep(value)
		}
	}
}

// largeBits returns the bit length of an integer that does not fit in 64 bits, or else 0.
func largeBits(n starlark.Int) int {
	if _, small := n.Int64(); small {
		return 0
	}
	return n.BigInt().BitLen()
}

// rejectLargeInt rejects an integer so large that arithmetic on it would cost more than a step.
func rejectLargeInt(v starlark.Value, err error) (starlark.Value, error) {
	if n, ok := v.(starlark.Int); ok && err == nil && largeBits(n) > maxIntBits {
		return nil, errLargeInt
	}
	return v, err
}
