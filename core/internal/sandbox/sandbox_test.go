package sandbox_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/sandbox"
)

var budget = sandbox.Budget{Steps: 300_000, Refill: 100}

func load(source string) (starlark.StringDict, error) {
	box := sandbox.New(budget, nil)
	globals, err := box.Load(source, nil)
	for _, name := range globals.Keys() {
		if err == nil {
			err = box.Freeze(globals[name])
		}
	}
	return globals, err
}

func chainOfCalls(n int) string {
	var b strings.Builder
	for i := range n - 1 {
		fmt.Fprintf(&b, "def f%d(x): return sorted([1], key = f%d)[0]\n", i, i+1)
	}
	return b.String() + fmt.Sprintf("def f%d(x): fail('the bottom')\nf0(0)", n-1)
}

func TestHostileScriptsEndInAMessage(t *testing.T) {
	const (
		text   = "s = 'x' * 500000\n"
		list   = "l = [0] * 50000\n"
		table  = "d = {i: i for i in range(5000)}\n"
		shared = "t = (0,)\nfor i in range(80): t = (t, t)\n" // 2^80 leaves in 80 tuples
		deep   = "l = []\nfor i in range(10000): l = [l]\n"
	)
	for want, scripts := range map[string][]string{
		"more than 300,000 steps": {
			"while True: pass", "[0 for a in range(9999) for b in range(9999)]",
			"'x' * 1000000000", "1000000000 * b'x'", "[0] * 1000000000", "(0,) * (1 << 100)", "x = [0]\nx *= 1000000000",
			"s = 'x'\nwhile True: s += s", "s = 'x'\nwhile True: s = s + s", "l = [0]\nwhile True: l += l", "l = [0]\nwhile True: l.extend(l[:])",
			"d = {0: 'x'}\nwhile True: d[0] += d[0]", "s = 'x'\nwhile True: s = '%s%s' % (s, s)", "s = 'x'\nwhile True: s = repr([s, s])",
			"l = []\nl += range(9000000)", "max(range(9000000))", "list(range(9000000))", "sorted(iterable = range(9000000))", "set(range(9000000))",
			"zip(range(9000000))", "enumerate(range(9000000))", "all(range(1, 9000000))", "(lambda *a: 0)(*range(9000000))",
			text + "s.join([''] * 10000)", text + "''.join([s] * 10000)", text + "s.replace('x', s)", text + "s.replace('', s)",
			text + "getattr(s, 'replace')('x', s)", text + "('{0}' * 10000).format(s)", text + "'%(a)s' * 10000 % {'a': s}",
			text + "print(sep = s, *range(10000))", text + "s.split('x')", text + "list(s.codepoints())", text + "s.strip('é' * 9999)",
			text + "[s.upper() for i in range(9999)]", text + "[s[1::2] for i in range(9999)]", text + "['y' in s for i in range(9999)]",
			text + "max(range(9999), key = lambda i: s)",
			list + "[1 in l for i in range(9999)]", list + "[l == l for i in range(9999)]", list + "[l.index(0, 49999) for i in range(9999)]",
			list + "[l.insert(0, 0) for i in range(9999)]", table + "[d | d for i in range(9999)]", table + "[d.items() for i in range(9999)]",
			table + "e = {}\nfor i in range(9999): e |= d", "[{} for i in range(20000)]",
			shared + "str(t)", shared + "{t: 0}", shared + "{}.get(t)", shared + "d = {}\nd[t] = 0", shared + "d = {}\nd[t], e = 0, 0", shared + "t in {}",
			shared + "t == t", shared + "fail(t)", shared + "'%s' % (t,)", shared + "sorted([0, 1], lambda i: t)", shared,
		},
		"a range has at most": {"range(1000000000)", "range(-(1 << 62), 1 << 62)"},
		"at most 1024 bits": {
			"x = 3\nwhile True: x = x * x", "x = 1\nwhile True: x <<= 500", "x = 1\nwhile True: x = x - -x", "int('9' * 500000)", strings.Repeat("9", 5000),
		},
		"nests deeper than 100": {
			deep + "str(l)", deep, "l = []\nl.append(l)\nstr(l)", "t = ()\nfor i in range(10000): t = (t,)\n{t: 0}",
			"def f():\n  def g(): return g\n  return g\nh = f()", "1" + strings.Repeat("+1", 40000), "f" + strings.Repeat("()", 40000),
			"if 0: pass\n" + strings.Repeat("elif 0: pass\n", 5000), "[0 " + strings.Repeat("for a in [0] ", 5000) + "]",
		},
		"excessive nesting":     {strings.Repeat("(", 40000), strings.Repeat("-", 40000) + "1", strings.Repeat("not ", 20000) + "1", strings.Repeat("lambda: ", 10000) + "1"},
		"called recursively":    {"def f(): f()\nf()", "(lambda f: f(f))(lambda f: f(f))"},
		"the bottom":            {chainOfCalls(200)},
		"at most 200 functions": {chainOfCalls(1000)},
		"at most 100,000 bytes": {strings.Repeat("#", 100_001)},
		"cannot load":           {"load('other.star', 'x')"},
	} {
		for _, script := range scripts {
			_, err := load(script)
			assert.ErrorContains(t, err, want, sandbox.Truncate(script))
		}
	}
}

func TestGuardsDoNotChangeWhatAScriptMeans(t *testing.T) {
	for _, script := range []string{
		"a, b = 7, 2\nx = [a + b, a - b, a * b, a / b, a // b, a % b, a & b, a | b, a ^ b, a << b, a >> b, -a, ~a, not a]",
		"a, b = 7, 2\nx = [a == b, a != b, a < b, a <= b, a > b, a >= b, a in [b], a not in [b], a and b, a or fail()]",
		"x = 900\nx += 1\nx -= 2\nx *= 3\nx //= 4\nx %= 500\nx &= 255\nx |= 1\nx ^= 6\nx <<= 3\nx >>= 1\nx /= 8",
		"a = [1]\nb = a\nb += (2,)\nc = {1: 1}\nd = c\nd |= {2: 2}\nx = [a, c]",
		"x = [[0, 0], []]\ndef at(i):\n  x[1].append(i)\n  return i\nx[at(0)][at(1)] += at(5)",
		"def f(a, b = 2 * 3, *c, **d): return [a, b, c, d]\nx = [f(1), f(b = 1, a = 2), f(*[1, 2, 3], **{'e': 4})]",
		"x = ['%d-%s' % (1, 'a'), '{} {n}'.format(1, n = 2), ','.join(['a', 'b']).split(','), 'abc'[::-1], str('a'.upper)]",
		"x = [sorted([1, 3, 2], key = lambda i: -i), max(1, 2, key = lambda i: -i), {k: v for k, v in enumerate('ab'.elems()) if k}, set([1]) | set([2])]",
		"x = {}\nfor k, x[k] in [(1, 2)]: pass\n(x[3], [x[4]]) = 5, [6]",
	} {
		plain, err := starlark.ExecFileOptions(&syntax.FileOptions{Set: true, TopLevelControl: true, GlobalReassign: true}, new(starlark.Thread), "", script, nil)
		require.NoError(t, err, script)
		guarded, err := load(script)
		require.NoError(t, err, script)
		assert.Equal(t, plain["x"].String(), guarded["x"].String(), script)
	}
}

func TestErrorPositions(t *testing.T) {
	for script, want := range map[string]diag.Position{
		"x = 1\ny = nothing":                  {Line: 2, Column: 5},
		"def f(a):\n  return 'é' + a\nf(1)":   {Line: 2, Column: 14},
		"x = {}\nx['a'] += 1":                 {Line: 2, Column: 2},
		"x = [1]\nx[0] *= None":               {Line: 2, Column: 6},
		"x = 1\ny = 'x' * 1000000000":         {Line: 2, Column: 9},
		"sorted([1], key = lambda i: i // 0)": {Line: 1, Column: 31},
	} {
		_, err := load(script)
		stop, ok := errors.AsType[*sandbox.Error](err)
		require.True(t, ok, script)
		assert.Equal(t, want, stop.At, script)
	}
}

func TestCheapCallsGoOnAndExpensiveOnesRunOut(t *testing.T) {
	box := sandbox.New(budget, nil)
	f, err := box.Eval("lambda n: len([i for i in range(n)])", nil)
	require.NoError(t, err)
	calls := func(n int) (made int) {
		for made < 20_000 {
			if _, err := box.Call(f, starlark.MakeInt(n)); err != nil {
				break
			}
			made++
		}
		return made
	}
	assert.Equal(t, 20_000, calls(5))
	assert.Less(t, calls(1000), 100)
	assert.Equal(t, 20_000, calls(5), "a Box works on after it has run out")
}

func TestPrintsAreCapturedAndPanicsAreErrors(t *testing.T) {
	var lines []string
	boom := starlark.NewBuiltin("boom", func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
		panic("boom")
	})
	_, err := sandbox.New(budget, func(line string) { lines = append(lines, line) }).Load("print('a', 1)\nboom()", starlark.StringDict{"boom": boom})
	require.EqualError(t, err, "the interpreter gave up: boom")
	assert.Equal(t, []string{"a 1"}, lines)
}

func BenchmarkCall(b *testing.B) {
	box := sandbox.New(budget, nil)
	f, err := box.Eval("lambda n, m: n * m // 7 + 1 if n % 2 == 0 else n", nil)
	require.NoError(b, err)
	args := []starlark.Value{starlark.MakeInt(10), starlark.MakeInt(3)}
	for b.Loop() {
		if _, err := box.Call(f, args...); err != nil {
			b.Fatal(err)
		}
	}
}

// FuzzLoad checks that any script, however it is rewritten for the meter, returns values or an error.
func FuzzLoad(f *testing.F) {
	f.Add("def f(a, b = 2, *c, **d):\n    a[0] += b\n    return {k: '%d' % k for k in a[::-1] if k in range(9)}\nx = f([1, 2] * 3)")
	f.Add("x = sorted(['b', 'a'], key = lambda s: -len(s))\ny, z = ','.join(x).split(','), 1 << 70 if x else not x")
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := load(source); err != nil {
			assert.NotEqual(t, diag.CodeInternal, diag.From(err, "", "")[0].Code, err)
		}
	})
}
