package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/biplane-dag/biplane/core/diag"
)

const apiPrefix = "/api/"

const (
	mostBodyBytes = 32 << 20
	// mostBodies bounds the requests that are held in memory. Others wait with their bodies unread.
	mostBodies = 16
	// patience bounds each wait: for a place, for a body, and for the client to take its answer.
	patience = 30 * time.Second
)

// The codes that only HTTP has.
const (
	codeForbidden = "forbidden"
	codeBusy      = "busy"
)

// statuses are by the engine's error code. Any other code names a rule or a limit that the input
// breaks. deploy/worker.js has the same table.
var statuses = map[string]int{
	diag.CodeBadRequest: http.StatusBadRequest,
	diag.CodeUnknownOp:  http.StatusNotFound,
	diag.CodeInternal:   http.StatusInternalServerError,
	diag.CodeCanceled:   http.StatusServiceUnavailable,
}

type api struct {
	call     func(context.Context, []byte) []byte
	origins  http.CrossOriginProtection
	places   chan struct{} // holds a value for each request in memory
	patience time.Duration
}

func newAPI(call func(context.Context, []byte) []byte) *api {
	return &api{call: call, places: make(chan struct{}, mostBodies), patience: patience}
}

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method != http.MethodPost:
		w.Header().Set("Allow", http.MethodPost)
		refuse(w, http.StatusMethodNotAllowed, diag.CodeBadRequest, "Use POST, with the operation's input as the body.")
	case a.origins.Check(r) != nil:
		refuse(w, http.StatusForbidden, codeForbidden, "This server takes no calls from the pages of other sites.")
	case r.ContentLength > mostBodyBytes:
		refuseLargeBody(w, r)
	default:
		select {
		case a.places <- struct{}{}:
			defer func() { <-a.places }()
			a.answer(w, r)
		case <-time.After(a.patience):
			w.Header().Set("Retry-After", "10")
			refuse(w, http.StatusServiceUnavailable, codeBusy, "The server is busy with other calls. Try again.")
		}
	}
}

func (a *api) answer(w http.ResponseWriter, r *http.Request) {
	// A writer that has no deadlines leaves them to whoever runs this handler.
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Now().Add(a.patience))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, mostBodyBytes))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		refuseLargeBody(w, r)
		return
	} else if err != nil {
		refuse(w, http.StatusBadRequest, diag.CodeBadRequest, "The body did not arrive whole, or not within %v s.", a.patience.Seconds())
		return
	}
	_ = connection.SetReadDeadline(time.Time{}) // or the server would take its passing for a client that has gone

	answer := a.call(r.Context(), request(strings.TrimPrefix(r.URL.Path, apiPrefix), body))
	_ = connection.SetWriteDeadline(time.Now().Add(a.patience))
	reply(w, statusOf(answer), answer)
}

// request puts an input in its envelope. A body that is not one JSON value could reach out of that,
// so it goes bare, for the engine to say what is wrong with it.
func request(op string, body []byte) []byte {
	name, _ := json.Marshal(op) // A string always encodes.
	switch body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff"))); {
	case len(body) == 0:
		return slices.Concat([]byte(`{"op":`), name, []byte(`}`))
	case !json.Valid(body):
		return body
	}
	return slices.Concat([]byte(`{"op":`), name, []byte(`,"input":`), body, []byte(`}`))
}

// statusOf reads only the start of an answer, which can be large.
func statusOf(answer []byte) int {
	rest, failed := bytes.CutPrefix(answer, []byte(`{"error":{"code":"`))
	if !failed {
		return http.StatusOK
	}
	code, _, _ := bytes.Cut(rest, []byte(`"`))
	if status, listed := statuses[string(code)]; listed {
		return status
	}
	return http.StatusUnprocessableEntity
}

// refuseLargeBody answers at once, and then lets the body run out for a while: many clients read
// nothing until they have sent all, and would see only a broken connection.
func refuseLargeBody(w http.ResponseWriter, r *http.Request) {
	connection := http.NewResponseController(w)
	w.Header().Set("Connection", "close")
	refuse(w, http.StatusRequestEntityTooLarge, diag.CodeLimit, "The body is larger than the limit of %d MiB.", mostBodyBytes>>20)
	if errors.Join(connection.Flush(), connection.SetReadDeadline(time.Now().Add(5*time.Second))) == nil {
		_, _ = io.Copy(io.Discard, r.Body)
	}
}

func refuse(w http.ResponseWriter, status int, code, format string, args ...any) {
	answer, _ := json.Marshal(map[string]error{"error": diag.Refuse(code, format, args...)}) // Two strings always encode.
	reply(w, status, answer)
}

func reply(w http.ResponseWriter, status int, answer []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Content-Length", strconv.Itoa(len(answer)+1))
	w.WriteHeader(status)
	_, _ = w.Write(answer) // A client that has gone needs no answer.
	_, _ = io.WriteString(w, "\n")
}
