package settings

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
)

// An Error names the setting that caused it, so that a diagnostic can point at the line that sets it.
type Error struct {
	Key string
	error
}

func (e *Error) Unwrap() error { return e.error }

// Refuse returns an *Error that blames k, under the code "bad-setting".
func (k Key) Refuse(format string, args ...any) error {
	return k.Blame(diag.Refuse("bad-setting", format, args...))
}

// Blame returns err as an *Error that blames k.
func (k Key) Blame(err error) error { return &Error{Key: k.Name, error: err} }

// A Reader parses values as Hadoop's Configuration does: only when they are read.
// It keeps the first error, and returns zero for a malformed value.
type Reader struct {
	values map[string]string
	err    error
}

// NewReader returns a Reader of the given values.
func NewReader(values map[string]string) *Reader { return &Reader{values: values} }

// Err returns an *Error about the first malformed value that was read.
func (r *Reader) Err() error { return r.err }

// IsSet reports whether k is set explicitly.
func (r *Reader) IsSet(k Key) bool {
	_, ok := r.values[k.Name]
	return ok
}

// Text returns the value of k as written.
func (r *Reader) Text(k Key) string {
	if value, ok := r.values[k.Name]; ok {
		return value
	}
	return k.Default
}

// trimmed is Java's String.trim, which drops control characters along with spaces.
func (r *Reader) trimmed(k Key) string {
	return strings.TrimFunc(r.Text(k), func(c rune) bool { return c <= ' ' })
}

// Bool returns a Switch. Anything but true or false, in any letter case, silently means the default.
func (r *Reader) Bool(k Key) bool {
	switch strings.ToLower(r.trimmed(k)) {
	case "true":
		return true
	case "false":
		return false
	}
	return k.Default == "true"
}

// Int returns a Count.
func (r *Reader) Int(k Key) int { return int(r.integer(k, 32)) }

// Int64 returns a Size.
func (r *Reader) Int64(k Key) int64 { return r.integer(k, 64) }

func (r *Reader) integer(k Key, bits int) int64 {
	digits, base := r.trimmed(k), 10
	unsigned := strings.TrimPrefix(digits, "-")
	if strings.HasPrefix(strings.ToLower(unsigned), "0x") {
		digits, base = digits[:len(digits)-len(unsigned)]+unsigned[2:], 16
	}
	n, err := strconv.ParseInt(digits, base, bits)
	if err != nil {
		r.fail(k, "a plain whole number that fits in "+strconv.Itoa(bits)+" bits")
		return 0
	}
	return n
}

// javaFloat matches what Float.parseFloat accepts, with the number in group 1 or 2.
var javaFloat = regexp.MustCompile(
	`^(?:([+-]?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|0[xX][[:xdigit:].]+[pP][+-]?\d+))[fFdD]?|([+-]?Infinity|NaN))$`)

// Float returns a Fraction.
func (r *Reader) Float(k Key) float32 {
	if m := javaFloat.FindStringSubmatch(r.trimmed(k)); m != nil {
		// Past the range of a float, Java and Go both give an infinity.
		if f, err := strconv.ParseFloat(m[1]+m[2], 32); err == nil || errors.Is(err, strconv.ErrRange) {
			return float32(f)
		}
	}
	r.fail(k, "a number")
	return 0
}

func (r *Reader) fail(k Key, want string) {
	if r.err == nil {
		r.err = k.Refuse("%s must be %s, not %q.", k.Name, want, r.Text(k))
	}
}
