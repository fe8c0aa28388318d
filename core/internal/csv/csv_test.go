package csv

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestScan(t *testing.T) {
	s := Scanner{Text: "5\" disk, \"a,\n\"\"b\"\"\" ,\n\n1,2,3,,5,", Delimiter: ',', MaxFields: 3, Line: 1}
	require.True(t, s.Scan())
	assert.Equal(t, []Field{{`5" disk`, 0, false}, {"a,\n\"b\"", 8, true}, {"", 21, false}}, s.Row)
	assert.Equal(t, 3, s.Line)
	require.True(t, s.Scan())
	assert.Equal(t, []Field{{"", 22, false}}, s.Row)
	require.True(t, s.Scan())
	assert.Equal(t, []Field{{"5", 30, false}}, s.Row[3:], "an extra field that is not blank is kept")
	assert.False(t, s.Scan())
	assert.NoError(t, s.Err)
}

func TestBrokenQuotes(t *testing.T) {
	for text, want := range map[string]error{
		"a, \"b\nc": ErrUnclosedQuote,
		`a, "b""`:   ErrUnclosedQuote,
		`a, "b"c"`:  ErrTextAfterQuote,
		`a, "b" ""`: ErrTextAfterQuote,
	} {
		s := Scanner{Text: text, Delimiter: ',', MaxFields: 2}
		assert.False(t, s.Scan(), text)
		assert.Equal(t, want, s.Err, text)
		assert.Equal(t, 3, s.Offset, text)
	}
}

func TestCut(t *testing.T) {
	for _, c := range []struct {
		line, field, rest string
		found             bool
	}{
		{`a;b;c`, `a`, `b;c`, true},
		{`a";b`, `a"`, `b`, true},
		{` "a;""" ;`, ` "a;""" `, ``, true},
		{`"a"b;c`, `"a"b`, `c`, true},
		{`"a;b`, `"a;b`, ``, false},
	} {
		field, rest, found := Cut([]byte(c.line), ';')
		assert.Equal(t, []any{c.field, c.rest, c.found}, []any{string(field), string(rest), found}, c.line)
	}
}
