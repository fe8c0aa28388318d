package plan

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/script"
	"github.com/biplane-dag/biplane/core/route"
)

// SmallTasks is the maximum task count at each end of a small case: few enough to work through by hand.
const SmallTasks = 8

// A RouterCheck is the result of testing a custom router over a range of task counts.
type RouterCheck struct {
	// Sound is true if the router had no flaw and no error in any case.
	Sound bool `json:"sound"`
	// Cases is the number of pairs of task counts that were tested.
	Cases int `json:"cases"`
	// Flaws has the smallest case of each kind of flaw, the smallest first.
	Flaws []route.Flaw `json:"flaws"`
	// Diagnostics locate the flaws in the file, followed by the error that ended the check, if one did.
	Diagnostics diag.List `json:"diagnostics"`
}

// cases yields e with each pair of task counts from 1 up to its own, the fewest tasks first.
func cases(e route.Edge) iter.Seq[route.Edge] {
	return func(yield func(route.Edge) bool) {
		for total := 2; total <= e.Sources+e.Destinations; total++ {
			for sources := max(1, total-e.Destinations); sources <= min(e.Sources, total-1); sources++ {
				if !yield(route.Edge{From: e.From, To: e.To, Sources: sources, Destinations: total - sources}) {
					return
				}
			}
		}
	}
}

// forSmallCases returns c with a lower limit on calls, so that all small cases together cost as much as one edge.
func (c *CustomRouter) forSmallCases() *CustomRouter {
	small := *c
	small.maxCalls /= SmallTasks * SmallTasks
	return &small
}

// try adds the flaws at one pair of task counts to found, unless it has a flaw of that kind.
func (c *CustomRouter) try(e route.Edge, found []route.Flaw) ([]route.Flaw, error) {
	var flaws []route.Flaw
	table, err := c.Enumerate(e)
	if flaw, ok := errors.AsType[*route.Flaw](err); ok {
		flaws = []route.Flaw{*flaw}
	} else if err != nil {
		return found, err
	} else {
		flaws = table.Flaws()
	}
	for _, f := range flaws {
		if indexOfCode(found, f.Code) < 0 {
			found = append(found, f)
		}
	}
	return found, nil
}

func indexOfCode(flaws []route.Flaw, code string) int {
	return slices.IndexFunc(flaws, func(f route.Flaw) bool { return f.Code == code })
}

// Check tries the router at each pair of task counts from 1 up to those of e.
func (c *CustomRouter) Check(ctx context.Context, e route.Edge) (*RouterCheck, error) {
	c = c.forSmallCases()
	check := &RouterCheck{Flaws: []route.Flaw{}, Diagnostics: diag.List{}}
	var err error
	for small := range cases(e) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		check.Cases++
		if check.Flaws, err = c.try(small, check.Flaws); err != nil {
			break
		}
	}
	for _, f := range check.Flaws {
		check.Diagnostics = append(check.Diagnostics, c.diagnostic(f, fmt.Sprintf("With %s: %s", formatCase(f), f.Message)))
	}
	if err != nil {
		check.Diagnostics = append(check.Diagnostics, diag.From(err, "bad-router", c.path)...)
	}
	check.Sound = len(check.Diagnostics) == 0
	return check, nil
}

// diagnose describes the flaws at the task counts of e, each with the smallest case of its kind.
func (c *CustomRouter) diagnose(e route.Edge, flaws ...route.Flaw) (list diag.List) {
	if len(flaws) == 0 {
		return nil
	}
	smallest := c.search(e)
	for _, f := range flaws {
		message := f.Message
		if i := indexOfCode(smallest, f.Code); i >= 0 && smallest[i] != f {
			if small := smallest[i]; small.Message == f.Message {
				message += fmt.Sprintf(" That already happens with %s.", formatCase(small))
			} else {
				message += fmt.Sprintf(" The smallest case has %s: %s", formatCase(small), small.Message)
			}
		}
		list = append(list, c.diagnostic(f, message))
	}
	return list
}

// search returns the flaws of the small cases that are no larger than e. It skips those that the
// router refuses, since the router need not support them.
func (c *CustomRouter) search(e route.Edge) (found []route.Flaw) {
	c = c.forSmallCases()
	e.Sources, e.Destinations = min(e.Sources, SmallTasks), min(e.Destinations, SmallTasks)
	for small := range cases(e) {
		var err error
		found, err = c.try(small, found)
		if refusal, ok := errors.AsType[*diag.Error](err); ok && refusal.Code == script.CodeOutOfSteps {
			break
		}
	}
	return found
}

func formatCase(f route.Flaw) string {
	return humanize.Count(f.Sources, "source") + " and " + humanize.Count(f.Destinations, "destination")
}

// diagnostic is a warning unless the flaw stops the edge from running at all, so that the user can
// run a router that misroutes and see the wrong result.
func (c *CustomRouter) diagnostic(f route.Flaw, message string) diag.Diagnostic {
	d := diag.Warningf(f.Code, c.path, "%s", message)
	if f.Code == route.OutOfRange {
		d.Severity = diag.SeverityError
	}
	if c.script != nil {
		d = c.script.Place(d, f.Question)
	}
	return d
}
