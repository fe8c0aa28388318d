package core

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

type answer struct {
	Result any         `json:"result,omitempty"`
	Error  *diag.Error `json:"error,omitempty"`
}

// Call answers the request {"op", "input"} with one line of JSON, {"result"} or {"error"}, without
// a line end. The op is the name of one of the [Operations]. Call never panics.
func (e *Engine) Call(ctx context.Context, request []byte) (reply []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = encode(answer{Error: asError(fmt.Errorf("%v", cause))})
		}
	}()
	op, input, err := parseRequest(request)
	var result any
	if err == nil {
		result, err = e.call(ctx, op, input)
	}
	if err != nil {
		return encode(answer{Error: asError(err)})
	}
	return encode(answer{Result: result})
}

func (e *Engine) call(ctx context.Context, op Operation, input json.RawMessage) (any, error) {
	request, err := op.decode(input)
	if err != nil {
		return nil, err
	}
	return op.Do(ctx, e, request)
}

func parseRequest(request []byte) (op Operation, input json.RawMessage, err error) {
	// Other keys, such as an id, are ignored, so that a recorded case can be sent as it is.
	var r struct {
		Op    string          `json:"op"`
		Input json.RawMessage `json:"input"`
	}
	if err := json.Unmarshal(request, &r); err != nil {
		return op, nil, badRequest(err, "request")
	}
	if r.Op == "" {
		return op, nil, diag.Refuse(diag.CodeBadRequest, `A request is an object with "op" and "input".`)
	}
	op, ok := findOperation(r.Op)
	if !ok {
		var names []string
		for _, o := range Operations() {
			names = append(names, o.Name)
		}
		return op, nil, diag.Refuse(diag.CodeUnknownOp, "There is no operation %q. Try %s.", r.Op, humanize.List("or", names...))
	}
	return op, r.Input, nil
}

// decode returns a pointer to the operation's request. It rejects unknown fields, since a misspelt
// one would silently take its default.
func (o Operation) decode(input json.RawMessage) (any, error) {
	request := reflect.New(o.Request).Interface()
	decoder := json.NewDecoder(bytes.NewReader(input))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(request); err != nil {
		return nil, badRequest(err, "input")
	}
	return request, nil
}

// badRequest rewords the messages of encoding/json, which name Go types.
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
