package grade

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// maxExpression limits an expression's length in characters, and so its depth and the size of its value.
const maxExpression = 200

var (
	// Digits may be grouped in threes by a common separator.
	numeral = regexp.MustCompile(`^(?:\d{1,3}(?:[,_'’ ]\d{3})+\b|\d+)(?:\.\d+)?`)
	// In much of the world 250.000 is a quarter of a million.
	dottedThousands = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
	word            = regexp.MustCompile(`^[\pL_][\pL\d_]*`)
	signs           = strings.NewReplacer("×", "*", "·", "*", "⋅", "*", "÷", "/", "−", "-", "–", "-")
	separators      = regexp.MustCompile(`[^\d.]`)
)

// calculate returns the exact value of arithmetic as a learner types it: "250,000", "500 × 500",
// "4 x 3 / 3 = 4". Names are matched in any letter case.
func calculate(sum string, names []namedValue) (*big.Rat, error) {
	if utf8.RuneCountInString(sum) > maxExpression {
		return nil, fmt.Errorf("it is longer than %d characters", maxExpression)
	}
	c := &calculator{rest: strings.Join(strings.Fields(signs.Replace(sum)), " "), names: names}
	c.take("=")
	value := c.sum()
	for c.take("=") {
		if c.sum().Cmp(value) != 0 {
			c.fail(errors.New("the two sides of its = are not equal"))
		}
	}
	if c.rest != "" {
		c.unexpected()
	}
	return value, c.err
}

// A calculator is a recursive-descent evaluator. It stops at the first error.
type calculator struct {
	rest  string
	names []namedValue
	err   error
}

func (c *calculator) sum() *big.Rat {
	value := c.product()
	for {
		switch {
		case c.take("+"):
			value.Add(value, c.product())
		case c.take("-"):
			value.Sub(value, c.product())
		default:
			return value
		}
	}
}

func (c *calculator) product() *big.Rat {
	value := c.factor()
	for {
		switch {
		// No name can follow a factor, so an x here is a times sign.
		case c.take("*"), c.take("x"), c.take("X"):
			value.Mul(value, c.factor())
		case c.take("/"):
			if divisor := c.factor(); divisor.Sign() != 0 {
				value.Quo(value, divisor)
			} else {
				c.fail(errors.New("it divides by zero"))
			}
		default:
			return value
		}
	}
}

func (c *calculator) factor() *big.Rat {
	value := new(big.Rat)
	switch {
	case c.take("-"):
		return value.Neg(c.factor())
	case c.take("("):
		value = c.sum()
		if !c.take(")") {
			c.fail(errors.New("a bracket is not closed"))
		}
		return value
	}
	if digits := numeral.FindString(c.rest); digits != "" {
		c.take(digits)
		if dottedThousands.MatchString(digits) {
			c.fail(fmt.Errorf("the dot in %s could mark thousands or a fraction; write thousands with a comma", digits))
		}
		value.SetString(separators.ReplaceAllString(digits, ""))
		return value
	}
	if n, ok := c.name(); ok {
		return value.Set(n.value)
	}
	c.unexpected()
	return value
}

// name consumes the longest matching name, so that "SxD" needs no spaces.
func (c *calculator) name() (best namedValue, ok bool) {
	for _, n := range c.names {
		size := len(n.name)
		if size > len(c.rest) || !strings.EqualFold(c.rest[:size], n.name) {
			continue
		}
		if size > len(best.name) || size == len(best.name) && c.rest[:size] == n.name {
			best, ok = n, true
		}
	}
	return best, ok && c.take(c.rest[:len(best.name)])
}

func (c *calculator) take(token string) bool {
	rest, ok := strings.CutPrefix(c.rest, token)
	c.rest = strings.TrimPrefix(rest, " ")
	return ok
}

func (c *calculator) unexpected() {
	allowed := []string{"numbers"}
	for _, n := range c.names {
		allowed = append(allowed, n.name)
	}
	advice := "use " + humanize.List("and", append(allowed, "the signs + − × ÷")...)
	if c.rest == "" {
		c.fail(errors.New("it is incomplete; " + advice))
		return
	}
	found := word.FindString(c.rest)
	if found == "" {
		found = string([]rune(c.rest)[0])
	}
	c.fail(fmt.Errorf("%q is out of place; %s", found, advice))
}

func (c *calculator) fail(err error) {
	if c.err == nil {
		c.err = err
	}
	c.rest = ""
}
