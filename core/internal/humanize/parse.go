package humanize

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// maxNumberLength keeps the exact arithmetic below cheap. No 64-bit number needs as many characters.
const maxNumberLength = 64

var (
	decimal = regexp.MustCompile(`^[-+]?(\d+(_\d+)*|[1-9]\d{0,2}((,\d{3})+|( \d{3})+))?(\.\d*)?([eE][-+]?\d{1,3})?$`)
	// Much of Europe writes a thousand as 1.000, and one and a half as 1,5.
	pointGrouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}\.\d{3}$`)
	commaDecimal = regexp.MustCompile(`^[-+]?\d+,\d+$`)
	timePattern  = regexp.MustCompile(`^(\d+\.?\d*|\.\d+) *(ms|s|sec|m|min|h|)$`)
	separators   = strings.NewReplacer("_", "", ",", "", " ", "")
)

// ParseInteger reads a whole number: 1000, 1,000, 1_000 or 1e3.
func ParseInteger(text string) (int64, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, nil
	}
	text = normalizeSpaces(text)
	value, ok := number(text)
	switch {
	case pointGrouped.MatchString(text):
		return 0, fmt.Errorf("the point in %s may mark thousands or a fraction; write a whole number without one", text)
	case !ok || !value.IsInt():
		return 0, fmt.Errorf("%s is not a whole number", Quote(text))
	case !value.Num().IsInt64():
		return 0, fmt.Errorf("%s has too many digits for a 64-bit number", text)
	}
	return value.Num().Int64(), nil
}

// ParseBytes reads a size: 256MB, 1.5 GiB or 256,000,000. MB is 10^6 and MiB is 2^20, in any letter case.
// A size with a unit is rounded to the nearest byte.
func ParseBytes(text string) (int64, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && n >= 0 {
		return n, nil
	}
	text = normalizeSpaces(text)
	digits := strings.TrimRightFunc(text, unicode.IsLetter)
	unit := text[len(digits):]
	digits = strings.TrimSpace(digits)
	value, ok := number(digits)
	switch {
	case !ok && len(digits) <= maxNumberLength && commaDecimal.MatchString(digits):
		return 0, fmt.Errorf("the comma in %s does not mark thousands; for a fraction, write %s", text, strings.Replace(text, ",", ".", 1))
	case !ok:
		return 0, fmt.Errorf("%s is not a size; write one such as 256MB, 1GiB or 1000", Quote(text))
	case value.Sign() < 0:
		return 0, fmt.Errorf("a size cannot be negative, as %s is", Quote(text))
	}
	factor, err := unitBytes(digits, unit)
	if err != nil {
		return 0, err
	}
	if factor == 1 {
		return ParseInteger(digits)
	}
	value.Mul(value, big.NewRat(factor, 1)).Add(value, big.NewRat(1, 2))
	rounded := new(big.Int).Quo(value.Num(), value.Denom())
	if !rounded.IsInt64() {
		return 0, fmt.Errorf("%s is too large; a size must be below 8 EiB", text)
	}
	return rounded.Int64(), nil
}

// unitBytes returns the number of bytes in a unit. digits is used only in the error message.
func unitBytes(digits, unit string) (int64, error) {
	lower := strings.ToLower(unit)
	if lower == "" || lower == "b" || lower == "byte" || lower == "bytes" {
		return 1, nil
	}
	powerOfTen, powerOfTwo := int64(1), int64(1)
	for _, prefix := range "kmgtpe" {
		powerOfTen, powerOfTwo = powerOfTen*1000, powerOfTwo*1024
		switch p := string(prefix); lower {
		case p + "b":
			return powerOfTen, nil
		case p + "ib", p + "i":
			return powerOfTwo, nil
		case p: // Hadoop reads 4M as 4 MiB, and Kubernetes as 4 MB.
			stem := digits + strings.ToUpper(p)
			return 0, fmt.Errorf("%s could mean %sB (powers of 1,000) or %siB (powers of 1,024); write one of those", digits+unit, stem, stem)
		}
	}
	return 0, fmt.Errorf("%s is not a unit of size; use B, KB, MB, GB or TB, or KiB, MiB, GiB or TiB", Quote(unit))
}

// ParseSeconds reads a duration: 5s, 1500ms, 2m or 1h. A bare number is in seconds.
func ParseSeconds(text string) (float64, error) {
	if m := timePattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text))); m != nil {
		milliseconds := map[string]float64{"ms": 1, "": 1e3, "s": 1e3, "sec": 1e3, "m": 60e3, "min": 60e3, "h": 3600e3}
		if n, err := strconv.ParseFloat(m[1], 64); err == nil {
			return n * milliseconds[m[2]] / 1e3, nil
		}
	}
	return 0, fmt.Errorf("%s is not a time; write one such as 5s, 1500ms or 2m", Quote(text))
}

func number(text string) (*big.Rat, bool) {
	if len(text) > maxNumberLength || !decimal.MatchString(text) {
		return nil, false
	}
	return new(big.Rat).SetString(separators.Replace(text))
}

// normalizeSpaces trims text and replaces the no-break spaces of pasted numbers with ordinary ones.
func normalizeSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }
