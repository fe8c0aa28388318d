package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/biplane-dag/biplane/core/diag"
)

// maxRequestBytes bounds the memory for one line. The engine has its own, lower limits.
const maxRequestBytes = 256 << 20

var errLongLine = errors.New("line too long")

func (a *app) callCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "call",
		Short: "Answer JSON requests, one per line",
		Long: `Read one request per line from standard input, and print one answer per line.
A request is {"op": ..., "input": ...}. An answer is {"result": ...} or
{"error": ...}; either way the next line is read, and the exit status is 0.
Each answer is flushed at once, so another program can drive it through a pipe.`,
		Example: `  echo '{"op":"route","input":{"router":{"type":"BROADCAST"},"sources":2,"destinations":3}}' | biplane call`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 || len(args) == 1 && args[0] != "-" {
				return errors.New("call reads standard input, as in: biplane call < requests.jsonl")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return a.call(cmd.Context(), maxRequestBytes) },
	}
}

func (a *app) call(ctx context.Context, limit int) error {
	requests := bufio.NewReaderSize(a.stdin, 64<<10)
	for {
		line, err := readLine(requests, limit)
		switch {
		case errors.Is(err, errLongLine):
			if err := a.answer(longLineAnswer(limit)); err != nil {
				return err
			}
			err = skipLine(requests)
		case err == nil || errors.Is(err, io.EOF):
			// Files joined with cat can have a byte order mark on any line.
			if request := bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(request) > 0 {
				if err := a.answer(a.engine.Call(ctx, request)); err != nil {
					return err
				}
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("cannot read standard input: %w", err)
		}
	}
}

func (a *app) answer(line []byte) error {
	if _, err := a.stdout.Write(line); err != nil {
		return err
	}
	a.stdout.Blank()
	return a.stdout.Flush()
}

func longLineAnswer(limit int) []byte {
	refusal := diag.Refuse(diag.CodeLimit, "The request is longer than the limit of %s bytes.", count(limit))
	answer, _ := json.Marshal(map[string]error{"error": refusal}) // Two strings always encode.
	return answer
}

// readLine returns the next line without its ending. As soon as the line passes limit bytes it
// returns errLongLine, and leaves at least the line's ending unread for skipLine.
func readLine(r *bufio.Reader, limit int) ([]byte, error) {
	var line []byte
	for {
		part, err := r.ReadSlice('\n')
		line = append(line, part...)
		if text := bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r")); len(text) > limit {
			return nil, errors.Join(errLongLine, r.UnreadByte())
		} else if !errors.Is(err, bufio.ErrBufferFull) {
			return text, err
		}
	}
}

func skipLine(r *bufio.Reader) error {
	for {
		if _, err := r.ReadSlice('\n'); !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}
