package record

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
)

// A fold takes one more value into a running result, which starts as Null.
type fold func(result, v Value) (Value, error)

// A register is one running result of each group. An average has two: its sum and its count.
type register struct {
	name   string
	column int // of the input, or -1 to count rows
	// fold takes in a record's value, and merge a combiner's partial result.
	fold, merge fold
	start       Value
}

// A measure is one computed column.
type measure struct {
	name     string
	function string
	column   string
}

var measurePattern = regexp.MustCompile(`(?i)^(count|sum|min|max|average|avg)\s*(?:\(\s*(.*?)\s*\))?$`)

func parseMeasure(text string) (measure, error) {
	call, name := alias(strings.TrimSpace(text))
	match := measurePattern.FindStringSubmatch(call)
	if match == nil {
		return measure{}, diag.Refuse(codeOperator, "Cannot compute %q. Write count, or sum, min, max or average of a column, as in \"sum(price) as total\".", text)
	}
	m := measure{name: name, function: strings.Replace(strings.ToLower(match[1]), "avg", "average", 1), column: match[2]}
	if m.column == "*" {
		m.column = ""
	}
	if m.column == "" && m.function != "count" {
		return measure{}, diag.Refuse(codeOperator, "%s needs a column, as in %s(price).", m.function, m.function)
	}
	if name == call {
		m.name = strings.TrimSuffix(m.function+"_"+m.column, "_")
	}
	return m, nil
}

func (m measure) registers() []register {
	count := register{name: m.name, fold: countOne, merge: add, start: Int(0)}
	sum := register{name: m.name, fold: add, merge: add, start: Null()}
	switch m.function {
	case "count":
		return []register{count}
	case "sum":
		return []register{sum}
	case "min":
		return []register{{name: m.name, fold: least, merge: least, start: Null()}}
	case "max":
		return []register{{name: m.name, fold: greatest, merge: greatest, start: Null()}}
	}
	sum.name, count.name = m.name+".sum", m.name+".count"
	return []register{sum, count}
}

func countOne(result, _ Value) (Value, error) { return Value{n: result.n + 1}, nil }

func add(result, v Value) (Value, error) {
	switch {
	case !v.Kind().numeric():
		return result, diag.Refuse("not-a-number", "Cannot add up %.40q, which is no number.", v.String())
	case result.Kind() == KindNull:
		return v, nil
	case result.Kind() == KindFloat || v.Kind() == KindFloat:
		if sum := Float(result.Float() + v.Float()); sum.Kind() != KindNull {
			return sum, nil
		}
	case (result.n+v.n > result.n) == (v.n > 0):
		return Int(result.n + v.n), nil
	}
	return result, diag.Refuse("overflow", "A sum has passed what 64 bits can hold.")
}

func least(result, v Value) (Value, error) {
	if result.Kind() == KindNull || Compare(v, result) < 0 {
		return v, nil
	}
	return result, nil
}

func greatest(result, v Value) (Value, error) {
	if Compare(v, result) > 0 { // Null is less than all else
		return v, nil
	}
	return result, nil
}

// An aggregation is a compiled aggregate.
type aggregation struct {
	key       Key
	measures  []measure
	registers []register
	combiner  bool
}

func aggregate(in Schema, spec dag.Aggregate) (Operator, error) {
	key, err := NewKey(in, spec.By)
	if err != nil {
		return Operator{}, err
	}
	a := &aggregation{key: key, combiner: spec.Combiner}
	final, partial := key.Columns(in), key.Columns(in)
	for _, text := range spec.Compute {
		m, err := parseMeasure(text)
		if err != nil {
			return Operator{}, err
		}
		a.measures, final = append(a.measures, m), append(final, m.name)
		for _, r := range m.registers() {
			if r.column = -1; in.partial != "" {
				r.column, r.fold = len(partial), r.merge
			} else if m.column != "" {
				if r.column, err = in.Index(m.column); err != nil {
					return Operator{}, err
				}
			}
			a.registers, partial = append(a.registers, r), append(partial, r.name)
		}
	}
	signature := fmt.Sprintf("%q %q", key.Columns(in), a.measures)
	if in.partial != "" && in.partial != signature {
		return Operator{}, diag.Refuse(codeOperator, "These records are a combiner's partial results, which only an aggregate with the same by and compute can finish.")
	}
	out, err := NewSchema(final...)
	if spec.Combiner && err == nil {
		out = Schema{Columns: partial, partial: signature}
	}
	return Operator{Schema: out, Open: func(next Sink, _ *Batch) Sink {
		return &grouping{aggregation: a, next: next, index: newIndex(), groups: &Batch{width: len(partial)}}
	}}, err
}

// grouping is an aggregation at work in one task. Groups come out in the order that they came in.
type grouping struct {
	*aggregation
	next  Sink
	index *index
	// groups has a row for each: its key, then its registers.
	groups  *Batch
	scratch []Value
}

func (g *grouping) Push(r Row) error {
	number, found := g.index.find(g.key, r, true)
	if !found {
		g.scratch = g.scratch[:0]
		for _, c := range g.key {
			g.scratch = append(g.scratch, r.Cells[c.index])
		}
		for _, reg := range g.registers {
			g.scratch = append(g.scratch, reg.start)
		}
		g.groups.Add(Row{Cells: g.scratch})
	}
	if r.Marked {
		g.groups.marked.Add(int(number))
	}
	results := g.groups.cells(int(number))[len(g.key):]
	for i := range g.registers {
		reg := &g.registers[i]
		if reg.column < 0 {
			results[i].n++
			continue
		}
		if v := r.Cells[reg.column]; v.Kind() != KindNull {
			var err error
			if results[i], err = reg.fold(results[i], v); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *grouping) Close() error {
	for i := range g.groups.Len() {
		row := g.groups.Row(i)
		if !g.combiner {
			row.Cells = g.finish(row.Cells)
		}
		if err := g.next.Push(row); err != nil {
			return err
		}
	}
	return g.next.Close()
}

// finish turns a group's registers into its measures.
func (g *grouping) finish(cells []Value) []Value {
	results := cells[len(g.key):]
	g.scratch = slices.Replace(g.scratch, 0, len(g.scratch), cells[:len(g.key)]...)
	for _, m := range g.measures {
		v := results[0]
		if results = results[1:]; m.function == "average" {
			v, results = Float(v.Float()/results[0].Float()), results[1:] // of nothing, it is Null
		}
		g.scratch = append(g.scratch, v)
	}
	return g.scratch
}
