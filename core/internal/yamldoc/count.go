package yamldoc

import (
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// checkValues refuses a text with more than limit keys and values. The YAML library builds a whole
// document before it returns, at several hundred bytes a value, so they are counted from the
// punctuation first. It also refuses brackets that the library could not hold in its queue of tokens.
func (s *source) checkValues(limit int) error {
	if limit == 0 || len(s.text) <= limit/2 {
		return nil
	}
	c := valueCounter{source: s, atValue: true}
	for i := s.nextToken(0); i < len(s.text); {
		end := c.scan(i)
		if c.values > limit {
			return s.problem(diag.CodeLimit, s.char(i), "the file passes the limit of %s here",
				humanize.Count(limit, "value")).Err()
		}
		if c.queued.depth > 0 && c.values+c.tokens-c.queued.firstToken > maxValuesAndTokens(limit) {
			return s.problem(diag.CodeLimit, s.char(c.queued.offset),
				"these brackets hold more than the limit allows; write what they hold on indented lines, or write the whole file as JSON").Err()
		}
		i = s.skipBlank(end)
	}
	return nil
}

// maxValuesAndTokens bounds the values so far and the queued tokens together. The ratio is measured:
// in 1 GiB of WebAssembly memory, 1,000,000 values fit, and so do 2,100,000 values and tokens.
func maxValuesAndTokens(limit int) int { return 2*limit + limit/10 }

// A valueCounter counts the keys and values of a YAML text without parsing it.
type valueCounter struct {
	*source
	values, tokens int
	// queued is the outermost open bracket that could begin a key. The library queues every token
	// from there to the closing bracket, to see whether a colon follows. Its depth is 0 if there is none.
	queued struct{ depth, offset, firstToken int }
	// brackets holds the brackets that are open, innermost last.
	brackets []byte
	// atValue is false inside a plain scalar, where most punctuation is text.
	atValue bool
}

// scan counts what starts at the visible character i, and returns where that ends.
func (c *valueCounter) scan(i int) int {
	char, inBrackets := c.text[i], len(c.brackets) > 0
	spaced := i+1 == len(c.text) || isBlank(c.text[i+1])
	atValue := c.atValue || !inBrackets && c.startsLine(i)
	c.atValue = true
	c.tokens++
	switch {
	case char == '#' && (i == 0 || isBlank(c.text[i-1])):
		return c.lineEnd(i)
	case atValue && (char == '"' || char == '\''):
		return c.quotedEnd(i)
	case atValue && (char == '&' || char == '!'):
		return c.propertyEnd(i)
	case atValue && !inBrackets && (char == '|' || char == '>'):
		return c.blockScalarEnd(i)
	case (atValue || inBrackets) && (char == '[' || char == '{'):
		c.openBracket(i)
	case inBrackets && (char == ']' || char == '}'):
		c.closeBracket()
	case inBrackets && char == ',':
		c.countEntry()
	case spaced && atValue && char == '-':
		c.values++
	case spaced && (char == ':' || atValue && char == '?'):
		c.tokens++ // the library adds one before the key
		// countEntry has counted the entries between braces.
		if !inBrackets || c.brackets[len(c.brackets)-1] == '[' {
			c.values += 2
		}
	case atValue && char == ':': // after a quoted key, as in JSON
	default:
		c.atValue = false
		if !atValue {
			c.tokens-- // a plain scalar is one token
		}
	}
	return i + 1
}

func (c *valueCounter) openBracket(i int) {
	c.brackets = append(c.brackets, c.text[i])
	c.countEntry()
	// newParserInput keeps the text's first token from being a key.
	couldBeKey := c.tokens > 1 && !strings.HasSuffix(strings.TrimRight(c.text[:i], " \t"), ":")
	if couldBeKey && c.queued.depth == 0 {
		c.queued.depth, c.queued.offset, c.queued.firstToken = len(c.brackets), i, c.tokens
	}
}

func (c *valueCounter) closeBracket() {
	if c.queued.depth == len(c.brackets) {
		c.queued.depth = 0
	}
	c.brackets = c.brackets[:len(c.brackets)-1]
}

// countEntry counts an item of the innermost list, or a key and a value of the innermost mapping.
func (c *valueCounter) countEntry() {
	c.values++
	if c.brackets[len(c.brackets)-1] == '{' {
		c.values++
	}
}

func (s *source) startsLine(i int) bool {
	before := strings.TrimRight(s.text[:i], " \t")
	return before == "" || isBreak(before[len(before)-1])
}

// blockScalarEnd skips the lines after a | or >, which are indented at least as far as the first of them.
func (s *source) blockScalarEnd(header int) int {
	end := s.lineEnd(header)
	indentation := max(s.indentation(header)+1, s.indentation(s.skipBlank(end)))
	for next := s.skipBlank(end); next < len(s.text) && s.indentation(next) >= indentation; next = s.skipBlank(end) {
		end = s.lineEnd(next)
	}
	return end
}
