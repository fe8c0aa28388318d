package core

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// An operation decodes its input and calls one method of the engine.
type operation func(context.Context, json.RawMessage) (any, error)

func (e *Engine) operations() map[string]operation {
	return map[string]operation{
		"audit":     bind(e.Audit),
		"cartesian": bind(e.Cartesian),
		"check":     bind(e.Check),
		"course":    bind(e.Course),
		"deal":      bind(e.Deal),
		"detect":    bind(e.Detect),
		"edit":      bind(e.playground.Edit),
		"export":    bind(e.Export),
		"follow":    bind(e.Follow),
		"grade":     bind(e.Grade),
		"group":     bind(e.Group),
		"import":    bind(e.Import),
		"inputs":    bind(e.Inputs),
		"links":     bind(e.Links),
		"load":      bind(e.Load),
		"output":    bind(e.Output),
		"partition": bind(e.Partition),
		"pipeline":  bind(e.Pipeline),
		"plan":      bind(e.Plan),
		"progress":  bind(e.Progress),
		"records":   bind(e.playground.Records),
		"reducers":  bind(e.Reducers),
		"reference": bind(e.Reference),
		"regrade":   bind(e.Regrade),
		"review":    bind(e.Review),
		"route":     bind(e.Route),
		"run":       bind(e.Run),
		"shuffle":   bind(e.Shuffle),
		"snapshot":  bind(e.playground.Snapshot),
		"splits":    bind(e.playground.Splits),
		"stream":    bind(e.Stream),
		"sweep":     bind(e.Sweep),
		"task":      bind(e.Task),
		"trace":     bind(e.Trace),
		"tune":      bind(e.Tune),
		"verify":    bind(e.Verify),
	}
}

func bind[In, Out any](method func(context.Context, In) (*Out, error)) operation {
	return func(ctx context.Context, input json.RawMessage) (any, error) {
		var in In
		if err := decode(input, &in, "input"); err != nil {
			return nil, err
		}
		return method(ctx, in)
	}
}

type answer struct {
	Result any         `json:"result,omitempty"`
	Error  *diag.Error `json:"error,omitempty"`
}

// Call answers the request {"op", "input"} with one line of JSON, {"result"} or {"error"}, without
// a line end. The op is the name of a method of Engine, with a small first letter, or one that only
// the page needs: edit, records, snapshot or splits. Call never panics.
func (e *Engine) Call(ctx context.Context, request []byte) (reply []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = encode(answer{Error: asError(fmt.Errorf("%v", cause))})
		}
	}()
	result, err := e.call(ctx, request)
	if err != nil {
		return encode(answer{Error: asError(err)})
	}
	return encode(answer{Result: result})
}

func (e *Engine) call(ctx context.Context, request []byte) (any, error) {
	// A request may carry more, such as an id, so that a recorded case can be sent as it is.
	var r struct {
		Op    string          `json:"op"`
		Input json.RawMessage `json:"input"`
	}
	if err := json.Unmarshal(request, &r); err != nil {
		return nil, badRequest(err, "request")
	}
	if r.Op == "" {
		return nil, diag.Refuse(diag.CodeBadRequest, `A request is an object with "op" and "input".`)
	}
	operations := e.operations()
	op, ok := operations[r.Op]
	if !ok {
		return nil, diag.Refuse(diag.CodeUnknownOp, "There is no operation %q. Try %s.",
			r.Op, humanize.List("or", slices.Sorted(maps.Keys(operations))...))
	}
	return op(ctx, r.Input)
}

// decode refuses unknown fields, since a misspelt one would silently take its default.
func decode(data json.RawMessage, into any, what string) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return badRequest(err, what)
	}
	return nil
}

// badRequest rewords the messages of encoding/json, which speak of Go types.
func badRequest(err error, what string) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field != "" {
			what += "'s " + mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:]
		}
		return diag.Refuse(diag.CodeBadRequest, "The %s must be %s, not this %s.", what, jsonKind(mismatch.Type), mismatch.Value)
	}
	if errors.Is(err, io.EOF) {
		return diag.Refuse(diag.CodeBadRequest, "The %s is missing.", what)
	}
	return diag.Refuse(diag.CodeBadRequest, "The %s cannot be read: %s.", what, strings.TrimPrefix(err.Error(), "json: "))
}

func jsonKind(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Slice, reflect.Array:
		return "an array"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Float32, reflect.Float64:
		return "a number"
	default:
		return "a whole number in range"
	}
}

func asError(err error) *diag.Error {
	if e, ok := errors.AsType[*diag.Error](err); ok {
		return e
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return &diag.Error{Code: diag.CodeCanceled, Message: "The operation was stopped before it finished."}
	}
	return &diag.Error{Code: diag.CodeInternal, Message: "This is a bug in Biplane: " + err.Error()}
}

func encode(a answer) []byte {
	data, err := json.Marshal(a)
	if err != nil {
		return encode(answer{Error: asError(err)})
	}
	return data
}
