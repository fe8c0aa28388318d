package main

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

type figure struct{ benchmark, unit string }

// results holds each figure once for each time that its benchmark ran.
type results map[figure][]float64

// resultLine is a name, perhaps the number of cores, the rounds, and then pairs of a value and a unit.
var resultLine = regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?[ \t]+\d+[ \t]+(.*)$`)

func readResults(output string) results {
	all := results{}
	for _, line := range resultLine.FindAllStringSubmatch(output, -1) {
		for pair := range slices.Chunk(strings.Fields(line[2]), 2) {
			if value, err := strconv.ParseFloat(pair[0], 64); err == nil && len(pair) == 2 {
				key := figure{line[1], pair[1]}
				all[key] = append(all[key], value)
			}
		}
	}
	return all
}

func (r results) median(benchmark string, u unit) (float64, error) {
	values := slices.Sorted(slices.Values(r[figure{benchmark, u.reported}]))
	if len(values) == 0 {
		return 0, fmt.Errorf("no benchmark %s reported %s", benchmark, u.reported)
	}
	return values[len(values)/2] / u.per, nil
}

func (r results) measure(t target) (float64, error) {
	value, err := r.median(t.benchmark, t.unit)
	if err != nil || t.over == "" {
		return value, err
	}
	base, err := r.median(t.over, t.unit)
	return value / base, err
}

func report(w io.Writer, targets []target, r results) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nWHAT\tAT MOST\tMEASURED\tTARGET")
	for _, t := range targets {
		value, err := r.measure(t)
		if err != nil {
			return err
		}
		decimals, verdict := 0, "met"
		if value < 10 {
			decimals = 2
		}
		if value > t.limit {
			verdict = "MISSED"
		}
		fmt.Fprintf(table, "%s\t%g%s\t%.*f%[3]s\t%[6]s\n", t.what, t.limit, t.unit.shown, decimals, value, verdict)
	}
	return table.Flush()
}
