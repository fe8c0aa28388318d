package humanize

import (
	"math/big"
	"strings"
)

// A Part is a piece of a plan's summary. The parts let a page link each total without parsing the text.
type Part struct {
	Text  string `json:"text"`
	Total Total  `json:"total,omitempty"` // set if Text is the number of a total
}

// A Total is one of the totals of a plan.
type Total string

// The totals.
const (
	Tasks       Total = "tasks"
	Connections Total = "connections"
	Buffers     Total = "buffers"
	Buckets     Total = "buckets"
)

// Choices lists the values that a Total may have.
func (Total) Choices() []string {
	return []string{string(Tasks), string(Connections), string(Buffers), string(Buckets)}
}

// WithTotal returns the parts of a text such as before + "6 connections" + after.
func WithTotal(before string, n *big.Int, t Total, after string) []Part {
	number, noun := grouped(n.String()), string(t)
	if number == "1" {
		noun = strings.TrimSuffix(noun, "s")
	}
	return []Part{{Text: before}, {Text: number, Total: t}, {Text: " " + noun + after}}
}

// Join returns the whole text of some parts.
func Join(parts []Part) (text string) {
	for _, part := range parts {
		text += part.Text
	}
	return text
}
