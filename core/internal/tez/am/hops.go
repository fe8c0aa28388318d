package am

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/route"
)

// The objects that a step's hops connect.

func (a *attempt) impl() Participant {
	return Participant{attemptLifeline, string(attemptLifeline), a.name()}
}

func (a *attempt) outputOn(e *edge) Participant {
	return Participant{outputLifeline, e.run.plan.OutputClass(e.index), a.name()}
}

func (a *attempt) inputOn(e *edge) Participant {
	return Participant{inputLifeline, e.run.plan.InputClass(e.index), a.name()}
}

func (v *vertex) impl() Participant {
	return Participant{vertexLifeline, string(vertexLifeline), v.name}
}

func (v *vertex) plugin() Participant {
	return Participant{vertexManagerLifeline, v.planned.Manager, v.name}
}

func (v *vertex) pluginContext() Participant {
	return Participant{managerContextLifeline, "VertexManagerPluginContextImpl", v.name}
}

func (e *edge) impl() Participant {
	return Participant{edgeLifeline, string(edgeLifeline), e.From + " → " + e.To}
}

// pluginAt returns the edge manager that was installed at a journal position.
func (e *edge) pluginAt(position int) Participant {
	p := Participant{edgeManagerLifeline, string(edgeManagerLifeline), e.impl().Owner}
	for _, installed := range e.installed {
		if installed.position <= position {
			p.Class = installed.class
		}
	}
	return p
}

func callHop(from, to Participant, method string, arguments ...Argument) EventHop {
	return EventHop{From: from, To: to, Name: method, IsCall: true, Arguments: arguments}
}

func eventHop(from, to Participant, event string, fields ...Argument) EventHop {
	return EventHop{From: from, To: to, Name: event, Arguments: fields}
}

func stateHop(p Participant, state string) EventHop { return EventHop{From: p, To: p, Name: state} }

func (h EventHop) returning(result any) EventHop {
	h.Result = fmt.Sprint(result)
	return h
}

func (h EventHop) through(classes ...string) EventHop {
	h.Via = classes
	return h
}

func (h EventHop) earlierIf(earlier bool) EventHop {
	h.Earlier = earlier
	return h
}

func arg(name string, value any) Argument { return Argument{name, fmt.Sprint(value)} }

// formatIndexes formats ranges as a list: "[0, 4–7]". If more is true, the list is only the start of a longer one.
func formatIndexes(ranges []route.Range, more bool) string {
	var parts []string
	for _, r := range ranges {
		part := strconv.Itoa(r.First)
		if r.Count > 1 {
			part += "–" + strconv.Itoa(r.End()-1)
		}
		parts = append(parts, part)
	}
	if more {
		parts = append(parts, "…")
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func countIndexes(ranges []route.Range) (count int) {
	for _, r := range ranges {
		count += r.Count
	}
	return count
}
