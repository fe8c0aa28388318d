package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestServe(t *testing.T) {
	serve := func(ctx context.Context, port string, stdout, stderr io.Writer) int {
		a := newApp(nil, stdout, stderr)
		a.site = fstest.MapFS{"index.html": {Data: []byte("the page")}}
		return a.execute(ctx, []string{"serve", "--port", port})
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		defer stdout.Close()
		status <- serve(ctx, "0", stdout, t.Output())
	}()

	line, err := bufio.NewReader(printed).ReadString('\n')
	require.NoError(t, err)
	address := regexp.MustCompile(`http://127\.0\.0\.1:(\d+)/`).FindStringSubmatch(line)
	require.NotNil(t, address, line)
	url, port := address[0], address[1]

	response, err := http.Get(url)
	require.NoError(t, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	assert.Equal(t, "the page", string(page))

	response, err = http.Post(url+"api/verify", "application/json", strings.NewReader(`{"text": "vertices: [{name: A, parallelism: 1}]"}`))
	require.NoError(t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	assert.JSONEq(t, validAnswer, string(answer))

	var stderr strings.Builder
	assert.Equal(t, exitFailed, serve(ctx, port, io.Discard, &stderr))
	assert.Contains(t, stderr.String(), "port "+port+" is taken")

	stop()
	assert.Equal(t, exitDone, <-status)
}

func TestServeWithoutASiteSaysHowToGetOne(t *testing.T) {
	var stderr strings.Builder
	a := newApp(nil, io.Discard, &stderr)
	a.site = nil
	assert.Equal(t, exitFailed, a.execute(t.Context(), []string{"serve"}))
	assert.Contains(t, stderr.String(), "run 'make serve'")
}

func TestServeRefusesACourseWithAProblem(t *testing.T) {
	folder := documentedCourse(t, func(files map[string]string) { files["unit/10-count.yaml"] += "titel: x\n" })
	var stderr strings.Builder
	a := newApp(nil, io.Discard, &stderr)
	a.site = fstest.MapFS{}
	assert.Equal(t, exitFailed, a.execute(t.Context(), []string{"serve", "--port", "0", "--exercises", folder}))
	assert.Regexp(t, `10-count\.yaml:\d+:1: `, stderr.String())
}
