package main

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	validRequest = `{"op":"verify","input":{"dag":{"vertices":[{"name":"A","parallelism":1}]}}}`
	validAnswer  = `{"result":{"valid":true,"diagnostics":[]}}` + "\n"
)

func TestCallTakesLinesAsPeopleSaveThem(t *testing.T) {
	input := "\ufeff" + validRequest + "\r\n\r\n \t\n" + validRequest + "\n\n" + validRequest
	assert.Equal(t, outcome{stdout: strings.Repeat(validAnswer, 3)}, invoke(t, strings.NewReader(input), "call"))
	assert.Equal(t, outcome{}, invoke(t, strings.NewReader(""), "call"))
}

func TestCallRefusesOnlyTheLineThatIsTooLong(t *testing.T) {
	const (
		limit   = 200_000 // several fills of the reader's buffer
		refusal = `{"error":{"code":"limit","message":"The request is longer than the limit of 200,000 bytes."}}` + "\n"
	)
	padded := func(size int) string { return strings.Repeat(" ", size-len(validRequest)) + validRequest }
	lines := []string{padded(limit) + "\r", padded(limit + 1), validRequest, padded(3 * limit), validRequest, padded(limit + 1)}

	var stdout strings.Builder
	require.NoError(t, newApp(strings.NewReader(strings.Join(lines, "\n")), &stdout, nil).call(t.Context(), limit))
	assert.Equal(t, strings.Repeat(validAnswer+refusal, 3), stdout.String())
}

func TestCallAnswersBeforeItsInputEnds(t *testing.T) {
	stdin, requests := io.Pipe()
	answers, stdout := io.Pipe()
	status := make(chan int)
	go func() { status <- newApp(stdin, stdout, io.Discard).execute(t.Context(), []string{"call"}) }()

	_, err := io.WriteString(requests, validRequest+"\n")
	require.NoError(t, err)
	answer, err := bufio.NewReader(answers).ReadString('\n')
	require.NoError(t, err)
	assert.JSONEq(t, validAnswer, answer)

	require.NoError(t, requests.Close())
	assert.Equal(t, exitDone, <-status)
}

func TestCallFailsIfItsInputBreaks(t *testing.T) {
	stdin := io.MultiReader(strings.NewReader(validRequest+"\n{"), iotest.ErrReader(errors.New("unplugged")))
	assert.Equal(t, outcome{exitFailed, validAnswer, "biplane: cannot read standard input: unplugged\n"}, invoke(t, stdin, "call"))
}
