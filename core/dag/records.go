package dag

import (
	"math"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A Format is the file format of an input's records.
type Format string

// The formats. Text has one record a line, with the one column "line".
const (
	FormatText  Format = "TEXT"
	FormatCSV   Format = "CSV"
	FormatJSONL Format = "JSONL"
)

// Choices lists the values that a Format may have.
func (Format) Choices() []string { return names(FormatText, FormatCSV, FormatJSONL) }

// A Delimiter separates the cells of a CSV row.
type Delimiter string

// The delimiters.
const (
	Comma       Delimiter = "COMMA"
	Semicolon   Delimiter = "SEMICOLON"
	Tab         Delimiter = "TAB"
	Pipe        Delimiter = "PIPE"
	NoDelimiter Delimiter = "NONE"
)

// Choices lists the values that a Delimiter may have.
func (Delimiter) Choices() []string { return names(Comma, Semicolon, Tab, Pipe, NoDelimiter) }

// A Decimal is the decimal separator of CSV numbers. The other mark may separate thousands.
type Decimal string

// The decimal marks.
const (
	DecimalPoint Decimal = "POINT"
	DecimalComma Decimal = "COMMA"
)

// Choices lists the values that a Decimal may have.
func (Decimal) Choices() []string { return names(DecimalPoint, DecimalComma) }

// A Generator generates records with the columns id, key and value. One seed always gives the same records.
type Generator struct {
	Records int     `json:"records" shorthand:"true" doc:"How many records to make."`
	Keys    int     `json:"keys,omitempty" doc:"How many keys to draw from: k1, k2 and so on. 100 if left out."`
	Skew    float64 `json:"skew,omitempty" doc:"The exponent of a Zipf distribution. At 0 all keys are equally likely; at 1, k1 is twice as likely as k2."`
	Hot     float64 `json:"hot,omitempty" doc:"The share of the records, from 0 to 1, that have the key k1."`
}

// HasRecords reports whether the input has actual records, rather than only file sizes.
func (in Input) HasRecords() bool { return in.Format != "" || in.Text != nil || in.Generate != nil }

// Limits on a generator.
const (
	maxKeys = 1_000_000
	maxSkew = 10
)

func (v *verifier) checkRecords(in Input, path diag.Path) {
	refuse := func(given bool, key, format string) {
		if given {
			v.report(diag.Errorf("bad-input", path.At(key), format, in.Name, key))
		}
	}
	const sized = "%s has records, which determine its size. Remove %s."
	refuse(in.Files != nil, "files", sized)
	refuse(in.Size != nil, "size", sized)
	refuse(in.FileCount != 0, "fileCount", sized)
	refuse(in.Buckets != 0, "buckets", "%s has records, which are one file without %s.")
	const notCSV = "%s is not CSV, so it takes no %s. Remove that, or add \"format: csv\"."
	refuse(in.Format != FormatCSV && in.Delimiter != "", "delimiter", notCSV)
	refuse(in.Format != FormatCSV && in.Decimal != "", "decimal", notCSV)
	refuse(in.Format != FormatCSV && in.TextColumns != nil, "textColumns", notCSV)
	g := in.Generate
	if g == nil {
		return
	}
	refuse(in.Text != nil, "text", "%s is generated, so it cannot also have a %s.")
	path = path.At("generate")
	v.checkRange(path, "records", int64(g.Records), math.MaxInt64)
	v.checkRange(path, "keys", int64(g.Keys), maxKeys)
	if !(g.Skew >= 0 && g.Skew <= maxSkew) {
		v.report(diag.Errorf("bad-value", path.At("skew"), "skew is from 0 to %s.", humanize.Number(maxSkew)))
	}
	if !(g.Hot >= 0 && g.Hot <= 1) {
		v.report(diag.Errorf("bad-value", path.At("hot"), "hot is a share from 0 to 1, such as 0.5 for half of the records."))
	}
}
